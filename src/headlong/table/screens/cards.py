"""Each group as a screen draws it. Screens know this data, and no rule system by name."""

from collections.abc import Sequence
from dataclasses import dataclass

from headlong.engine.creatures import IN_PLAY, Creature, Group, Members, Status
from headlong.engine.events import Throw
from headlong.engine.settings import Supply
from headlong.engine.state import State
from headlong.mechanics import stats
from headlong.mechanics.attempts import Halted
from headlong.mechanics.endings import is_holding, is_unseen
from headlong.mechanics.ground import spots
from headlong.mechanics.ground.trails import length
from headlong.mechanics.hindrances import as_known, held, is_held
from headlong.mechanics.stats.carriers import runners_in
from headlong.mechanics.stats.speeds import heaviest_load
from headlong.words import feet, opening

_STATUS_WORDS = {
    Status.ENGAGED: "in melee",
    Status.BARRICADED: "behind a door",
    Status.UNPURSUED: "away",
    Status.STOPPED: "gave up",
    Status.OUTPACED: "left behind",
}


@dataclass(frozen=True)
class Card:
    id: str
    side: str
    title: str
    status: str
    active: bool
    facts: tuple[str, ...]
    throw: Throw | None
    members: str = ""
    """Who is in it, if its title does not say."""
    count: int = 1
    stragglers: str = ""
    """Such as "2 held", if only some of them are."""
    characters: tuple[str, ...] = ()
    """Its members' names, if it is on the players' side."""


@dataclass(frozen=True)
class Marker:
    """A group's place on the route."""

    id: str
    side: str
    title: str
    percent: float
    gap: str
    """From the marker behind it."""


def status_word(state: State, group: Group) -> str:
    if state.over and group.status in IN_PLAY:
        if group.side == "fugitives":
            return "away"
        captives = state.having("fugitives", Status.CAUGHT)
        return "fighting" if any(is_holding(group, each) for each in captives) else "at a halt"
    if held(group) and group.status in IN_PLAY:
        return "held"
    if group.side == "pursuers" and group.status is Status.RUNNING:
        return "chasing"
    if group.get(Halted).by and group.side == "pursuers":
        return "stopped"
    if group.status is not Status.FALLEN and not runners_in(group.members)[0][stats.CAN_RUN]:
        return "left behind"
    return _STATUS_WORDS.get(group.status, group.status.value)


def title(group: Group) -> str:
    label = opening(group.label)
    several = len(group.members) > 1 and "×" not in label
    vague = group.collective or any(c.of > 1 for c in group.members)
    uncounted = several and vague and not any(map(str.isdigit, label))
    return f"{label} ({len(group.members)})" if uncounted else label


def cards(state: State, throws: Sequence[Throw] = (), secrets: bool = True) -> tuple[Card, ...]:
    """A card for each group, pursuers first as their dice are typed first."""
    thrown = {throw.group: throw for throw in throws}
    groups = state.groups if secrets else known_groups(state)
    groups = sorted(groups, key=lambda group: group.side != "pursuers")
    return tuple(_card(state, group, thrown.get(group.id), secrets) for group in groups)


def known_groups(state: State) -> Sequence[Group]:
    """As the players know them. All the monsters that they have lost sight of are simply gone."""
    groups = [as_known(group) for group in state.groups if not is_unseen(state, group)]
    unseen = (each for group in state.groups if is_unseen(state, group) for each in group.members)
    if gone := Members(sorted(unseen, key=lambda each: each.id)):
        groups.append(Group("gone", "fugitives", gone, status=Status.ESCAPED))
    return groups


