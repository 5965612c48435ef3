"""A chase as the fifth edition of D&D runs it: in turns, with Dashes, complications and Stealth.

Try it with `headlong play --rules examples/fifth.py examples/5e/market-day.toml`.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import headlong as hl

SCORE = hl.kinds.whole(1, 30)
CONSTITUTION = hl.Stat(
    "constitution", SCORE, 10, "Constitution", "A score.", usual="8..18:2", also=("con",)
)
DEXTERITY = hl.Stat("dexterity", SCORE, 10, "Dexterity", "A score.", usual="8..18:2", also=("dex",))
EXHAUSTION = hl.Stat("exhaustion", hl.kinds.whole(0, 5), 0, "Exhaustion", "Its level.")

USUAL_SPEED = 30
USUAL_PERCEPTION = 10
USUAL_SIGHT = 60
REACH = 5
DASH_DC = 10
HALF_SPEED = 2
SPENT = 5
"""The levels of exhaustion at which a creature's speed is halved, and is gone."""
LONGEST = 30
"""The rounds after which pursuers give up."""


class Complication(NamedTuple):
    what: str
    ability: hl.Stat[int]
    dc: int
    feet: int
    """What failing costs, out of the creature's next move."""
    damage: int = 0


COMPLICATIONS = (
    Complication("a handcart rolling across the way", DEXTERITY, 15, 10),
    Complication("a knot of onlookers", DEXTERITY, 10, 10),
    Complication("a low wall", DEXTERITY, 10, 15),
    Complication("a slick of mud", DEXTERITY, 10, 15),
    Complication("a steep climb", CONSTITUTION, 10, 10),
    Complication("a snapping dog", DEXTERITY, 10, 5, damage=2),
    Complication("a cloud of smoke", CONSTITUTION, 10, 15),
    Complication("a line of washing", DEXTERITY, 10, 5),
    Complication("a ditch", DEXTERITY, 15, 15),
    Complication("a falling stack of crates", DEXTERITY, 15, 10, damage=3),
)
"""By the face of a d20. On any higher face the way is clear."""


# What the rules remember


@dataclass(frozen=True)
class Runner(hl.Record):
    """Of one creature, for the whole chase."""

    initiative: int | None = None
    dashes: int = 0
    feet_lost: int = 0
    """To a complication, out of its next move."""

    is_public = True


@dataclass(frozen=True)
class ThisRound(hl.Record):
    """Of one group, which here is one creature and whoever it carries."""

    has_moved: bool = False
    is_out_of_sight: bool = False
    """Whether the referee has said so, whatever the gap."""

    ends_with = ("round",)
    is_public = True


@dataclass(frozen=True)
class Test(hl.Record):
    """What a d20 is rolled with, and against."""

    bonus: int
    dc: int
    complication: int = 0


def runner(group):
    return hl.carriers.runners_in(group.members)[0]


def note(turn, group, **changes):
    creature = runner(turn.state.group(group.id))
    turn.put(replace(creature.get(Runner), **changes), creature)


def modifier(creature, ability):
    return (creature[ability] - 10) // 2


def free_dashes(creature):
    return max(3 + modifier(creature, CONSTITUTION), 0) - creature.get(Runner).dashes


def speed(group):
    exhaustion = runner(group)[EXHAUSTION]
    if exhaustion >= SPENT or hl.hindrances.held_by_deeds(group):
        return 0
    stated = hl.Members(
        each.revised(speed=USUAL_SPEED) if each.speed is None else each for each in group.members
    )
    feet = hl.speeds.slowest_speed(stated)
    return feet / 2 if exhaustion >= HALF_SPEED else feet


def ask_test(state, kind, group, text, test):
    """An ability check. Anyone who is exhausted rolls two dice, and keeps the lower."""
    creature = runner(group)
    dice = hl.Dice(2 if creature[EXHAUSTION] else 1, 20)
    text = f"{creature.name}: {text} ({test.bonus:+}{', the lower die' if dice.count > 1 else ''})"
    return hl.ask(state, kind, group, text, roll=dice, creature=creature.id, payload=test)


