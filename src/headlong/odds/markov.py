"""A chase as a Markov chain of rounds.

A total is the sum, over states, of the visits to each times the gain of one round there. The visits
are found by passing on whatever flows into a state to where it leads, scaled up by `1 / (1 - stay)`
for the rounds in which it leads to itself. States go in the order in which they can occur, so
without cycles each is dealt with once, and there is no matrix to invert.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from headlong.odds.tally import ALL_AWAY, ENDLESS, NEGLECTED, ROUNDS, Counted, Number, Tally
from headlong.odds.work import Work

Node = TypeVar("Node", bound=Hashable)

Chances = Mapping[Node, tuple[Number, Number]]
"""For each state, (chance, clean): its chance, and the part of that with nobody caught yet."""

_LONGEST_CHARTED = 1_000
_UNSEEN = 1e-12


class Round(Generic[Node]):
    """One round from one state: what it adds to the totals, and where it leads."""

    def __init__(self) -> None:
        self.gains: defaultdict[Counted, Number] = defaultdict(int)
        self.onward: defaultdict[Node | None, Number] = defaultdict(int)
        """By next state, or None for the end of the chase."""
        self.unscathed: defaultdict[Node | None, Number] = defaultdict(int)
        """The part of `onward` in which nobody is caught."""
        self.endless = False
        """Set for a state in which no round is played because none would end it. Its `gains` have
        the endings, and also `ALL_AWAY` and `ENDLESS`."""

    def lead(self, to: Node | None, chance: Number, caught: bool) -> None:
        if chance:
            self.onward[to] += chance
            if not caught:
                self.unscathed[to] += chance

    def include(self, rest: "Round[Node]", chance: Number, clean: Number) -> None:
        """The rest of the round goes so with this chance, and the `clean` part of it unscathed."""
        for what, gain in rest.gains.items():
            self.gains[what] += chance * gain
        for to, weight in rest.onward.items():
            self.onward[to] += chance * weight
        if clean:
            for to, weight in rest.unscathed.items():
                self.unscathed[to] += clean * weight

    @property
    def all_away(self) -> Number:
        """The chance that the chase ends here, with nobody caught in this round."""
        return self.gains[ALL_AWAY] if self.endless else self.unscathed.get(None, 0)


def endless(fugitives: Iterable[int], work: Work) -> Round[Any]:
    """For a state that nothing can end. These groups are then away."""
    played = Round[Any]()
    played.endless = True
    endings = [ALL_AWAY, ENDLESS, *(("given_up", id) for id in fugitives)]
    played.gains.update(dict.fromkeys(endings, work.number(1)))
    return played


class Chain(Protocol[Node]):
    """One whose rounds are all alike from its `horizon` on."""

    @property
    def horizon(self) -> int: ...

    def play(self, state: Node, round: int) -> Round[Node]: ...

    def rank(self, state: Node) -> Any:
        """Sorts a state before those that it leads to. A wrong order costs only time."""


class Start(NamedTuple):
    """A way into a chain. All the starts that a chase can come to are followed together."""

    chain: Chain[Any]
    state: Hashable
    round: int


def totals(chain: Chain[Node], starts: Chances[Node], round: int, work: Work) -> Tally:
    tally, present = Tally(lengths=[0.0]), starts
    visits: defaultdict[Round[Node], Number] = defaultdict(int)
    while present and round < chain.horizon:
        later: dict[Node | None, list[Number]] = defaultdict(lambda: [0, 0])
        for state, (chance, clean) in present.items():
            if chance < work.negligible:
                tally.sums[NEGLECTED] += chance
                continue
            played = chain.play(state, round)
            work.spend_numbers(1 + len(played.onward) // 4)
            visits[played] += chance
            tally.sums[ALL_AWAY] += clean * played.all_away
            for to, weight in played.onward.items():
                later[to][0] += chance * weight
            for to, weight in played.unscathed.items() if clean else ():
                later[to][1] += clean * weight
        tally.lengths.append(float(later[None][0]))
        present = {to: (chance, clean) for to, (chance, clean) in later.items() if to is not None}
        round += 1
    _add_gains(tally, visits.items())

    def play(state: Node) -> Round[Node]:
        return chain.play(state, round)

    rest = solve(present, play, work) if work.exact else _follow(present, play, chain.rank, work)
    tally.add_later(rest, len(tally.lengths) - 1)
    return tally


def play_out(start: Start) -> Tally:
    """One chase, from a chain that was made for `Sampling`."""
    tally, state, round = Tally(), start.state, start.round
    while state is not None:
        played = start.chain.play(state, round)
        tally.add(played.gains)
        tally.sums[ROUNDS] += not played.endless
        state, round = next(iter(played.onward), None), round + 1
    return tally


def solve(starts: Chances[Node], play: Callable[[Node], Round[Node]], work: Work) -> Tally:
    """For a finite chain, which may have cycles."""
    rounds = _explore(starts, play, work)
    chances, cleans = ({node: pair[part] for node, pair in starts.items()} for part in (0, 1))
    tally = Tally(lengths=_lengths(chances, rounds, work))
    visits = _visits(chances, {n: r.onward for n, r in rounds.items()}, work)
    _add_gains(tally, ((rounds[node], times) for node, times in visits.items()))
    clean = _visits(cleans, {n: r.unscathed for n, r in rounds.items()}, work)
    tally.sums[ALL_AWAY] = sum(clean[node] * here.all_away for node, here in rounds.items())
    return tally


def _add_gains(tally: Tally, visits: Iterable[tuple[Round[Any], Number]]) -> None:
    """All but `ALL_AWAY`, which goes by the visits with nobody caught."""
    all_away = tally.sums[ALL_AWAY]
    for played, times in visits:
        tally.add(played.gains, times)
        tally.sums[ROUNDS] += 0 if played.endless else times
    tally.sums[ALL_AWAY] = all_away


def _follow(
    starts: Chances[Node],
    play: Callable[[Node], Round[Node]],
    rank: Callable[[Node], Any],
    work: Work,
) -> Tally:
    """As `solve`, in floats, for a chain that may have no end of states."""
    tally, rounds = Tally(), dict[Node, Round[Node]]()
    visits: defaultdict[Node, Number] = defaultdict(float)
    flows: dict[Node | None, Number] = {state: chance for state, (chance, _) in starts.items()}
    cleans: defaultdict[Node | None, Number] = defaultdict(float)
    cleans.update((state, clean) for state, (_, clean) in starts.items())
    order = count()
    waiting = [(rank(state), next(order), state) for state in starts]
    heapify(waiting)
    while waiting:
        state = heappop(waiting)[-1]
        flow, clean = flows.pop(state), cleans.pop(state, 0.0)
        if flow < work.negligible:
            tally.sums[NEGLECTED] += flow
            continue
        played = rounds[state] = play(state)
        work.spend(1 + len(played.onward) // 4)
        flow /= 1 - played.onward.get(state, 0)
        visits[state] += flow
        for to, weight in played.onward.items():
            if to in flows:
                flows[to] += flow * weight
            elif to is not None and to != state:
                flows[to] = flow * weight
                heappush(waiting, (rank(to), next(order), to))
        if clean:
            clean /= 1 - played.unscathed.get(state, 0)
            tally.sums[ALL_AWAY] += clean * played.all_away
            for to, weight in played.unscathed.items():
                cleans[to] += clean * weight
            cleans.pop(state, None)
    _add_gains(tally, ((rounds[state], times) for state, times in visits.items()))
    tally.lengths = _lengths({state: pair[0] for state, pair in starts.items()}, rounds, work)
    return tally


def _explore(
    starts: Iterable[Node], play: Callable[[Node], Round[Node]], work: Work
) -> dict[Node, Round[Node]]:
    """Every state's round. Cycles aside, each state comes before all that it leads to."""
    rounds: dict[Node, Round[Node]] = {}
    finished: list[Node] = []
    waiting = [(start, False) for start in starts]
    while waiting:
        node, leaving = waiting.pop()
        if leaving:
            finished.append(node)
        elif node not in rounds:
            rounds[node] = play(node)
            work.spend_numbers(len(rounds[node].onward))
            waiting.append((node, True))
            waiting += [
                (to, False) for to in rounds[node].onward if to is not None and to not in rounds
            ]
    return {node: rounds[node] for node in reversed(finished)}


