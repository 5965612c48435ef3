"""The running totals that solvers and the simulator both keep."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from headlong.engine.creatures import Group
from headlong.engine.events import Event
from headlong.engine.rules import Rules

Number = float | Fraction

Counted = tuple[str, int]
"""What is counted, and for which creature's id. An id of 0 is the chase as a whole."""

ALL_AWAY: Counted = ("all_away", 0)
ROUNDS: Counted = ("rounds", 0)
ENDLESS: Counted = ("endless", 0)
NEGLECTED: Counted = ("neglected", 0)
"""The chance of all the turns that were too unlikely to follow."""
VOLLEYS: Counted = ("volleys", 0)
MELEE = "melee"
PARTING = "parting"
FELL = "fell"


@dataclass
class Tally:
    """Expected values. All of them are linear, so tallies mix by adding."""

    sums: defaultdict[Counted, Number] = field(default_factory=lambda: defaultdict(int))
    lengths: list[float] = field(default_factory=list)
    """By number of rounds, the chance that the chase lasts exactly so long."""

    def add(self, sums: Mapping[Counted, Number], weight: Number = 1) -> None:
        for key, value in sums.items():
            self.sums[key] += weight * value

    def add_length(self, rounds: int, chance: float) -> None:
        self.lengths += [0.0] * (rounds + 1 - len(self.lengths))
        self.lengths[rounds] += chance

    def add_later(self, rest: Tally, rounds: int, chance: Number = 1, clean: Number = 1) -> None:
        """Add what follows after some rounds. Only the `clean` part of it can see everyone away."""
        for key, value in rest.sums.items():
            self.sums[key] += (clean if key == ALL_AWAY else chance) * value
        for length, share in enumerate(rest.lengths, start=rounds):
            self.add_length(length, float(chance) * share)

    def add_events(self, rules: Rules, events: Iterable[Event], weight: Number = 1) -> None:
        for event in events:
            if (counted := rules.counted.get(event.code)) == VOLLEYS[0]:
                self.sums[VOLLEYS] += weight
            elif counted:
                for creature in event.data["creatures"]:
                    self.sums[counted, creature] += weight

    def add_endings(self, groups: Iterable[Group], weight: Number = 1) -> None:
        for group in groups:
            for creature in group.members.ids:
                self.sums[group.ending, creature] += weight

    def share_within(self, groups: Iterable[Group]) -> None:
        """Give every member what was counted for the first, as solvers count a group once."""
        fellows = {group.members.ids[0]: group.members.ids[1:] for group in groups}
        for (what, creature), value in list(self.sums.items()):
            for fellow in fellows.get(creature, ()):
                self.sums[what, fellow] = value