def passes(reply):
    test = reply.prompt.about(Test)
    return min(reply.faces) + test.bonus >= test.dc


def rolled_by(state, replies):
    """Each reply with its group, unless the referee has taken that out of the chase meanwhile."""
    pairs = ((reply, state.find(reply.prompt.creature)[1]) for reply in replies)
    return [(reply, group) for reply, group in pairs if group.status is hl.Status.RUNNING]


# Initiative


def set_up(turn):
    hl.track.give_head_start(turn, from_melee=REACH)


def ask_initiative(state):
    for group in state.running + state.chasing:
        creature = runner(group)
        if creature.get(Runner).initiative is None:
            dice = hl.Dice(1, 20, modifier(creature, DEXTERITY))
            text = f"{creature.name}: initiative"
            yield hl.ask(state, "initiative", group, text, roll=dice, creature=creature.id)


def take_initiative(turn, replies):
    for reply, group in rolled_by(turn.state, replies):
        note(turn, group, initiative=reply.total)


def in_order(state):
    """The highest initiative first. A latecomer has none until the next round, and waits."""
    groups = state.running + state.chasing
    ready = [group for group in groups if runner(group).get(Runner).initiative is not None]
    return sorted(ready, key=lambda group: -runner(group).get(Runner).initiative)


def has_moved(state, group):
    return group.get(ThisRound).has_moved


def whose_turn(state):
    waiting = (group for group in in_order(state) if not has_moved(state, group))
    return None if state.in_opening else next(waiting, None)


# A turn


def nearest_foe(state, group):
    """For a pursuer, the hindmost quarry that it has not passed. For a quarry, whoever is next."""
    if group.side == "pursuers":
        return next(iter(hl.track.quarry(state, group)), None)
    return hl.track.nearest_behind(state, group)


def distance(one, other):
    return abs(hl.track.between(one, other))


def can_meet(state, one, other):
    """Whether no shut door on the route lies between them."""
    pursuer, quarry = (one, other) if one.side == "pursuers" else (other, one)
    return hl.route.can_reach(state, pursuer, quarry)


def sight(state):
    return state.setting[hl.SIGHT] or USUAL_SIGHT


def move_left(group, moves=1):
    return max(moves * speed(group) - runner(group).get(Runner).feet_lost, 0)


def is_in_range(state, group, foe):
    """Whether it will be able to see its foe, once it has moved."""
    closing = move_left(group) if group.side == "pursuers" else -move_left(group)
    is_hidden = group.get(ThisRound).is_out_of_sight or foe.get(ThisRound).is_out_of_sight
    return distance(group, foe) - closing <= sight(state) and not is_hidden


def choices(state, group):
    """The first is what odds assume."""
    if not speed(group):
        return {"wait": "Stay put"}
    if hl.route.is_at_a_door(state, group):
        return {"batter": "Batter the door"}
    if hl.hindrances.is_acting(group):
        return {"move": "Move"}
    foe, found = nearest_foe(state, group), {}
    if foe and not can_meet(state, group, foe):
        foe = None
    if group.side == "pursuers" and foe and distance(group, foe) <= move_left(group) + REACH:
        found["catch"] = f"Catch {foe.label}"
    found["dash"] = "Dash" if free_dashes(runner(group)) > 0 else "Dash, at risk of exhaustion"
    found["move"] = "Move"
    if runner(group).missiles and foe and is_in_range(state, group, foe):
        found["shoot"] = f"Move, and shoot at {foe.label}"
    return found


def ask_turn(state):
    if group := whose_turn(state):
        text, options = f"{runner(group).name}'s turn", choices(state, group)
        if len(options) == 1:
            text = f"{runner(group).name}: {next(iter(options.values())).lower()}"
        yield hl.ask(state, "turn", group, text, options=options, creature=runner(group).id)


