"""A spiked door. In each round that pursuers are at it, they may give up, or burst it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from headlong.dice import D6, Check
from headlong.engine import kinds
from headlong.engine.asking import ask
from headlong.engine.command import Command, require
from headlong.engine.creatures import Group, Status
from headlong.engine.prompts import Prompt, Replies, Reply
from headlong.engine.records import Record
from headlong.engine.rules import Mechanic, Phase, Ruling
from headlong.engine.sentences import Sentence
from headlong.engine.settings import House, HouseRule
from headlong.engine.state import State
from headlong.engine.turn import Turn
from headlong.mechanics.ground.spots import vanguard
from headlong.mechanics.grouping import Merge
from headlong.mechanics.hindrances import unheld
from headlong.mechanics.hope import WORDS_FOR_GIVING_UP, ask_to_give_up, give_up, stay_on
from headlong.mechanics.supplies import SUPPLIES

GIVE_UP = Check.at_most(D6, 4)
BURST = Check.at_most(D6, 2)

DOOR_ORDER = HouseRule(
    "door_order",
    kinds.one_of("give_up_first", "bash_first"),
    "give_up_first",
    "The first roll at a door",
)


@dataclass(frozen=True)
class AtDoor(Record):
    """For pursuers, the id of the group at whose spiked door they stand."""

    inside: str = ""

    ends_with = ("status",)


@dataclass(frozen=True)
class Spiking(Record):
    """Whether a group means to spike the first door that it can."""

    soon: bool = False

    ends_with = ("status", "split")


def is_spiking(group: Group) -> bool:
    return group.get(Spiking).soon


def look_for(turn: Turn, group: Group) -> None:
    turn.put(Spiking(soon=True), group)
    turn.tell("readied_spikes", "door", group, secret=not turn.state.is_player(group))


def door(pack: Group) -> str:
    return pack.get(AtDoor).inside


Consequence = Callable[[Turn, Group, Group], None]
"""What follows for a pack and for the group behind its door."""


def describe(_: State, group: Group) -> list[str]:
    return ["at the door"] if door(group) else []


def rolls_in_order(house: House) -> tuple[Check, Check]:
    return (GIVE_UP, BURST) if house[DOOR_ORDER] == "give_up_first" else (BURST, GIVE_UP)


def chances(state: State) -> tuple[Fraction, Fraction]:
    """That in one round a pack gives up, and that it bursts the door."""
    if state.setting.players == "pursuers":
        return Fraction(0), BURST.chance
    first, second = rolls_in_order(state.house)
    found = {first: first.chance, second: (1 - first.chance) * second.chance}
    return found[GIVE_UP], found[BURST]


def shut(turn: Turn, group: Group) -> None:
    turn.spend("doors")
    turn.update(group, status=Status.BARRICADED)
    turn.tell("spiked", "door", group)


def _besieging(state: State) -> list[Group]:
    shut_doors = [group.id for group in state.having("fugitives", Status.BARRICADED)]
    return [pack for pack in unheld(state.chasing) if door(pack) in shut_doors]


def ask_roll(state: State, pack: Group, check: Check) -> Prompt:
    if check is GIVE_UP:
        return ask_to_give_up(state, "door", pack, GIVE_UP)
    text = f"{pack.label}: roll to burst the door"
    return ask(state, "door", pack, text, roll=BURST, reads="check")


def settle(turn: Turn, pack: Group, reply: Reply) -> Literal["burst", "gave up", "stays"]:
    """Tell what came of one pack's roll. Opening the door is left to the caller."""
    if reply.prompt.check == BURST:
        turn.tell("burst" if reply.passed else "battered", "door", vanguard(pack))
        return "burst" if reply.passed else "stays"
    (give_up if reply.passed else stay_on)(turn, pack, "door")
    return "gave up" if reply.passed else "stays"


def phases(abandoned: Consequence, burst: Consequence) -> tuple[Phase, ...]:
    def phase(name: str, place: int) -> Phase:
        def asks(state: State) -> list[Prompt]:
            check = rolls_in_order(state.house)[place]
            return [ask_roll(state, pack, check) for pack in _besieging(state)]

        def resolve(turn: Turn, replies: Replies) -> None:
            broken = set()
            for reply in replies:
                pack = turn.state.group(reply.prompt.owner)
                if not door(pack) or door(pack) in broken:
                    continue
                inside, result = turn.state.group(door(pack)), settle(turn, pack, reply)
                if result == "burst":
                    broken.add(inside.id)
                    burst(turn, pack, inside)
                elif result == "gave up":
                    abandoned(turn, pack, inside)

        return Phase(name, resolve, asks)

    return phase("door_first", 0), phase("door_second", 1)


def _veto(state: State, command: Command) -> None:
    if isinstance(command, Merge):
        spiking = any(map(is_spiking, command.named(state)[1:]))
        require(not spiking, "A group that is looking for a door stays apart.")


_RULINGS = (
    Ruling(
        "door",
        "text",
        "In each round at a spiked door, pursuers give up on 1-4 on a d6, and burst it on 1-2.",
    ),
    Ruling("door.order", "reading", "The roll to give up comes first."),
)

DOOR_ROLLS = Mechanic(
    mechanics=(WORDS_FOR_GIVING_UP,),
    settings=(DOOR_ORDER, SUPPLIES["doors"]),
    not_in_odds=(SUPPLIES["doors"],),
    rulings=_RULINGS,
    sentences={
        "battered": Sentence(
            "[hammer|hammers] on the door, which holds", also=("cannot shift the door",)
        ),
        "burst": "[break|breaks] the door down",
    },
)
"""For any door that is shut on pursuers."""

DOORS = Mechanic(
    mechanics=(DOOR_ROLLS,),
    records=(AtDoor, Spiking),
    vetoes=(_veto,),
    sentences={
        "readied_spikes": Sentence("[look|looks] for a door to spike", "plan"),
        "spiked": Sentence("[slam|slams] a door and [spike|spikes] it shut", marks="ending"),
    },
)
"""For shutting oneself in a room beside the way."""
