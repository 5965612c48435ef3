"""A round as a list of steps, and the steps that every system has."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby, product
from math import comb, prod
from typing import Any

from headlong.engine.creatures import Creature, Group
from headlong.engine.state import State
from headlong.mechanics import doors, hope
from headlong.mechanics.ground.graph import graph_of
from headlong.mechanics.ground.trails import along
from headlong.mechanics.pursuit import Run
from headlong.mechanics.tricks import TRICKS_SLOW
from headlong.odds import markov
from headlong.odds.tally import ALL_AWAY, ENDLESS, Number
from headlong.odds.work import Work
from headlong.systems.road import entering, pursuing, running
from headlong.systems.road.nodes import Fugitives, Node, Outcomes, Part, Pursuers, tidied
from headlong.systems.road.posts import Position, Unfit

Step = Callable[[Node], Node | Outcomes]
"""It gives what follows for certain, or else each outcome with its chance."""

_COST = 2
"""What each group in an outcome costs, in the states of a budget."""


class Model:
    """A `markov.Chain` of nodes. One serves every state of a chase that has the same ground."""

    is_measured = True
    tiring = hope.LONG_PURSUIT
    """The round of its run in which a pack tires."""

    def __init__(self, state: State, work: Work) -> None:
        self.work, self.house, self.setting = work, state.house, state.setting
        self.graph = graph_of(state)
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._tiring_rounds: set[int] = set()
        self._has_hope = state.heeds(hope.HOPE) and state.setting.players == "fugitives"
        self._door_rolls = [
            {outcome: work.number(chance) for outcome, chance in roll.chances.items()}
            for roll in doors.rolls(state)
        ]
        self.giving_up = cache(self._giving_up)
        self.rank = cache(self._rank)
        self.round_from = cache(self._round_from)
        self._played = cache(lambda state: self.unless_endless(state, self.round_from(state)))

    @classmethod
    def start(cls, state: State, work: Work) -> markov.Start | None:
        """As `Solver.solve`."""
        key = cls, graph_of(state), state.setting
        if key not in work.known:
            work.known[key] = cls(state, work)
        model: Model = work.known[key]
        model.work = work
        try:
            node = model.node_of(state)
        except Unfit:
            return None
        return markov.Start(model.chain_for(state), model.number(node), state.round)

    # What a system says.

    def steps(self) -> Sequence[Step]:
        """Those of a round, in order."""
        raise NotImplementedError

    def overtake(self, node: Node, group: Fugitives) -> Node:
        """The pursuers at this group's spot catch it."""
        return node.without("caught", [group])

    def who(self, creatures: Sequence[Creature]) -> tuple[int, ...]:
        """As `Part.who`."""
        return ()

    def man_the_rooms(self, node: Node) -> Node:
        """Say which pack `besieges` which, at the start of a round in which some are shut in."""
        return node

    def chain_for(self, state: State) -> markov.Chain:
        return self

    # The way in.

    def node_of(self, state: State) -> Node:
        node = entering.node_of(state, self.who)
        packs = (
            self.with_hope(state, *each) for each in zip(node.packs, state.pursuers, strict=True)
        )
        return self.simplest(self.man_the_rooms(node.with_packs(packs)))

    def with_hope(self, state: State, pack: Pursuers, group: Group) -> Pursuers:
        if not self._has_hope or not hope.chance(state, group):
            return pack
        tires_in = group.get(Run).since + self.tiring
        return self.tiring_in(
            tires_in, state.round, pack._replace(morale=hope.morale(group.members))
        )

    def tiring_in(self, round: int, now: int, pack: Pursuers) -> Pursuers:
        if round <= now:
            return pack
        self._tiring_rounds.add(round)
        return pack._replace(tires_in=round)

    def number(self, node: Node) -> int:
        number = self._numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number

    # As a chain.

    @property
    def horizon(self) -> int:
        return max(self._tiring_rounds, default=-1) + 1

    def in_round(self, state: int, round: int) -> int:
        """With any packs tired that tire in this round."""
        if round not in self._tiring_rounds:
            return state
        node = self.nodes[state]
        packs = (p._replace(tires_in=0) if p.tires_in == round else p for p in node.packs)
        return self.number(node.with_packs(packs))

    def play(self, state: int, round: int) -> markov.Round[int]:
        return self._played(self.in_round(state, round))

    def _rank(self, state: int) -> Hashable:
        node = self.nodes[state]
        feet = sum([each.at.feet for each in (*node.fugitives, *node.packs)])
        counts = -len(node.fugitives), -len(node.packs)
        return *counts, node.is_past_all_posts, feet, len(node.marks.spent)

    def unless_endless(self, state: int, played: markov.Round[int]) -> markov.Round[int]:
        node = self.nodes[state]
        if played.onward.keys() != {state} or any(pack.tires_in for pack in node.packs):
            return played
        endless = markov.Round[int]()
        endless.endless = True
        endings = [ALL_AWAY, ENDLESS, *(("given_up", group.id) for group in node.fugitives)]
        endless.gains.update(dict.fromkeys(endings, self.work.number(1)))
        return endless

    def _round_from(self, state: int) -> markov.Round[int]:
        """What comes of the `steps`."""
        played = markov.Round[int]()
        for chance, after in self.through(self.nodes[state], self.steps()):
            chance = self.work.number(chance)
            is_over = not (after.fugitives and after.packs)
            gone = after.without("given_up", after.fugitives).gone if is_over else after.gone
            for each in gone:
                played.gains[each] += chance
            to = None if is_over else self.number(self.next_round(after))
            played.lead(to, chance, caught=any(ending == "caught" for ending, _ in gone))
        return played

    def through(self, node: Node, steps: Iterable[Step]) -> Outcomes:
        """No more steps are taken once a side has nobody left."""
        outcomes: Outcomes = [(1, node)]
        for step in steps:
            later: Outcomes = []
            for chance, before in outcomes:
                after = step(before) if before.fugitives and before.packs else before
                if isinstance(after, list):
                    later += [(chance * weight, each) for weight, each in after]
                else:
                    later.append((chance, after))
            outcomes = later
        self.afford(len(outcomes), node)
        return outcomes

    def afford(self, outcomes: int, node: Node) -> None:
        self.work.spend_numbers(_COST * outcomes * (len(node.fugitives) + len(node.packs)))

    # Steps.

    def run(self, node: Node) -> Outcomes:
        feet = {group.id: self.pace(group) for group in node.fugitives}
        outcomes = running.run(node, feet, self.overtake, self.work.number)
        self.afford(len(outcomes) - 1, node)
        return [(p, pursuing.part_company(running.free_the_unblocked(n))) for p, n in outcomes]

    def stride(self, group: Fugitives) -> float:
        return group.speed / 2 if group.slowed and self.is_measured else group.speed

    def pace(self, group: Fugitives) -> float:
        """A door to spike ends a move, in place of its being halved."""
        is_halved = group.is_acting and self.is_measured and not group.spikes_now
        return self.stride(group) / 2 if is_halved else self.stride(group)

    def pursue(self, node: Node) -> Node:
        return pursuing.pursue(node, self.is_measured)

    def batter(self, node: Node) -> Node | Outcomes:
        """Packs at a shut door on the way spend the round there."""
        if not any(pursuing.door_before(node, pack) for pack in node.packs):
            return node
        node = node.with_packs(
            pack._replace(is_battering=True) if pursuing.door_before(node, pack) else pack
            for pack in node.packs
        )
        if all(group.is_past_an_exit for group in node.fugitives):
            return node

        def burst(node: Node, pack: Pursuers) -> Node:
            door = pursuing.door_before(node, pack)
            assert door
            return running.free_the_unblocked(node._replace(marks=node.marks.spending(door)))

        outcomes = self.at_doors(node, pursuing.door_before, burst, lambda node, _: node)
        return [(chance, pursuing.part_company(after)) for chance, after in outcomes]

    def at_rooms(
        self,
        node: Node,
        burst: Callable[[Node, Pursuers], Node],
        abandoned: Callable[[Node, Node], Node],
    ) -> Node | Outcomes:
        def room_of(node: Node, pack: Pursuers) -> int:
            return pack.besieges if any(g.id == pack.besieges for g in node.fugitives) else 0

        if not any(pack.besieges for pack in node.packs):
            return node
        return self.at_doors(node, room_of, burst, abandoned)

    def at_doors(
        self,
        node: Node,
        door_of: Callable[[Node, Pursuers], Any],
        burst: Callable[[Node, Pursuers], Node],
        abandoned: Callable[[Node, Node], Node],
    ) -> Outcomes:
        """Each pack that is at a door, and not held, makes both of its rolls.

        `abandoned` is given the node after some packs have given up, and the one before.
        """

        def is_rolling(node: Node, pack: Pursuers) -> bool:
            return bool(pack.vanguard and door_of(node, pack))

        def give_up(node: Node, chance: Number) -> Outcomes:
            outcomes = self.thin(node, [chance * is_rolling(node, pack) for pack in node.packs])
            return [(weight, abandoned(after, node)) for weight, after in outcomes]

        def try_to_burst(node: Node, chance: Number) -> Outcomes:
            besiegers: dict[Hashable, list[Pursuers]] = {}
            for pack in (each for each in node.packs if is_rolling(node, each)):
                besiegers.setdefault(door_of(node, pack), []).append(pack)
            self.afford(2 ** len(besiegers), node)
            outcomes: Outcomes = [(1, node)]
            for packs in besiegers.values():
                holds = (1 - chance) ** len(packs)
                broken = [
                    (weight * (1 - holds), burst(each, packs[0])) for weight, each in outcomes
                ]
                outcomes = [(weight * holds, each) for weight, each in outcomes] + broken
            return outcomes

        def step(chances: dict[doors.Battered, Number]) -> Step:
            if "burst" in chances:
                return lambda node: try_to_burst(node, chances["burst"])
            return lambda node: give_up(node, chances.get("gave up", 0))

        return self.through(node, map(step, self._door_rolls))

    def thin(self, node: Node, chances: Sequence[Number]) -> Outcomes:
        """Each pack leaves the chase with its own chance. Of those alike, only the number counts."""
        if not any(chances):
            return [(1, node)]
        fates = []
        for (pack, chance), alike in groupby(zip(node.packs, chances, strict=True)):
            count = len(list(alike))
            weights = (
                (
                    comb(count, left) * (1 - chance) ** left * chance ** (count - left),
                    (pack,) * left,
                )
                for left in range(count + 1)
            )
            fates.append([each for each in weights if each[0]])
        self.afford(prod(map(len, fates)), node)
        return [
            (prod([chance for chance, _ in each]), node.with_packs(sum([p for _, p in each], ())))
            for each in product(*fates)
        ]

    def _giving_up(self, morale: int) -> Number:
        return self.work.number(hope.giving_up(morale, self.house).chance) if morale else 0

    def roll_hope(self, node: Node, wavers: Callable[[Node, Pursuers], bool]) -> Outcomes:
        chances = [
            self.giving_up(p.morale) if p.morale and wavers(node, p) else 0 for p in node.packs
        ]
        return self.thin(node, chances)

    def get_out_if_all_can(self, node: Node) -> Node:
        if all(group.is_past_an_exit for group in node.fugitives):
            return node.without("escaped", node.running)
        return node

    def get_out(self, node: Node) -> Node:
        """The last step: those who have come to an exit or a refuge are away."""
        safe = [group for group in node.running if group.is_past_an_exit or not group.to_refuge]
        return pursuing.part_company(node.without("escaped", safe))

    # From one round to the next.

    def next_round(self, node: Node) -> Node:
        fugitives = tuple([self._ready_to_spike(node, _older(each)) for each in node.fugitives])
        packs = tuple([_older_pack(pack) for pack in node.packs])
        after = Node(fugitives, packs, node.marks)
        if any(pack.let_go for pack in packs):
            ids = {group.id for group in fugitives}
            after = after._replace(
                packs=tuple(pack._replace(let_go=pack.let_go & ids) for pack in packs),
                fights=_still_ahead(node.fights, fugitives),
                captives=_still_ahead(node.captives, fugitives),
            )
        elif node.fights:
            after = after._replace(fights=_still_ahead(node.fights, fugitives))
        if any(group.is_shut_in for group in fugitives):
            after = self.man_the_rooms(after)
        return self.simplest(after)

    def _ready_to_spike(self, node: Node, group: Fugitives) -> Fugitives:
        """As a deferred `Spike` is carried out, or lapses."""
        if not (door := group.door) or not door.thing:
            return group
        standing = (*(pack.vanguard for pack in node.packs), *node.fights)
        is_pressed = any(at.is_upon(group.at, node.marks) for at in standing if at)
        is_open = door in group.at.post.onward() or (
            running.is_just_past(group.at, door) and not is_pressed
        )
        if group.is_shut_in or not is_open or door.thing.id in node.marks.spent | node.marks.spiked:
            return group._replace(door=None)
        if group.is_held or along(door.feet, -group.at.feet) > self.stride(group):
            return group
        return group._replace(spikes_now=True, is_acting=self.house[TRICKS_SLOW])

    def simplest(self, node: Node) -> Node:
        """Of those with the same future. Past all posts, feet are counted from the first group."""
        if node.fights or node.captives or not node.is_past_all_posts:
            return node
        back = -node.fugitives[0].at.feet
        if not back:
            return node
        return node._replace(
            fugitives=tuple([_shifted(group, back) for group in node.fugitives]),
            packs=tuple([_shifted_pack(pack, back) for pack in node.packs]),
        )


