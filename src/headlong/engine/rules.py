"""What a rule system is made of."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from headlong.engine.command import CallOff, Command, Reroll
from headlong.engine.creatures import Creature, Group, Members
from headlong.engine.prompts import Prompt, Replies
from headlong.engine.records import Record
from headlong.engine.sentences import Sentence
from headlong.engine.settings import PLAYERS, House, HouseRule, Key, Setting

if TYPE_CHECKING:
    from headlong.engine.state import State
    from headlong.engine.turn import Turn

K = TypeVar("K", bound=Key[Any])

Mark = Literal["text", "reading", "ours"]

MARKS: dict[Mark, str] = {
    "text": "the author says so",
    "reading": "the most faithful of several readings",
    "ours": "the source is silent, so we chose",
}


@dataclass(frozen=True)
class Ruling:
    id: str
    """A topic such as "hide", or a point under it such as "hide.worst"."""
    mark: Mark
    text: str
    template: str = ""
    """Its text with `Rules.terms` in braces, if house rules can change what it says."""


def _nothing(*_: object) -> Any:
    return ()


@dataclass(frozen=True)
class Phase:
    """One step of a round. It asks for what it needs, and resolves once all is answered."""

    name: str
    resolve: Callable[[Turn, Replies], None]
    ask: Callable[[State], Iterable[Prompt]] = _nothing
    marks: Callable[[State, Replies], Iterable[Mapping[str, Any]]] = _nothing
    """For each reply, what to point out on its dice: `matched` faces, a `note`, or `detail`."""
    title: str = ""
    """A heading to show in place of the round's number."""
    open_ended: bool = False
    """Whether declarations and latecomers still count until the last of its dice is in. That suits
    a round's first dice, if nothing that is declared can change what they are."""
    still_due: bool = False
    """For an aside, whether it must be settled even if the chase is decided meanwhile."""


END_OF_ROUND = Phase("end_of_round", _nothing)
"""Closes every round, so that whatever its last phase set off still belongs to it."""


@dataclass(frozen=True)
class Wounds:
    """Odds leave attacks out, and the chance of falling is sampled with all of them rolled."""

    left_out: Callable[[State], State]
    """Gives the state with attacks switched off."""
    rolled: Callable[[State], State]
    """Gives the state with attacks switched on, or raises BadInput if too little is known."""
    can_be_hurt: Callable[[Creature], bool]
    stats: tuple[str, ...]
    """The names of the stats that only measure damage."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Mechanic:
    """Rules that a system can take in whole, such as attacks or junctions."""

    mechanics: tuple[Mechanic, ...] = ()
    """Others that it takes in."""
    asides: tuple[Phase, ...] = ()
    """Phases that run only when something interrupts the round with them."""
    commands: tuple[type[Command], ...] = ()
    records: tuple[type[Record], ...] = ()
    settings: tuple[Key[Any], ...] = ()
    """The house rules, circumstances, supplies and creatures' figures that it reads."""
    only_when: Mapping[Key[Any], tuple[Key[Any], object]] = field(default_factory=dict)
    """For a setting that is read only while another has some value: that one, and the value."""
    not_in_odds: tuple[Key[Any], ...] = ()
    """Settings that cannot change the odds, as when only a command reads them."""
    rulings: tuple[Ruling, ...] = ()
    sentences: Mapping[str, str] = field(default_factory=dict)
    """By event code. A `Sentence` in place of plain text says more about the event."""
    separate_topics: tuple[str, ...] = ()
    """Topics whose events get sentences of their own, so that cause still comes before effect."""
    vetoes: tuple[Callable[[State, Command], None], ...] = ()
    """Each may refuse any command, such as another mechanic's that would break this one."""
    on_join: tuple[Callable[[Turn, Group], None], ...] = ()
    """Each gives a latecomer's group the records that it needs."""
    on_merge: tuple[Callable[[Turn, Sequence[Group]], None], ...] = ()
    """Each gives the first of some groups that are about to merge what it must keep of the rest."""
    upkeep: tuple[Callable[[Turn], None], ...] = ()
    """Each puts right, at the start and after any command or aside, what it cannot let stand."""
    round_ends: tuple[Callable[[Turn], None], ...] = ()
    """Each runs once a round is over and the chase is not."""
    facts: tuple[Callable[[State, Group], Iterable[str]], ...] = ()
    """Each adds to a group's card. For the players, it is given the chase as they know it."""
    reminders: tuple[Callable[[State, Group], Iterable[str]], ...] = ()
    """The same, for the referee's cards alone."""
    also_known: tuple[Callable[[State, State], State], ...] = ()
    """Each is given the chase as the players know it, and then the true one. It adds whatever they
    know that no record or key can declare by itself."""

    inseparable: tuple[Callable[[Members, Collection[int]], set[int]], ...] = ()
    """Each is given some members' ids, and adds those of any who must stay with them."""
    left_behind: tuple[Callable[[Group], bool], ...] = ()
    """Each says whether a group can go no further, so that the rest are now "the party"."""
    wounds: Wounds | None = None
    """How odds treat its attacks, if it makes any."""
    harmless: tuple[Callable[[State], State], ...] = ()
    """Each gives the state with any other damage that is still to come left out, for the odds."""

    def with_all_it_takes_in(self) -> list[Mechanic]:
        return [self, *(each for own in self.mechanics for each in own.with_all_it_takes_in())]


