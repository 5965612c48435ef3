"""The route as a screen draws it. The players' has only what they have reached."""

from dataclasses import dataclass

from headlong.engine.creatures import IN_PLAY, Group, Status
from headlong.engine.state import State
from headlong.mechanics.ground import plans, spots, words
from headlong.mechanics.ground.graph import is_laid
from headlong.mechanics.ground.things import Thing
from headlong.mechanics.ground.trails import along
from headlong.mechanics.route import is_at_a_door

_MOST_TRAILS = 3


@dataclass(frozen=True)
class Stop:
    kind: str
    label: str
    feet: float
    way: str = ""
    """At a junction, the way that the route goes. For the referee only."""


@dataclass(frozen=True)
class Pin:
    group: str
    side: str
    feet: float


@dataclass(frozen=True)
class Trail:
    """One way that some are running, with everyone who is on it."""

    group: str
    """The id of its foremost group."""
    stops: tuple[Stop, ...]
    passed: int
    """The number of stops that the foremost have behind them."""
    pins: tuple[Pin, ...]
    in_words: str


def stop(feet: float, thing: Thing, secrets: bool = True) -> Stop:
    return Stop(thing.kind, thing.label, feet, thing.way if secrets else "")


def trails(state: State, secrets: bool = True) -> tuple[Trail, ...]:
    if not is_laid(state):
        return ()
    side = "fugitives" if secrets else state.setting.players
    present = [g for g in state.side(side) if g.status in IN_PLAY] or state.side(side)
    leaders: list[Group] = []
    for group in sorted(present, key=lambda group: -spots.position(group)):
        if all(spots.way(group, each) is None for each in leaders):
            leaders.append(group)
    found = (_trail(state, each, secrets) for each in leaders[:_MOST_TRAILS])
    return tuple(each for each in found if secrets or each.stops)


def _trail(state: State, leader: Group, secrets: bool) -> Trail:
    here = words.feet_from_the_start(state, leader)
    behind = plans.things_behind(state, spots.trail(leader))
    if secrets:
        ahead = [(along(here, far), each) for far, each in plans.things_ahead(state, leader)]
        # A junction at which they stand is both behind and ahead, until they have picked a way.
        behind = [(far, t) for far, t in behind if (far, t.id) not in [(f, a.id) for f, a in ahead]]
        things = behind + ahead
    else:
        things = words.reached(state, leader)
    pins = [
        Pin(group.id, group.side, along(here, -spots.between(group, leader)))
        for group in state.groups
        if spots.way(group, leader) is not None and _is_shown(state, group, secrets)
    ]
    said = [f"{leader.label}: {words.where(state, leader, secrets)}"]
    if secrets and leader.status in IN_PLAY:
        said.append(words.comes_next(state, leader) or "the way ahead is open")
    stops = tuple(stop(far, each, secrets) for far, each in things)
    return Trail(leader.id, stops, len(behind), tuple(pins), "; ".join(said))


def _is_shown(state: State, group: Group, secrets: bool) -> bool:
    if group.status not in IN_PLAY and (group.side == "pursuers" or group.status is Status.FALLEN):
        return False
    return secrets or state.is_player(group) or is_at_a_door(state, group)
