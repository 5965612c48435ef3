"""The files in data/saves were written by a release. They are never regenerated."""

import json
import sqlite3
from random import Random

import pytest

import headlong as hl
from headlong.store import saves
from headlong.store.sqlite import Store
from headlong.table.screens.writeup import for_the_players, for_the_referee
from tests.support import DATA

SAVES = DATA / "saves"


@pytest.mark.parametrize("rules", ["rout", "flight", "combined", "speed", "contest", "race"])
def test_a_saved_chase_opens_whole_and_goes_on_from_any_step(table, rules):
    text = (SAVES / f"format-1-{rules}.json").read_text()
    header, steps = saves.chase_from_json(text)
    chase = table.adopt(header, steps)
    assert saves.chase_from_json(saves.chase_to_json(header, steps)) == (header, steps)
    assert "## Who is where" in for_the_players(chase.header, steps)
    for step in steps:
        assert hl.play_out(step.state, header.seed).state.over
    assert table.undo(1, 0).state == steps[-2].state


def test_a_saved_database_opens(tmp_path):
    with sqlite3.connect(tmp_path / "old.sqlite") as database:
        database.executescript((SAVES / "format-1.sql").read_text())
    database.close()
    steps = saves.chase_from_json((SAVES / "format-1-rout.json").read_text())[1]
    store = Store(tmp_path / "old.sqlite")
    assert store.steps(store.load(1).header) == steps


def test_a_saved_chase_is_not_judged_again():
    text = (SAVES / "format-1-rout.json").read_text().replace('"caught"', '"escaped"')
    assert saves.chase_from_json(text)[1][-1].state.fate("Bron") == "away"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "not a chase"),
        ('{"headlong": "chase", "format": 99}', "Upgrade"),
        ('{"headlong": "chase", "format": 1, "steps": []}', "damaged"),
        ('{"headlong": "chase", "format": 0}', 'damaged: it has format "0"'),
        ("[" * 100_000, "damaged"),
    ],
)
def test_what_is_no_saved_chase(text, cause):
    with pytest.raises(hl.BadInput, match=cause):
        saves.chase_from_json(text)


@pytest.mark.parametrize("name", ["format-1-rout", "format-1-flight", "format-1-combined"])
def test_a_damaged_save_is_refused_or_can_be_shown_and_played(table, visit, name):
    random = Random(1)
    text = saves.chase_to_json(*saves.chase_from_json((SAVES / f"{name}.json").read_text()))
    refused = 0
    for _ in range(150):
        data = json.loads(text)
        holder, key = data["steps"], random.randrange(len(data["steps"]))
        while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.9:
            holder = holder[key]
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = random.choice([None, -1, "x", [], {}, "\x1b[2J"])
        try:
            header, steps = saves.chase_from_json(json.dumps(data))
        except hl.BadInput:
            refused += 1
        else:
            chase = table.adopt(header, steps)
            assert "\x1b" not in for_the_referee(header, steps)
            assert visit("GET", "chase", {"id": chase.id}).status == 200
            assert all(hl.play_out(step.state, seed=1).state.over for step in steps)
    assert 75 < refused < 150
