"""A player's answer to a choice, and the form in which a group parts at a junction."""

from collections.abc import Mapping, Sequence

from headlong.bot.messages import Button, choice_key, short_key
from headlong.bot.replies import LATE, MOST_INPUTS, Form, Input, Reply, said
from headlong.engine.creatures import label_of
from headlong.engine.prompts import Prompt
from headlong.errors import BadInput, Forbidden, Stale
from headlong.store.log import Chase
from headlong.table.playing.parting import can_split
from headlong.table.screens.chat import players_prompts
from headlong.table.screens.questions import so_far
from headlong.table.screens.views import prompt_key
from headlong.table.seat import Seat
from headlong.words import opening

_REST = "rest"


class Choices:
    """Groups that have the same ways share their buttons, and a press is for one's own."""

    def __init__(self, chase: Chase, seat: Seat, claimed: Sequence[str], key: str) -> None:
        self._chase, self._seat, state = chase, seat, chase.state
        choices = (each for each in players_prompts(state) if each.is_choice)
        asked = [p for p in choices if key in (short_key(chase, p), choice_key(chase, p))]
        if not asked:
            raise Stale(LATE)
        names = {p: {each.name for each in state.group(p.owner).members} for p in asked}
        own = [each for each in asked if not names[each].isdisjoint(seat.characters)]
        self._prompts = own or [each for each in asked if names[each].isdisjoint(claimed)]
        if not self._prompts:
            groups = label_of(state.group(each.owner) for each in asked)
            raise Forbidden(f"That is for {groups} to answer.")
        # A second press of a shared button must not send off a group that nobody plays.
        self._is_meant = bool(own) or not asked[1:]

    def press(
        self, action: str, number: Sequence[str], picked: Mapping[str, str]
    ) -> Form | Reply | None:
        if action == "choose":
            return self._choose(int(*number))
        return self._form() if action == "split" else self._send(picked)

    def _choose(self, number: int) -> Reply | None:
        option = self._prompts[0].options[number]
        if not self._is_meant:
            return self._which(f"Who goes {option.label.lower()}?", "choose", self._prompts, number)
        self._seat.choose([self._key(each) for each in self._prompts], option.id)
        return self._what_waits()

    def _form(self) -> Form | Reply:
        prompts = [each for each in self._prompts if can_split(self._chase.state, each)]
        if prompts[1:]:
            return self._which("Which group splits?", "split", prompts)
        if not (prompts and (movers := self._seat.may_send(self._key(prompts[0])))):
            raise Forbidden("You have nobody to send another way.")
        [prompt], names = prompts, tuple((str(each.id), each.label) for each in movers)
        if len(prompt.options) > MOST_INPUTS:
            raise BadInput("There are too many ways for a form. Tell the referee who goes where.")
        inputs = [
            Input(str(number), each.label, "Who goes this way?", names, most=len(names))
            for number, each in enumerate(prompt.options)
        ]
        if movers[1:]:
            ways = tuple((str(number), each.label) for number, each in enumerate(prompt.options))
            inputs.append(Input(_REST, "The rest, except other players'", "Which way?", ways))
        id = f"send {short_key(self._chase, prompt)}"
        return Form(id, "Who goes which way?", tuple(inputs[:MOST_INPUTS]))

    def _send(self, picked: Mapping[str, str]) -> Reply | None:
        """What was picked in the form."""
        [prompt], ways = self._prompts, dict[str, str]()
        for number, option in enumerate(prompt.options):
            for id in picked.get(str(number), "").split():
                name = self._chase.state.find(int(id))[0].name
                if ways.setdefault(name, option.id) != option.id:
                    raise BadInput(f"{name} is under two ways, so nobody was sent.")
        rest = prompt.options[int(picked[_REST])].id if picked.get(_REST) else ""
        self._seat.split(self._key(prompt), ways, rest)
        return self._what_waits()

    def _key(self, prompt: Prompt) -> str:
        return prompt_key(self._chase.header, prompt)

    def _which(self, text: str, action: str, prompts: Sequence[Prompt], *more: int) -> Reply:
        buttons = (
            Button(
                " ".join([action, short_key(self._chase, each), *map(str, more)]),
                opening(self._chase.state.group(each.owner).label),
            )
            for each in prompts
        )
        return Reply(said(text).text, buttons=tuple(buttons))

    def _what_waits(self) -> Reply | None:
        """A way that waits for the rest makes no step, so the player is told that it counted."""
        keys, view = [self._key(each) for each in self._prompts], self._seat.view()
        waiting = [each for each in view.prompts if each.key in keys] if view else []
        return said(" ".join(so_far(p.options, p.movers) for p in waiting)) if waiting else None