_LISTS = (
    "asides",
    "commands",
    "records",
    "settings",
    "not_in_odds",
    "rulings",
    "separate_topics",
    "vetoes",
    "on_join",
    "on_merge",
    "upkeep",
    "round_ends",
    "facts",
    "reminders",
    "also_known",
    "inseparable",
    "left_behind",
    "harmless",
)

_ENGINE = Mechanic(
    commands=(Reroll, CallOff),
    settings=(PLAYERS,),
    not_in_odds=(PLAYERS,),
    rulings=(
        Ruling(
            "declare",
            "ours",
            "Declarations come before the round's first die. After it, a drop or a change of "
            "status counts at once, but once a chase die is cast the rest stand as they were "
            "asked for. Where no declaration can change the dice, any counts until the last is in.",
        ),
        Ruling(
            "dice",
            "ours",
            "Any die may be the table's own. Ours are fixed for each chase, so undoing a roll "
            "and rolling again gives the same faces, unless the referee asks for fresh dice.",
        ),
        Ruling(
            "end",
            "ours",
            "The chase is over when no fugitive is still on the run or no pursuer is left. Whoever "
            "has escaped, is hidden or is no longer pursued is away. Anyone else is caught, which "
            "means a fight and not a death.",
        ),
        Ruling(
            "end.endless",
            "ours",
            "If nothing can ever end a chase, it is endless, and the fugitives are away.",
        ),
    ),
    sentences={
        "deferred": Sentence("That is too late for this round, and waits for the next.", "notice"),
        "put_off": Sentence("That comes next, once the open question is settled.", "notice"),
        "lapsed": Sentence("What was declared is no longer possible.", "notice"),
        "noted": "{note}",
        "planned": Sentence("The plan: {what}.", "notice"),
        "rerolled": Sentence("The referee takes fresh dice.", "notice"),
        "outpaced": "will never catch up",
        "ended": "The chase is over.",
        "went_on": Sentence("The chase goes on under other rules: {rules}.", marks="parting"),
        "reopened": Sentence("The chase is on again.", "notice"),
    },
)


