"""Odds for a rout."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from math import comb, prod

from headlong.engine.creatures import Status
from headlong.engine.state import State
from headlong.mechanics.attacks import Announced
from headlong.mechanics.common import CHASE
from headlong.mechanics.hindrances import Acting, Held, Recovery
from headlong.mechanics.load import Dropped
from headlong.mechanics.refuge import Progress
from headlong.mechanics.route import outlook
from headlong.mechanics.tricks import Tried
from headlong.odds.solver import Solver, Work
from headlong.odds.tally import Tally
from headlong.systems.rout.solver import chain, queue
from headlong.systems.rout.solver.model import Field, Pack, field_of
from headlong.systems.rout.solver.shortcut import past_the_dice, what_matters


def before_the_dice(state: State) -> bool:
    guarded = state.having("fugitives", Status.ENGAGED) or state.having("pursuers", Status.ENGAGED)
    return state.stage.phase == CHASE and not (state.asides or guarded)


def is_ready(state: State) -> bool:
    return before_the_dice(state) and not outlook.matters(state)


def future(state: State) -> Hashable:
    groups = outlook.without_places(state.fugitives + state.pursuers)
    return *groups, outlook.future(state)


def solve(field: Field, work: Work) -> Tally:
    if field not in work.known:
        quick = not work.exact and queue.suits(field) and _queue_cost(field) < _chain_cost(field)
        work.known[field] = (queue if quick else chain).solve(field, work)
    tally: Tally = work.known[field]
    return Tally(tally.sums.copy(), tally.lengths)


def _chain_cost(field: Field) -> float:
    leaving = Counter(pack for pack in field.packs if _may_leave(pack))
    pursuits = prod(count + 1 for count in leaving.values()) + chain.horizon(field)
    return float(3 ** len(field.runners) * pursuits * len(field.packs) * 5)


def _may_leave(pack: Pack) -> bool:
    return pack.rounds[-1].leaves or bool(pack.rounds[-1].gives_up)


def _queue_cost(field: Field) -> float:
    """Each level that the best perception can fall to multiplies the histories."""
    staying = (pack.rounds[-1].perception for pack in field.packs if not _may_leave(pack))
    floor = max(staying, default=0)
    levels = len({max(pack.rounds[-1].perception, floor) for pack in field.packs})
    rarest = min(pack.rounds[-1].corners or 1 for pack in field.packs)
    rounds = 50 if all(pack.rounds[-1].gives_up for pack in field.packs) else int(25 / rarest)
    return comb(rounds + levels, levels) * len(field.packs) * (len(field.runners) / 2 + 5)


def solver(field_of: Callable[[State], Field]) -> Solver:
    hindrances = {Held, Recovery, Acting, Tried}
    return Solver(
        is_ready,
        lambda state, work: solve(field_of(state), work),
        models=outlook.RECORDS | {Announced, Dropped, Progress, *hindrances},
        future=future,
        shortcut=partial(past_the_dice, field_of),
        what_matters=what_matters,
    )


SOLVER = solver(field_of)
