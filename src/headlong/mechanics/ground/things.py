"""What lies in a passage or a place, and what a chase has done to it."""

import re
from dataclasses import dataclass
from typing import Literal

from headlong.dice import Dice
from headlong.engine.records import Record
from headlong.engine.settings import Side
from headlong.mechanics.ground.trails import Offset

ThingKind = Literal[
    "door",
    "stuck door",
    "one-way door",
    "pit",
    "trap",
    "lair",
    "junction",
    "dead end",
    "exit",
    "landmark",
    "place",
]
"""The last is the way into a map's place, of which the players never hear."""

WAYS = ("left", "ahead", "right")


@dataclass(frozen=True)
class Terms:
    """What a landmark does to those of one side who come to it, as a deed would."""

    side: Side
    effect: str = "note"
    rounds: int = 0
    chance: int | str = 6


@dataclass(frozen=True)
class Thing:
    at: float
    """Feet along its passage. On a route, that is from where the fugitives stood at first."""
    kind: ThingKind
    name: str = ""
    """Such as "the stairs". For a lair, its monster."""
    id: str = ""
    damage: Dice | None = None
    terms: Terms | None = None
    ways: tuple[str, ...] = ()
    """For a junction, those that are open."""
    way: str = ""
    """The one of them that leads on to the next thing."""
    passage: int | str = ""
    order: int = 0
    """Among the things at the same feet."""
    forward: bool = True
    """For a one-way door, the direction along its passage in which it opens."""

    @property
    def offset(self) -> Offset:
        return Offset(self.at, self.order)

    def side(self, forward: bool) -> Offset:
        """The point beside it, towards its passage's end or else its start."""
        return Offset(self.at, self.order + (0.5 if forward else -0.5))

    @property
    def is_visible(self) -> bool:
        return self.kind != "place"

    @property
    def label(self) -> str:
        """Such as "stuck door" or "stairs"."""
        return self.kind if self.kind == "lair" else self.name.removeprefix("the ") or self.kind

    @property
    def in_a_sentence(self) -> str:
        """Such as "the stuck door", or "Maud's cell"."""
        if self.kind == "landmark" and re.match(r"[A-Z]\S*( \S+){3,}", self.name):
            # It is a line of scenery.
            return f"a place where {self.name[0].lower()}{self.name[1:].rstrip('.')}"
        is_proper = self.label[0].isupper() or self.label.startswith(
            ("a ", "an ", "room ", "corner ")
        )
        return self.label if is_proper and self.name == self.label else f"the {self.label}"


@dataclass(frozen=True)
class Marks(Record):
    """What the chase has done to things, by their ids."""

    spent: frozenset[str] = frozenset()
    """Doors that stand open, traps that have sprung, and lairs whose roll has been made."""
    spiked: frozenset[str] = frozenset()
    roused: frozenset[str] = frozenset()
    """Lairs whose monster waits for the pursuers."""

    def spending(self, thing: Thing) -> "Marks":
        return Marks(self.spent | {thing.id}, self.spiked - {thing.id}, self.roused - {thing.id})

    def spiking(self, door: Thing) -> "Marks":
        return Marks(self.spent, self.spiked | {door.id}, self.roused)

    def rousing(self, lair: Thing) -> "Marks":
        return Marks(self.spent | {lair.id}, self.spiked, self.roused | {lair.id})

    def is_stuck(self, thing: Thing) -> bool:
        """Whether fugitives must force it."""
        is_closed = thing.kind == "stuck door" and thing.id not in self.spent
        return is_closed or thing.id in self.spiked

    def is_shut(self, thing: Thing) -> bool:
        """Whether it stops pursuers, once fugitives have passed it."""
        is_closed = thing.kind == "one-way door" and thing.id not in self.spent
        return is_closed or thing.id in self.spiked

    def is_a_dead_end(self, thing: Thing, forward: bool) -> bool:
        """For those who run this way along its passage. A one-way door is, from its far side."""
        if thing.kind == "one-way door" and thing.id not in self.spent:
            return thing.forward != forward
        return thing.kind == "dead end"

    def awaits_fugitives(self, thing: Thing) -> bool:
        """Whether it can still change how the chase ends, when they come to it."""
        if thing.kind in ("pit", "lair", "one-way door") and thing.id not in self.spent:
            return True
        return thing.kind in ("exit", "dead end") or self.is_stuck(thing) or bool(thing.terms)

    def awaits_pursuers(self, thing: Thing) -> bool:
        is_aimed_at_them = thing.terms is not None and thing.terms.side == "pursuers"
        return self.is_shut(thing) or thing.id in self.roused or is_aimed_at_them


@dataclass(frozen=True)
class ShutOut(Record):
    """The id of the door that a pack has come to, and found shut."""

    door: str = ""

    is_public = True
