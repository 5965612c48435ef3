"""A round as a list of steps, and the steps that every system has."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby, product
from math import comb, inf, prod
from typing import Any, Self

from headlong.engine.creatures import Creature, Group
from headlong.engine.state import State
from headlong.mechanics import doors, hope
from headlong.mechanics.ground.graph import graph_of
from headlong.mechanics.ground.things import Marks
from headlong.mechanics.ground.trails import FAR, along
from headlong.mechanics.pursuit import Run
from headlong.mechanics.tricks import TRICKS_SLOW
from headlong.odds import markov
from headlong.odds.tally import Number
from headlong.odds.work import Work
from headlong.systems.road import entering, pursuing, running
from headlong.systems.road.nodes import Fugitives, Gone, Node, Outcomes, Pursuers, tidied
from headlong.systems.road.posts import Position, Post, Unfit

Step = Callable[[Node], Node | Outcomes]
"""It gives what follows for certain, or else each outcome with its chance."""

Burst = Callable[[Node, Pursuers], Node]
"""What follows once this pack, or another beside it, has burst its door."""

Abandoned = Callable[[Node, Node], Node]
"""What follows for a node once some packs have given up at doors. It is given the one before too."""

_COST = 2
"""What each group in an outcome costs, in the states of a budget."""


class Model:
    """A `markov.Chain` of nodes. One serves every state of a chase that has the same ground."""

    is_measured = True

    def __init__(self, state: State, work: Work) -> None:
        self.work, self.house, self.setting = work, state.house, state.setting
        self.graph = graph_of(state)
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._tiring_rounds: set[int] = set()
        self._has_hope = state.heeds(hope.HOPE)
        self._door_rolls = [
            {outcome: work.number(chance) for outcome, chance in roll.chances.items()}
            for roll in doors.rolls(state)
        ]
        self._run_clear = cache(self._run)
        self.rank = cache(self._rank)
        self.round_from = work.cache(self._round_from)
        self._played = work.cache(self._play)

    @classmethod
    def shared(cls, state: State, work: Work) -> Self:
        key = cls, graph_of(state), state.setting
        if key not in work.known:
            work.known[key] = cls(state, work)
        model: Self = work.known[key]
        model.work = work
        return model

    @classmethod
    def start(cls, state: State, work: Work) -> markov.Start | None:
        """As `Solver.solve`."""
        model = cls.shared(state, work)
        try:
            return markov.Start(model, model.number(model.node_of(state)), state.round)
        except Unfit:
            return None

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

    # The way in.

    def node_of(self, state: State) -> Node:
        node = entering.node_of(state, self.who)
        packs = (
            self.with_hope(state, *each) for each in zip(node.packs, state.pursuers, strict=True)
        )
        return self.simplest(self.man_the_rooms(node.with_packs(packs)))

    def with_hope(self, state: State, pack: Pursuers, group: Group) -> Pursuers:
        if not (self._has_hope and (chance := hope.chance(state, group))):
            return pack
        pack = pack._replace(gives_up=self.work.number(chance))
        return self.tiring_in(group.get(Run).since + hope.LONG_PURSUIT, state.round, pack)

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

    def _play(self, state: int) -> markov.Round[int]:
        draws, played = self.work.draws, self.round_from(state)
        if self.is_endless(state, state, played, draws):
            return markov.endless((group.id for group in self.nodes[state].fugitives), self.work)
        return played

    def is_endless(self, node: int, state: Hashable, played: markov.Round[Any], draws: int) -> bool:
        """Whether a chain's state, which is at this node, will only ever lead to itself.

        The work had made so many `draws` before the round was played.
        """
        if self.work.draws > draws or len(played.onward) > 1 or state not in played.onward:
            return False
        return not any(pack.tires_in for pack in self.nodes[node].packs)

    def _round_from(self, state: int) -> markov.Round[int]:
        played = markov.Round[int]()
        for chance, after, gone in self.ends_of_the_round(self.nodes[state]):
            for each in gone:
                played.gains[each] += chance
            is_caught = any(ending == "caught" for ending, _ in gone)
            played.lead(self.number(after) if after else None, chance, is_caught)
        return played

    def ends_of_the_round(self, node: Node) -> Iterator[tuple[Number, Node | None, Gone]]:
        """Each with its chance, the next round's node if there is one, and who has left play."""
        for chance, after in self.through(node, self.steps()):
            if after.fugitives and after.packs:
                yield self.work.number(chance), self.next_round(after), after.gone
            else:
                yield (
                    self.work.number(chance),
                    None,
                    after.without("given_up", after.fugitives).gone,
                )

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
        if node.fights or not pursuing.is_one_chase(node):
            return [(p, pursuing.part_company(after)) for p, after in self._drawn(self._run(node))]
        # Nobody is in their way, so what befalls them is the same whoever follows.
        return [
            (
                chance,
                Node(after.fugitives, node.packs, after.marks, *node[3:6], node.gone + after.gone),
            )
            for chance, after in self._drawn(self._run_clear(Node(node.fugitives, (), node.marks)))
        ]

    def _drawn(self, outcomes: Outcomes) -> Outcomes:
        chances = self.work.draw(*[chance for chance, _ in outcomes])
        return [(p, after) for p, (_, after) in zip(chances, outcomes, strict=True) if p]

    def _run(self, node: Node) -> Outcomes:
        feet = {group.id: self.pace(group) for group in node.fugitives}
        outcomes = running.run(node, feet, self.overtake, self.work)
        return [(chance, running.free_the_unblocked(after)) for chance, after in outcomes]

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
        at = [pursuing.door_before(node, pack) for pack in node.packs]
        if not any(at):
            return node
        packs = tuple(
            [_battering(p, door) if door else p for p, door in zip(node.packs, at, strict=True)]
        )
        if all(group.is_past_an_exit for group in node.fugitives):
            return node.with_packs(packs)

        def door_of(node: Node, pack: Pursuers) -> Post | None:
            door = pack.batters
            return door if door and door.thing and node.marks.is_shut(door.thing) else None

        def burst(node: Node, pack: Pursuers) -> Node:
            assert pack.batters and pack.batters.thing
            marks = node.marks.spending(pack.batters.thing)
            return running.free_the_unblocked(Node(node.fugitives, node.packs, marks, *node[3:]))

        outcomes = self._at_doors(node.with_packs(packs), door_of, burst, lambda after, _: after)
        return [(chance, pursuing.part_company(after)) for chance, after in outcomes]

    def at_rooms(self, node: Node, burst: Burst, abandoned: Abandoned) -> Node | Outcomes:
        """The rolls of packs that besiege a spiked room beside the way."""

        def room_of(node: Node, pack: Pursuers) -> int:
            return pack.besieges if any(g.id == pack.besieges for g in node.fugitives) else 0

        if not any(pack.besieges for pack in node.packs):
            return node
        return self._at_doors(node, room_of, burst, abandoned)

    def _at_doors(
        self,
        node: Node,
        door_of: Callable[[Node, Pursuers], Hashable],
        burst: Burst,
        abandoned: Abandoned,
    ) -> Outcomes:
        """Each pack that is at a door, and not held, makes both of its rolls."""

        def roll(chances: dict[doors.Battered, Number], node: Node) -> Outcomes:
            at = [pack.vanguard and door_of(node, pack) for pack in node.packs]
            if "burst" not in chances:
                leaving = [chances.get("gave up", 0) if door else 0 for door in at]
                return [(p, abandoned(after, node)) for p, after in self.thin(node, leaving)]
            outcomes: Outcomes = [(1, node)]
            for door in dict.fromkeys(filter(None, at)):
                self.afford(len(outcomes), node)
                [holds] = self.work.draw(chances["stays"] ** at.count(door))
                first = node.packs[at.index(door)]
                broken = [
                    (p * (1 - holds), burst(each, first)) for p, each in outcomes if holds < 1
                ]
                outcomes = [(p * holds, each) for p, each in outcomes if holds] + broken
            return outcomes

        return self.through(node, [partial(roll, chances) for chances in self._door_rolls])

    def thin(self, node: Node, chances: Sequence[Number]) -> Outcomes:
        """Each pack leaves the chase with its own chance. Of those alike, only the number counts."""
        if not any(chances):
            return [(1, node)]
        fates, chances = [], [self.work.draw(chance)[0] for chance in chances]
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

    def roll_hope(self, node: Node, wavers: Callable[[Node, Pursuers], bool]) -> Outcomes:
        return self.thin(node, [p.gives_up and p.gives_up * wavers(node, p) for p in node.packs])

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
        if (
            node.fights
            or node.captives
            or any(g.door or g.at.post.feet < inf for g in node.fugitives)
        ):
            return node
        back = -node.fugitives[0].at.feet
        packs = [_on_empty_ground(pack, back, node.marks) for pack in node.packs]
        if not all(packs):
            return node
        groups = tuple([_shifted(group, back) for group in node.fugitives])
        return Node(groups, tuple(filter(None, packs)), Marks())


