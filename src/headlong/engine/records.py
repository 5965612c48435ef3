"""Frozen records: copying them, and keeping those that systems own."""

from collections.abc import Collection
from typing import Any, ClassVar, Literal, TypeVar

T = TypeVar("T")


def changed(record: T, /, **changes: Any) -> T:
    """`dataclasses.replace` without its reflection, which would dominate a simulation."""
    copy = object.__new__(type(record))
    fields = copy.__dict__
    fields.update(record.__dict__, **changes)
    if len(fields) != len(record.__dict__):
        raise TypeError(f"{type(record).__name__} lacks one of {list(changes)}")
    return copy


class Record:
    """State that a system or mechanic owns. Subclasses are frozen dataclasses.

    One can sit on the chase, a group or a creature, where every field needs a default, or be the
    payload of a prompt. Whoever uses one lists it in `records`, so that it can be saved.
    """

    ends_with: ClassVar[tuple[Literal["round", "status", "split"], ...]] = ()
    """When it goes back to its default by itself: at the end of the round, when its group's status
    changes, or for those who split off."""
    only_told: ClassVar[bool] = False
    """Whether it is kept only for the story, so that no solver need know of it."""
    is_public: ClassVar[bool] = False
    """Whether the players know of it. If not, nothing that they are sent can depend on it."""

    def as_known(self, state: Any, holder: Any) -> "Record | None":
        """As the players know it, for one that is public only in part, or only at times."""
        return self if self.is_public else None


R = TypeVar("R", bound=Record)


class Records(dict[type[Record], Any]):
    """At most one record of each kind, never changed in place. A default one is not kept."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.values()))

    def __missing__(self, kind: type[Record]) -> Record:
        return _default(kind)

    def including(self, record: Record) -> "Records":
        kind, copy = type(record), Records(self)
        if record == _default(kind):
            copy.pop(kind, None)
        else:
            copy[kind] = record
        return copy

    def without(self, kinds: Collection[type[Record]]) -> "Records":
        return Records({kind: each for kind, each in self.items() if kind not in kinds})

    def after(self, event: str) -> "Records":
        """Without those that end with this."""
        kept = Records({kind: each for kind, each in self.items() if event not in kind.ends_with})
        return self if len(kept) == len(self) else kept


_DEFAULTS: dict[type[Record], Record] = {}


def _default(kind: type[Record]) -> Record:
    return _DEFAULTS.get(kind) or _DEFAULTS.setdefault(kind, kind())


NO_RECORDS = Records()


class HasRecords:
    records: Records

    def get(self, kind: type[R]) -> R:
        """Its record of this kind. `Turn.put` changes one."""
        record: R = self.records[kind]
        return record
