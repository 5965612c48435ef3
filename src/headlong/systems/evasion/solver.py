"""Odds for evasion in the dungeon. Out of doors, the general solver is as fast as any."""

from collections.abc import Hashable, Sequence

from headlong.engine.creatures import Group
from headlong.engine.state import State
from headlong.mechanics.common import EXHAUSTING
from headlong.mechanics.ground.graph import is_laid
from headlong.mechanics.route import Spike, outlook
from headlong.mechanics.stats.speeds import any_slowed, fastest_speed, slowest_speed, unslowed
from headlong.mechanics.track import SIGHT
from headlong.odds.solver import Solver
from headlong.odds.work import Work
from headlong.systems.evasion.chances import in_dungeon
from headlong.systems.road import entering, pursuing, running
from headlong.systems.road.model import Model, Step
from headlong.systems.road.nodes import Fugitives, Node, Pursuers


class Evasion(Model):
    def __init__(self, state: State, work: Work) -> None:
        super().__init__(state, work)
        self._is_laid = is_laid(state)

    def steps(self) -> Sequence[Step]:
        return self._start, self.run, self.batter, self._pursue, self._close_in, self.get_out

    def with_hope(self, state: State, pack: Pursuers, group: Group) -> Pursuers:
        return self.tiring_in(EXHAUSTING, state.round, pack)

    def _start(self, node: Node) -> Node:
        return self._lose_sight(
            node.without("escaped", [g for g in node.fugitives if self._outruns(node, g)])
        )

    def _outruns(self, node: Node, group: Fugitives) -> bool:
        theirs = max(
            p.speed / 2 if part.slowed else p.speed for p in node.packs for part in p.parts
        )
        if group.is_held or self.stride(group) <= theirs or running.foes_ahead(node, group.at):
            return False
        things = (post.thing for post in group.at.post.onward() if post.thing)
        return not any(each.kind != "exit" and node.marks.awaits_fugitives(each) for each in things)

    def _lose_sight(self, node: Node) -> Node:
        if (sight := self.setting[SIGHT]) is None:
            return node

        def is_lost(group: Fugitives) -> bool:
            gaps = [pack.gap_to(group) for pack in node.packs if pack.follows(group)]
            return bool(group.speed and gaps) and min(gaps) > sight

        return node.without("given_up", filter(is_lost, node.fugitives))

    def _pursue(self, node: Node) -> Node:
        if self._is_laid:
            return self.pursue(node)
        # With no ground, a pack runs on past a captive.
        foremost = max(node.fugitives, key=lambda group: group.at.feet)
        return self.pursue(node.with_fugitives([foremost])).with_fugitives(node.fugitives)

    def _close_in(self, node: Node) -> Node:
        def has_come_to(pack: Pursuers, group: Fugitives) -> bool:
            if self._is_laid:
                return pack.is_at_the_heels(group, node.marks)
            return pack.vanguard is not None and pack.vanguard.feet >= group.at.feet

        caught = [g for g in node.fugitives if any(has_come_to(pack, g) for pack in node.packs)]
        node = pursuing.part_company(node.without("caught", caught))
        node = self.get_out_if_all_can(self._lose_sight(node))
        return node.with_packs(pack for pack in node.packs if pack.tires_in)


def _is_ready(state: State) -> bool:
    """A pack goes at the speed of its fastest, so a node cannot tell what a hindrance does to that."""
    hindered = (
        p.members for p in state.pursuers if p.members.have_records or any_slowed(p.members)
    )
    is_mixed = any(slowest_speed(each) < fastest_speed(each) for each in map(unslowed, hindered))
    return in_dungeon(state) and entering.is_ready(state) and not is_mixed


def _future(state: State) -> Hashable:
    round = state.round if in_dungeon(state) else state.round > 1
    return *state.fugitives, *state.pursuers, round, outlook.future(state)


SOLVER = Solver(
    _is_ready,
    chain=Evasion.start,
    models=entering.MODELS,
    future=_future,
    counts_heads=lambda state: not in_dungeon(state) or entering.counts_heads(state),
    waiting=(Spike,),
)
