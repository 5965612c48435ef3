"""Packs at a shut door, and whatever else spares them the roll for hope."""

from collections.abc import Iterable

from headlong.engine.creatures import Group, Status
from headlong.engine.prompts import Replies
from headlong.engine.rules import Phase
from headlong.engine.state import State
from headlong.engine.turn import Turn
from headlong.mechanics import doors
from headlong.mechanics.ground.graph import can_reach, graph_of, is_upon
from headlong.mechanics.ground.spots import trail, vanguard
from headlong.mechanics.ground.things import Marks, ShutOut, Thing
from headlong.mechanics.hindrances import Blocked, unheld
from headlong.mechanics.route.fugitives import are_all_past_an_exit
from headlong.mechanics.route.pursuers import Busy


def door_before(state: State, pack: Group) -> Thing | None:
    """The shut door that stops a pack, unless there are fugitives on its own side of that."""
    if ShutOut not in pack.records or any(is_upon(state, pack, g) for g in state.running):
        return None
    leg = trail(vanguard(pack)).leg
    here = (t for t in graph_of(state).in_passage(leg.passage) if t.at == leg.last.feet)
    return next(
        (t for t in here if t.id == pack.get(ShutOut).door and state.get(Marks).is_shut(t)), None
    )


def is_at_a_door(state: State, pack: Group) -> bool:
    return door_before(state, pack) is not None


def is_battering(pack: Group) -> bool:
    """Whether it began this round at a shut door, and so spends it there."""
    return pack.get(Busy).now and ShutOut in pack.records


def has_no_doubts(state: State, pack: Group, quarry_in_sight: Iterable[Group]) -> bool:
    """Whether the ground spares it this round's roll for hope."""
    return (
        is_battering(pack)
        or is_at_a_door(state, pack)
        or any(
            group.get(Blocked).by in ("stuck door", "dead end") and can_reach(state, pack, group)
            for group in quarry_in_sight
        )
    )


def batter(turn: Turn, packs: Iterable[Group]) -> None:
    """Whichever of these are at a shut door spend the round there, and roll for it."""
    at_doors = [pack for pack in packs if is_at_a_door(turn.state, pack) and not pack.get(Busy).now]
    for pack in at_doors:
        turn.put(Busy(now=True), pack)
    if at_doors and not are_all_past_an_exit(turn.state):
        _ask_rolls(turn, unheld(at_doors), 0)


def _ask_rolls(turn: Turn, packs: list[Group], step: int) -> None:
    state = turn.state
    check = doors.rolls_in_order(state.house)[step]
    # Players need no roll to give up, and can break off whenever they like.
    if check is doors.GIVE_UP and state.setting.players == "pursuers":
        if step == 0:
            _ask_rolls(turn, packs, 1)
    elif packs:
        turn.interrupt(DOOR_ROLLS[step].name, [doors.ask_roll(state, p, check) for p in packs])


def _still_at_doors(state: State, replies: Replies) -> list[Group]:
    packs = (state.group(reply.prompt.owner) for reply in replies)
    return [p for p in packs if p.status is Status.RUNNING and is_at_a_door(state, p)]


def _settle_rolls(turn: Turn, replies: Replies) -> None:
    for reply in replies:
        for pack in _still_at_doors(turn.state, [reply]):
            door = door_before(turn.state, pack)
            if doors.settle(turn, pack, reply) == "burst" and door:
                turn.put(turn.state.get(Marks).spending(door))


def _settle_first_rolls(turn: Turn, replies: Replies) -> None:
    _settle_rolls(turn, replies)
    _ask_rolls(turn, _still_at_doors(turn.state, replies), 1)


DOOR_ROLLS = (
    Phase("shut_door_first", _settle_first_rolls),
    Phase("shut_door_second", _settle_rolls),
)
