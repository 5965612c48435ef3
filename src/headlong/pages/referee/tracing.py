"""One map's page, on which it is traced and marked.

Each tap is saved at once. The tool in hand and what is chosen are kept in the store, so that a tap
made before the last was answered still follows on from it.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from math import dist

from headlong.engine import values
from headlong.errors import BadInput
from headlong.mechanics.ground import line, map_text
from headlong.mechanics.ground.map import Map, Point
from headlong.pages import map_drawing
from headlong.pages.http import Fields, Request, Response, redirect
from headlong.pages.referee.maps import party_of
from headlong.pages.site import Route, Site
from headlong.table.keeping import maps, tracing

_HAND = "tracing"
TOOLS = {"pick": "Pick", "room": "Room", "corner": "Corner", "scale": "Scale"}


@dataclass(frozen=True)
class Hand:
    map: str
    tool: str = "pick"
    place: str = ""
    passage: int | None = None
    ruler: tuple[Point, ...] = ()
    """The points that have been tapped, to set the scale by."""


def _hand(site: Site, id: str, map: Map) -> Hand:
    kept = site.table.store.recall(_HAND) or {}
    hand = (
        Hand(**kept)
        if kept.get("map") == id
        else Hand(id, "pick" if map.places else _first_tool(map))
    )
    is_there = hand.passage is not None and hand.passage < len(map.passages)
    return replace(
        hand,
        place=hand.place if hand.place in map.by_name else "",
        passage=hand.passage if is_there else None,
        ruler=tuple((x, y) for x, y in hand.ruler),
    )


def _first_tool(map: Map) -> str:
    return "scale" if map.picture else "room"


def _show(site: Site, request: Request, error: str = "") -> Response:
    party = party_of(site, request.fields)
    kept = party.map(request.fields["id"])
    map = map_text.read(kept.text)
    hand, drawing = _hand(site, kept.id, map), map_drawing.drawing(map)
    ends = [
        map_drawing.Pin(f"end-{at}", "mark", point, "+", "An end")
        for at, point in enumerate(hand.ruler)
    ]
    return site.page(
        "map",
        party=party,
        kept=kept,
        hand=hand,
        drawing=replace(drawing, marks=tuple(ends)),
        place=map.by_name.get(hand.place),
        passage=None if hand.passage is None else map.passages[hand.passage],
        tools=TOOLS,
        marks={"place": tracing.IN_A_PLACE, "passage": tracing.IN_A_PASSAGE},
        lacks_a_scale=maps.lacks_a_scale(map),
        can_undo=maps.can_undo(site.table.store, kept),
        error=error,
    )


Change = Callable[[Map, Hand, Fields], tuple[Map, Hand]]


def _number(fields: Fields, name: str) -> float:
    text = fields[name].strip()
    return -values.feet(text[1:]) if text.startswith("-") else values.feet(text)


def _tap(map: Map, hand: Hand, fields: Fields) -> tuple[Map, Hand]:
    at, place = (_number(fields, "x"), _number(fields, "y")), fields["place"]
    place = place if place in map.by_name else ""
    if hand.tool == "scale":
        return map, replace(hand, ruler=(*hand.ruler[-1:], at) if len(hand.ruler) == 1 else (at,))
    if hand.tool == "pick":
        passage = None if place else tracing.passage_near(map, at, _number(fields, "reach"))
        return map, replace(hand, place=place, passage=passage)
    if place and place == hand.place:
        return map, replace(hand, place="")
    map = tracing.pinned(map)
    if not place:
        map, place = tracing.with_new_place(map, at, hand.tool == "corner")
    if hand.place:
        map = tracing.joined(map, hand.place, place)
    return map, replace(hand, place=place)


def _take_up(map: Map, hand: Hand, fields: Fields) -> tuple[Map, Hand]:
    tool = values.one_of(*TOOLS)(fields["tool"])
    # Going from rooms to corners and back is all one line.
    place = "" if "scale" in (tool, hand.tool) else hand.place
    return map, Hand(hand.map, tool, place)


def _set_the_scale(map: Map, hand: Hand, fields: Fields) -> tuple[Map, Hand]:
    if len(hand.ruler) < 2 or not dist(*hand.ruler):
        raise BadInput("Tap two points first, some way apart.")
    found = re.fullmatch(line.DISTANCE, fields["feet"].strip(), re.I)
    if not (found and (feet := line.feet_of(found))):
        raise BadInput("Say how many feet apart they are.")
    return tracing.scaled(tracing.pinned(map), feet / dist(*hand.ruler)), Hand(hand.map, "room")


def _mark_place(map: Map, hand: Hand, fields: Fields) -> tuple[Map, Hand]:
    if fields["mark"] == "delete":
        return tracing.without_place(tracing.pinned(map), fields["place"]), replace(hand, place="")
    map, name = tracing.described(map, fields["place"], fields["heading"], fields["note"])
    lair = next((each for each in map.by_name[name].things if each.kind == "lair"), None)
    if fields["mark"]:
        map = tracing.place_marked(map, name, fields["mark"])
    if lair and fields["mark"] != "lair" and fields["monster"].strip() not in ("", lair.name):
        map = tracing.place_marked(map, name, "lair", fields["monster"])
    # Keep puts it down, and a mark leaves it in hand for more.
    return map, replace(hand, place=name if fields["mark"] else "")


def _mark_passage(map: Map, hand: Hand, fields: Fields) -> tuple[Map, Hand]:
    number, mark, map = fields.number("passage"), fields["mark"], tracing.pinned(map)
    if mark == "delete":
        return tracing.without_passage(map, number), replace(hand, passage=None)
    map = tracing.with_length(map, number, values.feet(fields["feet"]))
    if mark == "turn":
        map = tracing.turned_round(map, number)
    elif mark:
        map = tracing.passage_marked(map, number, mark)
    else:
        return map, replace(hand, passage=None)
    # Writing the map out may number its passages afresh.
    chosen = map.passages[number]
    passages = map_text.read(map_text.written(map)).passages
    ends = [(each.start, each.end, each.direction) for each in passages]
    return map, replace(hand, passage=ends.index((chosen.start, chosen.end, chosen.direction)))


def _step(path: str, change: Change) -> Route:
    def handler(site: Site, request: Request) -> Response:
        store, fields = site.table.store, request.fields
        with store.transaction():
            party = party_of(site, fields)
            kept = party.map(fields["id"])
            before = map_text.read(kept.text)
            after, hand = change(before, _hand(site, kept.id, before), fields)
            if after != before:
                maps.change(store, party.id, kept, map_text.written(after))
            store.remember(_HAND, asdict(hand))
        return redirect("map", party_id=party.id, id=kept.id)

    return Route("POST", path, handler, _show)


def _undo(site: Site, request: Request) -> Response:
    party = party_of(site, request.fields)
    kept = party.map(request.fields["id"])
    store, before = site.table.store, map_text.read(kept.text)
    hand = _hand(site, kept.id, before)
    with store.transaction():
        after = map_text.read(maps.undo(store, party.id, kept))
        if hand.place and hand.place not in after.by_name:
            # The line goes on from the place before the one that was taken back.
            joined = map(before.target, before.steps_from[hand.place])
            store.remember(_HAND, asdict(replace(hand, place=next(joined, ""))))
    return redirect("map", party_id=party.id, id=kept.id)


ROUTES = [
    Route("GET", "map", _show),
    _step("map-tap", _tap),
    _step("map-tool", _take_up),
    _step("map-scale", _set_the_scale),
    _step("map-place", _mark_place),
    _step("map-passage", _mark_passage),
    Route("POST", "map-undo", _undo, _show),
]
