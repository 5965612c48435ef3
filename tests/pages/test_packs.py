"""Monsters that are entered together are one pack, however they are entered."""

import pytest

from headlong.registry import odds_of
from headlong.roster.roster import Roster
from headlong.table.playing.latecomers import latecomers
from tests.support import keep, scenario, ticks, who


def packs(table, side="pursuers"):
    return [len(group.members) for group in table.latest().state.side(side)]


@pytest.mark.parametrize(
    "typed",
    [
        "6 hobgoblins and a hobgoblin chief",
        "7 goblins (2 on wolves)",
        "Basic Adventurers and a mule",
    ],
)
def test_typed_monsters_are_one_pack(table, visit, typed):
    visit("POST", "start", {"monsters.name": typed})
    assert packs(table) == [7]
    visit("POST", "start", {"monsters.name": typed, "chase.players": "pursuers"})
    assert packs(table, "fugitives") == [7]


def test_a_chief_changes_no_odds_on_the_page_or_in_the_terminal(table, visit, headlong):
    found = []
    for typed in ("7 hobgoblins", "6 hobgoblins and a hobgoblin chief"):
        visit("POST", "start", {"monsters.name": typed})
        found.append(odds_of(table.latest().state).all_away.value)
        found.append(headlong("odds", "--json", "--monsters", typed).json["all_away"]["value"])
    assert found == pytest.approx(found[:1] * 4)


def test_only_a_group_that_the_referee_gave_parts_those_from_the_roster(table, visit):
    monsters = who("Gnoll", count=2), who("Hag"), who("Scout", group="Flankers")
    keep(table, monsters=monsters)
    ticked = [ticks(table, "monsters", each["name"]) for each in monsters]
    visit("POST", "start", {"monsters": ticked, "monsters.name": "3 orcs"})
    assert packs(table) == [6, 1]


def test_flight_still_parts_them_by_speed(table, visit):
    form = {"chase.rules": "flight", "chase.start": 200, "chase.reaction": 5}
    visit("POST", "start", form | {"monsters.name": "3 orcs, an orc chief and 2 wolves"})
    assert sorted(packs(table)) == [2, 4]


@pytest.mark.parametrize(("rules", "sizes"), [("rout", [4, 4]), ("flight", [1, 3, 4])])
def test_latecomers_who_come_together_are_one_pack(table, rules, sizes):
    chase = table.start(scenario(rules=rules, start=200, reaction=5))
    typed = {"name": "2 wolves, a big wolf and an ogre"}
    table.command(chase.id, *latecomers(Roster.blank(), chase.state, "pursuers", typed))
    table.roll(chase.id)
    assert sorted(packs(table)) == sizes


def test_a_ready_party_is_one_pack_whatever_the_forms_count(table, visit):
    visit("POST", "start", {"monsters.name": "Basic Adventurers", "monsters.count": 4})
    assert packs(table) == [6]
