"""All that the saved format depends on, as lines. `python -m tests.manifest` records new ones."""

import re
import sys
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from typing import get_args, get_type_hints

from headlong.dice import Dice
from headlong.engine.codec import encode
from headlong.engine.creatures import Creature
from headlong.engine.events import Event
from headlong.engine.prompts import Answer
from headlong.engine.rules import Rules
from headlong.engine.settings import Circumstance, spelled
from headlong.engine.state import State
from headlong.mechanics.stats import UNSTATED
from headlong.registry import SYSTEMS
from headlong.store.migrations import FORMAT
from tests.support import DATA

FILE = DATA / "saves" / f"format-{FORMAT}.manifest"


def _types(kind, lines):
    for part in get_args(kind):
        _types(part, lines)
    if isinstance(kind, type) and issubclass(kind, Enum):
        lines.update(f"value {kind.__name__}: {member}" for member in kind)
    elif isinstance(kind, type) and hasattr(kind, "_fields"):
        lines.add(f"tuple {kind.__name__}: {', '.join(kind._fields)}")
        for hint in get_type_hints(kind).values():
            _types(hint, lines)
    elif is_dataclass(kind) and kind not in (Rules, Dice):
        hints = get_type_hints(kind)
        for field in fields(kind):
            default = "needed" if field.default is MISSING else encode(field.default)
            default = (
                "a record" if is_dataclass(field.default) and isinstance(default, dict) else default
            )
            hint = re.sub(r"<class '|'>|\b(?:[a-z_]+\.)+", "", str(hints[field.name]))
            lines.add(f"field {kind.__name__}.{field.name}: {hint} = {default}")
            _types(hints[field.name], lines)


def present():
    lines = set()
    for kind in (State, Creature, Event, Answer):
        _types(kind, lines)
    for key in UNSTATED.known.values():
        lines.add(f"stat {key.name} = {spelled(key.default)}")
    for name, system in SYSTEMS.items():
        rules = system.rules
        for record in rules.records:
            lines.add(f"record {name}: {record.__name__}")
            _types(record, lines)
        for key in (*rules.house, *rules.keys(Circumstance)):
            lines.add(f"setting {name}: {key.name} = {spelled(key.default)}")
        lines.update(f"phase {name}: {phase}" for phase in rules.phases)
        for command in rules.commands:
            lines.add(f"command {name}: {command.code} is {command.__name__}")
            _types(command, lines)
        for code, sentence in rules.sentences.items():
            needs = sorted(set(re.findall(r"{(\w+)", sentence)))
            lines.add(f"event {name}: {code}({', '.join(needs)})")
    return lines


def recorded():
    return set(FILE.read_text("utf-8").splitlines()) if FILE.exists() else set()


if __name__ == "__main__":
    if gone := recorded() - present():
        sys.exit("\n".join(["These have changed, which needs a new format:", *sorted(gone)]))
    FILE.write_text("".join(f"{line}\n" for line in sorted(present())), "utf-8")
