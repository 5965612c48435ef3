"""What a command would do for those who give it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from headlong.engine import given
from headlong.engine.command import Command, Offer
from headlong.engine.creatures import Group
from headlong.engine.play import apply, apply_all
from headlong.engine.prompts import Answer, Option, Prompt
from headlong.engine.state import State
from headlong.mechanics import stats
from headlong.mechanics.ground.graph import is_laid, map_of
from headlong.mechanics.ground.plans import things_ahead
from headlong.mechanics.hindrances import Blocked
from headlong.mechanics.stats.carriers import runners_in
from headlong.mechanics.tricks import Trick
from headlong.odds.figures import Odds
from headlong.odds.pricer import Pricer
from headlong.words import percent

UNPRICED = "no time to price"
BEST_CHOICES = 3
_NOISE = 0.1
_WORTH_A_PLACE = 0.005


class Change(NamedTuple):
    """A chance, as the players' side sees it."""

    before: float
    after: float

    @property
    def is_slight(self) -> bool:
        return percent(self.before) == percent(self.after)

    def __str__(self) -> str:
        return f"{percent(self.before)} → {percent(self.after)}"


@dataclass(frozen=True)
class Price:
    each: Change
    """For the average of the fugitives concerned."""
    whole: Change
    """That everyone gets away or, if the players pursue, that anyone is caught."""
    sampled: bool
    pursuing: bool
    why: str
    """Why either chance goes the way that nobody would expect, if one does."""
    why_for_each: str
    """The same, for `each` alone."""
    margin: float = 0
    """If it is sampled, the most that it is likely to be out by."""
    averaged: bool = False
    """Whether `each` is for several groups, and so may be the chance of none of them."""
    cost: Change | None = None
    """For the average of the other fugitives, if it leaves the players clearly worse off there."""

    def __str__(self) -> str:
        text = f"{self.each} on average" if self.averaged else str(self.each)
        return self._with_remarks(text, self.why_for_each)

    def in_full(self) -> str:
        each, whole = str(self.each), str(self.whole)
        if whole == each:
            text = f"{each} to {'catch' if self.pursuing else 'get away'}"
        elif self.pursuing:
            text = f"{each} to catch each, {whole} to catch any"
        else:
            text = f"{each} for each to get away, {whole} for all"
        return self._with_remarks(text, self.why)

    def _with_remarks(self, text: str, why: str) -> str:
        if self.sampled:
            text += " (sampled)"
        if self.cost:
            text += f", but the others {self.cost}"
        return f"{text}: {why}" if why else text


def chance(odds: Odds, ids: Sequence[int]) -> float:
    """For the average of these fugitives, as the players' side sees it."""
    away = sum(odds.away[each] for each in ids) / len(ids)
    return 1 - away if odds.pursuing else away


def on_offer(state: State) -> list[Offer]:
    """Those that the chase page weighs. In mid-round, when it is too late for them, none are.

    A usual deed whose supply nobody has counted comes last, in case time runs out.
    """
    if not state.can_be_planned:
        return []
    offers = [o for kind in state.rules.commands if kind.priced for o in kind.offers(state)]
    usual = [each for each in offers if each.place == "deeds" and not each.command.is_a_ruling]
    if is_laid(state):
        usual = [each for each in usual if each.command != Trick(each.group, "door")]
    return [*(each for each in offers if each.priced), *usual]


def best_choices(
    state: State, offers: Sequence[Offer], priced: Mapping[Command, Price | None]
) -> list[tuple[Offer, Price]]:
    """The few that do most for the players' side, the best first. None changes nothing."""
    found = [(offer, price) for offer in offers if (price := priced[offer.command])]

    def gain(choice: tuple[Offer, Price]) -> float:
        offer, price = choice
        # A small sample must not come first by luck.
        return round(
            (price.each.after - price.margin - price.each.before) * len(_concerned(state, offer)), 2
        )

    # A group's own offer comes before the whole side's, which is left out if it gains no more.
    found.sort(key=lambda choice: (gain(choice), bool(choice[0].group)), reverse=True)
    by_a_group = {(choice[0].code, gain(choice)) for choice in found if choice[0].group}
    found = [
        each for each in found if each[0].group or (each[0].code, gain(each)) not in by_a_group
    ]
    # What helps someone who would be left behind is worth a place, though it slows the rest.
    rescues = [choice for choice in found if choice[0].command.rescues][:1]
    helpful = [
        (offer, price)
        for offer, price in found
        if price.each.after - price.each.before >= _WORTH_A_PLACE
        and not price.each.is_slight
        and not offer.command.is_futile(state)
        and offer.command.favours(state) in (None, state.setting.players)
    ]
    return [*rescues, *(each for each in helpful if each not in rescues)][:BEST_CHOICES]


