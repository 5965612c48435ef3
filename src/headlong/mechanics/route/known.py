"""The ground as the players know it, for odds that they may be shown.

It is made afresh as a route, of nothing but the things that they have reached. Where trails part,
the first goes on along the road, and each of the others down a passage of its own.
"""

from dataclasses import replace

from headlong import limits
from headlong.engine.creatures import Group, Members
from headlong.engine.records import changed
from headlong.engine.state import State
from headlong.mechanics import refuge
from headlong.mechanics.ground import plans, spots, words
from headlong.mechanics.ground.graph import MAP_KEYS, OPEN_ROAD, ROUTE, graph_of, is_laid
from headlong.mechanics.ground.plans import Orders, Plan
from headlong.mechanics.ground.things import Marks, Thing
from headlong.mechanics.ground.trails import AT_THE_START, MIDDLE, Leg, Offset, Trail, along
from headlong.mechanics.hindrances import Blocked
from headlong.mechanics.route.laying import REFUGE_ID
from headlong.words import feet

_ORDERS_APART = 3 * MIDDLE
"""So that whatever is at the end of one leg comes before all that is at the start of the next."""


def can_share_odds(state: State) -> bool:
    """A route could not tell that those who turn back, or come round a loop, meet the pursuers."""
    ours = (spots.trail(each) for each in state.fugitives if state.is_player(each))
    return not (state.over or any(each.has_turned_back or each.has_come_round for each in ours))


def to_the_refuge(state: State, group: Group) -> str:
    """For one that was given in feet, which the players know of unless it is a secret."""
    exit = _known_refuge(state)
    if exit and (leg := spots.trail(group).leg).passage == exit.passage and leg.forward:
        return f"{feet(max(exit.at - leg.last.feet, 0))} to {refuge.name(state)}"
    return ""


def _known_refuge(state: State) -> Thing | None:
    things = () if state.setting[refuge.REFUGE_SECRET] else graph_of(state).ground.things
    return next((each for each in things if each.id == REFUGE_ID), None)


class _Route:
    """Each passage that anyone has run becomes the next stretch of a passage of the route."""

    def __init__(self, state: State) -> None:
        self.state, self.graph = state, graph_of(state)
        self.things: dict[str, Thing] = {}
        self._passages: dict[tuple[object, ...], str] = {(): ""}
        """By the passages that lead there, the name that each has on the route."""

    def placed(self, group: Group) -> Group:
        trails = {
            each: self._trail(part) for part in spots.parts(group) for each in part.members.ids
        }
        members = Members(
            changed(each, records=each.records.including(trails[each.id]))
            if Trail in each.records
            else each
            for each in group.members
        )
        records = group.records.without([Plan, Orders]).including(self._trail(group))
        return changed(group, members=members, records=records)

    def _trail(self, group: Group) -> Trail:
        """This group's, on the route. Whatever the players have met on it goes there too."""
        own, way = spots.trail(group), plans.way_behind(self.state, spots.trail(group))
        if not way and (far := words.feet_from_the_start(self.state, group)):
            return changed(AT_THE_START.back(-far), feet=own.feet)
        if not way or way[-1][:2] != own.leg[:2]:
            # They have picked a way, and have yet to run any of it.
            way += (own.leg.since(own.leg.last),)
        is_ours = self.state.is_player(group)
        reached = {each.id for _, each in words.reached(self.state, group) if is_ours}
        trail, taken = AT_THE_START, tuple[object, ...]()
        for leg in way:
            taken += (leg[:2],)
            trail = self._with_leg(trail, leg, taken, reached)
        if is_ours and group.get(Blocked).by == "dead end":
            passage, (at, order) = trail.leg.passage, trail.leg.last
            end = Thing(at, "dead end", id=f"end {group.id}", passage=passage, order=int(order) + 1)
            self.things[end.id] = end
        return changed(trail, feet=own.feet)

    def _with_leg(
        self, trail: Trail, leg: Leg, taken: tuple[object, ...], known: set[str]
    ) -> Trail:
        passage, start = self._passage(taken), trail.leg.last

        def on_the_route(offset: Offset) -> Offset:
            far = leg.sign * along(offset.feet, -leg.first.feet)
            return Offset(
                along(start.feet, far), _ORDERS_APART * len(taken) + leg.sign * offset.order
            )

        for thing in self.graph.things(leg.passage, leg.forward):
            if thing.id in known and thing.kind != "junction":
                at, order = on_the_route(thing.offset)
                moved = replace(thing, at=at, order=int(order), passage=passage, forward=True)
                self.things.setdefault(thing.id, moved)
        fork = passage if passage != trail.leg.passage else ""
        trail = trail.then(trail.leg.onward(start, fork))
        return trail.then(Leg(passage, True, start, on_the_route(leg.last), fork))

    def _passage(self, taken: tuple[object, ...]) -> str:
        if taken not in self._passages:
            is_second = any(each and each[:-1] == taken[:-1] for each in self._passages)
            fresh = f"passage {len(self._passages)}"
            self._passages[taken] = fresh if is_second else self._passages[taken[:-1]]
        return self._passages[taken]


def without_the_unreached(state: State) -> State:
    if not is_laid(state):
        return state
    route, marks = _Route(state), state.get(Marks)
    groups = tuple(map(route.placed, state.groups))
    if exit := _known_refuge(state):
        route.things.setdefault(exit.id, replace(exit, order=_ORDERS_APART * limits.THINGS))
    records = state.records.including(replace(OPEN_ROAD, things=tuple(route.things.values())))
    records = records.including(Marks(marks.spent, marks.spiked.intersection(route.things)))
    setting = state.setting.including(**{key.name: "" for key in (*MAP_KEYS, ROUTE)})
    return changed(state, groups=groups, records=records, setting=setting)
