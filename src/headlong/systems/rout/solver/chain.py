"""The plain solver: a Markov chain over who is left on each side, and where.

It handles every case and either kind of number, at a cost that triples with each group. A round has
two halves. The chase dice decide who stays, and depend on loads and Stealth. What follows on the
ground depends on neither, so it is worked out once for all the prices on a screen.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from headlong.engine.creatures import Creature, Group, Members
from headlong.engine.records import NO_RECORDS
from headlong.engine.state import State
from headlong.mechanics.ground.graph import is_laid
from headlong.odds import markov
from headlong.odds.tally import MELEE, VOLLEYS, Number
from headlong.odds.work import Work
from headlong.systems.road import pursuing
from headlong.systems.road.model import Model, Step
from headlong.systems.road.nodes import Fugitives, Node, Pursuers
from headlong.systems.rout import hiding
from headlong.systems.rout.chances import Handful, contact, together
from headlong.systems.rout.chase_dice import quarry_rank
from headlong.systems.rout.solver.model import PackRound, exits, pack_round
from headlong.systems.rout.variant import variant

Bits = int
"""A set of a node's groups or packs, with one bit for each."""


class _Left(NamedTuple):
    """What the chase dice leave of a node."""

    running: Bits = 0
    shut_in: Bits = 0
    """Those who have just spiked a room."""
    fighting: Bits = 0
    """The packs that stay with whom they have cornered."""
    captives: Bits = 0
    """Any cornered groups that others may yet come to."""


class Rout(Model):
    """The half of a round that follows the chase dice."""

    is_measured = False

    def __init__(self, state: State, work: Work) -> None:
        super().__init__(state, work)
        self.d20_scale, self._is_laid = hiding.on_d20_scale(state), is_laid(state)
        self._kinds: dict[Hashable, int] = {}
        self._creatures: list[Sequence[Creature]] = []
        self._chains: dict[Hashable, _Chain] = {}
        self.rolls = cache(self._rolls)
        self.after_the_dice = cache(self._after_the_dice)

    def chain_for(self, state: State) -> markov.Chain:
        party = tuple(_unhindered(group.members) for group in state.side("fugitives"))
        return self._chains.get(party) or self._chains.setdefault(party, _Chain(self, party))

    def who(self, creatures: Sequence[Creature]) -> tuple[int, ...]:
        number = self._kinds.setdefault(tuple(each.stats for each in creatures), len(self._kinds))
        if number == len(self._creatures):
            self._creatures.append(creatures)
        return (number,)

    def steps(self) -> Sequence[Step]:
        return self._count_the_round, *self.moves(), self.get_out

    def moves(self) -> Sequence[Step]:
        if not self._is_laid:
            return ()
        return pursuing.part_company, self.run, self.batter, self._follow, self._come_on

    def _count_the_round(self, node: Node) -> Node:
        return node.nearer_the_refuge(lambda group: not group.is_held)

    def _follow(self, node: Node) -> Node:
        return self.pursue(self._corner_those_who_cannot_run(self.get_out_if_all_can(node)))

    def _come_on(self, node: Node) -> Node:
        return pursuing.part_company(self._corner_those_who_cannot_run(node))

    def _corner_those_who_cannot_run(self, node: Node) -> Node:
        if not any(group.held > 1 or group.blocked == "dead end" for group in node.fugitives):
            return node
        for pack in (each for each in node.packs if not each.besieges):
            others_run_on = any(not g.held for g in node.running if pack.follows(g))
            stuck = [
                group
                for group in node.running
                if group.blocked == "dead end" or (group.held > 1 and others_run_on)
                if pack.is_at_the_heels(group, node.marks)
            ]
            node = self.corner(node, pack, stuck)
        return node

    def overtake(self, node: Node, group: Fugitives) -> Node:
        packs = [pack for pack in node.packs if pack.is_at_the_heels(group, node.marks)]
        if not packs:
            return node.without("caught", [group])
        return self.corner(node, min(packs, key=lambda pack: bool(pack.besieges)), [group])

    def corner(self, node: Node, pack: Pursuers, groups: Sequence[Fugitives]) -> Node:
        if groups and self.rolls(pack).leaves:
            at = node.packs.index(pack)
            packs = node.packs[:at] + node.packs[at + 1 :]
            node = node._replace(packs=packs, fights=node.fights | {pack.at})
        return node.without("caught", groups)

    def _rolls(self, pack: Pursuers) -> PackRound:
        if not (vanguard := pack.vanguard):
            return PackRound()
        free = [part for part in pack.parts if not part.held]
        everyone, foremost = (
            Members(
                creature.revised(slowed=bool(part.slowed), records=NO_RECORDS)
                for part in parts
                for kind in part.who
                for creature in self._creatures[kind]
            )
            for parts in (free, [part for part in free if part.at.feet == vanguard.feet])
        )
        dice = Handful(variant(self.house).count("pursuers", everyone, pack.is_acting), pack.faces)
        return pack_round(Group("", "pursuers", foremost), dice, self.house, self.d20_scale)

    def _after_the_dice(self, state: int, left: _Left) -> markov.Round[int]:
        node = self.nodes[state]
        groups = [
            group.shut_in() if left.shut_in >> at & 1 else group
            for at, group in enumerate(node.fugitives)
            if group.is_shut_in or (left.running | left.shut_in) >> at & 1
        ]
        node = Node(
            tuple(groups),
            tuple(_chosen(node.packs, ~left.fighting)),
            node.marks,
            node.fights.union(pack.at for pack in _chosen(node.packs, left.fighting)),
            node.captives.union(group.at for group in _chosen(node.fugitives, left.captives)),
        )
        return self.round_from(self.number(node))


