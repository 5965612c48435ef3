"""What the route means for the odds, and how much of it the players know."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from headlong.engine.creatures import Group
from headlong.engine.records import changed
from headlong.engine.state import State
from headlong.mechanics import ground, refuge
from headlong.mechanics.ground import Along, Marks, Route, Way
from headlong.mechanics.hindrances import Blocked
from headlong.mechanics.route import line
from headlong.mechanics.route.fugitives import SpikingBehind, is_past_an_exit
from headlong.mechanics.route.laying import REFUGE_ID, ROUTE
from headlong.mechanics.route.maps import running
from headlong.mechanics.route.places import feet_along, place, stride
from headlong.words import feet


def has_more_in_store(state: State) -> bool:
    """Whether anything on the route can still change how the chase ends."""
    if not ground.has_route(state):
        return False
    marks = state.get(Marks)
    for group in state.fugitives:
        if is_past_an_exit(group) or group.records.keys() & {Blocked, SpikingBehind}:
            return True
        if running.comes_round(ground.way_of(state, group)) and ground.ahead(state, group):
            return True
        if stride(state, group) and any(map(marks.awaits_fugitives, ground.ahead(state, group))):
            return True
        for pack in (each for each in state.pursuers if ground.on_one_trail(state, each, group)):
            way = (ground.way_of if stride(state, group) else ground.behind)(state, group)
            if any(map(marks.awaits_pursuers, way[pack.get(Along).passed :])):
                return True
    return False


def matters(state: State) -> bool:
    """Whether odds must take account of it."""
    if not ground.has_route(state):
        return False
    return has_more_in_store(state) or len({g.get(Along).way for g in state.fugitives}) > 1


def future(state: State) -> Hashable:
    """Its part of `Rules.future`, beside the groups as `without_places` gives them."""
    is_to_be_spiked = bool(state.deferred) and ground.has_route(state)
    if not (matters(state) or is_to_be_spiked):
        return None
    last = max((way[-1].at for way in state.get(Route).ways if way), default=0)
    # On a map, pursuers' own places matter too, since a way may come round to them.
    sides = ("fugitives", "pursuers") if state.setting[running.MAP] else ("fugitives",)
    places = [
        # Beyond the last thing, only the gaps can matter.
        (
            changed(g.get(Along), feet=0),
            min(feet_along(state, g), last + 1) if g.side in sides else 0,
            g.get(Blocked),
            g.get(SpikingBehind),
        )
        for g in state.fugitives + state.pursuers
    ]
    return state.get(Route), state.get(Marks), *places


def without_places(state: State, groups: list[Group]) -> list[Group]:
    if not ground.has_route(state):
        return groups
    return [changed(each, records=each.records.including(Along())) for each in groups]


def assumptions(state: State) -> Iterator[str]:
    ways: dict[Way, Group] = {}
    for group in state.fugitives:
        ways.setdefault(ground.way_of(state, group), group)
    for group in ways.values():
        whose = f" of {group.label}" if len(ways) > 1 else ""
        if running.map_of(state) and ground.has_route(state):
            yield f"The way{whose} is taken to be {running.assumption(state, group)}."
        elif things := ground.ahead(state, group):
            yield f"Ahead{whose}: {line.written(things, place(state, group))}."
    things = tuple(each for way in ways for each in way)
    if any(each.kind == "junction" for each in things) and not running.map_of(state):
        yield "At each junction they go the route's way."
    if any(each.kind == "pit" for each in things):
        yield "Nobody is left in a pit, and nobody falls to a trap."


def reached(state: State, group: Group) -> Way:
    """What they have seen: the things that they have passed, and any that has stopped them."""
    return tuple(each for each in _trail(state, group) if each.is_visible)


def _trail(state: State, group: Group) -> Way:
    # A pit holds up those who have come past it, and anything else those who stand before it.
    is_there = group.get(Along).at_door or group.get(Blocked).by in ("stuck door", "dead end")
    return ground.way_of(state, group)[: group.get(Along).passed + (1 if is_there else 0)]


def to_the_refuge(state: State, group: Group) -> str:
    """For one that was given in feet, which the players know of unless it is a secret."""
    exits = (each for each in ground.ahead(state, group) if each.id == REFUGE_ID)
    if state.setting[refuge.REFUGE_SECRET] or not (exit := next(exits, None)):
        return ""
    return f"{feet(exit.at - place(state, group))} to {refuge.name(state)}"


def can_share_odds(state: State) -> bool:
    """Shared odds have no map, and so could not tell that those who turn back meet the pursuers."""
    ours = (each for each in state.fugitives if state.is_player(each))
    return not state.over and all(t.way != "back" for g in ours for t in ground.behind(state, g))


def without_the_unreached(state: State) -> State:
    """With nothing on the route but what they have reached, for odds that they may be shown."""
    if not ground.has_route(state):
        return state
    route, marks = state.get(Route), state.get(Marks)
    known = {t.id for group in state.side(state.setting.players) for t in reached(state, group)}
    # What they do not know of stays as a landmark, so that every count of things still holds.
    trails = {
        group.id: tuple(
            t if t.id in known else ground.Thing(t.at, "landmark", id=t.id)
            for t in _trail(state, group)
        )
        for group in state.groups
    }
    # Nothing is kept of the way ahead, not even whether two groups are assumed to share it.
    longest_first = sorted(dict.fromkeys(trails.values()), key=len, reverse=True)
    numbers = {
        id: next(n for n, each in enumerate(longest_first) if each[: len(trail)] == trail)
        for id, trail in trails.items()
    }
    refuges = [t for way in route.ways[:1] for t in way if t.id == REFUGE_ID]
    if state.setting[refuge.REFUGE_SECRET]:
        refuges = []
    ways = tuple(
        (*way, *(t for t in refuges if all(each.id != REFUGE_ID for each in way)))
        for way in longest_first
    )
    groups = tuple(
        changed(g, records=g.records.including(changed(g.get(Along), way=numbers[g.id])))
        for g in state.groups
    )
    seen = Marks(marks.spent, marks.spiked & known)
    records = state.records.including(replace(route, ways=ways)).including(seen)
    setting = state.setting.including(**{key.name: "" for key in (*running.KEYS, ROUTE)})
    return changed(state, groups=groups, records=records, setting=setting)
