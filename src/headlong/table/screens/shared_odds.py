"""The odds that the referee can share. They are those of the chase as the players know it."""

from headlong.engine.asking import numbered
from headlong.engine.play import run_on
from headlong.engine.prompts import Prompt
from headlong.engine.records import changed
from headlong.engine.state import Stage, State
from headlong.mechanics.ground.known import HasDoubledBack
from headlong.mechanics.ground.spots import is_out_of_sight


def can_be_reckoned(known: State) -> bool:
    """Whether they know enough: where everyone is, and what any roll that is open needs."""
    if known.over or HasDoubledBack in known.records:
        return False
    if any(map(is_out_of_sight, known.fugitives + known.pursuers)):
        return False
    return all(prompt.payload for aside in _harmless(known).asides for prompt in aside.prompts)


def to_reckon_from(known: State) -> State:
    """With the questions that the rules would ask, of monsters whose figures are the usual ones."""
    state = _harmless(known)
    asides = (changed(each, prompts=tuple(map(_answerable, each.prompts))) for each in state.asides)
    state = changed(state, asides=tuple(asides))
    due = {_subject(prompt): prompt for prompt in state.rules.phases[state.stage.phase].ask(state)}
    replies = [
        changed(reply, prompt=due.pop(_subject(reply.prompt)))
        for reply in state.stage.replies
        if _subject(reply.prompt) in due
    ]
    prompts = numbered(state, due.values())
    stage = (
        Stage(state.stage.phase, True, prompts, tuple(replies))
        if state.stage.asked
        else state.stage
    )
    return run_on(changed(state, stage=stage)).state


def _harmless(state: State) -> State:
    """Without any attacks that are being rolled."""
    wounds = state.rules.wounds
    return (
        changed(state, asides=wounds.left_out(state).asides) if wounds and state.asides else state
    )


def _subject(prompt: Prompt) -> tuple[str, str, int]:
    return prompt.kind, prompt.owner, prompt.creature


def _answerable(prompt: Prompt) -> Prompt:
    return changed(prompt, default=prompt.options[0].id) if prompt.options else prompt
