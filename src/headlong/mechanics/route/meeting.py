"""What happens when fugitives come to a thing."""

from dataclasses import dataclass, replace

from headlong.engine.asking import ask
from headlong.engine.creatures import Group, Status, label_of
from headlong.engine.prompts import Replies, Reply
from headlong.engine.records import Record
from headlong.engine.rules import Phase
from headlong.engine.state import State
from headlong.engine.turn import Turn
from headlong.mechanics import doors, traps
from headlong.mechanics.ground.graph import graph_of, place_at
from headlong.mechanics.ground.plans import Orders
from headlong.mechanics.ground.spots import Moving, are_level, trail
from headlong.mechanics.ground.things import Marks, Thing
from headlong.mechanics.hindrances import Blocked
from headlong.mechanics.route import lairs, landmarks
from headlong.mechanics.route.moves import cover, is_secret, tell
from headlong.mechanics.stats.carriers import runners_in

FORCING = doors.BURST
"""The post gives characters and monsters the same chance."""


@dataclass(frozen=True)
class SpikingBehind(Record):
    """The id of the door at which a group's move is to end in this round."""

    door: str = ""

    ends_with = ("round", "split")


@dataclass(frozen=True)
class PastAnExit(Record):
    """Whether a group has left the ground. If it is caught there and runs again, it is away."""

    now: bool = False


@dataclass(frozen=True)
class Unshifted(Record):
    """The ids of the stuck doors that have had their one try, in the moves that are under way."""

    doors: frozenset[str] = frozenset()

    ends_with = ("round",)


@dataclass(frozen=True)
class Meeting(Record):
    """The id of the thing that a roll is for."""

    thing: str


def meet(turn: Turn, group: Group, thing: Thing) -> None:
    """The group stands just before it."""
    marks = turn.state.get(Marks)
    if thing.kind == "place":
        _enter(turn, group, thing)
    elif thing.kind == "junction":
        cover(turn, group, trail(group).leg.onward(thing.offset, place_at(thing)))
    elif marks.is_stuck(thing):
        _try_the_door(turn, group, replace(thing, kind="stuck door", name=thing.name or "door"))
    elif is_a_dead_end(turn.state, group, thing):
        stop_dead(turn, group, thing)
    elif thing.id in marks.spent:
        _pass(turn, group, thing)
        tell(turn, group, "went_round" if thing.kind in ("pit", "trap") else "passed", thing)
    elif thing.kind == "lair":
        lairs.ask_roll(turn, group, LAIR.name, Meeting(thing.id))
    elif thing.kind in ("pit", "trap"):
        _spring(turn, group, thing)
    elif thing.id == group.get(SpikingBehind).door:
        _pass(turn, group, thing)
        spike(turn, group, thing)
    else:
        _go_by(turn, group, thing)


def is_a_dead_end(state: State, group: Group, thing: Thing) -> bool:
    """A one-way door is one, from its far side."""
    if thing.kind == "one-way door" and thing.id not in state.get(Marks).spent:
        return thing.forward != trail(group).leg.forward
    return thing.kind == "dead end"


def stop_dead(turn: Turn, group: Group, thing: Thing) -> None:
    tell(turn, group, "dead_end", thing)
    halt(turn, group, Blocked("dead end"))


def halt(turn: Turn, group: Group, blocked: Blocked | None = None) -> None:
    turn.put(Moving(), group)
    if blocked:
        secret = is_secret(turn.state, turn.state.group(group.id))
        turn.put(replace(blocked, secret=secret), group)


def _pass(turn: Turn, group: Group, thing: Thing) -> None:
    leg = trail(group).leg
    cover(turn, group, graph_of(turn.state).rest_of(leg).until(thing.side(leg.forward)))
    turn.put(Blocked(), group)


def _enter(turn: Turn, group: Group, entrance: Thing) -> None:
    map = graph_of(turn.state).map
    assert map
    place = map.by_name[entrance.id]
    _pass(turn, group, entrance)
    if place.note or not (place.exit or place.is_a_corner):
        what = f"{place.label}: {place.note.rstrip('.')}" if place.note else place.label
        turn.tell("entered", "map", group, secret=True, what=what)
    _tell_who_is_there(turn, turn.state.group(group.id))
    if place.name == group.get(Orders).goal:
        turn.put(Orders(), group)