def _still_ahead(positions: Iterable[Position], groups: Sequence[Fugitives]) -> frozenset[Position]:
    return frozenset(
        at for at in positions for g in groups if g.at.feet < at.feet and g.at.leads_to(at)
    )


@lru_cache(maxsize=4096)
def _older(group: Fugitives) -> Fugitives:
    return group._replace(
        held=max(group.held - 1, 0),
        slowed=max(group.slowed - 1, 0),
        door=None if group.spikes_now else group.door,
        spikes_now=False,
        is_acting=False,
        faces=(),
        ran=0,
    )


@lru_cache(maxsize=4096)
def _older_pack(pack: Pursuers) -> Pursuers:
    parts = (Part(p.at, max(p.held - 1, 0), max(p.slowed - 1, 0), p.who) for p in pack.parts)
    return pack._replace(
        parts=tidied(parts), is_battering=False, besieges=0, is_acting=False, faces=()
    )


@lru_cache(maxsize=4096)
def _shifted(group: Fugitives, feet: float) -> Fugitives:
    return group._replace(at=Position(along(group.at.feet, feet), group.at.post), head_start=0)


@lru_cache(maxsize=4096)
def _shifted_pack(pack: Pursuers, feet: float) -> Pursuers:
    parts = (p._replace(at=Position(along(p.at.feet, feet), p.at.post)) for p in pack.parts)
    return pack._replace(parts=tuple(parts))
