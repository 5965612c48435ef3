"""Which roll a dice bot's line is for, when it is pasted with no word of that."""

import re
from collections.abc import Sequence

from headlong.engine.prompts import Prompt
from headlong.engine.state import State
from headlong.errors import BadInput
from headlong.table.playing import dice_bots
from headlong.table.playing.draft import rollers
from headlong.words import listed, quoted

WHOSE_ROLL = "whose_roll"
"""The code of the refusal that asks."""


def placed(state: State, text: str, rolls: Sequence[Prompt]) -> Prompt:
    """The one roll that it fits. It is never taken for the monsters' while a player's is open."""
    first, *rivals = could_be_for(state, text, rolls)
    theirs = _of_the_players(state, rolls)
    if rivals or (theirs and first not in theirs):
        whose = listed([each.text for each in (first, *rivals)][:6], "or")
        raise BadInput(f"Are those for {whose}? Paste them into that roll's field.", WHOSE_ROLL)
    return first


def could_be_for(state: State, text: str, rolls: Sequence[Prompt]) -> list[Prompt]:
    """The rolls with such dice and, if it names any characters, only theirs."""
    if not (pasted := dice_bots.read_pasted(text)):
        raise BadInput(f"{quoted(text)} has no faces in brackets.", "bad_dice")
    if names := _characters_in(state, text):
        rolls = [p for p in _of_the_players(state, rolls) if names & set(rollers(state, p))]
    if not rolls:
        whose = f" from {listed(sorted(names), 'or')}" if names else ""
        raise BadInput(f"No dice are needed{whose} just now.", "no_dice_needed")
    if pasted.handfuls[1:]:
        raise BadInput("That has several rolls in it. Paste them one at a time.", "bad_dice")
    return dice_bots.fitting(pasted, pasted.handfuls[0], rolls)


def _of_the_players(state: State, rolls: Sequence[Prompt]) -> list[Prompt]:
    return [each for each in rolls if state.is_player(state.group(each.owner))]


def _characters_in(state: State, text: str) -> set[str]:
    names = (each.name for each in state.creatures(state.setting.players))
    return {name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I)}
