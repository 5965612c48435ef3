"""The budget that a computation works within."""

import sys
from bisect import bisect
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import inf
from random import Random
from typing import Any, TypeVar, cast

from headlong.errors import OverBudget
from headlong.odds import clock
from headlong.odds.tally import Number

STATES = 800_000
"""A second or two of work."""

_STATES_BETWEEN_LOOKS = 500
"""Looking at the clock costs as much as a few states do."""

EXACT_COST = 8
"""What a state costs in fractions, against one in floating point."""


_FOR_ODDS, _FOR_PRICES = 1e-13, 1e-9
"""The chance under which a chain's state is not followed. Behind a shut door a gap can grow for
ever, so there must be one."""

Function = TypeVar("Function", bound=Callable[..., Any])

Known = dict[Hashable, Any]
"""What solvers have worked out so far, for the states that come to the same thing."""


class Work:
    """One computation: its kind of number, and how much more it may do.

    The count of `states` refuses a hopeless case before it is begun, and so bounds memory. The
    clock stops the rest, once the process has used `until` seconds. Work `for_prices` needs
    fewer decimals, and not the chance of each number of rounds.
    """

    def __init__(
        self,
        exact: bool = False,
        states: int = STATES,
        known: Known | None = None,
        until: float = inf,
        for_prices: bool = False,
    ):
        self.exact = exact
        self.draws = 0
        self.states = states
        self.until = until
        self.wants_lengths = not for_prices
        self.negligible = 0 if exact else _FOR_PRICES if for_prices else _FOR_ODDS
        self._next_look = states - _STATES_BETWEEN_LOOKS
        self.known = {} if known is None else known
        self.number: Callable[[Any], Number] = float
        if exact:
            self.number = Fraction

    def ratio(self, part: int, whole: int) -> Number:
        return Fraction(part, whole) if self.exact else part / whole

    def spend(self, states: float) -> None:
        """Call this before the work and not after, so that a hopeless case stops at once."""
        if states > self.states:
            raise OverBudget(
                "This chase has too many states for exact fractions. Leave out --exact."
                if self.exact
                else "This chase has too many states to compute."
            )
        self.states -= int(states)
        if self.states < self._next_look:
            self._next_look = self.states - _STATES_BETWEEN_LOOKS
            self.check_the_time()

    def check_the_time(self) -> None:
        if self.until < inf and clock.now() > self.until:
            raise OverBudget("This chase takes too long to compute.")

    def spend_numbers(self, states: int) -> None:
        """Spend states that each carry a number of this computation's kind."""
        self.spend(states * EXACT_COST if self.exact else states)

    def draw(self, *chances: Number) -> tuple[Number, ...]:
        """A chain asks this of any chances that exclude each other. See `Sampling`."""
        return chances

    def cache(self, function: Function) -> Function:
        """For any function of a chain's that draws."""
        return cast(Function, cache(function))


class Sampling(Work):
    """With this, a chain plays one chase, since each chance is drawn to be a 1 or a 0."""

    def __init__(self) -> None:
        super().__init__(states=sys.maxsize)
        self.random = Random(0)

    def draw(self, *chances: Number) -> tuple[Number, ...]:
        if all(chance in (0, 1) for chance in chances):
            return chances
        self.draws += 1
        drawn = bisect(list(accumulate(chances)), self.random.random())
        return tuple([int(number == drawn) for number in range(len(chances))])

    def cache(self, function: Function) -> Function:
        return function
