"""The half of a rout's round that follows the chase dice.

Everyone covers the same ground, so groups are nearly always level, and what befalls them there does
not depend on who they are. So a node's groups are only numbered, from 1, and so are the kinds of
pursuer in it. That makes it a layout, which stands for every party that could be so placed.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from headlong.engine.creatures import Creature
from headlong.engine.state import State
from headlong.odds.tally import Number
from headlong.odds.work import Work
from headlong.systems.road import pursuing
from headlong.systems.road.model import Model
from headlong.systems.road.nodes import Fugitives, Gone, Node, Pursuers
from headlong.systems.road.steps import Step
from headlong.systems.rout.chase_dice import stays_to_fight


class Cast(NamedTuple):
    """What a layout's numbers stand for. Each has a 0 in front, so that a number is an index."""

    groups: tuple[int, ...]
    kinds: tuple[int, ...]

    def narrowed(self, kept: "Cast") -> "Cast":
        """For a layout whose own numbers stand for those `kept` of this one's."""
        groups, kinds = self
        return Cast(tuple([groups[n] for n in kept.groups]), tuple([kinds[n] for n in kept.kinds]))


class Exit(NamedTuple):
    chance: Number
    layout: int | None
    """None for the end of the chase."""
    kept: Cast
    gone: Gone


class Moves(Model):
    is_measured = False

    def __init__(self, state: State, work: Work) -> None:
        super().__init__(state, work)
        self._kinds: dict[Hashable, int] = {}
        self.creatures: list[Sequence[Creature]] = []
        """Those of each kind."""
        self.exits = work.cache(self._exits)

    def who(self, creatures: Sequence[Creature]) -> tuple[int, ...]:
        kind = self._kinds.setdefault(tuple(each.stats for each in creatures), len(self._kinds))
        if kind == len(self.creatures):
            self.creatures.append(creatures)
        return (kind,)

    def layout_of(self, node: Node) -> tuple[int, Cast]:
        groups = (0, *[group.id for group in node.fugitives])
        is_tied = any(pack.let_go or pack.besieges for pack in node.packs)
        packs, kinds = _numbered_packs(node.packs, groups if is_tied else (0,))
        fugitives = tuple([_numbered(group, groups.index(group.id)) for group in node.fugitives])
        return self.number(Node(fugitives, packs, *node[2:])), Cast(groups, kinds)

    def _exits(self, layout: int) -> list[Exit]:
        exits = []
        for chance, after, gone in self.ends_of_the_round(self.nodes[layout]):
            to, kept = self.layout_of(after) if after else (None, Cast((), ()))
            exits.append(Exit(chance, to, kept, gone))
        return exits

    def steps(self) -> Sequence[Step]:
        return self._count_the_round, *self.moves(), self.get_out

    def moves(self) -> Sequence[Step]:
        if not self.is_laid:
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
        is_alone = [part.is_alone for part in pack.foremost_free_parts] == [True]
        if groups and stays_to_fight(is_alone, self.house):
            at = node.packs.index(pack)
            packs = node.packs[:at] + node.packs[at + 1 :]
            node = node._replace(packs=packs, fights=node.fights | {pack.at})
        return node.without("caught", groups)


@lru_cache(maxsize=4096)
def _numbered(group: Fugitives, number: int) -> Fugitives:
    return group._replace(id=number)


@lru_cache(maxsize=4096)
def _numbered_packs(
    packs: tuple[Pursuers, ...], groups: tuple[int, ...]
) -> tuple[tuple[Pursuers, ...], tuple[int, ...]]:
    """Those of a layout, and the kinds that their numbers stand for."""
    kinds = tuple(dict.fromkeys(kind for pack in packs for part in pack.parts for kind in part.who))
    sizes = _ranks_by_size(packs)

    def numbered(pack: Pursuers) -> Pursuers:
        parts = (p._replace(who=tuple([kinds.index(n) + 1 for n in p.who])) for p in pack.parts)
        return pack._replace(
            parts=tuple(parts),
            size=sizes[pack.size],
            let_go=frozenset([groups.index(id) for id in pack.let_go if id in groups]),
            besieges=groups.index(pack.besieges),
        )

    return tuple(map(numbered, packs)), (0, *kinds)


def _ranks_by_size(packs: Sequence[Pursuers]) -> dict[int, int]:
    """Only a lair asks which pack is the largest, and only packs that rejoin add their sizes."""
    sizes = sorted({pack.size for pack in packs})
    if any(pack.origin for pack in packs):
        return {size: size for size in sizes}
    things = (post.thing for pack in packs for post in pack.at.post.onward())
    has_a_lair = len(sizes) > 1 and any(thing and thing.kind == "lair" for thing in things)
    return {size: rank * has_a_lair for rank, size in enumerate(sizes)}