def take_turn(turn, replies):
    for reply, group in rolled_by(turn.state, replies):
        hl.attacks.lapse(turn)
        turn.put(replace(group.get(ThisRound), has_moved=True), group)
        if reply.choice != "catch":
            # Asides are taken last first, so these dice come after any shot.
            ask_after_the_turn(turn, group, dashed=reply.choice == "dash")
        act(turn, turn.state.group(group.id), reply.choice)
        turn.go_to(TURN.name)


def act(turn, group, choice):
    if choice == "batter":
        hl.route.batter(turn, [group])
        return
    foe, creature = nearest_foe(turn.state, group), runner(group)
    feet = move_left(group, 2 if choice == "dash" else 1)
    if group.side == "pursuers":
        feet = min(feet, max(distance(group, foe) - REACH, 0)) if foe else 0
    dashes = creature.get(Runner).dashes + (1 if choice == "dash" else 0)
    note(turn, group, dashes=dashes, feet_lost=0)
    if choice == "catch":
        hl.track.move(turn, group, hl.track.position(foe))
        hl.endings.catch(turn, foe, [group], "catch")
        turn.update(group, status=hl.Status.FIGHTING)
    elif choice != "wait":
        turn.tell("dashed" if choice == "dash" else "ran", "turn", group)
    if choice in ("catch", "shoot"):
        blow = hl.attacks.Blow((creature.id,), foe.members.ids, missile=choice == "shoot")
        hl.attacks.announce(turn, [blow])
    if choice == "shoot":
        turn.tell("shot", "turn", group, other=foe.label)
    if choice not in ("catch", "wait"):
        move(turn, group, feet)


def move(turn, group, feet):
    """Along the track, meeting whatever the referee's route has put there."""
    if group.side == "fugitives":
        hl.route.run(turn, {group.id: feet})
    else:
        hl.track.move(turn, group, hl.track.along(hl.track.position(group), feet))
        hl.route.come_on(turn)


# After a turn: exhaustion, and a complication for whoever is next


def ask_after_the_turn(turn, group, dashed):
    state, creature = turn.state, runner(group)
    text = f"{creature.name}: a complication for the next in order?"
    prompts = [
        hl.ask(state, "complication", group, text, roll=hl.Dice(1, 20), creature=creature.id)
    ]
    if dashed and free_dashes(creature) <= 0:
        test = Test(modifier(creature, CONSTITUTION), DASH_DC)
        prompts.append(ask_test(state, "dash", group, f"Constitution, DC {DASH_DC}", test))
    turn.interrupt(AFTER_THE_TURN.name, prompts)


def after_the_turn(turn, replies):
    for reply, group in rolled_by(turn.state, replies):
        if reply.prompt.kind == "dash" and not passes(reply):
            tire(turn, group)
    for reply in replies:
        if reply.prompt.kind == "complication" and reply.total <= len(COMPLICATIONS):
            complicate(turn, reply.total)


def tire(turn, group):
    level = runner(group)[EXHAUSTION] + 1
    turn.revise(runner(group), exhaustion=level)
    if level < SPENT:
        turn.tell("tired", "dash", group, secret=not turn.state.is_player(group), level=level)
        return
    turn.tell("spent", "dash", group)
    if group.side == "pursuers":
        turn.update(group, status=hl.Status.STOPPED)


def complicate(turn, number):
    state, complication = turn.state, COMPLICATIONS[number - 1]
    if state.decided or not in_order(state):
        return
    group = whose_turn(state) or in_order(state)[0]
    if speed(group):
        turn.tell("met", "complication", group, what=complication.what)
        test = Test(modifier(runner(group), complication.ability), complication.dc, number)
        text = f"{complication.ability.label}, DC {complication.dc}"
        turn.interrupt(GET_PAST.name, [ask_test(state, "complication", group, text, test)])


