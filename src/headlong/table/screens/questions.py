"""Questions that are open together, as every screen words them."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from headlong.engine.prompts import Option
from headlong.table.playing.parting import Mover
from headlong.words import first_few, listed

_MOST_NAMES = 6


class _Choice(Protocol):
    @property
    def options(self) -> tuple[Option, ...]: ...


C = TypeVar("C", bound=_Choice)


def with_the_same_options(choices: Iterable[C]) -> list[list[C]]:
    """Each lot can be given one answer."""
    found: dict[tuple[Option, ...], list[C]] = {}
    for each in choices:
        found.setdefault(each.options, []).append(each)
    return list(found.values())


def names_of(movers: Iterable[Mover]) -> str:
    return listed(first_few([name for each in movers for name in each.characters], _MOST_NAMES))


def so_far(options: Sequence[Option], movers: Sequence[Mover]) -> str:
    """Such as "Right: Pell. Still to say: Bron and Maud." It is empty until someone has a way."""
    if not any(each.way for each in movers):
        return ""
    lots = (
        (option.label, names_of(each for each in movers if each.way == option.id))
        for option in (*options, Option("", "Still to say"))
    )
    return " ".join(f"{label}: {names}." for label, names in lots if names)
