"""The odds of one chase, as it stands and after different commands, within one budget of time.

The pricer computes what it can. It samples the rest, on dice that all the samples share, so that a
difference between two of them comes from the commands and not from luck.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf

from headlong.engine.command import Command
from headlong.engine.play import apply_all
from headlong.engine.state import State
from headlong.errors import OverBudget
from headlong.odds import clock
from headlong.odds.compute import computed
from headlong.odds.figures import Odds
from headlong.odds.simulation import Sample, SharedDice, Simulator
from headlong.odds.solver import Solver, states_for
from headlong.odds.work import Known, Work

Course = tuple[Command, ...]
"""Commands that are given now, in this order, with nothing further."""

_NO_COMMANDS: Course = ()

_FOR_COMPUTING = 0.75
"""The share of the time that may go on computing. The rest is kept for sampling."""
_RUNS_AT_A_TIME = 20
_MOST_RUNS = 4_000


class Pricer:
    def __init__(self, state: State, solver: Solver | None, seconds: float = inf) -> None:
        """It has so many `seconds` of the processor's time, from now."""
        self.state, self._solver = state, solver
        self._until = clock.now() + seconds
        self._known: Known = {}
        self._odds: dict[Course, Odds] = {}
        self._samples: dict[Course, list[Sample]] = {}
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

    def odds_after(self, courses: Iterable[Course]) -> dict[Course, Odds]:
        """Give the most important first, since any for which no time is left are left out."""
        courses = list(courses)
        waiting = [
            each for each in dict.fromkeys([_NO_COMMANDS, *courses]) if each not in self._odds
        ]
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
        return Simulator(self.state, self._solver).odds(same_dice)

    def _compute(self, course: Course, until: float) -> None:
        if self.state.rules.only_sampled or clock.now() > until:
            return
        work = Work(states=states_for(self._solver), known=self._known, until=until)
        with suppress(OverBudget):
            self._odds[course] = computed(self._after(course), self._solver, work)

    def _after(self, course: Course) -> State:
        return apply_all(self.state, course).state

    def _sample(self, courses: list[Course]) -> None:
        """Each in turn plays a few more chases, beside the state as it stands, until time is up."""
        simulators: dict[Course, Simulator] = {}
        batches = range(_MOST_RUNS // _RUNS_AT_A_TIME)
        for batch, course in product(batches, dict.fromkeys([_NO_COMMANDS, *courses])):
            samples = self._samples.setdefault(course, [])
            if len(samples) > batch:
                continue
            no_baseline_yet = _NO_COMMANDS not in self._odds and not self._samples[_NO_COMMANDS]
            if clock.now() > self._until and not no_baseline_yet:
                break
            if batch == len(self._dice):
                self._dice.append(SharedDice(batch))
            if course not in simulators:
                simulators[course] = Simulator(self._after(course), self._solver)
            sample = simulators[course].play_on(self._dice[batch], _RUNS_AT_A_TIME, self._until)
            # A batch that was cut short could not be compared with the others.
            if sample.runs == _RUNS_AT_A_TIME or no_baseline_yet:
                samples.append(sample)
        for course in (each for each in courses if self._samples.get(each)):
            odds = simulators[course].odds(self._samples[course])
            note = f"Too large to compute, so these are sampled from {odds.runs:,} chases."
            self._odds[course] = replace(odds, assumptions=(note, *odds.assumptions))
