"""Odds for evasion in the dungeon."""

from collections.abc import Sequence

from headlong.engine.creatures import Group
from headlong.engine.state import State
from headlong.mechanics.common import EXHAUSTING
from headlong.mechanics.stats.speeds import any_slowed, fastest_speed, slowest_speed, unslowed
from headlong.mechanics.track import SIGHT
from headlong.odds import markov
from headlong.odds.work import Work
from headlong.systems.road import pursuing, running
from headlong.systems.road.model import Model
from headlong.systems.road.nodes import Fugitives, Node, Pursuers
from headlong.systems.road.steps import Step


class Evasion(Model):
    def steps(self) -> Sequence[Step]:
        return self._start, self.run, self.batter, self._pursue, self._close_in, self.get_out

    def tires_in(self, state: State, pack: Group) -> int:
        return EXHAUSTING

    def _start(self, node: Node) -> Node:
        return self._lose_sight(
            node.without("escaped", [g for g in node.fugitives if self._outruns(node, g)])
        )

    def _outruns(self, node: Node, group: Fugitives) -> bool:
        theirs = max(
            p.speed / 2 if part.slowed else p.speed for p in node.packs for part in p.parts
        )
        if (
            group.is_held
            or running.stride(group, True) <= theirs
            or running.foes_ahead(node, group.at)
        ):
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
        if self.is_laid:
            return self.pursue(node)
        # With no ground, a pack runs on past a captive.
        foremost = max(node.fugitives, key=lambda group: group.at.feet)
        return self.pursue(node.with_fugitives([foremost])).with_fugitives(node.fugitives)

    def _close_in(self, node: Node) -> Node:
        def has_come_to(pack: Pursuers, group: Fugitives) -> bool:
            if self.is_laid:
                return pack.is_at_the_heels(group, node.marks)
            return pack.vanguard is not None and pack.vanguard.feet >= group.at.feet

        caught = [g for g in node.fugitives if any(has_come_to(pack, g) for pack in node.packs)]
        node = pursuing.part_company(node.without("caught", caught))
        node = self.get_out_if_all_can(self._lose_sight(node))
        return node.with_packs(pack for pack in node.packs if pack.tires_in)


def start(state: State, work: Work) -> markov.Start | None:
    """As `Solver.chain`. A node cannot tell what a hindrance does to a pack of mixed speeds."""
    packs = (pack.members for pack in state.pursuers)
    hindered = (unslowed(each) for each in packs if each.have_records or any_slowed(each))
    if any(slowest_speed(each) < fastest_speed(each) for each in hindered):
        return None
    return Evasion.start(state, work)
