"""The JSON forms of a state, a step and a whole chase."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from headlong import limits
from headlong.engine.autoplay import play_round
from headlong.engine.codec import encode
from headlong.engine.events import Event, dice_shown
from headlong.engine.narration import narrate
from headlong.engine.rules import Rules
from headlong.engine.state import State
from headlong.errors import BadInput, HeadlongError, TooLarge
from headlong.registry import all_rules, check_name, rules_named
from headlong.store import shared
from headlong.store.absent_rules import AbsentRules, readable, words_of
from headlong.store.decoding import decode
from headlong.store.log import Header, Notes, Step, in_parts
from headlong.store.migrations import FORMAT, Json, migrated
from headlong.words import quoted

_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True)
class _Heading:
    title: str
    seed: int
    started: float


def state_to_json(state: State) -> str:
    check_name(state.rules)
    return json.dumps({**stamp("state"), "state": write_state(state)})


def state_from_json(text: str | bytes, rules: Rules | None = None) -> State:
    """A state as it was saved. Pass `rules` for one played under a system of your own."""
    with decoding("state"):
        data = document(text, "state")
        step = migrated({"inputs": [], "events": [], "state": data["state"]}, data["format"])
        return _sound(_decoded(step["state"], rules or rules_named(step["state"]["rules"])))


def write_state(state: State) -> Json:
    if isinstance(state.rules, AbsentRules):
        return dict(json.loads(state.rules.saved))
    ours = state.rules in all_rules().values()
    return dict(encode(state), **{} if ours else {"words": words_of(state.rules)})


def read_state(data: Json, own: Iterable[Rules] = ()) -> State:
    if "words" not in data:
        return _decoded(data, rules_named(data["rules"]))
    # Rules that are not loaded, or have changed until the chase no longer fits them, are absent.
    with suppress(BadInput, ValueError):
        return _sound(_decoded(data, rules_named(data["rules"], own)))
    return readable(data)


def _decoded(data: Json, rules: Rules) -> State:
    return decode(State, {key: item for key, item in data.items() if key != "words"}, rules)


def write_step(step: Step) -> Json:
    return {"inputs": step.inputs, "events": encode(step.events), "state": write_state(step.state)}


def write_step_apart(step: Step) -> tuple[Json, Json]:
    """A step without the parts that it shares with others, and those by their names."""
    written = write_step(step)
    state, parts = shared.apart(written["state"])
    return written | {"state": state}, parts


def read_step(
    data: Json, saved_in: int, own: Iterable[Rules] = (), parts: Mapping[str, Any] = {}
) -> Step:
    data = migrated(data | {"state": shared.whole(data["state"], parts)}, saved_in)
    state = read_state(data["state"], own)
    events = decode(tuple[Event, ...], data["events"], state.rules)
    return Step(tuple(map(dict, data["inputs"])), events, state)


def stamp(kind: str) -> Json:
    """What opens every file that we write."""
    return {"headlong": kind, "format": FORMAT}


def write_notes(notes: Notes) -> Json:
    return {name: part for name, part in vars(notes).items() if part}


def read_notes(data: Json) -> Notes:
    notes = replace(Notes(**data), rolled=tuple(data.get("rolled", ())))
    texts = (notes.key, notes.party, *notes.characters.values(), *notes.rolled)
    _check(all(isinstance(text, str) for text in texts), "notes that are not text")
    _check(all(isinstance(each, dict) for each in notes.corrected.values()), "odd corrections")
    return notes


def chase_to_json(header: Header, steps: Sequence[Step], **more: object) -> str:
    heading = encode(_Heading(header.title, header.seed, header.started))
    heading["notes"] = write_notes(header.notes)
    written = [write_step_apart(step) for step in steps]
    if parts := {name: part for _, own in written for name, part in own.items()}:
        heading["shared"] = parts
    lines = (json.dumps(step) for step, _ in written)
    return with_lines(stamp("chase") | heading | more, "steps", lines)


def with_lines(top: Json, key: str, items: Iterable[str]) -> str:
    """An object that ends in a list of one item a line: compact, and still readable in a diff."""
    lines = ",\n".join(items)
    return f'{json.dumps(top)[:-1]}, "{key}": [\n{lines}\n]}}\n'


def chase_from_json(text: str | bytes) -> tuple[Header, list[Step]]:
    with decoding("chase"):
        data = document(text, "chase")
        if data["format"] < 3:
            # Only a backup had notes, and they mean nothing without its roster.
            data.pop("notes", None)
        return read_chase(data)


def read_chase(data: Any) -> tuple[Header, list[Step]]:
    """A chase from outside, which must be fit to show and to play on."""
    printed = json.dumps(data, ensure_ascii=False).encode()
    _check(b"\\u00" not in printed.replace(b"\\\\", b""), "control characters in its text")
    steps = [read_step(step, data["format"], (), data.get("shared", {})) for step in data["steps"]]
    rules = steps[0].state.rules
    heading = decode(_Heading, {key: data[key] for key in ("title", "seed", "started")}, rules)
    changed, head = data.get("changed", heading.started), data.get("head", len(steps) - 1)
    deleted = data.get("deleted")
    times = (heading.started, changed, deleted or 0)
    _check(all(0 <= time < _YEAR_3000 for time in times), "an impossible date")
    _check(type(head) is int and 0 <= head < len(steps), "no present step")
    for part in in_parts(steps):
        _check(len({step.state.rules.name for step in part}) == 1, "mixed rule systems")
        events = [event for step in part for event in step.events]
        narrate(part[0].state.rules, events), dice_shown(events)
    for step in steps:
        _try_a_round(_sound(step.state))
    notes = read_notes(data.get("notes", {}))
    title, seed, started = heading.title, heading.seed, heading.started
    return Header(0, title, seed, started, changed, head, deleted=deleted, notes=notes), steps


def kind_of(text: str) -> str | None:
    """What an export says that it is."""
    found = re.search(r'"headlong"\s*:\s*"(\w+)"', text)
    return found[1] if found else None


def document(text: str | bytes, kind: str) -> dict[str, Any]:
    # A backup holds all that has been saved, so any size must come back.
    if kind != "backup" and len(text) > limits.SAVED_BYTES:
        raise TooLarge(f"A saved {kind} is limited to {limits.SAVED_BYTES // 10**6} MB.")
    data = json.loads(text)
    if not isinstance(data, dict) or data.get("headlong") != kind:
        raise BadInput(f"This is not a {kind} saved by Headlong.", "bad_save")
    _check(type(data["format"]) is int and data["format"] > 0, f"format {quoted(data['format'])}")
    if data["format"] > FORMAT:
        raise BadInput(
            f"This {kind} is in format {data['format']}, and this Headlong reads up to format "
            f"{FORMAT}. Upgrade Headlong to open it.",
            "newer_format",
        )
    return data


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno}: not JSON ({error.msg}).", "bad_save") from None
    except KeyError as error:
        raise BadInput(f"This saved {kind} is damaged: it lacks {error}.", "bad_save") from None
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise BadInput(f"This saved {kind} is damaged: {error}.", "bad_save") from None


def _sound(state: State) -> State:
    """Check what the engine takes for granted. The rules' past verdicts are not questioned."""
    ids = sorted(creature.id for creature, _ in state.roll_call())
    groups = {group.id for group in state.groups}
    stages = (state.stage, *state.asides)
    _check(ids == list(range(1, len(ids) + 1)), "creatures missing or repeated")
    _check(len(ids) <= limits.CREATURES, "too many creatures")
    _check(all(creature.kind for creature, _ in state.roll_call()), "a creature with no name")
    _check(len(groups) == len(state.groups), "a repeated group")
    _check(bool(state.side("fugitives") and state.side("pursuers")), "an empty side")
    _check(state.stage.phase in state.rules.sequence, "an unknown phase")
    _check(all(stage.phase in state.rules.phases for stage in stages), "an unknown phase")
    _check(all(prompt.owner in groups for prompt in state.stage.prompts), "a prompt for nobody")
    _check(state.over != bool(state.prompts), "a chase that neither ends nor goes on")
    _check(state.over or bool(state.asides or (state.fugitives and state.pursuers)), "no runners")
    return state


def _try_a_round(state: State) -> None:
    """Only its rules know what they take for granted of their records, so they are asked."""
    if not isinstance(state.rules, AbsentRules):
        try:
            play_round(state, seed=0)
        except (HeadlongError, ArithmeticError, StopIteration) as error:
            raise ValueError(f"it cannot be played on ({error})") from None


def _check(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(f"it has {fault}")
