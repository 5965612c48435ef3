"""A chase that goes on under other rules is one story."""

from itertools import product

import pytest

import headlong as hl
from headlong.registry import SYSTEMS
from headlong.table.after import actions
from headlong.table.after.summary import aftermath
from headlong.table.screens.writeup import for_the_players
from tests.roster.playing import backup_of, end, restore, wound
from tests.support import alone, keep, scenario, who


def steps_of(table, chase):
    return table.store.steps(table.load(chase).header)


def test_it_has_one_entry_one_timeline_one_aftermath_and_one_apply(table):
    keep(table, who("Bron", load="heavy", hit_points=9))
    chase = table.start(scenario([who("Bron", load="heavy", hit_points=9)])).id
    table.command(chase, hl.Drop("Bron", label="the sack"))
    table.act(chase, None, lambda draft: draft.type_in("12 356"))
    wound(table, chase, "Bron", 2)
    assert table.go_on(chase, "combined").id == chase
    table.act(chase, None, lambda draft: draft.play_round("12 356"))
    wound(table, chase, "Bron", 1), end(table, chase)
    result = aftermath(steps_of(table, chase))
    assert len(table.listing(9)) == 1
    assert [each.text for each in result.timeline][:2] == [
        "Bron drops the sack.",
        f"The chase goes on under other rules: {table.load(chase).state.rules.title}.",
    ]
    assert result.length == "after 1 round (10 seconds), and then 1 round (10 seconds)"
    assert actions.apply(table.store, chase) == ["Bron: heavy → light", "Bron: 9 → 6 hit points"]


def test_undo_takes_it_back_and_the_second_part_has_dice_of_its_own(table):
    chase = table.start(scenario([who("Ann", load="overloaded")], rules="rout"), seed=3).id
    first = table.roll(chase).step.inputs
    table.undo(chase), table.go_on(chase, "rout")
    assert table.roll(chase).step.inputs != first
    table.undo(chase), table.go_on(chase, "flight")
    assert table.undo(chase).state.rules.name == "rout"


@pytest.mark.parametrize("rules", SYSTEMS)
def test_whoever_was_stopped_by_oil_did_not_give_up(table, rules):
    pursuers = [alone("Ghoul", speed=30), alone("Orc", speed=30)]
    chase = table.start(scenario([who("Ann")], pursuers, rules="flight", start=90, reaction=5)).id
    table.command(chase, hl.Trick("Ann", "hazard", "burning oil"))
    table.act(chase, None, lambda draft: draft.type_in("1 6"))
    assert table.go_on(chase, rules).state.unit == "round"
    fates = {
        each.name: each.fate for each in aftermath(steps_of(table, end(table, chase))).everyone
    }
    assert fates["Ghoul"] == "stopped (burning oil)"


def test_it_goes_on_out_of_doors_if_the_referee_says_so(table, visit, headlong):
    chase = table.start(scenario())
    visit("POST", "go-on", {"id": chase.id, "revision": 0, "way": "Evasion, outdoors"})
    assert table.load(chase.id).state.unit == "day"
    assert "Day 1" in headlong("play", stdin="switch evasion terrain=woods\n\n").out


@pytest.mark.parametrize(("first", "second"), list(product(SYSTEMS, SYSTEMS)))
def test_any_two_systems_show_and_survive_a_backup(table, visit, first, second):
    chase = table.start(scenario([who("Ann"), who("Bo")], rules=first, start=60), seed=2).id
    table.act(chase, None, lambda draft: draft.play_round())
    table.go_on(chase, second)
    for _ in range(60):
        assert visit("GET", "chase", {"id": chase}).status == 200
        assert visit("GET", "", role="players").status == 200
        if table.load(chase).state.over:
            break
        table.act(chase, None, lambda draft: draft.play_round())
    story = for_the_players(table.load(chase).header, steps_of(table, chase))
    assert story.count("The chase is over") == 1
    assert not restore(other := hl.Table(), backup_of(table)).left_out
    assert steps_of(other, 1)[-1].state == table.load(chase).state
