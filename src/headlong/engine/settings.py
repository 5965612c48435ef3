"""Settings: each is declared once, as a key, beside the rule that reads it.

Checking, the JSON Schema, forms, sweeps and the rules page are all drawn from these declarations.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Generic, Literal, Self, TypeVar, cast

from headlong.engine import kinds, values
from headlong.engine.records import changed
from headlong.errors import BadInput, TooLarge
from headlong.words import quoted, suggestion

T = TypeVar("T", covariant=True)

Side = Literal["fugitives", "pursuers"]

_MOST_MISTAKES = 12
_TWICE = "a key is given twice, in two spellings."


@dataclass(frozen=True)
class Key(Generic[T]):
    """Something that a person can state: a setting, a creature's figure, a command's parameter."""

    name: str
    kind: kinds.Kind[T]
    default: T
    label: str
    help: str = ""
    _: KW_ONLY
    hint: str = ""
    """What an empty field means, where the default does not say."""
    usual: str = ""
    """The values that a sweep tries, if the kind has no list of them."""
    also: tuple[str, ...] = ()
    """Other names under which it may be stated."""
    is_public: bool = False
    """For a circumstance or a monster's stat, whether the players know it. Shared odds take any
    other to be at its default."""

    def __hash__(self) -> int:
        return hash(self.name)

    def showing(self, value: object) -> Key[Any]:
        """The same key, for a form that starts from this value."""
        return changed(self, default=value)


class HouseRule(Key[T]):
    """A key under `[house]`. Read it as `state.house[RULE]`."""


class Circumstance(Key[T]):
    """A key at the top of a scenario. Read it as `state.setting[KEY]`."""


class Supply(Key[int]):
    """A key under `[supplies]`."""


class Values:
    """What was stated for some keys. Any other has its default."""

    # The hash has a slot, so that it is not among what was stated.
    __slots__ = ("__dict__", "_hash")
    _hash: int

    def __init__(self, **stated: Any) -> None:
        self.__dict__.update(stated)

    def __getitem__(self, key: Key[T]) -> T:
        value: T = self.__dict__.get(key.name, key.default)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} cannot be changed in place.")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **vars(self)), ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):
            object.__setattr__(self, "_hash", hash(frozenset(vars(self).items())))
        return self._hash

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def including(self, **stated: Any) -> Self:
        return type(self)(**vars(self) | stated)

    def in_full(self, keys: Iterable[Key[Any]]) -> Self:
        return self.including(**{key.name: self[key] for key in keys})


class House(Values):
    """The house rules."""


class Setting(Values):
    """The circumstances of a chase, such as how it starts, and the house rules."""

    house = House()
    players: Side = "fugitives"


PLAYERS = Circumstance(
    "players",
    cast(kinds.Kind[Side], kinds.one_of("fugitives", "pursuers")),
    "fugitives",
    "The players are the",
    "The players' side.",
    is_public=True,
)


class Supplies(Values):
    """How many are left of each supply that was counted, such as `Supplies(rope=2)`."""

    def __getattr__(self, name: str) -> int:
        if name.startswith("_"):
            raise AttributeError(name)
        return 0

    def count(self, name: str) -> int:
        """It is 0 if nobody has counted."""
        left: int = vars(self).get(name, 0)
        return left

    def is_counted(self, name: str) -> bool:
        return name in vars(self)

    def allow(self, name: str, times: int = 1) -> bool:
        """Whether there are so many, or nobody has counted."""
        return self.count(name) >= times or not self.is_counted(name)

    def counting(self, counts: Mapping[str, int | None]) -> Supplies:
        """With new counts. One given as None is no longer counted."""
        merged = {**vars(self), **counts}
        return Supplies(**{name: left for name, left in merged.items() if left is not None})


def by_any_name(keys: Iterable[Key[Any]]) -> dict[str, Key[Any]]:
    return {name: key for key in keys for name in (key.name, *key.also)}


def spelled(value: object) -> str:
    """A value as a scenario file would give it."""
    if isinstance(value, tuple | list):
        return ", ".join(map(spelled, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class Checker:
    """Reads tables of keys, and keeps every mistake so that all are reported at once."""

    def __init__(self, elsewhere: Mapping[str, str] = {}) -> None:
        self._elsewhere = elsewhere
        self._mistakes: list[BadInput] = []

    def refuse(self, place: str, cause: str, code: str = "bad_value") -> None:
        error = TooLarge if code == TooLarge.code else BadInput
        self._mistakes.append(error(f"{place}: {cause}" if place else cause, code))

    def table(self, data: object, place: str = "") -> dict[str, Any]:
        """Its values, with the case and spacing of each key made plain."""
        if not isinstance(data, Mapping):
            self.refuse(place, "this must be a table of keys and values.")
            return {}
        stated = [(values.key(key), value) for key, value in data.items() if value is not None]
        if len(dict(stated)) < len(stated):
            self.refuse(place, _TWICE)
        return dict(stated)

    def read(
        self, keys: Iterable[Key[Any]], data: object, place: str = "", labels: bool = False
    ) -> dict[str, Any]:
        """The stated values. With `labels`, a mistake is named as a form names its field."""
        known = {key.name: key for key in keys}
        names, found = by_any_name(known.values()), dict[str, Any]()
        for name, value in self.table(data, place).items():
            key = names.get(name)
            shown = key.label if key and labels else quoted(name)[1:-1]
            where = f"{place}, {shown}" if place else shown
            if key is None:
                home = self._elsewhere.get(name)
                hint = f"It belongs {home}." if home else suggestion(name, known)
                self.refuse(where, f"unknown key. {hint}", "unknown_key")
                continue
            if key.name in found:
                self.refuse(place, _TWICE)
            try:
                found[key.name] = key.kind.read(value)
            except BadInput as error:
                self.refuse(
                    where, str(error), error.code if isinstance(error, TooLarge) else "bad_value"
                )
        return found

    def finish(self) -> None:
        if self._mistakes:
            lines = list(map(str, self._mistakes[:_MOST_MISTAKES]))
            if (more := len(self._mistakes) - _MOST_MISTAKES) > 0:
                lines.append(f"and {more} more mistakes.")
            raise type(self._mistakes[0])("\n".join(lines), self._mistakes[0].code)


def checked(keys: Iterable[Key[Any]], data: object, labels: bool = False) -> dict[str, Any]:
    checker = Checker()
    found = checker.read(keys, data, labels=labels)
    checker.finish()
    return found
