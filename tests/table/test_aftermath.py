"""The aftermath, what to check, the roster afterwards, and the chase as text."""

import re
from dataclasses import replace
from random import Random

import pytest

import headlong as hl
from headlong.registry import SYSTEMS
from headlong.roster import saving
from headlong.table.after import actions
from headlong.table.screens.writeup import for_the_players, for_the_referee
from tests.random_play import random_scenario
from tests.support import CROSSING, Game, alone, at_the_crossing, inputs, keep, kept, scenario, who

PARTY = (
    who("Bron", load="heavy", hit_points=18),
    who("Maud", hit_points=7),
    who("Porter", count=3, hit_points=4),
)


def play(table, chase, *moves):
    for move in moves:
        chase = table.act(chase.id, None, lambda draft, m=move: draft.give(inputs(draft.state, m)))
    return chase


def result(table, chase, secrets=True):
    return table.aftermath(chase.id, secrets)


def hurt(chase, name, wounds):
    return hl.Edit(hl.edited(chase.state.find(name)[0], {"wounds": wounds}))


@pytest.fixture
def ended(table):
    keep(table, *PARTY, supplies={"hazards": 2})
    keys = {"rules": "flight", "start": 100, "reaction": 5, "supplies": {"hazards": 2}}
    chase = table.start(scenario(list(PARTY), [who("Orc", count=4, speed=30)], **keys), seed=1)
    return play(
        table,
        chase,
        *(hl.Junction(), "left", "go", "6", hl.Drop("Bron", label="the sack")),
        *(hurt(chase, "Maud", 3), hurt(chase, "Porter 1", 1), hl.Fall(("Porter 3",))),
        *(hl.Junction(), "left", hl.Trick("Bron", "hazard", "the oil"), "1"),
    )


def test_everyone_is_named_and_each_thing_can_be_found_again(table, ended):
    found = result(table, ended)
    assert [(each.name, each.figures) for each in found.everyone][:2] == [
        ("Bron", "18/18 hp, light"),
        ("Maud", "4/7 hp, unencumbered"),
    ]
    places = {each.text: each.where for each in found.timeline}
    assert places["Bron drops the sack."] == "round 2, after the first left, 20 ft from the start"
    assert "after the second left" in next(v for k, v in places.items() if "the oil" in k)
    assert found.length == "after 2 rounds (20 seconds, 20 ft)"


def test_turns_made_at_a_split_say_whose_they_are(table):
    [key] = at_the_crossing(table, [who("Ann"), who("Bo"), who("Cy")])
    chase = table.split(1, key, {"Ann": "right"}, rest="left")
    assert {each.text for each in result(table, chase).timeline if each.way} == {
        "Right at a junction (Ann).",
        "Left at a junction (Bo and Cy).",
    }


def test_what_is_met_on_a_map_has_its_place_for_the_referee_alone(table):
    map = "1 Hall: 20 north, door, to 2\n2 Landing: 10 north to 3\n3 Cell:"
    chase = play(table, table.start(scenario(map=map, at="1")), "12 56")
    chase = chase if chase.state.over else play(table, chase, "12 56")
    assert [each.where.partition(", ")[2] for each in result(table, chase).timeline] == [
        "at the door, in the passage from 1 to 2, 10 ft short of 2",
        "in room 3 (Cell)",
        "in room 3 (Cell)",
    ]
    assert not re.search("room|passage", repr(result(table, chase, secrets=False).timeline))


def test_it_says_who_holds_the_captives_and_who_faces_whom(table):
    chase = table.start(
        scenario([alone("Ann"), alone("Bo")], [alone("Orc", count=2), alone("Wolf")])
    )
    chase = play(table, chase, "12 33 45 66")
    fates = {each.name: each.fate for each in result(table, chase).everyone}
    assert (fates["Ann"], fates["Wolf"], fates["The Orcs"]) == (
        "caught by Wolf",
        "holding Ann",
        "empty-handed",
    )
    texts = {each.topic: each.text for each in actions.to_do(table.store, chase).reminders}
    assert (texts["fight"], texts["split"]) == (
        "A fight: Ann against Wolf.",
        "The party is split: Ann / Bo.",
    )


