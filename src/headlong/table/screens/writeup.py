"""The whole story of a chase, as Markdown."""

import json
from collections.abc import Sequence
from datetime import date, datetime

from headlong.engine.events import ENDED
from headlong.engine.narration import narrate
from headlong.markdown import plain
from headlong.store.log import Header, Step, in_parts
from headlong.table.after.summary import Aftermath, Standing, aftermath, round_title, verdict
from headlong.table.after.timeline import Milestone
from headlong.table.screens.players_chase import players_chase
from headlong.words import capital

_FOR_THE_REFEREE = "For the referee: "


def for_the_referee(header: Header, steps: Sequence[Step]) -> str:
    """With front matter, for a notebook such as Obsidian."""
    ends = [part[-1].state for part in in_parts(steps)]
    about = {"title": header.title, "rules": ends[-1].rules.name, "result": verdict(ends[-1])}
    matter = [f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in about.items()]
    matter += [f"date: {_day(header)}", f"rounds: {sum(end.rounds for end in ends)}"]
    return "\n".join(
        ["---", *matter, "tags: [chase]", "---", "", _story(header, steps, aftermath(steps))]
    )


def for_the_players(header: Header, steps: Sequence[Step]) -> str:
    chase = players_chase(header, steps)
    return _story(chase.header, chase.steps, aftermath(chase.recalled))


def _day(header: Header) -> date:
    return datetime.fromtimestamp(header.started).date()


def _story(header: Header, steps: Sequence[Step], result: Aftermath) -> str:
    parts, day = in_parts(steps), _day(header)
    ends = [part[-1].state for part in parts]
    rules = plain(", then ".join(end.rules.title for end in ends))
    lines = [f"# {plain(header.title)}", ""]
    lines += [f"**{plain(result.verdict)}**, {result.length}. {rules}, {day}."]
    sections = [
        ("Who is where", _who_is_where(result)),
        ("On the way", list(map(_milestone, result.timeline))),
    ]
    for part in parts:
        sections += _rounds(part, is_last=part is parts[-1]).items()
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


def _rounds(steps: Sequence[Step], is_last: bool) -> dict[str, list[str]]:
    """The sentences of one part of a chase, under each round's title."""
    state = steps[-1].state
    events = (e for step in steps for e in step.events)
    events = (event for event in events if state.rules.sentence(event.code).tone != "notice")
    events = (event for event in events if (state.over and is_last) or event.code != ENDED)
    under = f" ({state.rules.title})" if steps[0].changes_rules else ""
    rounds: dict[str, list[str]] = {}
    for line in narrate(state.rules, events):
        said = _FOR_THE_REFEREE + line.text if line.secret else line.text
        rounds.setdefault(round_title(state, line.round) + under, []).append(said)
    return rounds