def _visits(
    starts: Mapping[Node, Number], exits: Mapping[Node, Mapping[Node | None, Number]], work: Work
) -> dict[Node, Number]:
    """How often each state is visited on average. States are taken out one by one."""
    nodes = list(exits)
    place: dict[Node | None, int] = {node: at for at, node in enumerate(nodes)}
    rows = [{place[to]: p for to, p in each.items() if to is not None} for each in exits.values()]
    flow: list[Number] = [starts.get(node, 0) for node in nodes]
    leave: list[Number] = []
    # For each state, the later ones that lead back to it, with the chance of that.
    back: list[dict[int, Number]] = [{} for _ in nodes]
    for at, row in enumerate(rows):
        while row and (first := min(row)) < at:
            back[first][at] = row.pop(first)
            share = back[first][at] / leave[first]
            work.spend_numbers(len(rows[first]) // 4)
            for to, chance in rows[first].items():
                row[to] = row.get(to, 0) + share * chance
        leave.append(work.number(1) - row.pop(at, 0))
        if flow[at]:
            passed_on = flow[at] / leave[at]
            for to, chance in row.items():
                flow[to] += passed_on * chance
    for at in reversed(range(len(nodes))):
        flow[at] = (flow[at] + sum(flow[later] * p for later, p in back[at].items())) / leave[at]
    return dict(zip(nodes, flow, strict=True))


def _lengths(
    starts: Mapping[Node, Number], rounds: dict[Node, Round[Node]], work: Work
) -> list[float]:
    """This alone must go round by round, and so costs more than all the totals."""
    if not work.wants_lengths:
        return []
    place: dict[Node | None, int] = {node: at for at, node in enumerate([None, *rounds])}
    exits = [
        [(place[to], float(p)) for to, p in here.onward.items() if to in place]
        for here in rounds.values()
    ]
    present = [0.0, *(float(starts.get(node, 0)) for node in rounds)]
    lengths = [0.0]
    while len(lengths) <= _LONGEST_CHARTED and max(present[1:], default=0) > _UNSEEN:
        work.check_the_time()
        later = [0.0] * len(present)
        for mass, edges in zip(present[1:], exits, strict=True):
            if mass > _UNSEEN:
                for to, chance in edges:
                    later[to] += mass * chance
        lengths.append(later[0])
        present = later
    return lengths
