"""A dice bot's output, as it is pasted: `**Result**: 4d6 (2, 3, 3, **6**)`.

Bots differ in all else, but each puts the faces of a roll in brackets.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from headlong.dice import Faces
from headlong.engine.prompts import Answer, Prompt
from headlong.errors import BadInput
from headlong.words import counted, listed

_LONGEST = 10_000
_FACES = re.compile(r"[(\[] *(\d{1,3}(?:[ ,+]+\d{1,3})*)[ ,]*[)\]]")
_SIDES = re.compile(r"(?<![a-z])d(\d{1,3})(?!\d)", re.I)
_DROPPED = re.compile(r"(?:~~[^~]{1,9}~~|(?<![\w+])\d{1,3}d(?= *[,\]])) *,? *")
"""A die that does not count is struck out, or has a d after it."""
_CHATTER = re.compile(r"\W*total\W+\d+\W*|@.{1,40}(?:🎲|:game_die:)\s*", re.I)


class Pasted(NamedTuple):
    handfuls: list[Faces]
    sides: set[int]
    """Of the dice that it names, if any."""
    may_be_sorted: bool
    """Some that use square brackets put the faces in order of size."""


def read_pasted(text: str) -> Pasted | None:
    plain = re.sub(r"[*_`]", "", _DROPPED.sub("", text[:_LONGEST]))
    handfuls = [tuple(map(int, re.findall(r"\d+", each))) for each in _FACES.findall(plain)]
    if all(len(each) == 1 for each in handfuls) and re.search(r"\] *\[", plain):
        # Some put each die in brackets of its own.
        handfuls = [tuple(face for (face,) in handfuls)]
    sides = set(map(int, _SIDES.findall(plain)))
    return Pasted(handfuls, sides, may_be_sorted="[" in plain) if handfuls else None


def is_chatter(line: str) -> bool:
    """Whether it is one of the lines that a bot puts around its faces."""
    return bool(_CHATTER.fullmatch(line))


def answers(pasted: Pasted, prompts: Sequence[Prompt]) -> list[Answer]:
    """A handful for each roll in order or, with fewer, for the one roll that each fits."""
    found, waiting = [], list(prompts)
    for faces in pasted.handfuls:
        rivals = waiting[:1] if len(pasted.handfuls) == len(prompts) else waiting
        prompt, *others = fitting(pasted, faces, rivals)
        if others:
            whose = listed([each.text for each in (prompt, *others)][:6], "or")
            raise BadInput(
                f"Those could be for {whose}. Give all the rolls on one line.", "bad_dice"
            )
        if pasted.may_be_sorted and prompt.reads == "order" and _look_sorted(faces):
            raise BadInput(
                f"{prompt.text}: it matters which dice fell first, and some bots sort them. If "
                f"they fell so, type {' '.join(map(str, faces))}. If not, roll them unsorted.",
                "bad_dice",
            )
        waiting.remove(prompt)
        prompt.accept(faces)
        found.append(Answer(prompt.id, faces))
    return found


def fitting(pasted: Pasted, faces: Faces, prompts: Sequence[Prompt]) -> list[Prompt]:
    """The rolls that one of its handfuls could be for, of which there must be one."""
    if found := [each for each in prompts if _fits(each, faces, pasted.sides)]:
        return found
    wanted = listed([f"{each.dice} ({each.text})" for each in prompts[:6]])
    sides = " or ".join(f"d{each}" for each in sorted(pasted.sides))
    pasted_dice = f"{len(faces)}{sides}" if sides else counted(len(faces), "face")
    raise BadInput(f"That is {pasted_dice}, and what is needed is {wanted}.", "wrong_count")


def _look_sorted(faces: Faces) -> bool:
    is_in_order = list(faces) in (sorted(faces), sorted(faces, reverse=True))
    return is_in_order and len(faces) > 2 and len(set(faces)) > 1


def _fits(prompt: Prompt, faces: Faces, sides: set[int]) -> bool:
    dice = prompt.dice
    return bool(dice and dice.count == len(faces) and (not sides or dice.sides in sides))
