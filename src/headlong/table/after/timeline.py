"""What happened on the way, in order, with enough to find each thing again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from headlong.engine.creatures import Members
from headlong.engine.events import WENT_ON, Event
from headlong.engine.narration import narrate
from headlong.engine.records import changed
from headlong.engine.state import State
from headlong.mechanics.ground.graph import graph_of, is_laid
from headlong.mechanics.ground.spots import is_out_of_sight, place_of, position, trail, trail_of
from headlong.mechanics.ground.things import Thing
from headlong.mechanics.ground.trails import way_to
from headlong.mechanics.ground.words import where
from headlong.mechanics.route import lairs
from headlong.store.log import Step, in_parts
from headlong.table.screens.players_chase import is_over_for_good
from headlong.words import feet, opening, ordinal

_MARKED_ON_A_MAP = ("fell", "hid", "left_behind")
_END_A_MOVE = ("dead_end", "fell_in", "spiked_behind")
_TURNS = {
    "left": "Left at a junction",
    "right": "Right at a junction",
    "ahead": "Straight on",
    "back": "Back",
    "behind": "About, at a junction",
}


@dataclass(frozen=True)
class Milestone:
    kind: str
    """As `Sentence.marks`."""
    text: str
    where: str
    way: str = ""
    """At a junction, the way taken."""
    secret: bool = False
    point: tuple[float, float] | None = None
    """On a map, where something was dropped or someone fell or hid."""


def timeline(steps: Sequence[Step]) -> list[Milestone]:
    route_is_known = is_over_for_good(steps[-1].state)
    return [each for part in in_parts(steps) for each in _of_part(part, route_is_known)]


def _of_part(steps: Sequence[Step], route_is_known: bool) -> list[Milestone]:
    last = steps[-1].state
    told = list(_marked(steps))
    turnings = [event for event, *_ in told if "way" in event.data]
    milestones, passed = [], 0
    for event, before, state in told:
        kind, ids = last.rules.sentence(event.code).marks, event.data.get("creatures", [])
        when = f"{last.unit} {event.round}" if last.rounds else _at_first(last)
        if event.code == WENT_ON:
            milestones.append(Milestone(kind, narrate(last.rules, [event])[0].text, ""))
            continue
        if kind == "way":
            way, passed = str(event.data["way"]), passed + 1
            text = (
                f"{_TURNS.get(way) or f'{way.capitalize()} at a junction'}{_whose(state, event)}."
            )
            if event.data.get("at"):
                when += f", {event.data['at']}"
            milestones.append(Milestone(kind, text, when, way, not route_is_known))
            continue
        fleeing = ids and state.find(ids[0])[1].side == "fugitives"
        own = [t for t in turnings[:passed] if not fleeing or ids[0] in t.data.get("of", ids)]
        measured = ids and not is_out_of_sight(state.find(ids[0])[1])
        if is_laid(state):
            spot = _place(before, state, event) if measured else ""
        else:
            far = _distance(steps[0], state, ids) if measured else ""
            spot = ", ".join(filter(None, (_after(own) if turnings else "", far)))
        when_and_where = ", ".join(filter(None, (when, spot)))
        for line in narrate(last.rules, [event]):
            point = _point(state, event, kind)
            milestones.append(
                Milestone(kind, line.text, when_and_where, secret=line.secret, point=point)
            )
    return milestones


def _place(before: State, state: State, event: Event) -> str:
    """Nothing where it is not certain. No state shows the middle of a move."""
    graph, (creature, group) = graph_of(state), state.find(_ids(event)[0])
    own, is_a_meeting = trail_of(group, creature), state.rules.sentence(event.code).marks == "route"
    # With no room to name, the sentence of a meeting already says where it was.
    if event.code == "went_after" or (is_a_meeting and not graph.map):
        return ""
    if is_a_meeting and event.code not in _END_A_MOVE:
        known = (trail_of(g, c) for c, g in before.roll_call() if c.id == creature.id)
        start = next(known, own)
        met = [
            start.then(leg.until(thing.side(leg.forward)))
            for leg in way_to(start.leg, own.legs) or ()
            for thing in graph.things_on(leg)
            if event.data.get("what") in _names(thing)
        ]
        if len(met) != 1:
            return ""
        [own] = met
    return where(state, changed(group, records=group.records.including(own)))


def _names(thing: Thing) -> tuple[str, ...]:
    """What a sentence may call it."""
    if thing.kind == "lair":
        return (lairs.monster(thing),)
    return thing.in_a_sentence, f"the {thing.kind.split()[-1]}"


def _at_first(state: State) -> str:
    """On a route, the start is a place, and they may have left it."""
    return f"before {state.unit} 1" if is_laid(state) else "at the start"


def _point(state: State, event: Event, kind: str) -> tuple[float, float] | None:
    is_marked = kind == "thing" or event.code in _MARKED_ON_A_MAP
    if not (is_marked and _ids(event) and graph_of(state).map):
        return None
    group = state.find(_ids(event)[0])[1]
    return graph_of(state).points(trail(group).leg)[-1]


def _marked(steps: Sequence[Step]) -> Iterator[tuple[Event, State, State]]:
    """Each event that is recalled, the state before its step, and the one that best places it."""
    for before, step in zip([steps[0], *steps], steps, strict=False):
        moved: set[int] = set()
        for event in step.events:
            kind = step.state.rules.sentence(event.code).marks
            if kind == "route":
                moved.update(_ids(event))
            if kind:
                known = all(each <= len(before.state.creatures()) for each in _ids(event))
                is_later = (
                    kind in ("ending", "way")
                    or moved.intersection(_ids(event))
                    or event.round > before.state.round
                )
                yield event, before.state, before.state if known and not is_later else step.state


def _ids(event: Event) -> list[int]:
    return list(event.data.get("creatures") or event.data.get("of", ()))


def _whose(state: State, turning: Event) -> str:
    """Nothing while all the fugitives are together."""
    members = Members(state.find(each)[0] for each in _ids(turning))
    if len(members) in (0, len(state.creatures("fugitives"))):
        return ""
    group = state.find(members[0].id)[1]
    return f" ({opening(group.label if group.members == members else members.label)})"


def _after(turnings: Sequence[Event]) -> str:
    if not turnings:
        return "before any junction"
    ways = [event.data["way"] for event in turnings]
    if ways[-1] == "ahead":
        return f"past the {ordinal(len(ways))} junction"
    return f"after the {ordinal(ways.count(ways[-1]))} {ways[-1]}"


def _distance(start: Step, state: State, ids: Sequence[int]) -> str:
    far = covered(start.state, state, ids[:1])
    whence = "further on" if start.changes_rules else "from the start"
    return f"{feet(far)} {whence}" if far else ""


def covered(start: State, state: State, ids: Sequence[int]) -> float:
    """By the furthest of these, from where the fugitives were when it began."""
    if not ids:
        return 0
    origin = min(map(position, start.side("fugitives")))
    return max(max(place_of(group, each) for each, group in map(state.find, ids)) - origin, 0)
