"""What the channel should hold: a message for each round, of what the players may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from headlong.engine.codec import digest
from headlong.engine.creatures import label_of
from headlong.engine.prompts import Prompt
from headlong.engine.state import State
from headlong.markdown import plain_in_chat
from headlong.store.log import Chase, Step, in_parts
from headlong.table.playing.parting import Said, can_split, is_a_junction
from headlong.table.screens import chat
from headlong.table.screens.chat import ChatLine, Weight
from headlong.table.screens.questions import with_the_same_options
from headlong.table.screens.scene import pending_dice, told_events
from headlong.table.screens.views import is_for_players, players_offers, prompt_key
from headlong.words import cut, opening


@dataclass(frozen=True)
class Button:
    id: str
    """All that is needed to act on it, so that it outlasts a restart."""
    label: str
    is_main: bool = False


@dataclass(frozen=True)
class Message:
    key: str
    text: str
    buttons: tuple[Button, ...] = ()
    at_rest: str = ""
    """If it asks for anything, what it is to say once the table has gone elsewhere."""


_LONGEST_GROUP = 30
_SET_ASIDE = ChatLine("*The referee has set this chase aside.*", Weight.FRAME)
_CHARACTERS = Button("characters", "Pick a character")
GREETING = Message(
    "greeting",
    "Headlong will run chases in this channel. Pick your character now, or once you have to run.",
    (_CHARACTERS,),
)


def chase_key(chase: Chase) -> str:
    return digest((chase.header.started, chase.header.notes.key))


def short_key(chase: Chase, prompt: Prompt) -> str:
    """A prompt's key, within Discord's limit on an id."""
    return digest(prompt_key(chase.header, prompt))


def rolls_key(chase: Chase) -> str:
    """The same while the players' rolls that were asked together are being made."""
    state = chase.state
    asked = (*state.prompts, *(reply.prompt for reply in state.active.replies))
    ids = sorted(each.id for each in asked if is_for_players(state, each))
    return digest((chase.header.started, ids[:1]))


def choice_key(chase: Chase, prompt: Prompt) -> str:
    """At a junction, it is the same for all the groups that have the same ways."""
    if not is_a_junction(prompt):
        return short_key(chase, prompt)
    return digest((rolls_key(chase), [each.id for each in prompt.options]))


def messages(chase: Chase, steps: Sequence[Step], said: Sequence[Said] = ()) -> list[Message]:
    """In order. The last has the buttons."""
    found, parts = [], in_parts(steps)
    for part_number, part in enumerate(parts):
        state, is_last_part = part[-1].state, part is parts[-1]
        events = [event for step in part for event in told_events(step)]
        rounds = chat.by_round(state, events + (pending_dice(state) if is_last_part else []))
        present = _present_round(state)
        title = f"The chase goes on: {state.rules.title}" if part_number else chase.header.title
        for number in range(1, max([present, *rounds]) + 1):
            key = f"{chase_key(chase)} {part_number} {number}"
            lines = [ChatLine(f"## {plain_in_chat(title)}", Weight.FRAME)] if number == 1 else []
            lines += chat.round_lines(state, number, rounds.get(number, []))
            if is_last_part and number == present:
                found.append(_asking(chase, key, lines, said))
            elif is_last_part or number in rounds:
                found.append(Message(key, chat.fitted(lines)))
    return found


def _asking(chase: Chase, key: str, lines: Sequence[ChatLine], said: Sequence[Said]) -> Message:
    state, buttons = chase.state, tuple(_buttons(chase))
    asked = chat.last_line(state, said, _clock(chase))
    text = chat.fitted([*lines, *chat.standing_lines(state), asked])
    ending = chat.last_line(state) if state.over else _SET_ASIDE
    return Message(key, text, buttons, chat.fitted([*lines, ending]) if buttons else "")


def _present_round(state: State) -> int:
    """A question that follows from one round's dice is asked in that round's message."""
    if state.over:
        return max(state.rounds, 1)
    return min(state.active.round or state.round, state.rounds + 1)


def _clock(chase: Chase) -> str:
    is_timed = any(each.seconds for each in chat.players_prompts(chase.state))
    if chase.header.deadline is None or not is_timed:
        return ""
    # Discord counts this down by itself. An answer needs a moment to get here.
    return f". **The clock is running**, and runs out <t:{int(chase.header.deadline) - 1}:R>"


def _answers(chase: Chase, alike: Sequence[Prompt], says_whose: bool) -> list[Button]:
    state, key = chase.state, choice_key(chase, alike[0])
    groups = opening(label_of(state.group(each.owner) for each in alike))
    whose = f"{cut(groups, _LONGEST_GROUP)}: " if says_whose else ""
    options = enumerate(alike[0].options)
    buttons = [Button(f"choose {key} {n}", whose + each.label, True) for n, each in options]
    if any(can_split(state, each) for each in alike):
        buttons.append(Button(f"split {key}", f"{whose}We split"))
    return buttons


def _buttons(chase: Chase) -> list[Button]:
    state, prompts = chase.state, chat.players_prompts(chase.state)
    if choices := [each for each in prompts if each.is_choice]:
        lots = with_the_same_options(filter(is_a_junction, choices)) or [choices[:1]]
        return [*(b for lot in lots for b in _answers(chase, lot, bool(lots[1:]))), _CHARACTERS]
    buttons = []
    if prompts:
        buttons.append(Button(f"roll {rolls_key(chase)}", "Roll", True))
        buttons.append(Button(f"type {rolls_key(chase)}", "Type my dice"))
    if state.over:
        return buttons
    if codes := {offer.code for offer in players_offers(state)}:
        buttons.append(Button("offers", "Drop gear" if codes == {"drop"} else "What I can do"))
    return [*buttons, _CHARACTERS]
