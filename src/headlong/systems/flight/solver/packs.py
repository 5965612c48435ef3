"""A pack in a flight, reduced to what its future depends on."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import comb, inf, prod
from typing import NamedTuple

from headlong.engine.creatures import Creature, Group
from headlong.engine.state import State
from headlong.mechanics import hope, stats
from headlong.mechanics.attempts import USUAL_SAVE, saving
from headlong.mechanics.ground.spots import lag
from headlong.mechanics.hindrances import Held, Recovery, is_acting, slowed_to_the_end
from headlong.mechanics.pursuit import round_of_run
from headlong.mechanics.stats.carriers import runners_in
from headlong.mechanics.stats.speeds import fastest_speed, unslowed
from headlong.mechanics.track import along, position
from headlong.mechanics.tricks import TERMS, TrickName, is_open_to
from headlong.systems.flight.gaps import pace

OLDEST = hope.LONG_PURSUIT - 1


class Part(NamedTuple):
    """Members of a pack who are level, and hindered alike."""

    behind: float = 0
    held: int = 0
    slowed: float = 0
    """For so many rounds, which may be infinite."""
    saves: tuple[int, ...] = ()
    """Each one's. They are kept only while caltrops could still slow them."""

    def outdoes(self, other: Part) -> bool:
        """Whether the other can never be the foremost, so that it makes no difference."""
        no_worse = all(ours <= theirs for ours, theirs in zip(self[:3], other[:3], strict=True))
        return no_worse and not other.saves and self is not other


Parts = tuple[Part, ...]


def tidied(parts: Iterable[Part]) -> Parts:
    """In a set order, and without those that make no difference."""
    alike: defaultdict[tuple[float, int, float], list[int]] = defaultdict(list)
    for part in parts:
        alike[part.behind, part.held, part.slowed] += part.saves
    merged = [Part(*key, tuple(sorted(saves))) for key, saves in sorted(alike.items())]
    return tuple(part for part in merged if not any(other.outdoes(part) for other in merged))


class Pack(NamedTuple):
    position: float
    speed: float
    """Unhindered."""
    age: int
    """Rounds of pursuit so far, up to where more make no difference."""
    morale: int
    bait: str
    """The bait that suits every member, if any does."""
    parts: Parts
    acting: bool = False

    @property
    def is_settled(self) -> bool:
        """Whether nothing about it will wear off."""
        return not self.acting and all(not p.held and p.slowed in (0, inf) for p in self.parts)

    @property
    def reach(self) -> float | None:
        """The place of the foremost who are not held, if there are any."""
        for part in self.parts:
            if not part.held:
                return along(self.position, -part.behind) if part.behind else self.position
        return None

    @property
    def present_speed(self) -> float:
        """As hope is judged."""
        unhindered = any(not (part.held or part.slowed) for part in self.parts)
        return self.speed if unhindered else self.speed / 2

    @property
    def lasting_speed(self) -> float:
        return max(map(self.lasting_speed_of, self.parts))

    def lasting_speed_of(self, part: Part) -> float:
        return self.speed / 2 if part.slowed == inf else self.speed

    def pace_of(self, part: Part) -> float:
        return 0 if part.held else pace(self.speed / 2 if part.slowed else self.speed, self.acting)

    def moved(self, limit: float) -> Pack:
        places = [
            min(along(self.position, self.pace_of(part) - part.behind), limit)
            for part in self.parts
        ]
        if len(places) == 1:
            return Pack(places[0], *self[1:])
        front = max(places)
        pairs = zip(self.parts, places, strict=True)
        parts = tidied(part._replace(behind=along(front, -place)) for part, place in pairs)
        return self._replace(position=front, parts=parts)

    def older(self) -> Pack:
        """As it is once the round has ended."""
        age = min(self.age + 1, OLDEST)
        if self.is_settled:
            return self if age == self.age else Pack(self.position, self.speed, age, *self[3:])
        parts = tidied(
            part._replace(held=max(part.held - 1, 0), slowed=max(part.slowed - 1, 0))
            for part in self.parts
        )
        return self._replace(age=age, parts=parts, acting=False)


def pack_of(state: State, group: Group, caltrops: bool) -> Pack:
    def part_of(creature: Creature) -> Part:
        behind, held = lag(group, creature), creature.get(Held).rounds
        if slowed_to_the_end(creature):
            return Part(behind, held, inf)
        saves = (creature[stats.SAVE] or USUAL_SAVE,) if caltrops else ()
        return Part(behind, held, creature.get(Recovery).rounds, saves)

    baits: list[TrickName] = [name for name, terms in TERMS.items() if terms.is_bait]
    return Pack(
        position(group),
        fastest_speed(unslowed(group.members)),
        min(round_of_run(state, group) - 1, OLDEST),
        hope.morale(group.members),
        next((bait for bait in baits if is_open_to(state, bait, group)), ""),
        tidied(map(part_of, runners_in(group.members))),
        is_acting(group),
    )


def ways_to_tread(pack: Pack, more_to_come: bool) -> int:
    """The number of cases that `over_caltrops` goes through."""
    if not more_to_come:
        return int(2 ** len(pack.parts))
    return prod(count + 1 for part in pack.parts for count in Counter(part.saves).values())


def over_caltrops(pack: Pack, more_to_come: bool) -> dict[Pack, Fraction]:
    """What may become of a pack, with the chance of each."""
    results: defaultdict[Pack, Fraction] = defaultdict(Fraction)
    for fates in product(*(list(_treading(part, more_to_come)) for part in pack.parts)):
        parts = tidied(part for _, own in fates for part in own)
        results[pack._replace(parts=parts)] += prod(chance for chance, _ in fates)
    return results


def _treading(part: Part, more_to_come: bool) -> Iterator[tuple[Fraction, Parts]]:
    lamed, sure = part._replace(slowed=inf, saves=()), Fraction(1)
    if not more_to_come:
        # One who saves is then as good as all of them.
        all_fail = prod((1 - saving(save).chance for save in part.saves), start=sure)
        yield all_fail, (lamed,)
        yield 1 - all_fail, (part._replace(saves=()),)
        return
    counts = Counter(part.saves)
    for passes in product(*(range(count + 1) for count in counts.values())):
        chance, left = sure, list[int]()
        for (save, count), passed in zip(counts.items(), passes, strict=True):
            saves = saving(save).chance
            chance *= comb(count, passed) * saves**passed * (1 - saves) ** (count - passed)
            left += [save] * passed
        # The lamed are no further on than the rest, so they count only if there are no others.
        yield chance, (part._replace(saves=tuple(left)) if left else lamed,)
