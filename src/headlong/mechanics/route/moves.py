"""What the moves of both sides share."""

from headlong.engine.creatures import Group
from headlong.engine.records import changed
from headlong.engine.state import State
from headlong.engine.turn import Turn
from headlong.mechanics.ground import spots
from headlong.mechanics.ground.graph import can_reach
from headlong.mechanics.ground.spots import Moving
from headlong.mechanics.ground.things import Thing
from headlong.mechanics.ground.trails import Leg, along
from headlong.mechanics.stats.speeds import fastest_speed, slowest_speed


def stride(state: State, group: Group) -> float:
    """The feet that a group covers in a round of nothing but running."""
    if state.rules.stride:
        return state.rules.stride(state, group)
    return (slowest_speed if group.side == "fugitives" else fastest_speed)(group.members)


def beginning(state: State, group: Group, feet: float) -> Moving:
    """A move of so many feet, which these fugitives are about to begin."""
    return Moving(True, feet, stride=stride(state, group))


def rest_of(state: State, group: Group) -> Moving:
    """What is left of their move, from a junction, at the speed that they now have."""
    moving, now = group.get(Moving), stride(state, group)
    if moving.stride in (0, now):
        return changed(moving, has_set_off=False)
    return beginning(state, group, round(moving.feet * now / moving.stride))


def cover(turn: Turn, group: Group, leg: Leg) -> None:
    """It runs this leg, out of what is left of its move."""
    group = turn.state.group(group.id)
    moving = group.get(Moving)
    if leg.feet:
        moving = changed(moving, feet=along(moving.feet, -leg.feet), has_set_off=True)
    records = group.records.including(spots.trail(group).then(leg)).including(moving)
    turn.update(group, records=records)


def is_secret(state: State, group: Group) -> bool:
    """Whether these fugitives are monsters whom the players cannot see."""
    if state.is_player(group):
        return False
    is_in_view = not spots.is_measured(state) or state.rules.gap_is_seen(state, group)
    return not (is_in_view and any(can_reach(state, pack, group) for pack in state.pursuers))


def tell(turn: Turn, group: Group, code: str, thing: Thing) -> None:
    """What these fugitives do at a thing."""
    secret = is_secret(turn.state, group)
    turn.tell(code, ruling_for(thing), group, secret, what=thing.in_a_sentence)


def ruling_for(thing: Thing) -> str:
    return f"route.{thing.kind.split()[0]}"