def checks(table, chase, topic):
    return [each for each in actions.to_do(table.store, chase).reminders if each.topic == topic]


@pytest.mark.parametrize(
    ("players", "fights"),
    [("pursuers", [("A fight: Bron against 2 ogres.", "Initiative")]), ("fugitives", [])],
)
def test_characters_who_are_set_upon_at_a_lair_have_a_fight(table, players, fights):
    chase = scenario([who("Goblin")], [who("Bron")], players=players, route="20 lair: 2 ogres")
    chase = play(table, table.start(chase), "12 56", "3")
    assert [(each.text, each.roll) for each in checks(table, chase, "fight")] == fights


def test_it_says_where_the_fallen_were_left_and_with_whom(table):
    party = [who(name) for name in ("Ann", "Bo", "Cy")]
    chase = table.start(scenario(party, map=CROSSING, at="1"))
    chase = play(table, chase, hl.Fall(("Ann",)), hl.Fall(("Bo",)), hl.BreakOff(""))
    assert [each.text for each in checks(table, chase, "left")] == [
        "Left behind in room 1 (Hall), with the Orcs: Ann and Bo. Say what becomes of them."
    ]


def test_only_what_applies_is_listed_and_a_topic_can_be_turned_off(table, ended):
    def topics(chase):
        return [each.topic for each in actions.to_do(table.store, chase).reminders]

    long = play(table, table.start(scenario()), *["12 56"] * 29, "12 66")
    assert topics(long) == ["turn", "noise", "rest", "lost"]
    assert topics(ended) == ["lost", "left"]
    assert topics(table.start(scenario(rules="flight", start=60, weaker=True))) == []
    saving.changing(table.store, lambda roster: replace(roster, skipped=("noise",)))
    assert "noise" not in topics(long)
    assert "exhausted" in repr(actions.to_do(table.store, long).reminders)


def test_a_roll_is_made_once(table, ended):
    first = actions.roll(table.store, ended.id, "lost")
    assert actions.roll(table.store, ended.id, "lost") == first
    assert actions.to_do(table.store, table.load(ended.id)).rolled == {"lost"}


def test_applying_counts_once_and_can_be_taken_back(table, ended):
    before = saving.load(table.store)
    assert actions.apply(table.store, ended.id) == [
        "Bron: heavy → light",
        "Maud: 7 → 4 hit points",
        "Porter 1: 4 → 3 hit points",
        "Porter 3 has fallen, and leaves the party",
        "Hazards: 2 → 1",
    ]
    assert list(kept(table)) == ["Bron", "Maud", "Porter 1", "Porter 2"]
    with pytest.raises(hl.Refused, match="already"):
        actions.apply(table.store, ended.id)
    actions.take_back(table.store, ended.id)
    assert saving.load(table.store) == before


def test_the_first_page_remembers_the_system_and_the_kit(table, visit):
    visit("POST", "start", {"chase.rules": "flight", "supplies.food": "2", "supplies.doors": "0"})
    visit("POST", "start", {})
    assert table.current().state.rules.name == "flight"
    assert re.search(r'name="supplies.food" value="2"', visit("GET", "").body)


def test_a_deleted_chase_can_be_put_back_for_a_month(table, ended):
    actions.rename(table.store, ended.id, "The crypt")
    actions.delete(table.store, ended.id, table.clock())
    assert (table.listing(9), table.current()) == ([], None)
    actions.put_back(table.store, ended.id)
    assert table.current().header.title == "The crypt"
    actions.delete(table.store, ended.id, table.clock())
    actions.delete(table.store, table.start(scenario()).id, table.clock() + 31 * 24 * 3600)
    assert [header.id for header in table.store.headers(deleted=True)] == [ended.id + 1]


def test_players_claim_before_a_chase_and_keep_their_characters(table):
    keep(table, *PARTY)
    seat = hl.Seat(table, "phone")
    seat.claim("Maud")
    table.start(scenario(list(PARTY)))
    assert (seat.characters, "Maud" in hl.Seat(table, "other").unclaimed()) == (["Maud"], False)


