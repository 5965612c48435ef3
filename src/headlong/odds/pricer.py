"""The odds of one chase, as it stands and after different commands, within one budget of time.

The pricer computes what it can. It samples the rest, on dice that all the samples share, so that a
difference between two of them comes from the commands and not from luck.
"""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf
from typing import TypeVar

from headlong.engine.command import Command
from headlong.engine.play import Input, apply_all
from headlong.engine.state import State
from headlong.errors import OverBudget
from headlong.odds import clock
from headlong.odds.compute import computed
from headlong.odds.figures import ENOUGH_RUNS, Odds
from headlong.odds.simulation import Sample, SharedDice, Simulator
from headlong.odds.solver import Solver, states_for
from headlong.odds.work import Known, Sampling, Work

Course = tuple[Command, ...]
"""Commands that are given now, in this order, with nothing further."""

Inputs = TypeVar("Inputs", bound=tuple[Input, ...])
"""A course, or answers to the open prompts."""

_NO_COMMANDS: Course = ()

_FOR_COMPUTING = 0.75
"""The share of the time that may go on computing. The rest is kept for sampling."""
_RUNS_AT_A_TIME = 20
_MOST_RUNS = 4_000
_GRACE = 2
"""The odds as things stand may take so many times the budget, up to a second, to get a sample that
means something."""


class Pricer:
    def __init__(
        self, state: State, solver: Solver | None, seconds: float = inf, for_prices: bool = False
    ) -> None:
        """It has so many `seconds` of the processor's time, from now. See `Work` for the rest."""
        self.state, self._solver, self._for_prices = state, solver, for_prices
        began = clock.now()
        self._until = began + seconds
        self._at_the_latest = began + max(seconds, min(_GRACE * seconds, 0.9))
        self._known: Known = {}
        self._odds: dict[Hashable, Odds] = {}
        self._samples: dict[Hashable, list[Sample]] = {}
        self._simulators: dict[Hashable, Simulator] = {}
        self._sampling = Sampling()
        self._dice: list[SharedDice] = []
        self.ran_out_of_time = False
        """Whether some course that was asked for has got no odds at all."""

    def deadline(self, share: float = 1) -> float:
        """The processor's time once this share of what is left has gone."""
        now = clock.now()
        return now + share * (self._until - now)

    @property
    def baseline(self) -> Odds:
        """The odds as things stand. They are found even if the time is up."""
        return self.odds_after([_NO_COMMANDS])[_NO_COMMANDS]

    def odds_after(self, courses: Iterable[Inputs]) -> dict[Inputs, Odds]:
        """Give the most important first, since any for which no time is left are left out."""
        courses = list(courses)
        every: list[tuple[Input, ...]] = [_NO_COMMANDS, *courses]
        waiting = [each for each in dict.fromkeys(every) if each not in self._odds]
        until = self.deadline(_FOR_COMPUTING)
        for at, course in enumerate(waiting):
            # One that is too large must leave time for those after it.
            share = 1 if at == len(waiting) - 1 else 0.5
            now = clock.now()
            self._compute(course, now + share * (until - now))
        if left := [each for each in waiting if each not in self._odds]:
            self._sample(left)
        self.ran_out_of_time |= any(each not in self._odds for each in courses)
        return {each: self._odds[each] for each in courses if each in self._odds}

    def to_compare_with(self, course: Course) -> Odds:
        """The odds as things stand, found as that course's were: if sampled, on the same dice."""
        if not self._odds[course].runs:
            return self.baseline
        same_dice = self._samples[_NO_COMMANDS][: len(self._samples[course])]
        return self._simulators[_NO_COMMANDS].odds(same_dice)

    def _compute(self, course: tuple[Input, ...], until: float) -> None:
        if self.state.rules.only_sampled or clock.now() > until:
            return
        work = Work(False, states_for(self._solver), self._known, until, self._for_prices)
        with suppress(OverBudget):
            self._odds[course] = computed(self._after(course), self._solver, work)

    def _after(self, course: tuple[Input, ...]) -> State:
        return apply_all(self.state, course).state

    def _sample(self, courses: list[tuple[Input, ...]]) -> None:
        """Each in turn gets enough runs to mean something, and then all get more, until time is up.

        The state as it stands is played beside them, on the same dice.
        """
        every = list(dict.fromkeys([_NO_COMMANDS, *courses]))
        for runs, course in product(range(ENOUGH_RUNS, _MOST_RUNS + 1, ENOUGH_RUNS), every):
            is_needed = course not in self._odds and not course and runs == ENOUGH_RUNS
            if not self._play(course, runs, self._at_the_latest if is_needed else self._until):
                break
        for course in courses:
            runs = sum(each.runs for each in self._samples.get(course, ()))
            if runs >= ENOUGH_RUNS or not course:
                self._odds[course] = _as_sampled(
                    self._simulators[course].odds(self._samples[course])
                )

    def _play(self, course: tuple[Input, ...], runs: int, until: float) -> bool:
        """Bring its sample up to so many runs, and say whether there was time."""
        samples = self._samples.setdefault(course, [])
        for batch in range(len(samples), runs // _RUNS_AT_A_TIME):
            is_the_first = not (course or samples or course in self._odds)
            if clock.now() > until and not is_the_first:
                return False
            if batch == len(self._dice):
                self._dice.append(SharedDice(batch))
            if course not in self._simulators:
                self._simulators[course] = Simulator(
                    self._after(course), self._solver, False, self._sampling
                )
            sample = self._simulators[course].play_on(self._dice[batch], _RUNS_AT_A_TIME, until)
            # A batch that was cut short could not be compared with the others.
            if sample.runs == _RUNS_AT_A_TIME or is_the_first:
                samples.append(sample)
            if sample.runs < _RUNS_AT_A_TIME:
                return False
        return True


def _as_sampled(odds: Odds) -> Odds:
    if odds.runs < ENOUGH_RUNS:
        note = "Too large to compute, and too few chases could be sampled to give any figure."
    else:
        note = f"Too large to compute, so these are sampled from {odds.runs:,} chases."
    return replace(
        odds, assumptions=(note, *odds.assumptions), is_too_rough=odds.runs < ENOUGH_RUNS
    )