@dataclass(frozen=True, eq=False)
class Rules(Mechanic):
    """A rule system. Only `name`, `title` and `round` are needed to play one and get its odds.

    Once it is made, its commands, rulings and the rest include those of its `mechanics`.
    """

    name: str
    title: str
    round: tuple[Phase, ...]
    """The first answer to any of these begins the round and closes its declarations."""
    summary: str = ""
    crib: Callable[[House], Iterable[str]] = _nothing
    """The whole system in about six lines, for someone who has never met it."""
    source: str = ""
    """Whose rules these are."""
    terms: Callable[[House], Mapping[str, str]] = lambda _: {}
    """The words for whatever house rules can change, to fill its rulings' templates."""
    unit: Callable[[State], str] = lambda _: "round"
    """What a round is called."""
    time: Callable[[State], str] = lambda _: ""
    """How long the rounds so far have taken, if the rules measure that."""
    seconds: Callable[[State], int] = lambda _: 10
    """How long a round lasts."""
    chase_dice: str = "chase"
    """The name of the phase, and the kind of the prompts, for a round's main dice. Pursuers roll
    these in the open, screens show them beside each group, and a line of faces that is piped to the
    terminal is taken for them."""
    opening: tuple[Phase, ...] = ()
    """Phases that come before each round's declarations."""
    lists_figures: bool = False
    """Whether `settings` lists every stat that these rules read. If so, any other that is stated is
    reported as unused."""
    going_on: Mapping[str, Any] = field(default_factory=dict)
    """The circumstances that it assumes, unless stated, when it takes over from other rules."""
    set_up: Callable[[Turn], None] = _nothing
    arrange: Callable[[Turn], None] = _nothing
    """Puts creatures into the groups that the system demands, before each round's dice."""
    pace: Callable[[State, Group], Hashable] | None = None
    """What a group's load affects, such as its speed. Dropping gear is suggested only if it changes
    this. Unstated, the load itself is compared."""
    can_wait: Callable[[State], bool] = lambda _: False
    """Whether a held creature can wait some rounds and run on. If not, a hold stops it for good."""
    stride: Callable[[State, Group], float] | None = None
    """The feet that a group covers in a round of nothing but running, if not its speed."""
    overtake: Callable[[Turn, Group, str], None] | None = None
    """How the pursuers at a group's spot catch it, by this ruling. Unstated, they all do."""
    whose_turn: Callable[[State], Group | None] = lambda _: None
    """Where groups take turns, the one that acts now. A usual deed is then its action."""
    has_moved: Callable[[State, Group], bool] = lambda *_: False
    """Where groups take turns, whether this one has had its turn of this round. If it is then held
    or slowed for so many rounds, those are counted from the next."""
    backfires: Callable[[State], str] = lambda _: ""
    """A short reason why hindering a side can improve its odds under these rules, if it can."""
    describe: Callable[[State, Group], Iterable[str]] = _nothing
    """Short facts for a group's card, such as its dice or its speed."""
    describe_to_players: Callable[[State, Group], Iterable[str]] = _nothing
    """The same for the players' screen. It is given the chase as they know it."""
    gap_is_seen: Callable[[State, Group], bool] = lambda *_: False
    """Whether the players know how far these fugitives are ahead. While they know that of all,
    their screen shows the track."""
    assumptions: Callable[[State], Iterable[str]] = _nothing
    """What odds take for granted, and whatever decides them by itself."""
    endless: Callable[[State], bool] = lambda _: False
    """Whether nothing can end the chase from here, so that play need not try."""
    only_sampled: bool = False
    """Whether its chases are too large to compute, so that odds go straight to sampling."""
    future: Callable[[State], Hashable] | None = None
    """A hint for the general solver: all of a state, at the top of a round, that the rest of the
    chase depends on. It promises too that nobody who has left play comes back unasked."""

    def __post_init__(self) -> None:
        parts = (*self.with_all_it_takes_in(), _ENGINE)
        for name in _LISTS:
            merged = dict.fromkeys(each for part in parts for each in getattr(part, name))
            object.__setattr__(self, name, tuple(merged))
        # Rules that borrow a ruling may give it a mark of their own.
        rulings: dict[tuple[str, str], Ruling] = {}
        for ruling in self.rulings:
            rulings.setdefault((ruling.id, ruling.text), ruling)
        object.__setattr__(self, "rulings", tuple(rulings.values()))
        sentences = {code: text for part in parts[::-1] for code, text in part.sentences.items()}
        object.__setattr__(self, "sentences", sentences)
        conditions = {key: when for part in parts[::-1] for key, when in part.only_when.items()}
        object.__setattr__(self, "only_when", conditions)
        object.__setattr__(self, "wounds", next((p.wounds for p in parts if p.wounds), None))

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @cached_property
    def parts(self) -> frozenset[Mechanic]:
        return frozenset(self.with_all_it_takes_in())

    @cached_property
    def sequence(self) -> tuple[str, ...]:
        return tuple(phase.name for phase in (*self.opening, *self.round, END_OF_ROUND))

    @cached_property
    def phases(self) -> Mapping[str, Phase]:
        every = (*self.opening, *self.round, END_OF_ROUND, *self.asides)
        return {phase.name: phase for phase in every}

    @cached_property
    def opening_names(self) -> frozenset[str]:
        return frozenset(phase.name for phase in self.opening)

    def together_with(self, members: Members, ids: Collection[int]) -> set[int]:
        """These members, and any who cannot be parted from them."""
        together = set(ids)
        for inseparable in self.inseparable:
            together = inseparable(members, together)
        return together

    def keys(self, kind: type[K]) -> list[K]:
        return [key for key in self.settings if isinstance(key, kind)]

    @property
    def house(self) -> list[HouseRule[Any]]:
        return self.keys(HouseRule)

    @cached_property
    def _sentences(self) -> Mapping[str, Sentence]:
        items = self.sentences.items()
        return {
            code: each if isinstance(each, Sentence) else Sentence(each) for code, each in items
        }

    def sentence(self, code: str) -> Sentence:
        return self._sentences.get(code) or Sentence(code.replace("_", " "))

    @cached_property
    def counted(self) -> Mapping[str, str]:
        """By event code, the figure of the odds that it adds to."""
        return {code: each.counts for code, each in self._sentences.items() if each.counts}

    def rulings_under(self, house: House) -> list[Ruling]:
        """As these house rules leave them. One that they change is no longer the author's."""
        terms = self.terms(house)
        worded = ((r, r.template.format_map(terms) or r.text) for r in self.rulings)
        return [r if text == r.text else Ruling(r.id, "ours", text) for r, text in worded]

    def explain(self, topic: str, house: House | None = None) -> list[Ruling]:
        """The ruling with this id, and the points under it."""
        rulings = self.rulings_under(house) if house else self.rulings
        return [ruling for ruling in rulings if f"{ruling.id}.".startswith(f"{topic}.")]

    def heeds(self, key: Key[Any], setting: Setting) -> bool:
        """Whether these rules read a key, with the other settings as they are."""
        other, value = self.only_when.get(key, (None, None))
        holder = setting.house if isinstance(other, HouseRule) else setting
        is_met = other is None or holder[other] == value
        return key in self._settings and is_met

    @cached_property
    def _settings(self) -> frozenset[Key[Any]]:
        return frozenset(self.settings)