def _card(state: State, group: Group, throw: Throw | None, secrets: bool) -> Card:
    rules, status = state.rules, status_word(state, group)
    active = group.status in IN_PLAY and not state.decided
    describe = rules.describe if secrets else rules.describe_to_players
    facts = tuple(describe(state, group)) if active else ()
    if (active or group.status is Status.HIDDEN) and not state.over:
        facts += tuple(fact for more in rules.facts for fact in more(state, group, secrets))
    if secrets:
        facts += _hurts(group)
    elif state.is_player(group):
        facts += (
            (str(heaviest_load(group.members)),) if group.side == "fugitives" else ()
        ) + _hurts(group)
    elif is_unseen(state, group):
        status = "gone"
    is_named_as_one = group.collective and not group.is_party and len(group.members) > 1
    members = group.members.label if is_named_as_one else ""
    return Card(
        group.id,
        group.side,
        title(group),
        status,
        active,
        facts,
        throw,
        members,
        len(group.members),
        _stragglers(group) if active else "",
        tuple(each.name for each in group.members) if state.is_player(group) else (),
    )


def _stragglers(group: Group) -> str:
    runners = runners_in(group.members)
    if 0 < (stuck := sum(map(is_held, runners))) < len(runners):
        return f"{stuck} held"
    slowed = sum(each[stats.SLOWED] for each in runners)
    if slowed == len(runners):
        return "slowed"
    return f"{slowed} slowed" if slowed else ""


def hit_points(creature: Creature, group: Group) -> str:
    """Nothing for the fallen, whose wounds may never have been entered."""
    whole = creature[stats.HIT_POINTS]
    if not whole or creature[stats.FALLEN] or group.status is Status.FALLEN:
        return ""
    return f"{max(whole - creature[stats.WOUNDS], 0)}/{whole} hp"


def own_facts(state: State, creature: Creature) -> tuple[str, ...]:
    left = hit_points(creature, state.find(creature.id)[1])
    return (str(creature[stats.LOAD]), left) if left else (str(creature[stats.LOAD]),)


def _hurts(group: Group) -> tuple[str, ...]:
    """The hit points left to those who are wounded and have not fallen."""
    return tuple(
        f"{creature.name} {left}"
        for creature in group.members
        if creature[stats.WOUNDS] and (left := hit_points(creature, group))
    )


def track(state: State, secrets: bool = True) -> tuple[Marker, ...]:
    """Everyone who is still on the route, the hindmost first."""
    if not (secrets or all(state.rules.gap_is_seen(state, each) for each in state.fugitives)):
        return ()
    present = IN_PLAY | {Status.CAUGHT, Status.FIGHTING} if secrets else IN_PLAY
    groups = state.side("pursuers") + state.side("fugitives")
    groups = [group for group in groups if group.status in present]
    if len(groups) < 2 or not spots.is_measured(state):
        return ()
    groups.sort(key=lambda group: _place_in_line(state, group))
    places = [_place_in_line(state, group) for group in groups]
    # The scale grows in steps, so that a closing gap is seen to close.
    span = 60.0
    while span < places[-1] - places[0]:
        span *= 2
    return tuple(
        Marker(
            group.id,
            group.side,
            title(group),
            100 - 100 * (places[-1] - here) / span,
            feet(far) if (far := length(spots.way(last, group) or ())) else "",
        )
        for group, here, last in zip(groups, places, [groups[0], *groups], strict=False)
    )


def _place_in_line(state: State, group: Group) -> float:
    """A pack stands its gap behind its quarry, though it may have cut a loop out of their trail."""
    if group.side == "pursuers":
        caught = (g for g in state.having("fugitives", Status.CAUGHT) if spots.are_level(group, g))
        for ahead in spots.quarry(state, group) if group.status in IN_PLAY else caught:
            return spots.position(ahead) - spots.between(group, ahead)
    return spots.position(group)


def supplies(state: State) -> dict[str, int]:
    """What is left of the supplies that these rules use."""
    return {name: left for name in supply_names(state) if (left := state.supplies.count(name))}


def supply_names(state: State) -> list[str]:
    return [key.name for key in state.rules.keys(Supply) if state.heeds(key)]
