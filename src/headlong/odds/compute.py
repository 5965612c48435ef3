"""Odds for any state, from the system's own solver or else the general one."""

from fractions import Fraction

from headlong.engine.creatures import ENDINGS
from headlong.engine.state import State
from headlong.odds import general
from headlong.odds.figures import Figure, Measure, Odds, assemble, entries, measure
from headlong.odds.solver import Solver
from headlong.odds.tally import ALL_AWAY, NEGLECTED, Tally
from headlong.odds.work import Work


def without_wounds(state: State) -> State:
    """The state as odds take it, with no attack rolled and nobody hurt by what lies ahead."""
    for harmless in state.rules.harmless:
        state = harmless(state)
    return state.rules.wounds.left_out(state) if state.rules.wounds else state


def computed(state: State, solver: Solver | None, work: Work) -> Odds:
    """It raises OverBudget if that would be too much `work`."""
    state = without_wounds(state)
    tally = general.expect(state, solver, work)
    tally.sums[ALL_AWAY] = work.number(tally.sums[ALL_AWAY])
    if tally.sums[NEGLECTED]:
        _make_up_for_the_neglected(tally, state)
    found = measure(tally.sums, entries(state.creatures("fugitives")))

    def figure(name: Measure) -> Figure:
        value = float(found[name])
        if work.exact:
            return Figure(value, Fraction(found[name]))
        # Rounding error must not make a sure thing 0.9999999999999998, or a chance negative.
        near = round(value)
        settled = abs(value - near) < 1e-12 and (near or name[0] != "all_away")
        return Figure(float(near if settled else value))

    return assemble(state, "exact" if work.exact else "computed", figure, tally.lengths)


def _make_up_for_the_neglected(tally: Tally, state: State) -> None:
    """Take those turns to end as the rest do, so that a sure thing stays sure."""
    sums, ids = tally.sums, [each.id for each in state.creatures("fugitives")]
    for id in ids:
        whole = sum(sums[ending, id] for ending in ENDINGS)
        sums.update({(ending, id): sums[ending, id] / whole for ending in ENDINGS})
    if not any(sums["caught", id] for id in ids):
        sums[ALL_AWAY] = 1.0