def _tell_who_is_there(turn: Turn, group: Group) -> None:
    """Friends who came in by another passage, and any pursuers who left the chase there."""
    state, came_by = turn.state, trail(group).leg.passage
    here = [each for each in state.groups if are_level(each, group)]
    running = (each for each in here if each in state.running)
    # Those who have picked their way on have a last leg of which they have run nothing.
    if friends := [g for g in running if all(leg.passage != came_by for leg in trail(g).legs[-2:])]:
        turn.tell("met_friends", "map", group, is_secret(state, group), other=label_of(friends))
    if gone := [each for each in here if each in state.having("pursuers", Status.STOPPED)]:
        turn.tell("came_to_where", "route.trails", group, secret=True, other=label_of(gone))


def _go_by(turn: Turn, group: Group, thing: Thing) -> None:
    secret = is_secret(turn.state, group)
    codes = {"one-way door": "shut_behind", "door": "went_through"}
    if thing.kind == "exit":
        # It is told of at the end of the round, if they are not caught first.
        turn.put(PastAnExit(now=True), group)
    else:
        tell(turn, group, "came_to" if thing.terms else codes.get(thing.kind, "passed"), thing)
    _pass(turn, group, thing)
    landmarks.befall(turn, group, thing, secret)


def _try_the_door(turn: Turn, group: Group, door: Thing) -> None:
    if not group.get(Blocked).by:
        tell(turn, group, "found_stuck", door)
    if door.id in turn.state.get(Unshifted).doors:
        halt(turn, group, Blocked("stuck door"))
        return
    text, about = f"{group.label}: force {door.in_a_sentence}", Meeting(door.id)
    prompt = ask(turn.state, "force", group, text, roll=FORCING, reads="check", payload=about)
    turn.interrupt(FORCE.name, [prompt])


def _still_meeting(state: State, reply: Reply) -> tuple[Group, Thing] | None:
    """Unless the referee has meanwhile taken away the group, or moved it or the thing."""
    group = state.group(reply.prompt.owner)
    leg = trail(group).leg
    thing = graph_of(state).next_thing(leg)
    if group.status is not Status.RUNNING or not thing or thing.at != leg.last.feet:
        return None
    return (group, thing) if thing.id == reply.prompt.about(Meeting).thing else None


def _force(turn: Turn, replies: Replies) -> None:
    if not (meeting := _still_meeting(turn.state, replies[0])):
        return
    group, door = meeting[0], replace(meeting[1], kind="stuck door", name=meeting[1].name or "door")
    if replies[0].passed:
        tell(turn, group, "forced", door)
        turn.put(turn.state.get(Marks).spending(door))
        _pass(turn, group, door)
    else:
        tell(turn, group, "not_forced", door)
        turn.put(Unshifted(turn.state.get(Unshifted).doors | {door.id}))
        halt(turn, group, Blocked("stuck door"))


def _spring(turn: Turn, group: Group, trap: Thing) -> None:
    victim, secret = runners_in(group.members)[0], is_secret(turn.state, group)
    turn.put(turn.state.get(Marks).spending(trap))
    _pass(turn, group, trap)
    code = "fell_in" if trap.kind == "pit" else "sprang"
    turn.tell_of(victim, code, f"route.{trap.kind}", secret, what=trap.in_a_sentence)
    if trap.kind == "pit":
        halt(turn, group, Blocked("pit", victim.id))
    if trap.damage:
        traps.spring(turn, victim, trap.damage, secret)


def spike(turn: Turn, group: Group, door: Thing) -> None:
    """The group stands just past it."""
    tell(turn, group, "spiked_behind", door)
    turn.spend("doors")
    turn.put(turn.state.get(Marks).spiking(door))
    turn.put(SpikingBehind(), group)
    halt(turn, group)


def _wake_the_lair(turn: Turn, replies: Replies) -> None:
    if not (meeting := _still_meeting(turn.state, replies[0])):
        return
    (group, lair), face, marks = meeting, replies[0].total, turn.state.get(Marks)
    turn.put(marks.rousing(lair) if face in lairs.FALLS_ON_PURSUERS else marks.spending(lair))
    _pass(turn, group, lair)
    if face in lairs.FALLS_ON_FUGITIVES:
        lairs.fall_on(turn, turn.state.group(group.id), lair)
        return
    # Players who pursue must come to it themselves.
    secret = not turn.state.is_player(group)
    turn.tell("through_lair", "route.lair", group, secret, what=lairs.monster(lair))
    code = "roused" if face in lairs.FALLS_ON_PURSUERS else "lies_low"
    turn.tell(code, "route.lair", secret=True)


def _with_the_target(_: State, replies: Replies) -> list[dict[str, str]]:
    return [{"note": f"needs {reply.prompt.check}"} for reply in replies]


FORCE = Phase("force", _force, marks=_with_the_target)
LAIR = Phase("lair", _wake_the_lair)