def _still_ahead(positions: Iterable[Position], groups: Sequence[Fugitives]) -> frozenset[Position]:
    return frozenset(
        at for at in positions for g in groups if g.at.feet < at.feet and g.at.leads_to(at)
    )


@lru_cache(maxsize=4096)
def _battering(pack: Pursuers, door: Post) -> Pursuers:
    return pack._replace(batters=door)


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
    parts = (p._replace(held=max(p.held - 1, 0), slowed=max(p.slowed - 1, 0)) for p in pack.parts)
    return pack._replace(parts=tidied(parts), batters=None, besieges=0, is_acting=False, faces=())


@lru_cache(maxsize=4096)
def _shifted(group: Fugitives, feet: float) -> Fugitives:
    return group._replace(at=Position(along(group.at.feet, feet), group.at.post), head_start=0)


@lru_cache(maxsize=4096)
def _on_empty_ground(pack: Pursuers, feet: float, marks: Marks) -> Pursuers | None:
    """Shifted by so many feet, if nothing that is left on its way can matter to it."""
    parts = []
    for part in pack.parts:
        last = part.at.post_beyond(FAR)
        for post in part.at.post.onward():
            if post.passage != last.passage or (post.thing and marks.awaits_pursuers(post.thing)):
                return None
        parts.append(part._replace(at=Position(along(part.at.feet, feet), last)))
    return pack._replace(
        parts=tuple(parts), size=pack.size if pack.origin else 0, is_shut_out=False
    )
