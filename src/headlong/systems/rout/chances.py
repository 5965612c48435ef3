"""The chances on one handful of chase dice, counted face by face and not roll by roll."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from headlong.dice import Faces
from headlong.engine.settings import Side
from headlong.systems.rout.variant import Variant


class Handful(NamedTuple):
    """Chase dice, with the faces of any that are on the table already."""

    dice: int = 0
    faces: Faces = ()


def together(handfuls: Iterable[Handful]) -> Handful:
    total = Handful()
    for each in handfuls:
        total = Handful(total.dice + each.dice, total.faces + each.faces)
    return total


class Chances(NamedTuple):
    succeeds: Fraction
    lucky: Fraction
    exposed: tuple[tuple[int, Fraction], ...]
    """For fugitives, by the number of different faces on which they can be attacked."""


def _ways(dice: int, room: list[int], by_total: int = 0) -> Counter[int]:
    """Rolls in which no face shows more often than it has `room` for, by the faces that show.

    With `by_total`, they are counted by their total instead, up to that one.
    """
    partial = Counter({(0, 0): 1})
    for face, most in enumerate(room, start=1):
        later: Counter[tuple[int, int]] = Counter()
        for (used, measure), ways in partial.items():
            for times in range(min(most, dice - used) + 1):
                now = measure + (face * times if by_total else bool(times))
                if now <= (by_total or dice):
                    later[used + times, now] += ways * comb(dice - used, times)
        partial = later
    return Counter({measure: ways for (used, measure), ways in partial.items() if used == dice})


def _lucky_ways(variant: Variant, dice: int, most: int) -> int:
    faces, total = range(1, variant.chase_die + 1), variant.lucky_total
    if not variant.first_two:
        return _ways(dice, [most] * len(faces), total)[total]
    heads = ((first, total - first) for first in faces if total - first in faces)
    rooms = ([most - head.count(face) for face in faces] for head in heads)
    return sum(_ways(dice - 2, room).total() for room in rooms if min(room) >= 0)


@lru_cache(maxsize=512)
def roll(variant: Variant, side: Side, dice: int) -> Chances:
    sides, short = variant.chase_die, variant.needs(side, dice) - 1
    outcomes, failing = sides**dice, _ways(dice, [short] * sides)
    exposed = _ways(dice, [dice] * sides) if variant.attack_escapers else failing
    return Chances(
        1 - Fraction(failing.total(), outcomes),
        Fraction(_lucky_ways(variant, dice, short if side == "fugitives" else dice), outcomes),
        tuple((faces, Fraction(ways, outcomes)) for faces, ways in exposed.items()),
    )


def outcome(variant: Variant, side: Side, handful: Handful) -> Chances:
    """For one group's dice, which are all on the table or all still to roll."""
    if not (faces := handful.faces):
        return roll(variant, side, handful.dice)
    return Chances(
        Fraction(variant.succeeds(side, faces)), Fraction(variant.is_lucky(side, faces)), ()
    )


@lru_cache(maxsize=1024)
def contact(variant: Variant, ours: Handful, theirs: Handful) -> Fraction:
    """That one of the pursuers' dice shows one of a group's faces. The held roll no dice."""
    if not ours.dice:
        return Fraction(bool(theirs.dice))
    sides, shown = variant.chase_die, set(theirs.faces)

    def missed_by_the_rest(faces: int) -> Fraction:
        return (1 - Fraction(faces, sides)) ** (theirs.dice - len(theirs.faces))

    if ours.faces:
        exposed = variant.exposed(ours.faces)
        return 1 - shown.isdisjoint(exposed) * missed_by_the_rest(len(exposed))
    # Any so many different faces are as likely as any others.
    meets = (
        p * (1 - Fraction(comb(sides - len(shown), n), comb(sides, n)) * missed_by_the_rest(n))
        for n, p in roll(variant, "fugitives", ours.dice).exposed
    )
    return sum(meets, Fraction(0))
