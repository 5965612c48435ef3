"""Copying a round: what has happened since the referee last copied, and who must act next."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from headlong.engine.codec import digest
from headlong.engine.events import Event
from headlong.store.log import Chase, Step, in_parts
from headlong.store.sqlite import Store
from headlong.table.playing.parting import Said
from headlong.table.screens import chat
from headlong.table.screens.chat import ChatLine, Weight
from headlong.table.screens.scene import pending_dice, recent_events, told_events

_COPIED = "copied"
_MOST_STEPS = 60
"""A copy that is older than this is not followed on from."""


@dataclass(frozen=True)
class _Copy:
    chase: int
    head: int
    step: str
    """A digest of the step that it went up to, which tells whether that has been undone."""


def _copies(store: Store, chase: Chase) -> list[_Copy]:
    """The last, and the one before it."""
    copies = (_Copy(**each) for each in store.recall(_COPIED) or ())
    return [each for each in copies if each.chase == chase.id]


def _since(store: Store, chase: Chase, copy: _Copy) -> list[Step]:
    """From the step that was copied last. Nothing, if that no longer stands."""
    if not 0 <= chase.header.head - copy.head <= _MOST_STEPS:
        return []
    steps = store.steps(chase.header, first=copy.head)
    return steps if _digest(steps[0]) == copy.step else []


def _digest(step: Step) -> str:
    return digest((step.inputs, step.events))


def _news(steps: Sequence[Step]) -> list[Event]:
    """Since the first of these. A die that waits for others is news once, when it is cast."""
    if not steps:
        return []
    later = [each for each in in_parts(steps)[-1] if each is not steps[0]]
    events = [e for step in later for e in told_events(step)] + pending_dice(steps[-1].state)
    cast = [_die(each) for each in pending_dice(steps[0].state)]
    return [each for each in events if each.audience == "all" and _die(each) not in cast]


def _die(event: Event) -> tuple[object, ...]:
    return event.code, event.round, event.data.get("text"), event.data.get("faces")


def note_copied(store: Store, chase: Chase) -> None:
    with store.transaction():
        earlier = [each for each in _copies(store, chase) if _news(_since(store, chase, each))]
        now = _Copy(chase.id, chase.header.head, _digest(chase.step))
        store.remember(_COPIED, [asdict(each) for each in (now, *earlier[:1])])


def whats_new(store: Store, chase: Chase, recent: Sequence[Step], said: Sequence[Said]) -> str:
    """With nothing new, it is the last copy again. With no last copy, it is the `recent` round."""
    state, copies = chase.state, _copies(store, chase)
    spans = [_since(store, chase, each) for each in copies]
    lines = []
    if copies and not spans[0] and chase.header.head - copies[0].head <= _MOST_STEPS:
        undone = "*The referee has gone back, so this replaces the last.*"
        lines.append(ChatLine(undone, Weight.FRAME))
    for steps in spans:
        if events := _news(steps):
            known = chat.standing_lines(steps[0].state)
            break
    else:
        events, known = recent_events(recent) + pending_dice(state), []
    for number, same in (chat.by_round(state, events) or {state.round: []}).items():
        lines += chat.round_lines(state, number, same)
    lines += [each for each in chat.standing_lines(state) if each not in known]
    return chat.fitted([*lines, chat.last_line(state, said)])