def prices(pricer: Pricer, offers: Iterable[Offer]) -> dict[Command, Price | None]:
    """By each offer's command. It has None if the pricer's time ran out before its turn."""
    offers = list(offers)
    found = pricer.odds_after((offer.command,) for offer in offers)
    if pricer.baseline.is_too_rough:
        found = {}
    return {
        offer.command: _price(pricer, offer) if (offer.command,) in found else None
        for offer in offers
    }


def ways(pricer: Pricer, prompts: Sequence[Prompt]) -> dict[str, dict[str, str]]:
    """At a map's junction: by each asked group's id and each option's, such as "0%, a dead end".

    Any others who are being asked are taken to go the assumed way.
    """
    state = pricer.state
    cases = {
        (prompt, option): _answers(state, prompt, option)
        for prompt in (prompts if map_of(state) else ())
        for option in prompt.options
    }
    odds = pricer.odds_after(cases.values())
    found: dict[str, dict[str, str]] = {each.owner: {} for each in prompts}
    for (prompt, option), answers in cases.items():
        ids, after, parts = (
            state.group(prompt.owner).members.ids,
            apply_all(state, answers).state,
            [],
        )
        if answers in odds:
            parts.append(("≈" if odds[answers].runs else "") + percent(chance(odds[answers], ids)))
        if _is_at_a_dead_end(after, after.find(ids[0])[1]):
            parts.append("a dead end")
        found[prompt.owner][option.id] = ", ".join(parts)
    return found


def _answers(state: State, taking: Prompt, way: Option) -> tuple[Answer, ...]:
    return tuple(
        Answer(each.id, way.id if each == taking else each.default) for each in state.prompts
    )


def _is_at_a_dead_end(state: State, group: Group) -> bool:
    """Or on its way to one."""
    ends = [thing.kind for _, thing in things_ahead(state, group)][-1:]
    return group.get(Blocked).by == "dead end" or ends == ["dead end"]


def worth(pricer: Pricer, command: Command) -> str:
    """What any command does to the chances of the whole side."""
    price = prices(pricer, [Offer(command, "")])[command]
    return price.in_full() if price else UNPRICED


def _price(pricer: Pricer, offer: Offer) -> Price:
    state, command = pricer.state, offer.command
    now, after = pricer.baseline, pricer.odds_after([(command,)])[command,]
    alike, ids = pricer.to_compare_with((command,)), _concerned(state, offer)
    each = _change(*(chance(odds, ids) for odds in (now, alike, after)))
    whole = _change(*(odds.for_players(odds.all_away).value for odds in (now, alike, after)))
    averaged = len(_groups(state, offer)) > 1
    cost = _cost_to_others(state, offer, (now, alike, after))
    if sampled := bool(now.runs or after.runs):
        # A small change the wrong way may be only the luck of the sample.
        is_clear = abs(each.after - each.before) > _NOISE
        why = _reason(state, command, [each]) if is_clear else ""
        margin = (after.runs or now.runs or 1) ** -0.5
        return Price(each, whole, sampled, now.pursuing, why, why, margin, averaged, cost)
    why, why_for_each = _reason(state, command, [each, whole]), _reason(state, command, [each])
    return Price(
        each, whole, sampled, now.pursuing, why, why_for_each, averaged=averaged, cost=cost
    )


def _cost_to_others(state: State, offer: Offer, odds: Sequence[Odds]) -> Change | None:
    others = (group for group in state.fugitives if group not in _groups(state, offer))
    if not (ids := [creature.id for group in others for creature in runners_in(group.members)]):
        return None
    change = _change(*(chance(each, ids) for each in odds))
    return change if change.before - change.after > _NOISE else None


def _change(now: float, alike: float, after: float) -> Change:
    """From the chance that the screen shows, by the difference between two that are alike."""
    return Change(now, after if alike == now else min(max(now + after - alike, 0), 1))


def _groups(state: State, offer: Offer) -> Sequence[Group]:
    """The fugitives whom it is for or names or, if there are none, all who are still in play."""
    ids = {offer.group, *(state.find(each)[1].id for each in offer.named)}
    return [each for each in state.fugitives if each.id in ids] or state.fugitives


def _concerned(state: State, offer: Offer) -> list[int]:
    ids = [creature.id for each in _groups(state, offer) for creature in runners_in(each.members)]
    # Whoever the command leaves unable to run is its price, and is not averaged into it.
    later = apply(state, offer.command).state
    return [each for each in ids if later.find(each)[0][stats.CAN_RUN]] or ids


def _reason(state: State, command: Command, changes: Iterable[Change]) -> str:
    side = command.favours(state)
    sign = 1 if side == state.setting.players else -1
    as_expected = (sign * (new - old) >= 0 or percent(new) == percent(old) for old, new in changes)
    if not side or all(as_expected):
        return ""
    if why := command.backfires(state) or state.rules.backfires(state):
        return why
    if is_laid(state):
        return "it changes who meets what on the way"
    if len(state.fugitives) > 1:
        return "it changes whom the pursuers stop for"
    return "these house rules make it so" if given.house_rules(state) else ""
