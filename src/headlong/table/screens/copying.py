"""Copying a round: what has happened since the referee last copied, and who must act next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from headlong.engine.codec import digest
from headlong.engine.events import ROLLED, Event
from headlong.store.log import Chase
from headlong.store.sqlite import Store
from headlong.table.playing.parting import Said
from headlong.table.screens import chat
from headlong.table.screens.chat import ChatLine, Weight
from headlong.table.screens.players_chase import players_chase
from headlong.table.screens.scene import recent_events, told_events

_COPIED = "last copy"
_MOST_ROUNDS = 20
"""A copy that is older than this is not followed on from."""
_GONE_BACK = ChatLine("*The referee has gone back, so this replaces the last.*", Weight.FRAME)


@dataclass(frozen=True)
class _Copy:
    """What the players have been told. A secret step, done or undone, makes no difference to it."""

    chase: str
    text: str
    since: int
    events: list[str]
    """A digest of each, from that round on."""
    standing: list[str]
    awaited: str


class Copying:
    def __init__(self, store: Store, chase: Chase, said: Sequence[Said]) -> None:
        # Under other rules, the story starts afresh.
        self._store, self._id = store, f"{chase.id} {chase.state.rules.name}"
        self._since = chase.state.rounds - 1
        self._last = self._recall()
        first = min(self._since, self._last.since) if self._last else self._since
        known = players_chase(chase.header, store.recent_steps(chase.header, first - 1))
        self._steps, self._state = known.steps, known.state
        self._standing = chat.standing_lines(known.state)
        self._awaited = chat.last_line(known, said)

    def _recall(self) -> _Copy | None:
        kept = self._store.recall(_COPIED)
        if kept and kept["chase"] == self._id and self._since - kept["since"] <= _MOST_ROUNDS:
            return _Copy(**kept)
        return None

    def text(self) -> str:
        """With nothing new, it is the last copy again. With no last copy, it is the last round."""
        last, state = self._last, self._state
        if last and last == self._as_copied(last.text):
            return last.text
        if last and (news := self._news(last)) is not None:
            changed = [each for each in self._standing if each.text not in last.standing]
            return chat.fitted([*self._rounds(news), *changed, self._awaited])
        lines = self._rounds(recent_events(self._steps) + self._steps[-1].pending_dice)
        lines = lines or list(chat.round_lines(state, state.round, []))
        gone_back = [_GONE_BACK] if last else []
        return chat.fitted([*gone_back, *lines, *self._standing, self._awaited])

    def note(self) -> None:
        self._store.remember(_COPIED, asdict(self._as_copied(self.text())))

    def _as_copied(self, text: str) -> _Copy:
        events = [_key(each) for each in self._events(self._since)]
        standing = [each.text for each in self._standing]
        return _Copy(self._id, text, self._since, events, standing, self._awaited.text)

    def _events(self, since: int) -> list[Event]:
        events = [event for step in self._steps for event in told_events(step)]
        return [each for each in events + self._steps[-1].pending_dice if each.round >= since]

    def _news(self, last: _Copy) -> list[Event] | None:
        """None, if anything that they were told has been taken back."""
        told, news = Counter(last.events), []
        for event in self._events(last.since):
            if told[key := _key(event)]:
                told[key] -= 1
            else:
                news.append(event)
        return None if told.total() else news

    def _rounds(self, events: Sequence[Event]) -> list[ChatLine]:
        rounds = chat.by_round(self._state, events).items()
        return [line for n, same in rounds for line in chat.round_lines(self._state, n, same)]


def _key(event: Event) -> str:
    """A die that waits for others is news once, when it is cast."""
    if event.code == ROLLED:
        return digest((event.round, event.data["text"], event.data["faces"]))
    return digest(event)