def _chosen(among: Iterable[Any], bits: Bits) -> list[Any]:
    return [each for at, each in enumerate(among) if bits >> at & 1]


def _unhindered(members: Members) -> Members:
    return Members(each.revised(slowed=False, records=NO_RECORDS) for each in members)


class _Throw(NamedTuple):
    """The chances on one group's own dice."""

    rank: tuple[int, int]
    escapes: Number
    hides: Number
    spikes: Number
    melee: Number


class _Chain:
    """The chase dice of one party, and then the rest of the round."""

    def __init__(self, model: Rout, party: Sequence[Members]) -> None:
        self.model, self.rank = model, model.rank
        self._members = {members[0].id: members for members in party}
        self._played, self._throw, self._fates = map(
            cache, (self._play, self._own_dice, self._fall)
        )

    @property
    def horizon(self) -> int:
        return self.model.horizon

    def play(self, state: int, round: int) -> markov.Round[int]:
        return self._played(self.model.in_round(state, round))

    def _play(self, state: int) -> markov.Round[int]:
        model, played = self.model, markov.Round[int]()
        node, rolls = model.nodes[state], list(map(model.rolls, model.nodes[state].packs))
        throws, reach = {}, [0] * len(node.packs)
        for at, group in enumerate(node.fugitives):
            if group.is_shut_in:
                continue
            near = [n for n, p in enumerate(node.packs) if p.is_at_the_heels(group, node.marks)]
            rolling = [number for number in near if not node.packs[number].besieges]
            for number in rolling:
                reach[number] |= 1 << at
            perception = max(
                [rolls[number].perception for number in near], default=hiding.UNWATCHED
            )
            throw = throws[at] = self._throw(
                group, perception, tuple([rolls[n].dice for n in rolling])
            )
            played.gains["escaped", group.id] += throw.escapes
            played.gains["hidden", group.id] += throw.hides
            played.gains[MELEE, group.id] += throw.melee
        packs = tuple(
            [
                (n, model.work.number(r.corners), r.leaves, reach[n])
                for n, r in enumerate(rolls)
                if reach[n]
            ]
        )
        played.gains[VOLLEYS] += model.work.number(sum(rolls[each[0]].shoots for each in packs))
        order = sorted(throws, key=lambda at: throws[at].rank)
        groups = tuple(
            [(at, throws[at].escapes + throws[at].hides, throws[at].spikes) for at in order]
        )
        fates, caught = self._fates(groups, packs, _can_be_come_to(node))
        model.work.spend_numbers(len(fates))
        for at, chance in caught.items():
            played.gains["caught", node.fugitives[at].id] += chance
        for left, (chance, clean) in fates.items():
            played.include(model.after_the_dice(state, left), chance, clean)
        return model.unless_endless(state, played)

    def _own_dice(self, group: Fugitives, perception: int, theirs: tuple[Handful, ...]) -> _Throw:
        model, members = self.model, self._members[group.id]
        dice, number = variant(model.house), model.work.number
        if group.slowed:
            members = Members(each.revised(slowed=True) for each in members)
        count = dice.count("fugitives", members, group.is_acting)
        own = Handful() if group.is_held else Handful(count, group.faces)
        watch = hiding.Watch(perception, model.d20_scale)
        chances = exits(members, own, watch, model.house, group.seeks_a_room)
        melee = contact(dice, own, together(theirs))
        return _Throw(quarry_rank(len(members), count), *map(number, (*chances, melee)))

    def _fall(
        self,
        groups: tuple[tuple[int, Number, Number], ...],
        packs: tuple[tuple[int, Number, bool, Bits], ...],
        watched: Bits,
    ) -> tuple[dict[_Left, list[Number]], dict[int, Number]]:
        """Each way for the dice to fall, with its (chance, clean), and each group's chance of a catch.

        The groups come in the order in which pursuers pick them, with their chances of going and of
        spiking a room. Each pack has its chance of cornering, whether it then stays, and its reach.
        """
        fates: dict[_Left, list[Number]] = {_Left(): [1, 1]}
        for at, goes, spikes in groups:
            self.model.work.spend_numbers(2 * len(fates))
            ways = ((goes, 0, 0), (spikes, 0, 1 << at), (1 - goes - spikes, 1 << at, 0))
            fates = {
                _Left(left.running | runs, left.shut_in | shuts): [chance * weight] * 2
                for left, (chance, _) in fates.items()
                for weight, runs, shuts in ways
                if weight
            }
        caught: defaultdict[int, Number] = defaultdict(int)
        for number, corners, leaves, reach in (each for each in packs if each[1]):
            self.model.work.spend_numbers(2 * len(fates))
            later: defaultdict[_Left, list[Number]] = defaultdict(lambda: [0, 0])
            for left, (chance, clean) in fates.items():
                at = next((at for at, _, _ in groups if (left.running & reach) >> at & 1), None)
                misses = 1 if at is None else 1 - corners
                if misses:
                    later[left][0] += chance * misses
                    later[left][1] += clean * misses
                if at is not None:
                    caught[at] += chance * corners
                    fighting, captives = (
                        left.fighting | leaves << number,
                        left.captives | watched & 1 << at,
                    )
                    later[_Left(left.running ^ 1 << at, left.shut_in, fighting, captives)][0] += (
                        chance * corners
                    )
            fates = later
        return fates, caught


def _can_be_come_to(node: Node) -> Bits:
    """The groups that have another behind them, once the party has parted."""
    if not any(pack.let_go for pack in node.packs):
        return 0
    return sum(
        1 << at
        for at, group in enumerate(node.fugitives)
        if any(g.at.feet < group.at.feet and g.at.leads_to(group.at) for g in node.fugitives)
    )
