"""What takes a database from each format to the next. Steps keep the format that they came in."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from headlong.store.migrations import roster_from_2

Run = Callable[..., list[Any]]
"""It runs one statement, with any values, and gives the rows."""

_TOO_OLD = "a newer Headlong has upgraded this file, so stop this one and start that"


def _create(run: Run) -> None:
    run(
        """CREATE TABLE chases (
            id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, seed TEXT NOT NULL,
            started REAL NOT NULL, changed REAL NOT NULL, head INTEGER NOT NULL,
            revision INTEGER NOT NULL, deadline REAL)"""
    )
    run("CREATE INDEX chases_by_change ON chases (changed)")
    run(
        """CREATE TABLE steps (
            chase INTEGER NOT NULL REFERENCES chases, number INTEGER NOT NULL,
            round INTEGER NOT NULL, inputs TEXT NOT NULL, events TEXT NOT NULL,
            state TEXT NOT NULL, PRIMARY KEY (chase, number))"""
    )
    run("CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL)")


def _from_1(run: Run) -> None:
    run("ALTER TABLE steps ADD COLUMN format INTEGER NOT NULL DEFAULT 1")
    run("ALTER TABLE chases ADD COLUMN deleted REAL")
    run("ALTER TABLE chases ADD COLUMN notes TEXT NOT NULL DEFAULT '{}'")


def _from_2(run: Run) -> None:
    run("DROP INDEX IF EXISTS steps_by_round")
    run("CREATE TABLE roster (json TEXT NOT NULL)")
    run("CREATE TABLE shared (chase INTEGER, name TEXT, json TEXT, PRIMARY KEY (chase, name))")
    run("CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)")
    _move_the_roster(run)
    # Format 2's programs check the format only when they start. Each of their writes goes to one
    # of these tables, so one that was left running now finds a view that refuses it.
    for old, new in (("chases", "headers"), ("memory", "remembered")):
        run(f"ALTER TABLE {old} RENAME TO {new}")
        run(f"CREATE VIEW {old} AS SELECT * FROM {new}")
        run(
            f"CREATE TRIGGER refuse_{old} INSTEAD OF INSERT ON {old} "
            f"BEGIN SELECT RAISE(ABORT, '{_TOO_OLD}'); END"
        )


def _from_3(_: Run) -> None:
    """Only the steps have changed."""


def _move_the_roster(run: Run) -> None:
    memory = dict(run("SELECT key, value FROM memory"))
    roster = _parsed(memory.get("roster", "{}"))
    rows = run(
        "SELECT id, seed, started, notes, events FROM chases "
        "LEFT JOIN steps ON chase = id AND number = 0"
    )
    chases = [
        {"id": id, "seed": int(seed), "started": started, "notes": _parsed(notes), "steps": [first]}
        for id, seed, started, notes, first in rows
    ]
    if "roster" in memory or chases:
        roster_from_2.migrate(roster, chases)
    else:
        roster = {"id": secrets.token_hex(6)}
    run("INSERT INTO roster VALUES (?)", memory["roster"] if roster is None else json.dumps(roster))
    for chase in chases:
        run("UPDATE chases SET notes = ? WHERE id = ?", json.dumps(chase["notes"]), chase["id"])
    seats = roster_from_2.migrate_claims(roster, _parsed(memory.get("claims", "{}")))
    run("INSERT INTO memory VALUES ('seats', ?)", json.dumps(seats))


def _parsed(text: str) -> Any:
    with suppress(TypeError, ValueError):
        return json.loads(text)
    return None


UPGRADES: dict[int, Callable[[Run], None]] = {0: _create, 1: _from_1, 2: _from_2, 3: _from_3}
"""By the format that each starts from. A new file has format 0."""
