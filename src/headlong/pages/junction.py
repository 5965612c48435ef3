"""The rows in which a page asks the way. `partials/junction.html` draws them."""

from dataclasses import dataclass

from headlong.engine.prompts import Option
from headlong.table.playing.parting import Mover
from headlong.table.screens.questions import names_of, so_far, with_the_same_options
from headlong.table.screens.views import PromptView, View
from headlong.table.seat import Seat
from headlong.words import listed


@dataclass(frozen=True)
class WayRow:
    title: str
    keys: tuple[str, ...]
    options: tuple[Option, ...]
    """Those that this screen may tap."""
    group: str = ""
    """Empty if the row answers for several."""
    leader: str = ""
    """A name that tells its group from the others."""
    so_far: str = ""
    speaks_for: str = ""
    """Whom a tap sends, if that is not all who have no way."""
    movers: tuple[Mover, ...] = ()
    """Those whom this screen may put under the ways."""
    others: str = ""
    """Those whom it may not."""


def way_rows(view: View, seat: Seat | None = None) -> list[WayRow]:
    """One for each group that is asked, after one for any that can be answered together."""
    mine = set(seat.characters if seat else ())
    asked = (each for each in view.prompts if each.movers)
    asked_first = sorted(asked, key=lambda p: all(mine.isdisjoint(m.characters) for m in p.movers))
    rows = [_row(view, each, seat, mine) for each in asked_first]
    whole = [each for each in rows if each.options and not each.so_far]
    together = [
        WayRow(
            "All" if len(alike) == len(rows) else listed([f"{each.leader}'s" for each in alike]),
            tuple(each.keys[0] for each in alike),
            alike[0].options,
        )
        for alike in with_the_same_options(whole)
        if alike[1:]
    ]
    return [*together, *rows]


def _row(view: View, prompt: PromptView, seat: Seat | None, mine: set[str]) -> WayRow:
    card = next(each for each in view.cards if each.id == prompt.group)
    own = seat.may_send(prompt.key) if seat else prompt.movers
    waiting = tuple(each for each in prompt.movers if not each.way)
    sent = seat.speaks_for(prompt.key) if seat else waiting
    if seat and not seat.has_a_say(prompt.key):
        # A player's phone has no buttons that could send off another player's group.
        own = sent = ()
    return WayRow(
        card.title,
        (prompt.key,),
        prompt.options if sent else (),
        prompt.group,
        prompt.movers[0].name,
        so_far(prompt.options, prompt.movers),
        names_of(sent) if sent != waiting else "",
        tuple(sorted(own, key=lambda m: mine.isdisjoint(m.characters))) if prompt.can_split else (),
        names_of(each for each in prompt.movers if each not in own),
    )
