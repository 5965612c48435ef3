"""The whole story of a chase, as Markdown."""

import json
from collections.abc import Sequence
from datetime import datetime

from headlong.engine.events import ENDED
from headlong.engine.narration import narrate
from headlong.markdown import plain
from headlong.store.log import Header, Step, in_parts
from headlong.table.after.summary import Aftermath, Standing, aftermath, round_title
from headlong.table.after.timeline import Milestone
from headlong.words import capital

_FOR_THE_REFEREE = "For the referee: "


def markdown(header: Header, steps: Sequence[Step], secrets: bool) -> str:
    """With `secrets` it is the referee's, and has front matter for a notebook such as Obsidian."""
    parts, result = in_parts(steps), aftermath(steps, secrets)
    ends = [part[-1].state for part in parts]
    day = datetime.fromtimestamp(header.started).date()
    lines = []
    if secrets:
        about = {"title": header.title, "rules": ends[-1].rules.name, "result": result.verdict}
        matter = [f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in about.items()]
        rounds = sum(end.rounds for end in ends)
        lines += ["---", *matter, f"date: {day}", f"rounds: {rounds}", "tags: [chase]", "---", ""]
    rules = plain(", then ".join(end.rules.title for end in ends))
    lines += [f"# {plain(header.title)}", ""]
    lines += [f"**{plain(result.verdict)}**, {result.length}. {rules}, {day}."]
    sections = [
        ("Who is where", _who_is_where(result)),
        ("On the way", list(map(_milestone, result.timeline))),
    ]
    for part in parts:
        sections += _rounds(part, secrets, is_last=part is parts[-1]).items()
    for name, items in sections:
        if items:
            lines += ["", f"## {plain(name)}", "", *(f"- {plain(item)}" for item in items)]
    return "\n".join(lines) + "\n"


def _who_is_where(result: Aftermath) -> list[str]:
    """With ground, a line for each spot. Otherwise one for each of them."""
    lines = []
    for where, there in result.by_spot.items():
        if where:
            lines.append(f"{capital(where)}: {'; '.join(_standing(each, ',') for each in there)}")
        else:
            lines += [_standing(each, ":") for each in there]
    return lines


def _standing(who: Standing, mark: str) -> str:
    return f"{who.name}{mark} {who.fate}" + (f" ({who.figures})" if who.figures else "")


def _milestone(milestone: Milestone) -> str:
    text = _FOR_THE_REFEREE + milestone.text if milestone.secret else milestone.text
    return f"{text.removesuffix('.')}: {milestone.where}" if milestone.where else text


def _rounds(steps: Sequence[Step], secrets: bool, is_last: bool) -> dict[str, list[str]]:
    """The sentences of one part of a chase, under each round's title."""
    state = steps[-1].state
    events = (e for step in steps for e in step.events if secrets or e.audience == "all")
    events = (event for event in events if state.rules.sentence(event.code).tone != "notice")
    events = (event for event in events if (state.over and is_last) or event.code != ENDED)
    under = f" ({state.rules.title})" if steps[0].changes_rules else ""
    rounds: dict[str, list[str]] = {}
    for line in narrate(state.rules, events):
        said = _FOR_THE_REFEREE + line.text if line.secret else line.text
        rounds.setdefault(round_title(state, line.round) + under, []).append(said)
    return rounds
