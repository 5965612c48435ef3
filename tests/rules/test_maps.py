"""A chase on a map."""

import pytest

import headlong as hl
from headlong.engine.known import known
from headlong.mechanics.ground.words import where
from headlong.store import saves
from headlong.table.after.summary import starts
from headlong.table.screens.shared_odds import to_reckon_from
from headlong.table.screens.writeup import for_the_players, for_the_referee
from tests.support import LOOP, Game, alone, scenario, who

FOLLOWED = {"rules": "flight", "reaction": 5, "sight": 900, "house": {"hope": "morale"}}


def on_the_map(fugitives=None, pursuers=None, map=LOOP, at="1", **more):
    fugitives = fugitives or [who("Ann")]
    pursuers = pursuers or [who("Orc", count=4, speed=10, morale=12)]
    return Game(fugitives, pursuers, map=map, at=at, **FOLLOWED | {"start": 60} | more)


def run_to_a_question(game):
    while not (game.state.over or game.state.prompts[0].seconds):
        game(*(hl.Answer(p.id, p.default or (1,) * p.dice.count) for p in game.state.prompts))
    return [option.label for prompt in game.state.prompts for option in prompt.options]


def place(game, name="Ann"):
    return where(game.state, game.state.group(name))


@pytest.mark.parametrize("blocked", ["south", "S", "1", "the hall"])
def test_a_junction_calls_itself(blocked):
    ways = run_to_a_question(on_the_map(at="Crossing", blocked=blocked))
    assert ways == ["Left", "Ahead", "Right"]


@pytest.mark.parametrize(("blocked", "room"), [("south", "3"), ("east", "1"), ("north", "4")])
def test_left_is_worked_out_from_the_heading(blocked, room):
    game = on_the_map([who("Ann", speed=40)], at="2", blocked=blocked)
    run_to_a_question(game)
    assert any(f"enters room {room}" in line for line in game("left").said)


def test_two_ways_in_one_wall_are_first_and_second():
    hall = "1: 40 north to 2; at 0/40\n2: at 0/0; 30 west to 3, via -10/-5; 30 west to 4, via -10/8"
    game = on_the_map(map=hall)
    assert run_to_a_question(game) == ["First left", "Second left"]
    run_to_a_question(game("first_left"))
    assert "room 4" in place(game)


def test_a_rooms_key_is_for_the_referee_as_they_enter():
    game = on_the_map()
    run_to_a_question(game)
    [entered] = [event for event in game.events if event.code == "entered"]
    assert "a dry fountain" in entered.data["what"] and entered.audience != "all"


def test_each_way_has_its_odds_and_a_dead_end_says_so(table):
    sides = [who("Ann")], [who("Orc", count=4, speed=40, morale=12)]
    chase = table.start(scenario(*sides, map=LOOP, at="2", blocked="1", start=60, **FOLLOWED))
    while not chase.state.prompts[0].seconds:
        chase = table.roll(chase.id)
    assert table.ways(chase.id) == {"left": "100%", "ahead": "100%", "right": "0%, a dead end"}


def test_odds_are_those_of_the_shortest_way_out_as_a_route():
    sides = [who("Ann", load="heavy")], [who("Orc", count=4)]
    mapped = hl.odds_of(hl.start(scenario(*sides, map=LOOP, at="1")))
    routed = hl.odds_of(hl.start(scenario(*sides, route="320 exit")))
    assert mapped.all_away.value == pytest.approx(routed.all_away.value)
    assert "shortest way to an exit, at room 7" in " ".join(mapped.assumptions)


def test_a_secret_door_is_no_way_until_the_referee_says_so():
    game = on_the_map(at="2", blocked="1")
    run_to_a_question(game)
    game("left")
    assert "junction" not in game.codes
    game = on_the_map(at="2", blocked="1")
    game(*(o.command for o in game.state.commands if o.code == "find_secret_door"))
    run_to_a_question(game)
    assert run_to_a_question(game("left")) == ["Ahead", "Right"]


def test_a_standing_order_is_followed_unasked():
    game = on_the_map()(hl.StandingOrder("F1", "right"))
    assert run_to_a_question(game) == []
    assert (game.state.outcome, place(game)) == ("caught", "in room 4 (Store)")


def test_monsters_that_flee_take_the_assumed_way_or_the_one_that_the_referee_picks():
    keys = {"players": "pursuers", "start": 200}
    for commands, room in (((), "7"), ((hl.MakeFor("F1", "Store"),), "4")):
        game = on_the_map([who("Imp", speed=60)], [who("Ann", speed=59)], **keys)(*commands)
        assert run_to_a_question(game) == []
        assert f"room {room}" in place(game, "Imp")


def test_those_who_come_round_a_loop_into_the_pursuers_are_caught():
    ring = "1: 30 north to 2\n2: 30 east to 3\n3: 30 south to 4\n4: 30 west to 1\n0: 30 north to 1"
    game = on_the_map(map=ring, blocked="0", start=20)
    run_to_a_question(game)
    run_to_a_question(game("ahead"))
    while not game.state.over:
        run_to_a_question(game("right"))
    assert "ran_into" in game.codes and game.state.outcome == "caught"


