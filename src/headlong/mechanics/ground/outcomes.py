"""What comes of meeting a thing, for either side. Play and the solvers both ask these."""

from typing import Literal, NamedTuple

from headlong.dice import D6, Check, Roll
from headlong.mechanics.ground.things import Marks, Thing

FORCING = Check.at_most(D6, 2)
"""The post gives characters and monsters the same chance."""

_FALLS_ON_FUGITIVES = Check(D6, 1, 2)
_FALLS_ON_PURSUERS = Check(D6, 3, 4)

Sequel = Literal["on", "out", "spiked", "caught", "pit", "stuck door", "dead end", "shut door"]
"""They run on, are past an exit, end their move, leave the chase, or are held up by that thing."""

STOPS_SHORT = ("stuck door", "dead end", "shut door")
"""The sequels that leave them on the near side of the thing."""


class Met(NamedTuple):
    code: str
    """Of the event that tells it, if one does."""
    marks: Marks
    sequel: Sequel = "on"


def for_fugitives(
    thing: Thing, marks: Marks, forward: bool, to_spike: bool = False, was_tried: bool = False
) -> Roll[Met]:
    """They run `forward` along its passage, or back. A stuck door has one try in a round."""
    spent = marks.spending(thing)
    if marks.is_stuck(thing):
        if was_tried:
            return Roll(Met("", marks, "stuck door"))
        return Roll(Met("not_forced", marks, "stuck door"), ((FORCING, Met("forced", spent)),))
    if marks.is_a_dead_end(thing, forward):
        return Roll(Met("dead_end", marks, "dead end"))
    if thing.id in marks.spent:
        return Roll(Met("went_round" if thing.kind in ("pit", "trap") else "passed", marks))
    if to_spike:
        return Roll(Met("spiked_behind", marks.spiking(thing), "spiked"))
    match thing.kind:
        case "lair":
            ambush = _FALLS_ON_FUGITIVES, Met("ambushed", spent, "caught")
            rousing = _FALLS_ON_PURSUERS, Met("roused", marks.rousing(thing))
            return Roll(Met("lies_low", spent), (ambush, rousing))
        case "pit":
            return Roll(Met("fell_in", spent, "pit"))
        case "trap":
            return Roll(Met("sprang", spent))
        case "exit":
            # It is told of at the end of the round, if they are not caught first.
            return Roll(Met("", marks, "out"))
        case "one-way door":
            return Roll(Met("shut_behind", marks))
        case "door":
            return Roll(Met("went_through", marks))
    return Roll(Met("came_to" if thing.terms else "passed", marks))


def for_pursuers(thing: Thing, marks: Marks, is_the_largest: bool) -> Met:
    """They roll for nothing on the way. A lair's monster waits for the largest pack."""
    if marks.is_shut(thing):
        return Met("stopped_at", marks, "shut door")
    if thing.id in marks.roused and is_the_largest:
        return Met("waylaid", marks.spending(thing), "caught")
    return Met("came_to" if thing.terms else "", marks)
