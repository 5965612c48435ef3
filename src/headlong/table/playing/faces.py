"""Dice as the table types them: `15 256`, `1,5 2,5,6`, `12 7`, or a total such as `9` or `=11`."""

import re
from collections.abc import Sequence

from headlong.dice import Faces
from headlong.engine.prompts import Answer, Prompt
from headlong.errors import BadInput, TooLarge
from headlong.table.playing import dice_bots
from headlong.words import counted, listed, quoted

_LONGEST_LINE = 10_000
_NUMBERS = re.compile(r"[0-9\s,;/|=]*[0-9][0-9\s,;/|]*")
_NUMBER = re.compile(r"=?[0-9]+")


def looks_like_dice(line: str) -> bool:
    return bool(line) and line.strip().removeprefix("=")[:1].isdigit()


def read_faces(line: str, prompts: Sequence[Prompt], script: bool = False) -> list[Answer]:
    """One answer for each of these rolls, in their order.

    A person may mean either by 11 on 2d6, and is asked. In a `script` it is two ones.
    """
    if pasted := dice_bots.read_pasted(line):
        return dice_bots.answers(pasted, prompts)
    _check_line(line, prompts)
    handfuls = _handfuls(line, prompts) if len(prompts) > 1 else [_NUMBER.findall(line)]
    if len(handfuls) != len(prompts):
        amount = "few" if len(handfuls) < len(prompts) else "many"
        raise BadInput(f"Too {amount} dice in {quoted(line)}. {wanted(prompts)}", "wrong_count")
    pairs = zip(prompts, handfuls, strict=True)
    return [_answer(prompt, _value(handful, prompt, script)) for prompt, handful in pairs]


def read_handful(text: str, prompt: Prompt, ours: Faces) -> Answer:
    """The answer to one roll. Any faces that were not typed are taken from ours."""
    if pasted := dice_bots.read_pasted(text):
        return dice_bots.answers(pasted, [prompt])[0]
    _check_line(text, [prompt])
    numbers = _NUMBER.findall(text)
    if (
        prompt.dice
        and len(numbers) == 1
        and numbers[0] in map(str, range(1, prompt.dice.sides + 1))
    ):
        return _answer(prompt, (int(numbers[0]), *ours[1:]))
    value = _value(numbers, prompt)
    return _answer(prompt, value if isinstance(value, int) else value + ours[len(value) :])


def _answer(prompt: Prompt, value: Faces | int) -> Answer:
    prompt.accept(value)
    return Answer(prompt.id, value)


def _check_line(line: str, prompts: Sequence[Prompt]) -> None:
    if len(line) > _LONGEST_LINE:
        raise TooLarge(f"A line of dice is limited to {_LONGEST_LINE:,} characters.")
    if not _NUMBERS.fullmatch(line) or re.search(r"[0-9]{101}", line):
        raise BadInput(f"{quoted(line)} is not a line of dice. {wanted(prompts)}", "bad_dice")


def _handfuls(line: str, prompts: Sequence[Prompt]) -> list[list[str]]:
    """Split the line into each roll's numbers, by the first separator that gives enough rolls."""
    spaced = [line.split(), re.sub(r"\s*,\s*", ",", line).split()]
    for pieces in re.split(r"[;/|]", line), *spaced, line.split(","):
        handfuls = [found for piece in pieces if (found := _NUMBER.findall(piece))]
        if len(handfuls) == len(prompts):
            return handfuls
    numbers = _NUMBER.findall(line)
    counts = [prompt.dice.count if prompt.dice else 0 for prompt in prompts]
    if len(numbers) == sum(counts):
        return [[numbers.pop(0) for _ in range(count)] for count in counts]
    return [_NUMBER.findall(piece) for piece in spaced[1]]


def _value(numbers: list[str], prompt: Prompt, script: bool = False) -> Faces | int:
    dice, (first, *more) = prompt.dice, numbers
    if first.startswith("=") and not more:
        return int(first[1:])
    if any(number.startswith("=") for number in numbers):
        raise BadInput(f"{prompt.text}: give the faces or a total, not both.", "bad_dice")
    if dice and dice.count > 1 and not more:
        digits = tuple(map(int, first))
        if not (prompt.takes_total and dice.count <= int(first) <= dice.count * dice.sides):
            return digits
        if len(digits) != dice.count or not all(1 <= digit <= dice.sides for digit in digits):
            return int(first)
        if script:
            return digits
        either = f"Type {','.join(first)} or ={first}."
        raise BadInput(f"{prompt.text}: {first} could be faces or a total. {either}", "bad_dice")
    # Percentile dice show 100 as 00.
    return tuple(100 if dice and dice.sides == 100 and n == "00" else int(n) for n in numbers)


def example(prompts: Sequence[Prompt]) -> str:
    handfuls = (
        ("," if dice.sides > 9 else "").join(map(str, dice.roll(f"example {at}")))
        for at, prompt in enumerate(prompts)
        if (dice := prompt.dice)
    )
    return " ".join(handfuls)


def wanted(prompts: Sequence[Prompt]) -> str:
    if len(prompts) > 6:
        return f"Give {counted(len(prompts), 'roll')}, with a space between them."
    rolls = listed([f"{prompt.dice} ({prompt.text})" for prompt in prompts])
    return f"Give {rolls}, such as {example(prompts)}."