def get_past(turn, replies):
    for reply, group in rolled_by(turn.state, replies):
        complication = COMPLICATIONS[reply.prompt.about(Test).complication - 1]
        if passes(reply):
            turn.tell("got_past", "complication", group)
            continue
        note(turn, group, feet_lost=runner(group).get(Runner).feet_lost + complication.feet)
        turn.tell("lost_ground", "complication", group, feet=complication.feet)
        if complication.damage:
            turn.tell("hurt", "complication", group, damage=complication.damage)
            hurt = hl.referee.wound(turn, {runner(group).id: complication.damage})
            hl.referee.fell_the_spent(turn, hurt, "complication")


# The end of a round: Stealth


def is_out_of_sight(state, group):
    near = (each for each in state.chasing if distance(group, each) <= sight(state))
    is_seen = any(can_meet(state, group, each) for each in near)
    return not is_seen or group.get(ThisRound).is_out_of_sight


def ask_stealth(state):
    best = max(runner(each).perception or USUAL_PERCEPTION for each in state.chasing)
    for group in state.running:
        if speed(group) and is_out_of_sight(state, group):
            creature = runner(group)
            is_stated = creature.stealth.sides == 20
            bonus = creature.stealth.bonus if is_stated else modifier(creature, DEXTERITY)
            yield ask_test(state, "stealth", group, "Stealth", Test(bonus, best + 1))


def slip_away(turn, replies):
    for reply, group in rolled_by(turn.state, replies):
        if passes(reply):
            hl.endings.escape(turn, group, "escaped", "stealth")
        else:
            turn.tell("spotted", "stealth", group)
    for pursuer in turn.state.chasing if turn.state.running else ():
        if turn.state.round >= LONGEST or not nearest_foe(turn.state, pursuer):
            turn.update(pursuer, status=hl.Status.STOPPED)
            turn.tell("gave_up", "end.break_off", pursuer)


@dataclass(frozen=True)
class OutOfSight(hl.Command):
    """The referee rules that a quarry is out of sight in this round, whatever the gap."""

    group: str

    code = "out_of_sight"
    help = "a quarry turns a corner, and may roll Stealth"
    declaration = priced = True

    @classmethod
    def candidates(cls, state):
        now = whose_turn(state)
        for group in state.running:
            yield hl.Offer(cls(group.id), "Gets out of sight", group.id, folded=group != now)

    def check(self, state):
        group = state.group(self.group)
        hl.require(group in state.running, f"{group.label} is no quarry on the run.")
        hl.require(not group.get(ThisRound).is_out_of_sight, "That is already so.")

    def carry_out(self, turn):
        group = turn.state.group(self.group)
        turn.put(replace(group.get(ThisRound), is_out_of_sight=True), group)
        turn.tell("turned_a_corner", "stealth", group)


def only_on_ones_turn(state, command):
    if isinstance(command, hl.Deed) and command.action:
        creature, group = state.find(command.by)
        hl.require(group == whose_turn(state), f"It is not {creature.name}'s turn.")
        hl.require(not hl.hindrances.is_acting(group), f"{creature.name} has had an action.")


def describe(state, group):
    """Facts for a group's card."""
    creature, facts = runner(group), [f"speed {speed(group):g}"]
    record = creature.get(Runner)
    if record.initiative is not None:
        facts.append(f"initiative {record.initiative}")
    facts.append(f"free Dashes: {max(free_dashes(creature), 0)}")
    if creature[EXHAUSTION]:
        facts.append(f"exhaustion {creature[EXHAUSTION]}")
    if (gap := hl.track.gap(state, group)) is not None:
        facts.insert(0, f"gap {gap:g} ft")
    return facts


def describe_to_players(state, group):
    return describe(state, group) if state.is_player(group) else []


TURN = hl.Phase("turn", take_turn, ask_turn, open_ended=True)
AFTER_THE_TURN = hl.Phase("after_the_turn", after_the_turn)
GET_PAST = hl.Phase("get_past", get_past)

