"""What 0.3.0 saved opens whole, with everyone where they were, and plays on from any step.

The files in data/saves/format-3 were written by commit 5b40e0e, and are never written again. Its
chases reach every record, aside and waiting command that had to do with place. For each step,
`expected.json` has what that release said: what it asked, where each group was, and any odds.
"""

import json
import shutil

import pytest

import headlong as hl
from headlong.mechanics.ground.graph import graph_of
from headlong.mechanics.ground.plans import things_ahead
from headlong.mechanics.ground.spots import trail
from headlong.mechanics.route.fugitives import is_past_an_exit
from headlong.roster import saving
from headlong.store import saves
from headlong.store.home import open_store
from headlong.table.keeping import backups, restoring
from tests.support import DATA, kept

FOLDER = DATA / "saves" / "format-3"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
BACKUP = (FOLDER / "backup.json").read_text("utf-8")
CHASES = {str(each["seed"]): each for each in json.loads(BACKUP)["chases"]}


def read(number):
    return saves.chase_from_json(json.dumps(CHASES[number]))


@pytest.mark.parametrize("number", EXPECTED)
def test_everyone_is_where_they_were(number):
    steps = read(number)[1]
    for step, expected in zip(steps, EXPECTED[number]["steps"], strict=True):
        state, graph = step.state, graph_of(step.state)
        assert [prompt.kind for prompt in state.prompts] == expected["asking"]
        assert hl.state_from_json(hl.state_to_json(state)) == state
        for id, feet in expected.get("feet", {}).items():
            leg = trail(state.group(id)).leg
            if was_misplaced(steps, state, state.group(id)):
                continue
            if not graph.map:
                assert leg.last.feet == feet
            elif all(not each.is_stairs for each in graph.map.passages):
                assert graph.points(leg)[-1] == pytest.approx(expected["points"][id], abs=0.1)
        if "positions" in expected:
            places = [hl.track.place_of(group, each) for each, group in state.roll_call()]
            assert places == expected["positions"]
        if "odds" in expected and not has_mended_odds(state):
            odds = hl.odds_of(state)
            assert [odds.all_away.value, odds.expected_away.value] == pytest.approx(
                expected["odds"]
            )
    last = steps[-1].state
    assert [last.fate(each.id) for each in last.creatures("fugitives")] == EXPECTED[number]["fates"]


def was_misplaced(steps, state, group):
    """0.3.0 put some short of things beyond an exit, or past a spiked room that they stopped at."""
    has_a_side_room = any(event.code == "spiked" for step in steps for event in step.events)
    is_besieging = group.side == "pursuers" and has_a_side_room and state.rules.name == "combined"
    return is_past_an_exit(group) or is_besieging


def has_mended_odds(state):
    """Pursuers no longer run through a melee."""
    return (
        state.rules.name == "flight"
        and len(state.side("pursuers")) > 1
        and state.side("fugitives")[1:]
    )


@pytest.mark.parametrize("number", EXPECTED)
def test_every_step_shows_and_plays_on_with_all_that_lay_ahead(table, visit, number):
    header, steps = read(number)
    chase = table.adopt(header, steps)
    table.store.remember("current", chase.id)
    for saved in reversed(CHASES[number]["steps"]):
        assert visit("GET", "chase", {"id": chase.id}).status == 200
        assert visit("GET", "", role="players").status == 200
        assert [each.code for each in chase.step.events] == [e["code"] for e in saved["events"]]
        assert lay_ahead(chase.state) == laid_ahead(
            saved["state"], CHASES[number].get("shared", {})
        )
        assert hl.play_out(chase.state, header.seed).state.over
        if chase.header.head:
            chase = table.undo(chase.id)


def laid_ahead(state, shared):
    """For each running group, the ids of the things that 0.3.0 had before its next choice."""
    records = [shared.get(each.get("shared"), each) for each in state.get("records", ())]
    route = next((each for each in records if each["record"] == "Route"), None)
    found = []
    for group in state["groups"] if route and "outcome" not in state else ():
        if group["side"] == "fugitives" and "status" not in group:
            along = next((r for r in group.get("records", ()) if r["record"] == "Along"), {})
            things = route["ways"][along.get("way", 0)][along.get("passed", 0) :]
            if any(each["record"] == "PastAnExit" for each in group.get("records", ())):
                continue
            found.append(up_to_a_choice((each["kind"], each["id"]) for each in things))
    return found


def lay_ahead(state):
    if state.over or not hl.route.has_route(state):
        return []
    return [
        up_to_a_choice((t.kind, t.id) for _, t in things_ahead(state, g))
        for g in state.running
        if not is_past_an_exit(g)
    ]


def up_to_a_choice(things):
    ids = []
    for kind, id in things:
        if kind in ("junction", "exit", "dead end"):
            break
        if kind not in ("place", "leg"):
            ids.append(id)
    return ids


def test_the_database_has_the_same_chases_and_roster_as_its_backup(home):
    home.mkdir()
    shutil.copy(FOLDER / "headlong.sqlite", home)
    opened = hl.Table(open_store())
    for number in CHASES:
        assert opened.store.all_steps(opened.store.header(int(number))) == read(number)[1]
    plan = restoring.restore(restored := hl.Table(), backups.read_backup(BACKUP.encode()))
    assert (plan.report.differing, plan.report.left_out) == ([], [])
    exported = json.loads((FOLDER / "roster.json").read_text("utf-8")) | {"format": 4}
    assert json.loads(saving.export(saving.load(opened.store))) == exported
    assert kept(restored) == kept(opened) != {}


def test_a_state_that_the_library_saved_in_mid_move_plays_on():
    state = hl.state_from_json((FOLDER / "state.json").read_text("utf-8"))
    assert state.asides and hl.play_out(state, seed=1).state.over
