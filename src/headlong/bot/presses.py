"""What a player's press of a button does, and what they alone are then shown."""

from collections.abc import Mapping, Sequence

from headlong.bot.choices import Choices
from headlong.bot.messages import Button, rolls_key, short_key
from headlong.bot.replies import LATE, MOST_INPUTS, Form, Input, Menu, Reply, said
from headlong.engine.codec import digest
from headlong.engine.prompts import Prompt
from headlong.errors import BadInput, Forbidden, Stale
from headlong.store.log import Chase
from headlong.table.playing.draft import rollers
from headlong.table.playing.faces import read_faces
from headlong.table.playing.offers import OfferView
from headlong.table.screens.chat import players_prompts
from headlong.table.screens.views import prompt_key
from headlong.table.seat import Seat
from headlong.table.service import Table
from headlong.words import listed


def may_open_a_form(id: str) -> bool:
    """A form must be the first answer to a press, so such a press cannot be acknowledged early."""
    return id.partition(" ")[0] in ("type", "offer", "split")


class Player:
    """One of Discord's users, at the table."""

    def __init__(self, table: Table, user: int) -> None:
        self._table, self._seat = table, Seat(table, f"discord {user}")

    def press(self, id: str, picked: str, typed: Mapping[str, str]) -> Reply | Form | None:
        """`id` is of a button, of a menu with one `picked`, or of a form that was `typed` in."""
        match id.split(" "):
            case ["characters"]:
                return self._characters()
            case ["claim", _]:
                return self._claim(picked)
            case ["leave"]:
                self._seat.leave()
                return said("You have no character now.")
            case ["choose" | "split" | "send" as action, key, *number]:
                return self._choices(key).press(action, number, typed)
            case ["roll", key]:
                self._seat.roll(self._rolls(key))
            case ["type", key]:
                return self._dice_form(key)
            case ["typed", key]:
                self._roll_as_typed(key, typed)
            case ["offers"]:
                return self._offers()
            case ["offer", _]:
                return self._take_up(self._offer(picked))
            case ["do", key]:
                return self._do(self._offer(key), typed)
            case _:
                raise Stale(LATE)
        return None

    def _characters(self) -> Reply:
        mine, free = self._seat.characters, self._seat.unclaimed()
        text = f"You are {listed(mine)}." if mine else "Who are you?"
        if not free:
            text += " No other character is free just now."
        menu = Menu("claim", "Take a character", tuple((digest(name), name) for name in free))
        leave = (Button("leave", "Give up my characters"),) if mine else ()
        return Reply(said(text).text, menu if free else None, leave)

    def _claim(self, picked: str) -> Reply:
        """A name may be too long for a menu's value, so that is its digest."""
        names = {digest(name): name for name in self._table.claims.claimable()}
        self._seat.claim(names.get(picked, ""))
        return said(f"You are {listed(self._seat.characters)}.")

    def _chase(self) -> Chase:
        if not (chase := self._table.current()):
            raise Stale(LATE)
        if not self._seat.characters:
            raise Forbidden("Pick a character first.")
        return chase

    def _choices(self, key: str) -> Choices:
        chase = self._chase()
        return Choices(chase, self._seat, self._table.claims.names(chase), key)

    def _rolls(self, key: str) -> dict[str, Prompt]:
        """This player's, by their keys."""
        chase, mine = self._chase(), set(self._seat.characters)
        if key != rolls_key(chase):
            raise Stale(LATE)
        rolls = (each for each in players_prompts(chase.state) if not each.is_choice)
        own = [each for each in rolls if mine.intersection(rollers(chase.state, each))]
        if not own:
            raise Forbidden("You have nothing to roll just now.")
        return {prompt_key(chase.header, each): each for each in own}

    def _dice_form(self, key: str) -> Form:
        chase = self._chase()
        inputs = [
            Input(
                short_key(chase, each),
                f"{each.dice}: {each.text}",
                "The faces, or a dice bot's line",
            )
            for each in self._rolls(key).values()
        ]
        return Form(f"typed {key}", "Your own dice", tuple(inputs[:MOST_INPUTS]))

    def _roll_as_typed(self, key: str, typed: Mapping[str, str]) -> None:
        chase, given = self._chase(), {id: text for id, text in typed.items() if text.strip()}
        if not given:
            raise BadInput("You typed no faces, so nothing was rolled.")
        rolls = self._rolls(key)
        keys = {short_key(chase, prompt): each for each, prompt in rolls.items()}
        if not given.keys() <= keys.keys():
            raise Stale("Someone had just made that roll, so your faces were not used.")
        for id, text in given.items():
            # A form has no pad to show which dice are missing, so it takes only whole rolls.
            read_faces(text, [rolls[keys[id]]])
        self._seat.roll(typed={keys[id]: text for id, text in given.items()})

    def _own_offers(self) -> Sequence[OfferView]:
        self._chase()
        view, mine = self._seat.view(), set(self._seat.characters)
        return [each for each in view.offers if mine.intersection(each.characters)] if view else []

    def _offers(self) -> Reply:
        if not (offers := self._own_offers()):
            return said(
                "You have nothing to drop or declare just now. Tell the referee what you do."
            )
        menu = Menu("offer", "Choose one", tuple((each.key, each.label) for each in offers))
        return Reply("What do you do? For anything else, tell the referee.", menu)

    def _offer(self, key: str) -> OfferView:
        if found := next((each for each in self._own_offers() if each.key == key), None):
            return found
        raise Stale("That is no longer on offer, so it was not done.")

    def _take_up(self, offer: OfferView) -> Reply | Form:
        if not offer.fields:
            return self._do(offer, {})
        inputs = [Input(each.name, each.label, each.hint) for each in offer.fields]
        return Form(f"do {offer.key}", offer.label, tuple(inputs[:MOST_INPUTS]))

    def _do(self, offer: OfferView, typed: Mapping[str, str]) -> Reply:
        self._seat.do(offer.key, typed)
        return said(f"{offer.label}.")
