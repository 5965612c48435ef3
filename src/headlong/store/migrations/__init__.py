"""The saved format's number, and how a step saved under an earlier one is brought up to date.

A step is migrated each time that it is read, and is never rewritten. So a migration cannot harm an
old chase, and a mistake in one can still be mended. Migrations work on plain JSON and import
nothing from the rules, which will have moved on. The tables and the roster are migrated once, by
`tables.py`.
"""

from collections.abc import Callable
from typing import Any

from headlong.store.migrations import from_1, from_2, from_3

Json = dict[str, Any]

FORMAT = 4

MIGRATIONS: dict[int, Callable[[Json], None]] = {
    1: from_1.migrate,
    2: from_2.migrate,
    3: from_3.migrate,
}
"""By the format that each starts from. It changes a step's `inputs`, `events` and `state`."""


def migrated(step: Json, saved_in: int) -> Json:
    for number in range(saved_in, FORMAT):
        MIGRATIONS[number](step)
    return step
