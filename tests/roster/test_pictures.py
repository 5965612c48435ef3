"""A picture is kept while a map or a chase can still show it, and never stops a backup."""

import json
from contextlib import closing

import pytest

import headlong as hl
from headlong.roster import saving
from headlong.store.home import open_store
from headlong.table.after import actions
from headlong.table.keeping import maps
from tests.roster.playing import backup_of
from tests.support import LOOP, png, scenario

PICTURE = png(40, 30)


def traced(store, picture=PICTURE):
    return maps.add_traced(store, saving.load(store).party.id, "Level", picture)


def pictures(table):
    """How many are stored, and how many are in a backup."""
    stored = table.store._run("SELECT count(*) FROM pictures")[0][0]
    return stored, len(json.loads(backup_of(table)).get("pictures", []))


def test_a_removed_map_keeps_its_picture_until_it_is_deleted_for_good(table, visit):
    gone, stays = traced(table.store), traced(table.store, png(50, 30))
    maps.change(table.store, "", gone, gone.text + LOOP)
    visit("POST", "remove-map", {"id": gone.id})
    assert pictures(table) == (2, 2)
    assert 'action="delete-maps"' in visit("GET", "maps").body
    visit("POST", "delete-maps", {"id": [gone.id, stays.id]})
    assert pictures(table) == (1, 1)
    assert [each.id for each in saving.load(table.store).party.all_maps] == [stays.id]


def test_a_picture_that_a_map_has_lost_goes_once_that_cannot_be_undone(table):
    maps.change(table.store, "", traced(table.store), LOOP)
    assert pictures(table) == (1, 1)
    maps.change(table.store, "", maps.add(table.store, "", "Cave", LOOP), LOOP + "9: exit")
    assert pictures(table) == (0, 0)


@pytest.mark.parametrize("rooms", [LOOP, "1: 30 east to 2\n2: exit"], ids=["large", "small"])
def test_a_chase_keeps_its_picture_while_it_can_be_put_back(table, visit, rooms):
    kept = traced(table.store)
    chase = table.start(scenario(map=f"{kept.text}\n{rooms}", at="1")).id
    visit("POST", "remove-map", {"id": kept.id})
    visit("POST", "delete-maps", {"id": kept.id})
    actions.delete(table.store, chase, table.clock())
    assert pictures(table) == (1, 1)
    actions.delete(table.store, table.start(scenario()).id, table.clock() + 31 * 24 * 3600)
    assert pictures(table) == (0, 0)


def test_a_picture_that_was_left_over_is_in_no_backup(table):
    table.store.keep_picture("0123456789abcdef", PICTURE)
    assert "pictures" not in json.loads(backup_of(table))


def test_a_backup_of_any_size_is_made_and_restored(headlong, tmp_path, monkeypatch):
    monkeypatch.setattr("headlong.limits.SAVED_BYTES", 200)
    with closing(open_store()) as store:
        traced(store)
    assert "headlong restore" in headlong("backup", tmp_path / "all.json").out
    monkeypatch.setenv("HEADLONG_HOME", str(tmp_path / "other"))
    assert headlong("restore", tmp_path / "all.json").code == 0
    with closing(hl.Table(open_store())) as table:
        assert list(table.store.pictures().values()) == [PICTURE]
