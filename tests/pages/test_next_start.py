"""The first page, after a chase on a map."""

import json
import re

import pytest

import headlong as hl
from headlong.roster import saving
from tests.support import CROSSING, keep, keys, run_on, ticks, who

TYPED = "Ann speed 30, Bo, 3 porters"


@pytest.fixture
def ended(table, visit):
    """Runs a chase in which these go right and the rest left, and gives the form's fields."""

    def run(apart, **fields):
        visit("POST", "map-text", {"name": "Crypt", "text": CROSSING})
        fields["map_id"] = saving.load(table.store).party.maps[0].id
        visit("POST", "start", {"chase.at": "1", **fields})
        [key] = keys(run_on(table, table.latest()))
        run_on(table, table.split(1, key, dict.fromkeys(apart, "right"), "left"))
        return fields

    return run


def spots(visit, fields):
    found = re.findall(r"data-spot='(.*?)'", visit("GET", "map-start", fields).body)
    return list(map(json.loads, found))


def filled_in(visit):
    return re.search(r'name="chase.at" value="(.*?)"', visit("GET", "").body)[1]


def runners(table):
    return [each.name for each in table.latest().state.creatures("fugitives")]


def test_one_spot_is_filled_in_and_marked_in_its_passage(visit, ended):
    fields = ended([], **{"typed.party": TYPED})
    assert filled_in(visit) == "40 ft west from 2 to 3" and not spots(visit, fields)
    shown = visit("GET", "map-start", fields | {"chase.at": filled_in(visit)}).body
    assert 'data-pin="start"' in shown and 'aria-pressed="true">east, from Crossing' in shown


def test_of_several_none_is_chosen_and_each_starts_just_those_who_are_there(table, visit, ended):
    fields = ended(["Ann", "Porter 2"], **{"typed.party": TYPED})
    assert filled_in(visit) == ""
    left, right = spots(visit, fields)
    visit("POST", "start", fields | left)
    assert runners(table) == ["Bo", "Porter 1", "Porter 3"]
    visit("POST", "start", fields | right)
    ann, spot = table.latest().state.find("Ann")[0], hl.spot_of(table.latest().state, "Ann")
    assert (runners(table), ann.speed, spot.end, spot.feet) == (["Ann", "Porter 2"], 30, "4", 40)


def test_the_rosters_characters_are_ticked_by_their_spot(table, visit, ended):
    keep(table, who("Ann"), who("Bo"), who("Porter", count=2))
    ann, bo, porters = (ticks(table, "party", each) for each in ("Ann", "Bo", "Porter"))
    fields = ended(["Porter 2"], party=[ann, bo, porters])
    right = spots(visit, fields)[1]
    assert (right["party"], right["left_out"]) == ([porters], "Porter 1")
    visit("POST", "start", fields | right)
    assert runners(table) == ["Porter 2"]


def test_part_of_an_unnamed_party_is_counted(table, visit, ended):
    fields = ended(["Party 1", "Party 4"], **{"party.count": "5"})
    visit("POST", "start", fields | spots(visit, fields)[1])
    assert runners(table) == ["Party 1", "Party 2"]


def test_a_spot_that_the_map_has_lost_is_not_offered_nor_the_other_chosen(visit, ended):
    fields = ended(["Ann"], **{"typed.party": TYPED})
    shorter = CROSSING.replace("200 east", "20 east")
    visit("POST", "map-text", {"id": fields["map_id"], "name": "Crypt", "text": shorter})
    assert [each["chase.at"] for each in spots(visit, fields)] == ["40 ft west from 2 to 3"]
    assert filled_in(visit) == ""
