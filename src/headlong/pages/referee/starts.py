"""The spots at which the last chase left the party, as the first page offers them for the next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from string import digits

from headlong.engine.creatures import UNNAMED
from headlong.errors import HeadlongError
from headlong.mechanics.ground import map_text
from headlong.mechanics.route.laying import start_of
from headlong.readers.sides import names_running, typed_party
from headlong.roster.party import Party
from headlong.store.sqlite import Store
from headlong.table.after.summary import Start, starts
from headlong.words import listed

LAST_SET_UP = "last set-up"


@dataclass(frozen=True)
class Ended:
    spots: Sequence[Start] = ()
    """Those that the map still has."""
    is_apart: bool = False
    """Whether the party ended at several, so that the referee must pick."""


def ended(store: Store, party: Party, map_id: str) -> Ended:
    """Nothing, unless the party's last chase was on this map."""
    last = store.recall(f"{LAST_SET_UP} {party.id}") or {}
    if not map_id or last.get("map_id") != map_id:
        return Ended()
    try:
        found = starts(store.load(int(last.get("chase", 0))).state)
        map, spots = map_text.read(party.map(map_id).text), []
    except HeadlongError:
        return Ended()
    for each in found:
        with suppress(HeadlongError):
            start_of(map, each.at)
            spots.append(each)
    return Ended(spots, len(found) > 1)


def who_is_at(start: Start) -> str:
    return "The party" if start.characters == (UNNAMED,) else listed(start.characters)


def filling(party: Party, typed: str, start: Start) -> dict[str, str | list[str]]:
    """The form's fields by name, for a chase from this spot with only those who are there.

    What was typed is never cut, so that anyone who is added back still has their figures.
    """
    there = set(start.characters)
    entries = [e for e in party.entries if any(party.by_id[id].name in there for id in e.ids)]
    ticked, named = [party.by_id[id] for each in entries for id in each.ids], list[str]()
    with suppress(HeadlongError):
        named = names_running(party, ticked, typed_party(party, typed))
    fields: dict[str, str | list[str]] = {
        "chase.at": start.at,
        "party": [" ".join(each.ids) for each in entries],
        "left_out": "\n".join(name for name in named if name not in there),
    }
    missing = [name for name in start.characters if name not in named]
    if all(name.rstrip(f"{digits} ") == UNNAMED for name in there):
        fields["party.count"] = str(len(there)) if len(there) > 1 else ""
    elif missing and (named or not typed.strip()):
        fields["typed.party"] = "\n".join(filter(None, [typed.strip(), ", ".join(missing)]))
    return fields
