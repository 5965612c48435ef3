"""Odds on a route, against figures that were computed independently."""

import json
from fractions import Fraction

import pytest

import headlong as hl
from tests.support import DATA, begin, who, worth

FIGURES = json.loads((DATA / "route-odds.json").read_text())


@pytest.mark.parametrize("case", FIGURES, ids=lambda case: case["case"])
def test_figures_that_were_computed_independently(case):
    state, expected = hl.start(hl.make_scenario(case["scenario"])), case["expect"]
    if deed := case.get("deed"):
        orcs = tuple(each.name for each in state.creatures("pursuers"))
        state = hl.apply(state, hl.Deed("hinders", "", orcs, deed["effect"], deed["rounds"])).state
    odds = hl.odds_of(state)
    assert odds.all_away.value == pytest.approx(float(expected["all_away"]), abs=1e-10)
    for name, figures in expected.get("fugitives", {}).items():
        away = odds.away[state.find(name)[0].id]
        assert away == pytest.approx(float(figures["away"]), abs=1e-10)


def test_exact_odds_on_a_route():
    keys = {"rules": "flight", "route": "20 stuck door; 70 exit"}
    state = begin([who("Party", speed=30)], **keys)
    assert hl.odds_of(state, exact=True).all_away.exact == Fraction(4, 9)


def test_a_refuge_in_feet_is_an_exit():
    light = [who("Party", load="light")]
    odds = hl.odds_of(begin(light, refuge="150 feet"))
    assert odds.all_away.value == pytest.approx(float(FIGURES[0]["expect"]["all_away"]))


def test_a_trap_is_left_out_of_getting_away_and_counted_in_falling():
    sides = [who("Ann", armour_class=30, hit_points=1)], [who("Orc", damage="d2")]
    keys = {"rules": "flight", "start": 200, "reaction": 5}
    odds = hl.odds_of(begin(*sides, route="10 trap; 20 exit", **keys), falls=True)
    assert odds.all_away.value == 1
    assert odds.fugitives[0].falls.value == 1


@pytest.mark.parametrize("rules", ["rout", "flight"])
def test_advice_can_say_to_spike_a_door_that_is_still_far_off(rules):
    keys = {"rules": rules, "start": 90, "reaction": 5, "route": "90 door"}
    state = begin([who("Party", speed=30, load="light", min_load="light")], **keys)
    best = hl.advise(state).options[0]
    assert best.label == "Spike the door at 90 ft"
    for command in best.commands:
        state = hl.apply(state, command).state
    assert hl.odds_of(state).all_away.value == pytest.approx(best.odds.all_away.value)


def test_a_delay_that_helps_says_why():
    keys = {"rules": "flight", "start": 200, "reaction": 5, "route": "40 lair"}
    state = begin([who("Ann")], **keys)
    assert "on the way" in worth(state, hl.Deed("waits", "", ("Ann",), "held", 1))