def test_a_pack_divides_where_trails_part():
    game = on_the_map([alone("Ann"), alone("Bo")], [who("Orc", count=4, speed=40)], start=30)
    run_to_a_question(game)
    run_to_a_question(game("left")("ahead"))
    assert sorted(len(each.members) for each in game.state.side("pursuers")) == [2, 2]


def test_those_who_get_clean_away_do_not_end_where_the_pursuers_are():
    game = Game([who("Ann")], map=LOOP, at="1")("12 33")
    assert game.status("Ann") is hl.Status.ESCAPED
    assert (place(game), place(game, "Orc 1")) == ("in room 2 (Crossing)", "in room 1 (Hall)")


def test_the_aftermath_goes_by_room_and_a_save_has_the_map_once(table):
    chase = table.start(
        scenario([who("Ann", load="heavy")], map=LOOP, at="1", house={"rout_pace": 20})
    )
    table.act(chase.id, None, lambda draft: draft.type_in("12 3456"))
    table.order(chase.id, "drop Ann the chest")
    chase = table.command(chase.id, hl.BreakOff())
    steps = table.store.steps(chase.header)
    assert "in the passage from 1 to 2, 20 ft short of 2" in for_the_referee(chase.header, steps)
    assert "room" not in for_the_players(chase.header, steps)
    assert [each.point for each in table.aftermath(chase.id).timeline if each.point] == [(0, -20)]
    saved = saves.chase_to_json(chase.header, steps)
    assert saved.count("8 Shrine") == 1 and saves.chase_from_json(saved)[1] == steps


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"map": LOOP}, "at which place"),
        ({"at": "1"}, "needs a map"),
        ({"map": LOOP, "at": "99"}, "no place called"),
        ({"map": LOOP, "at": "1", "blocked": "west"}, "It has north to 2"),
        ({"map": LOOP, "at": "1", "route": "30 pit"}, "not both"),
    ],
)
def test_a_start_that_cannot_be_is_refused(keys, words):
    with pytest.raises(hl.BadInput, match=words):
        hl.start(scenario(**keys))


def test_shared_odds_are_the_same_whichever_way_they_mean_to_go():
    party = [alone("Ann", load="heavy"), alone("Bo")]
    start = Game(party, map=LOOP, at="2", blocked="1").state
    states = [hl.apply(start, hl.StandingOrder("F1", w)).state for w in ("left", "ahead", "right")]
    figures = [hl.odds_of(to_reckon_from(known(each))).away for each in (start, *states)]
    assert figures == [hl.odds_of(Game(party).state).away] * 4


def test_always_left_is_the_leftmost_way_wherever_the_exit_is():
    game = on_the_map(map="1: 40 north to 2\n2: 30 north to 3; 30 east to 4\n4: exit")
    assert run_to_a_question(game(hl.StandingOrder("F1", "left"))) == []
    assert place(game) == "in room 3"


def test_a_part_of_the_pack_that_has_cornered_its_quarry_holds_them():
    game = Game([alone("Ann"), alone("Bo")], map=LOOP, at="2", blocked="1")
    game("12 35 35", "right", "ahead")
    assert game.status("Ann") is hl.Status.CAUGHT
    assert {each.status for each in game.state.side("pursuers")} == {
        hl.Status.FIGHTING,
        hl.Status.RUNNING,
    }


def test_those_who_start_at_an_exit_leave_by_it():
    game = on_the_map(at="7", blocked="south")
    run_to_a_question(game)
    assert game.state.fate("Ann") == "away"


def test_the_players_do_not_hear_what_an_exits_room_is_called():
    game = on_the_map(map="1: 30 north to 3\n3 Stairs to room 41: exit")
    run_to_a_question(game)
    assert "41" not in str([event.data for event in game.events if event.audience == "all"])


def test_those_who_turn_back_are_placed_by_the_map_and_their_captors_with_them():
    game = on_the_map(map="1: 300 east to 2\n2: exit", start=10)("go", "go")
    assert place(game) == "in the passage from 1 to 2, 220 ft short of 2"
    run_to_a_question(game(hl.TurnBack("F1")))
    assert hl.spot_of(game.state, "Ann") == hl.spot_of(game.state, "Orc 1") == hl.Spot("1", "2", 20)
    assert place(game) == place(game, "Orc 1") == "in the passage from 2 to 1, 20 ft short of 1"


def test_whoever_is_through_a_rooms_door_is_in_it():
    game = Game([who("Ann")], map="1: 50 east to 2; size 20x20\n2: size 40x40", at="1")("12 35")
    assert (place(game), starts(game.state)[0].where) == ("in room 2", "in room 2")


def test_past_a_corner_a_place_is_given_along_the_passages():
    game = Game([who("Ann")], map="1: 20 east to c1\nc1: 200 south to 2", at="1")("12 35")
    assert place(game) == "in the passage from 1 to 2, 180 ft short of 2"