RULINGS = (
    hl.Ruling("initiative", "text", "Each acts in the order of a d20 plus its Dexterity modifier."),
    hl.Ruling(
        "turn",
        "text",
        "On its turn a creature moves its speed, and takes one action: a Dash, a shot or a deed.",
    ),
    hl.Ruling(
        "dash",
        "text",
        "Each has 3 free Dashes, plus its Constitution modifier. After any other, it passes a "
        "DC 10 Constitution check or gains a level of exhaustion. One level gives disadvantage on "
        "checks, two halve its speed, and five stop it.",
    ),
    hl.Ruling(
        "complication",
        "reading",
        "Each turn ends with a d20. On 1-10, the next in order meets a complication, and must pass "
        "a check or lose ground. The table is ours.",
    ),
    hl.Ruling(
        "stealth",
        "text",
        "At the end of a round, a quarry that is out of sight rolls Stealth. It gets away if that "
        "beats the best passive Perception among the pursuers.",
    ),
    hl.Ruling(
        "catch",
        "reading",
        "A pursuer who can get within 5 feet of its quarry without a Dash catches it, and may "
        "attack. Both then leave the chase.",
    ),
    hl.Ruling(
        "turn.usual",
        "ours",
        "Unstated, speed is 30, scores and passive Perception are 10, and sight reaches 60 feet. "
        "Stealth adds the bonus of a stated d20, or else Dexterity. A melee starts 5 feet apart.",
    ),
    hl.Ruling("end.break_off", "ours", "Pursuers may break off, and do so after 30 rounds."),
)

FIFTH = hl.Rules(
    name="fifth",
    title="Fifth edition",
    source="After the chases in the 2014 Dungeon Master's Guide",
    summary="Turns in initiative order, a few free Dashes, complications, and Stealth to get away.",
    crib=lambda _: [ruling.text for ruling in RULINGS[:6]],
    opening=(hl.Phase("initiative", take_initiative, ask_initiative, title="Initiative"),),
    round=(TURN, hl.Phase("stealth", slip_away, ask_stealth)),
    asides=(AFTER_THE_TURN, GET_PAST),
    mechanics=(
        hl.TRACK,
        hl.ENDINGS,
        hl.REFEREE,
        hl.DEEDS,
        hl.ACTIONS,
        hl.ATTACKS,
        hl.CARRYING,
        hl.ROUTES,
    ),
    commands=(OutOfSight,),
    vetoes=(only_on_ones_turn,),
    records=(Runner, ThisRound, Test),
    settings=(
        *(CONSTITUTION, DEXTERITY, EXHAUSTION, hl.SIGHT, hl.stats.SAVE),
        *(hl.stats.SPEED, hl.stats.STEALTH, hl.stats.PERCEPTION, hl.stats.MISSILES),
    ),
    lists_figures=True,
    rulings=RULINGS,
    sentences={
        "dashed": hl.Sentence("[Dash|Dashes]", "routine"),
        "ran": hl.Sentence("[run|runs] on", "routine"),
        "shot": hl.Sentence("[shoot|shoots] at {other}", counts="volleys"),
        "tired": "[tire|tires], and [have|has] exhaustion {level}",
        "spent": hl.Sentence("can run no further", marks="ending"),
        "met": "[meet|meets] {what}",
        "got_past": "[get|gets] past",
        "lost_ground": "[lose|loses] {feet} feet",
        "turned_a_corner": "[get|gets] out of sight",
        "spotted": "[are|is] spotted again",
        "gave_up": hl.Sentence("[give|gives] up the chase", marks="ending"),
    },
    separate_topics=("turn", "complication", "stealth"),
    set_up=set_up,
    arrange=hl.grouping.run_apart,
    can_wait=lambda _: True,
    stride=lambda _, group: speed(group),
    whose_turn=whose_turn,
    has_moved=has_moved,
    seconds=lambda _: 6,
    time=lambda state: f"{6 * state.rounds} seconds",
    describe=describe,
    describe_to_players=describe_to_players,
    gap_is_seen=lambda state, group: not is_out_of_sight(state, group),
    assumptions=lambda _: ["Everyone Dashes in every turn, unless they can catch someone."],
    only_sampled=True,
)
