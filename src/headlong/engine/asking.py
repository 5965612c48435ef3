"""Making prompts. This is the one place that gives out their ids."""

from collections.abc import Iterable, Mapping

from headlong.dice import Check, Dice
from headlong.engine.creatures import Group
from headlong.engine.prompts import Option, Prompt, Reads
from headlong.engine.records import Record, changed
from headlong.engine.state import State
from headlong.words import opening


def ask(
    state: State,
    kind: str,
    owner: Group,
    text: str,
    *,
    roll: Dice | Check | None = None,
    options: Mapping[str, str] | None = None,
    default: str = "",
    secret: bool = False,
    seconds: int = 0,
    creature: int = 0,
    payload: Record | None = None,
    reads: Reads = "order",
    shared: bool = True,
) -> Prompt:
    """A prompt for a roll or a choice. `Prompt` says what the options mean."""
    # Monsters roll behind the screen, except for chase dice that the players' own must match.
    in_the_open = state.is_player(owner) or (
        kind == state.rules.chase_dice and owner.side == "pursuers"
    )
    parts = (state.round_label, kind, owner.id, creature or "")
    return Prompt(
        id=".".join([str(part) for part in parts if part != ""]),
        kind=kind,
        owner=owner.id,
        text=opening(text),
        dice=roll.dice if isinstance(roll, Check) else roll,
        check=roll if isinstance(roll, Check) else None,
        options=tuple(Option(*option) for option in options.items()) if options else (),
        default=default or next(iter(options or ()), ""),
        secret=secret or not in_the_open,
        seconds=seconds,
        creature=creature,
        payload=payload,
        shared=shared,
        reads=reads,
    )


def numbered(state: State, prompts: Iterable[Prompt]) -> tuple[Prompt, ...]:
    """The prompts, with a number on each id that this round has had already.

    An id counts only its own repeats, so it tells players nothing of what was asked in secret.
    """
    waiting = (
        prompt.id
        for aside in state.asides
        for prompt in (*aside.prompts, *(reply.prompt for reply in aside.replies))
    )
    taken, unique = {*state.answered, *waiting}, []
    for prompt in prompts:
        fresh, repeat = prompt.id, 1
        while fresh in taken:
            repeat += 1
            fresh = f"{prompt.id}~{repeat}"
        taken.add(fresh)
        unique.append(prompt if repeat == 1 else changed(prompt, id=fresh))
    return tuple(unique)


def go_ahead(state: State, text: str) -> Prompt:
    """Holds a round open for declarations when it does not start with dice."""
    return ask(state, "go", state.pursuers[0], text, options={"go": text}, secret=True)
