"""Answering a choice by typing."""

import re
from collections.abc import Iterable

from headlong.engine import values
from headlong.engine.names import Names
from headlong.engine.prompts import Prompt
from headlong.engine.state import State
from headlong.errors import BadInput, NotFound
from headlong.words import quoted

_REST = re.compile(r"(?:(?:the )?(?:rest|others)|everyone else|all)(?:[\s,;]+|$)", re.IGNORECASE)


def option_typed(state: State, prompt: Prompt, line: str, is_verb: bool) -> str | None:
    """The option that a line picks: by its id, its number, its first word, or a member."""
    typed, ids = values.key(line), [option.id for option in prompt.options]
    if typed in ids:
        return typed
    if line.isdigit():
        if not ids[0].isdigit() and line in map(str, range(1, len(ids) + 1)):
            return ids[int(line) - 1]
        raise BadInput(f"{quoted(line)} is not one of the choices.", "bad_option")
    if is_verb:
        return None
    if named := Names(state).whole(line):
        return state.find(named[0][0].id)[1].id
    fitting = [
        o.id
        for o in prompt.options
        if o.id.startswith(typed) or values.key(o.label).startswith(typed)
    ]
    return fitting[0] if len(fitting) == 1 else None


def ways_typed(
    state: State, prompts: Iterable[Prompt], line: str, is_verb: bool
) -> tuple[dict[str, str], str] | None:
    """Such as `left Bron Maud, right Pell`: the ways by name, and the way of the rest.

    A way with no names is the rest's. A line that does not start with a way gives nothing.
    """
    known = {each.label.lower(): each.id for prompt in prompts for each in prompt.options}
    labels = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    a_way = re.compile(rf"({labels})(?:[\s,:]+|$)", re.IGNORECASE)
    names, text = Names(state), line.replace(";", ",")
    if not known or not (first := a_way.match(text)):
        return None
    # `ahead town` is an order of its own.
    if is_verb and (after := text[first.end() :]) and not _starts_with_anyone(names, after):
        return None
    given: dict[str, str] = {}
    while found := a_way.match(text):
        way, text, named = known[found[1].lower()], text[found.end() :], list[str]()
        while text and (names.whole(text) or not a_way.match(text)):
            if not names.whole(text) and (rest := _REST.match(text)):
                named, text = [*named, ""], text[rest.end() :]
            else:
                creatures, text = names.first(text)
                named += [each.name for each in creatures]
        for name in named or [""]:
            if given.setdefault(name, way) != way:
                raise BadInput(f"{name or 'The rest'} cannot go two ways.")
    return {name: way for name, way in given.items() if name}, given.get("", "")


def _starts_with_anyone(names: Names, text: str) -> bool:
    try:
        return bool(_REST.match(text) or names.first(text))
    except NotFound:
        return False
