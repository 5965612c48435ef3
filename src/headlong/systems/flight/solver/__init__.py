"""Odds for a flight."""

from collections.abc import Callable, Hashable

from headlong.engine.creatures import Status
from headlong.engine.state import State
from headlong.mechanics import hope, track
from headlong.mechanics.attacks import Announced
from headlong.mechanics.doors import AtDoor, Spiking, is_spiking
from headlong.mechanics.ground.graph import is_laid
from headlong.mechanics.ground.spots import lag
from headlong.mechanics.hindrances import Acting, Held, Recovery, is_acting, settles_in
from headlong.mechanics.leaving import Reaction
from headlong.mechanics.load import Dropped
from headlong.mechanics.pursuit import Run, round_of_run
from headlong.mechanics.refuge import Progress
from headlong.mechanics.route import outlook
from headlong.mechanics.stats.carriers import carriers_in, runners_in
from headlong.mechanics.stats.speeds import any_slowed
from headlong.mechanics.tricks import Tried
from headlong.odds import markov
from headlong.odds.solver import Solver, Work
from headlong.odds.tally import ALL_AWAY, ENDLESS, Tally
from headlong.systems.flight.commands import Seen
from headlong.systems.flight.phases import all_behind, door_reached
from headlong.systems.flight.rules import threatens
from headlong.systems.flight.solver.model import Flight
from headlong.systems.flight.solver.nodes import Moves, Node, node_of

MODELS = frozenset(
    {Run, Tried, Spiking, Acting, AtDoor, Seen, Reaction, Dropped}
    | {Announced, Held, Recovery, Progress}
)


def ready(state: State) -> bool:
    engaged = any(group.status is Status.ENGAGED for group in state.groups)
    if not state.at_top or engaged or outlook.matters(state):
        return False
    return all_behind(state) and _are_uniform(state)


def _are_uniform(state: State) -> bool:
    """Whether each group of fugitives recovers as one, and any pursuer can straggle alone."""
    groups = (group.members for group in state.fugitives if group.members.have_records)
    if any(len({each.get(Recovery) for each in runners_in(members)}) > 1 for members in groups):
        return False
    carrying = [pack.members for pack in state.pursuers if carriers_in(pack.members)]
    return not any(
        state.supplies.caltrops or each.have_records or any_slowed(each) for each in carrying
    )


def follow(flight: Flight, start: Node, policy: Callable[[Node], Moves]) -> Tally:
    """The totals when the fugitives make the moves that a policy gives them."""

    def play(node: Node) -> markov.Round[Node]:
        played: markov.Round[Node] = markov.Round()
        if flight.is_endless(node):
            played.endless = True
            played.gains.update({("given_up", runner.id): flight.one for runner in node.runners})
            played.gains.update({ALL_AWAY: flight.one, ENDLESS: flight.one})
            return played
        for chance, after, caught, freed, safe in flight.play(node, policy(node)):
            for ending, runners in ("caught", caught), ("given_up", freed), ("escaped", safe):
                for runner in runners:
                    played.gains[ending, runner] += chance
            played.lead(after, chance, bool(caught))
        return played

    return markov.solve(start, play, flight.work)


def future(state: State) -> Hashable:
    """Gaps and the length of pursuit, until neither can make a difference any more."""
    groups = state.fugitives + state.pursuers
    ages = [min(round_of_run(state, pack), hope.LONG_PURSUIT) for pack in state.pursuers]
    on_the_route = outlook.future(state)
    steady = (
        min(ages) == hope.LONG_PURSUIT
        and on_the_route is None
        and not any(map(settles_in, groups))
        and all_behind(state)
        and all(
            door_reached(state, pack) or not any(threatens(pack, g) for g in state.fugitives)
            for pack in state.pursuers
        )
    )
    places = [door_reached(state, g) if steady else track.between(groups[0], g) for g in groups]
    conditions = [(g.id, g.status, is_spiking(g), is_acting(g), g.get(Progress)) for g in groups]
    # Stragglers fall ever further behind, which by then makes no difference either.
    members = [g.members.ids if steady else g.members for g in outlook.without_places(groups)]
    lags = [lag(pack, each) for pack in state.pursuers for each in pack.members if not steady]
    return (*conditions, *members, *lags, *places, *ages, on_the_route)


def _solve(state: State, work: Work) -> Tally:
    flight = Flight(state, work)
    return follow(flight, node_of(state), flight.running_on)


SOLVER = Solver(ready, _solve, MODELS | outlook.RECORDS, future, counts_heads=is_laid)
