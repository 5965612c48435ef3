"""The chase as the players know it, for odds that they may be shown."""

from headlong.engine.asking import numbered
from headlong.engine.records import changed
from headlong.engine.state import Stage, State
from headlong.mechanics.attempts import Attempt, Damage
from headlong.mechanics.hindrances import as_known
from headlong.mechanics.refuge import REFUGE, REFUGE_SECRET
from headlong.mechanics.route.known import without_the_unreached


def as_the_players_know_it(state: State) -> State:
    """Without secret deeds, done or still to come, or anything that they have not reached."""
    state = without_the_unreached(state)
    if state.setting[REFUGE_SECRET]:
        state = changed(state, setting=state.setting.including(**{REFUGE.name: None}))
    state = changed(
        state,
        groups=tuple(map(as_known, state.groups)),
        deferred=tuple(each for each in state.deferred if not each.is_secret(state)),
        asides=tuple(each for each in state.asides if not _is_for_a_secret_deed(each)),
    )
    return _with_all_who_would_roll(state)


def _is_for_a_secret_deed(aside: Stage) -> bool:
    payloads = (prompt.payload for prompt in aside.prompts)
    return any(isinstance(each, Attempt | Damage) and each.secret for each in payloads)


def _with_all_who_would_roll(state: State) -> State:
    """Those who are held in secret were not asked for their chase dice."""
    stage = state.stage
    if state.over or stage.phase != state.rules.chase_dice:
        return state
    due = state.rules.phases[stage.phase].ask(state)
    prompts = numbered(state, (each for each in due if each.owner not in state.chase_dice_entered))
    return changed(state, stage=changed(stage, asked=True, prompts=prompts))
