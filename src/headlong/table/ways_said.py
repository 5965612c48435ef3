"""The ways that wait for the rest of a group. Like the clock, they are kept beside the log."""

from collections.abc import Iterable
from dataclasses import asdict

from headlong.store.log import Chase
from headlong.store.sqlite import Store
from headlong.table.playing.parting import Said, still_waiting

_SAID = "ways said"


def recall(store: Store, chase: Chase) -> tuple[Said, ...]:
    saved = (store.recall(_SAID) or {}).get(str(chase.id), ())
    return tuple(still_waiting(chase.state, [Said(**each) for each in saved]))


def keep(store: Store, chase: int, said: Iterable[Said]) -> None:
    before = store.recall(_SAID) or {}
    after = before | {str(chase): [asdict(each) for each in said]}
    if (after := {id: own for id, own in after.items() if own}) != before:
        store.remember(_SAID, after)
