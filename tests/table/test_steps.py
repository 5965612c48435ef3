"""An input does what the person saw."""

import pytest

import headlong as hl
from headlong.table.playing.draft import Draft
from headlong.table.seat import Seat
from tests.support import alone, example, keys, scenario, who

PARTY = [alone("Ann", load="heavy"), alone("Bo")]


def play(table, *moves):
    for move in moves:
        action = Draft.type_in if isinstance(move, str) else Draft.order
        given = move if isinstance(move, str) else [move]
        chase = table.act(1, None, lambda draft, a=action, g=given: a(draft, g))
    return chase


def rolled(chase, *kinds):
    rolls = [event.data for event in chase.step.events if event.code == "rolled"]
    return [(r["text"], r["faces"]) for r in rolls if r["kind"] in kinds]


def seated(table, name):
    seat = Seat(table, name)
    seat.claim(name)
    return seat


@pytest.mark.parametrize("seed", range(5))
def test_a_reroll_repeats_the_attacks_with_fresh_dice(table, seed):
    table.start(example("toll-bridge"), seed)
    first = play(table, "12 1345", hl.RollAttacks())
    again = table.reroll(1, first.header.revision)
    assert len(rolled(again, "attack")) == len(rolled(first, "attack")) == 5
    assert rolled(again, "attack") != rolled(first, "attack")
    assert (again.state.rounds, again.state.asides, again.header.head) == (1, (), 2)


def test_a_reroll_of_one_players_dice_rolls_nobody_elses(table):
    chase = table.start(scenario(PARTY), seed=1)
    seated(table, "Ann").roll([keys(chase)[1]])
    [first], [again] = table.load(1).state.stage.replies, table.reroll(1, 1).state.stage.replies
    assert (again.prompt, again.faces != first.faces) == (first.prompt, True)


def test_a_reroll_keeps_the_choice_that_led_to_the_dice(table):
    table.start(scenario(), seed=1)
    play(table, "12 34")
    chase = table.reroll(1, table.roll(1, 1).header.revision)
    assert ([text for text, _ in rolled(chase, "hide")], chase.state.rounds) == (
        ["Party: Stealth"],
        1,
    )


def test_undo_has_a_redo_until_another_step_is_taken(table):
    table.start(scenario())
    second = play(table, "12 13", "12 14")
    table.undo(1, 2, steps=2)
    assert table.redo(1, 3, steps=5).step == second.step
    table.undo(1, 4, steps=2)
    play(table, "56 13")
    with pytest.raises(hl.Refused, match="nothing to redo"):
        table.redo(1, 6)


def test_typed_faces_count_for_no_other_round_dice_or_chase(table):
    orcs, anns, bos = keys(table.start(scenario(PARTY)))
    ann = seated(table, "Ann")
    ann.do(ann.view().offers[0].key)
    with pytest.raises(hl.Stale):
        ann.roll([], {anns: "1 2 3"})
    with pytest.raises(hl.Stale, match="typed faces"):
        table.roll_named(1, [orcs, bos], {anns: "1 2"})
    table.clock.now += 60
    table.start(scenario(PARTY))
    with pytest.raises(hl.Stale):
        ann.roll([], {anns: "1 2 3 4"})
    assert [table.load(number).state.begun for number in (1, 2)] == [False, False]


def test_roll_throws_the_rest_of_a_handful(table):
    orcs, anns, _ = keys(table.start(scenario(PARTY), seed=1))
    chase = table.roll_named(1, [orcs], {anns: "6 6", orcs: "5"})
    (_, theirs), (_, hers), _ = rolled(chase, "chase")
    assert (theirs[0], len(theirs), hers[:2], len(hers)) == (5, 2, [6, 6], 4)


@pytest.mark.parametrize(("typed", "follows"), [("9", True), ("10", False), ("=11", False)])
def test_a_total_will_do_where_only_the_total_matters(table, typed, follows):
    table.start(scenario(rules="flight", start=60))
    chase = play(table, typed)
    assert chase.state.over != follows
    assert (
        chase.step.events[0].data.items() >= {"faces": [], "total": int(typed.lstrip("="))}.items()
    )
    assert table.reroll(1, 1).step.rolled


def test_a_total_is_refused_where_it_is_unsure_or_faces_matter(table):
    table.start(scenario(rules="combined", start=60))
    with pytest.raises(hl.BadInput, match="Type 1,1 or =11"):
        play(table, "11")
    with pytest.raises(hl.BadInput, match="not a total"):
        play(table, "1,1", "=7 12")


def test_an_early_roll_leaves_the_attacks_and_each_phone_gets_its_own_dice(table):
    table.start(example("toll-bridge"), seed=1)
    bron = seated(table, "Bron")
    bron.roll([keys(play(table, "12 1345"))[1]])
    [mine] = play(table, hl.RollAttacks()).state.prompts
    [offered] = bron.view().prompts
    assert (mine.text, offered.characters) == (offered.text, ("Bron",))
    bron.roll([], {offered.key: "1"})
    while (chase := table.load(1)).state.asides:
        table.roll(1, chase.header.revision)
    assert [prompt.owner for prompt in chase.state.prompts] == ["P1"]


def test_a_players_prompts_do_not_count_the_monsters_attacks(table):
    seen = set()
    for count in (1, 5):
        armed = {"armour_class": 12, "hit_points": 50, "damage": "d6"}
        number = table.start(
            scenario([who("Ann", **armed)], [who("Orc", count=count, **armed)], roll_attacks=True)
        ).header.id
        chase = table.act(number, 0, lambda draft: draft.type_in("12 13"))
        if chase.state.active.phase == "aim":
            table.act(number, 1, lambda draft: draft.type_in("1"))
        [prompt] = Seat(table, "").view().prompts
        seen.add(len(prompt.key))
        assert prompt.key.startswith("1.attack.F1.1.")
    assert len(seen) == 1


def test_looking_at_an_old_chase_does_not_make_it_current(table, visit):
    table.start(scenario(rules="flight", start=30, reaction=5))
    table.command(1, hl.Junction())
    table.start_clock(1)
    table.clock.now += 60
    table.start(scenario([who("Newer")]))
    page = visit("GET", "chase", {"id": 1}).body
    assert ("too slow" in page, "Go to Newer against" in page) == (True, True)
    assert (table.current().header.id, table.latest().header.id) == (2, 2)