def test_the_players_text_has_no_secrets_pings_nobody_and_fits_a_message(table):
    party = [alone(f"@everyone <@1> **{n}** {'🎲' * 50}") for n in range(30)]
    chase = table.start(scenario([alone("Snik"), alone("Snak")], party, players="pursuers"))
    chase = play(
        table, chase, hl.Overrule(("Snik",), hl.Status.HIDDEN), hl.Deed("a pit", secret=True)
    )
    steps, text = table.store.steps(chase.header), table.for_chat(chase)
    assert len(text.encode("utf-16-le")) <= 4000
    for players in text, for_the_players(chase.header, steps):
        assert not re.search(r"@everyone|<@1|(?<!\\)\*\*0|pit|hidden", players)
    referees = for_the_referee(chase.header, steps)
    assert referees.startswith('---\ntitle: "')
    assert "For the referee: A pit." in referees


def test_a_long_chase_does_not_repeat_one_line_and_groups_have_names():
    game = Game([who(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")])
    said = [game("12 56").said for _ in range(10)]
    assert len({line for [line] in said}) >= 4
    assert game("12 13").said[0].startswith("The party ")
    assert game(hl.Split(("Ed",))).said == ["Ed splits off from Ann's group."]
    assert game(hl.Rename("Ann", "the scouts"), "12 13 56").said[-1].startswith("The scouts ")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_screen_uses_our_own_jargon_and_each_has_a_crib(table, visit, rules, headlong):
    keep(table, who("Bron", load="heavy", min_load="light"))
    chase = table.start(random_scenario(Random(1), rules))
    pages = [visit("GET", path, {"id": chase.id}).body for path in ("", "chase", "sheet", "roster")]
    shown = (
        re.sub(r"<[^>]*>", " ", "".join(pages)) + headlong("play", "--rules", rules, "--auto").out
    )
    assert not re.search(r"(?i)min.load|the product|\bseed", shown)
    assert 4 <= len(list(chase.state.rules.crib(chase.state.house))) <= 7


def porter_falls(table):
    party = [who("Bron", mount=True), who("Porter", count=3)]
    chase = play(table, table.start(scenario(party)), hl.Fall(("Porter 1",)), hl.BreakOff(""))
    actions.apply(table.store, chase.id)
    return chase


def test_a_ride_is_not_kept_in_the_roster(table):
    porter_falls(table)
    assert kept(table)["Bron"] == {"name": "Bron"}


def test_a_fall_does_not_count_again_when_the_chase_goes_on(table):
    sequel = play(table, table.go_on(porter_falls(table).id, "rout"), hl.BreakOff(""))
    assert sequel.state.over
    assert actions.to_do(table.store, sequel).changes == ()


def test_fleeing_monsters_have_their_own_supplies_and_not_the_partys(table, visit):
    keep(table, *PARTY, supplies={"hazards": 2, "food": 1})
    form = dict(re.findall(r'name="(\S*supplies\S+)" value="(\d*)"', visit("GET", "").body))
    form |= {"chase.players": "pursuers", "monsters.name": "goblin"}
    assert form["supplies.hazards"] == "2"
    visit("POST", "start", form)
    assert table.latest().state.supplies == hl.Supplies()
    visit("POST", "start", form | {"their.supplies.hazards": "5"})
    assert table.latest().state.supplies == hl.Supplies(hazards=5)
    assert saving.load(table.store).party.supplies == {"hazards": 2, "food": 1}


def test_what_fleeing_monsters_spend_is_not_taken_from_the_roster(table):
    keep(table, *PARTY, supplies={"hazards": 2})
    chase = scenario([who("Goblin")], PARTY[:1], players="pursuers", supplies={"hazards": 2})
    number = table.start(chase).id
    table.command(number, hl.Trick("F1", "impassable"))
    ended = table.load(number)
    assert ended.state.over and ended.state.supplies.count("hazards") == 1
    assert actions.to_do(table.store, ended).changes == ()
