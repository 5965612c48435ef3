"""Random chases through random levels, and a checker of where everyone is.

The checker shares nothing with the rules. It reads spots, events and the level as it was made here,
and finds its own shortest paths. `python -m tests.dungeons 20000` checks so many chases, and
`python -m tests.dungeons story 7` prints one with its map.
"""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from random import Random

import headlong as hl
from headlong.store.log import GO_ON, Step
from headlong.table.after.summary import aftermath
from headlong.table.playing.sequel import can_go_on, sequel
from tests.random_play import random_idea
from tests.support import scenario, who

RULES = ("rout", "combined", "flight", "evasion")
PACE = 40
_COMPASS = {"north": (0, -1, 0), "east": (1, 0, 0), "south": (0, 1, 0), "west": (-1, 0, 0)}
_WAYS = _COMPASS | {"up": (0, 0, 1), "down": (0, 0, -1)}
_DOORS = ("door", "stuck door", "one-way door")
_IN_PASSAGES = (*[""] * 9, "door", "door", *_DOORS, "pit", "trap: d4", "secret door")
_ALSO = ("bridge: pursuers held 1, 3 in 6", "mud: fugitives slowed 1")
_COMMANDS = (
    *(
        "turn_back",
        "spike",
        "spike",
        "trick",
        "carry",
        "set_down",
        "split",
        "merge",
        "deed",
        "deed",
    ),
    *("standing_order", "keep_after", "leave_in_the_pit", "open_door", "find_secret_door"),
    *("flee_again", "break_cover", "drop", "add_to_route", "look"),
)


@dataclass
class Level:
    passages: dict = field(default_factory=dict)
    """By its two rooms: its feet, its direction, and whatever is in it with the feet to that."""
    rooms: dict = field(default_factory=dict)

    @property
    def text(self):
        lines = {room: [held] if held else [] for room, held in self.rooms.items()}
        for (start, end), (feet, direction, thing, at) in self.passages.items():
            if thing in _DOORS:
                thing += f": gate {start}x{end}"
            placed = f", {thing}" + ("" if thing == "secret door" else f" at {at}")
            lines[start].insert(0, f"{feet} {direction} to {end}{placed if thing else ''}")
        return "\n".join(f"{room}: {'; '.join(items)}" for room, items in lines.items())

    @property
    def has_loops(self):
        return len(self.passages) >= len(self.rooms)


def random_level(random, landmarks=_ALSO):
    """Rooms on a grid of up to three floors, with loops."""
    level, rooms = Level(rooms={"1": ""}), {(0, 0, 0): "1"}
    for _ in range(random.randint(8, 36)):
        here, start = random.choice(list(rooms.items())[-6:])
        direction = random.choice([*_COMPASS] * 3 + ["up", "down"])
        there = tuple(a + b for a, b in zip(here, _WAYS[direction], strict=True))
        if abs(there[2]) > 1:
            continue
        end = rooms.setdefault(there, str(len(rooms) + 1))
        level.rooms.setdefault(end, random.choice([""] * 12 + ["exit", "pit", "lair: 2 ogres"]))
        if not {(start, end), (end, start)} & level.passages.keys():
            feet, thing = (
                random.choice((20, 30, 40, 60, 90)),
                random.choice(_IN_PASSAGES + landmarks),
            )
            at = random.choice((feet // 2, feet // 2, 10, 0, feet))
            level.passages[start, end] = feet, direction, thing, at
    return level


def random_chase(random, level):
    names = ("Ann", "Bron", "Cade", "Dara", "Edda")[: random.randint(2, 5)]
    party = [
        who(name, group=random.choice("aaab"), speed=random.choice((30, 40, 40)))
        | {"load": random.choice(("unencumbered", "light", "heavy", "heavy"))}
        for name in names
    ]
    monsters = [
        who(kind, group=kind, count=random.choice((1, 2, 4, 6)), speed=random.choice((30, 40, 40)))
        | {"missiles": random.random() < 0.2, "morale": 11, "intelligent": True, "save": 12}
        for kind in ("Orc", "Ghoul")[: random.randint(1, 2)]
    ]
    keys = {"rules": random.choice(RULES), "map": level.text, "at": "1", "terrain": "dungeon"}
    keys |= {"start": random.choice(("melee", 30, 60, 160)), "reaction": random.choice((5, 5, 11))}
    keys |= {"players": random.choice(["fugitives"] * 5 + ["pursuers"])}
    if random.random() < 0.8:
        keys["blocked"] = next(end for start, end in level.passages if start == "1")
    return scenario(party, monsters, house={"hope": random.choice((1, "morale"))}, **keys)


def random_move(random, state):
    """Any that a party in a dungeon might make. None puts anyone anywhere by the referee's word."""
    asked = [state.group(each.owner) for each in state.prompts if each.seconds]
    if asked and random.random() < 0.4:
        split = hl.Split((random.choice(random.choice(asked).members.ids),))
        if split.is_possible(state):
            return split
    if state.over or random.random() < 0.25:
        code = random.choice(("flee_again",) if state.over else _COMMANDS)
        kinds = [kind for kind in state.rules.commands if kind.code == code]
        commands = [offer.command for kind in kinds for offer in kind.offers(state)]
        if code in ("deed", "carry"):
            commands = [random_idea(random, state)]
        elif code == "add_to_route":
            commands = [hl.AddToRoute(f"{random.choice((0, 10, 30))} pit")]
        if possible := [each for each in commands if each.is_possible(state)]:
            return random.choice(possible)
    if state.over:
        return None
    prompt = random.choice(state.prompts)
    if prompt.dice:
        return hl.Answer(prompt.id, prompt.dice.roll(str(random.random())))
    if prompt.seconds and random.random() < 0.1:
        return hl.Answer(prompt.id, hl.TIME_OUT)
    return hl.Answer(prompt.id, random.choice(prompt.options).id)


def play(seed, most=90):
    """A level, and each step of a chase through it."""
    random = Random(f"dungeon {seed}")
    level = random_level(random)
    while not level.passages:
        level = random_level(random)
    state = hl.start(random_chase(random, level))
    steps = [Step((), (), state)]
    for _ in range(most):
        if (
            random.random() < (0.3 if state.over else 0.01)
            and can_go_on(state)
            and not state.asides
        ):
            name = random.choice(RULES)
            (state, events), given = sequel(state, hl.rules_named(name), {}), {GO_ON: name}
        elif move := random_move(random, state):
            (state, events), given = hl.apply(state, move), {"move": move}
        else:
            break
        steps.append(Step((given,), events, state))
    return level, steps


class Checker:
    """It raises AssertionError at the first contradiction."""

    def __init__(self, level, state):
        self.level = level
        self.doors = {
            ends: (thing, at)
            for ends, (_, _, thing, at) in level.passages.items()
            if thing in _DOORS
        }
        self.held, self.run = set(), defaultdict(float)
        self.state, self.spots = state, self._spots(state)
        self._open_the_way_of_the_pursuers(state)

    def _open_the_way_of_the_pursuers(self, state):
        """Those who start behind are not stopped by any door on their way to the first room."""
        there = {self.spots[each.id] for each in state.creatures("pursuers")} - {"1"}
        for ends, (kind, at) in list(self.doors.items()) if there and state.setting.blocked else ():
            if (
                kind != "door"
                and self.distance(self._point_in(ends, at), "1") <= state.setting[hl.START]
            ):
                self.doors[ends] = "unknown", at

    def _spots(self, state):
        return {each.id: self.point(hl.spot_of(state, each.name)) for each in state.creatures()}

    def point(self, spot):
        """A room's name, or else two rooms and the feet from the first. Off the map, one is ""."""
        if spot.start == spot.end:
            assert spot.start in self.level.rooms and spot.feet == 0, spot
            return spot.start
        if not spot.end:
            return (spot.start, ""), spot.feet
        if (spot.start, spot.end) in self.level.passages:
            ends, feet = (spot.start, spot.end), spot.feet
        else:
            ends = spot.end, spot.start
            feet = self.level.passages[ends][0] - spot.feet
        assert 0 < feet < self.level.passages[ends][0], spot
        return ends, round(feet, 3)

    def _point_in(self, ends, feet):
        if not feet or feet == self.level.passages[ends][0]:
            return ends[bool(feet)]
        return ends, feet

    def distance(self, start, end, side="", blocked=()):
        """By the shortest path. For a `side`, shut doors bar it, and so do the `blocked` points."""
        if start == end:
            return 0
        stops = defaultdict(set)
        for point in (each for each in (start, end, *blocked) if not isinstance(each, str)):
            stops[point[0]].add(point[1])
        edges = defaultdict(list)
        for ends in {*self.level.passages, *stops}:
            whole = self.level.passages[ends][0] if ends[1] else inf
            along = sorted({0, *stops[ends], whole})
            names = [ends[0], *((ends, each) for each in along[1:-1]), ends[1]]
            for (low, one), (high, other) in pairwise(zip(along, names, strict=True)):
                forward, back = self._is_open(ends, low, high, side, (start, end))
                edges[one] += [(high - low, other)] * forward
                edges[other] += [(high - low, one)] * back
        waiting, seen = [(0, 0, start)], set()
        while waiting:
            far, _, here = heappop(waiting)
            if here == end:
                return far
            if here not in seen and (here == start or here not in blocked):
                seen.add(here)
                for feet, there in edges[here]:
                    heappush(waiting, (far + feet, id(there), there))
        return inf

    def _is_open(self, ends, low, high, side, ours):
        """Whether this stretch can be run forward, and back. A door's spot is on both its sides."""
        kind, at = self.doors.get(ends, ("", 0))
        is_shut = kind in ("stuck door", "one-way door", "spiked") and low <= at <= high
        if not (side and is_shut) or self._point_in(ends, at) in ours:
            return True, True
        return kind == "one-way door" and side == "fugitives", False

    def check(self, step):
        before, after, spots = self.state, step.state, self._spots(step.state)
        spiked = self._read_the_doors(step, spots)
        freed = {c for e in step.events if e.code == "freed" for c in e.data["creatures"]}
        if isinstance(step.inputs[0].get("move"), hl.FleeAgain):
            self.run.clear()
        for creature in before.creatures():
            self._check_the_move(step, creature, spots, freed)
        self._check_the_fights(step, spots)
        self._check_the_gaps(step, spots)
        self.doors |= spiked
        for event in step.events:
            if event.code == "held":
                self.held.update(event.data["creatures"])
            elif event.code == "freed":
                self.held.difference_update(event.data["creatures"])
        self.held &= {c.id for g in after.fugitives + after.pursuers for c in g.members}
        if step.changes_rules or after.round != before.round or before.over:
            self.run.clear()
        self.state, self.spots = after, spots

    def _read_the_doors(self, step, spots):
        """Those that open count for the whole step, and those that are spiked from the next."""
        spiked = {}
        for event in step.events:
            named = re.search(r"gate (\d+)x(\d+)", str(event.data.get("what")))
            if named and event.code in ("forced", "opened"):
                self.doors.pop(named.groups(), None), spiked.pop(named.groups(), None)
            elif named and event.code == "spiked_behind":
                at = self.doors[named.groups()][1]
                assert spots[event.data["creatures"][0]] == self._point_in(named.groups(), at), (
                    event
                )
                spiked[named.groups()] = "spiked", at
            elif event.code == "burst":
                there = {self.spots[each] for each in event.data["creatures"]}
                shut = [e for e, (_, at) in self.doors.items() if self._point_in(e, at) in there]
                assert shut, event
                self.doors |= {ends: ("unknown", self.doors[ends][1]) for ends in shut}
        return spiked

    def _check_the_move(self, step, creature, spots, freed):
        before, after, id = self.state, step.state, creature.id
        if spots[id] == self.spots[id]:
            return
        group, move = before.find(id)[1], step.inputs[0].get("move")
        is_carried = any(each.carries == id for each in after.creatures())
        assert id not in self.held - freed or is_carried, f"{creature.name} moved while held"
        foes = () if is_carried and isinstance(move, hl.Carry) else self._foes(step, group, spots)
        far = self.distance(self.spots[id], spots[id], group.side, foes)
        assert far < inf, f"{creature.name} went through a shut door or an enemy"
        if not (step.changes_rules or isinstance(move, hl.Carry)):
            self.run[id] += far
            assert self.run[id] <= self._most(step, group) + 1e-6, f"{creature.name} went too far"

    def _foes(self, step, group, spots):
        """Where those stood who could not be passed. Fugitives move first."""
        before, after = self.state, step.state
        hindered = self.held | {
            c for e in step.events if e.code == "held" for c in e.data["creatures"]
        }

        def standing(state):
            groups = state.running if group.side == "pursuers" else state.pursuers
            return {each for other in groups for each in other.members.ids}

        if group.side == "pursuers":
            return {spots[each] for each in standing(before) & standing(after)}
        stayed = standing(before) & standing(after) - hindered
        return {self.spots[each] for each in stayed if each in self.spots}

    def _most(self, step, group):
        """In a round, with any run out of a melee."""
        state = self.state
        if state.rules.name in ("rout", "combined"):
            return PACE * (2 if group.side == "pursuers" else 1)
        speed = max(each.speed for each in state.creatures(group.side))
        if state.in_opening or step.state.in_opening:
            self.run.clear()
        if state.rules.name == "evasion":
            return speed * (4 if state.round == 1 and group.side == "fugitives" else 3)
        return speed

    def _check_the_fights(self, step, spots):
        """Whoever fights or catches anyone is at their spot, before or after moving."""
        for event in (each for each in step.events if each.code in _AT_CLOSE_QUARTERS):
            there = {each[event.data["creatures"][0]] for each in (self.spots, spots)}
            free = [
                each
                for each in self.state.creatures("pursuers")
                if {self.spots[each.id], spots[each.id]} & there
            ]
            named = set(re.findall("Orc|Ghoul", event.data["other"]))
            assert named <= {each.kind for each in free}, event
            for kind, number in re.findall(r"(Orc|Ghoul)s? (\d)", event.data["other"]):
                assert f"{kind} {number}" in [each.name for each in free], event

    def _check_the_gaps(self, step, spots):
        """No gap is shorter than the way between. With no loops, none is longer."""
        state = step.state
        out = [room for room, held in self.level.rooms.items() if held == "exit"]
        for group in (
            g for g in state.running if not state.over and spots[g.members[0].id] not in out
        ):
            if pack := hl.track.nearest_behind(state, group):
                gap = hl.track.gap(state, group)
                least = min(
                    self.distance(spots[c], spots[group.members[0].id]) for c in pack.members.ids
                )
                assert gap >= least - 1e-3, f"{group.label}: a gap of {gap}, and {least} between"
                assert self.level.has_loops or gap <= least + 1e-3, f"{group.label}: a gap of {gap}"
            else:
                assert state.asides, f"Nobody follows {group.label}, who still run."

    def check_the_aftermath(self, steps):
        state, everyone = steps[-1].state, aftermath(steps).everyone
        where = {each.name: each.where for each in everyone}
        for creature in state.creatures(state.setting.players):
            if creature.name in where:
                self._check_the_words(where[creature.name], self.spots[creature.id])
        for each in everyone:
            for name in re.findall(r"Ann|Bron|Cade|Dara|Edda", each.fate.partition("holding")[2]):
                captive = next(words for who, words in where.items() if name in who)
                assert _plain(each.where) == _plain(captive), each

    def _check_the_words(self, words, point):
        if found := re.search(r"from (\d+) to (\d+), ([\d.]+) ft short of \2$", words):
            start, end, short = found[1], found[2], float(found[3])
            whole = (self.level.passages.get((start, end)) or self.level.passages[end, start])[0]
            assert self.point(hl.Spot(start, end, whole - short)) == point, words
        elif "off the map" not in words:
            assert re.search(f"(in|out by|just outside) room {point}$", words), words


_AT_CLOSE_QUARTERS = ("contact", "set_upon", "cornered", "caught", "ran_into", "struck", "pinned")


def _plain(where):
    return re.sub(r"^(at [^,]*, )?(in|just outside) ", "", where)


def check(seed):
    """It gives the codes of the events, to show what the chase came across."""
    level, steps = play(seed)
    checker = Checker(level, steps[0].state)
    for number, step in enumerate(steps[1:], start=1):
        try:
            checker.check(step)
        except AssertionError as error:
            raise AssertionError(f"Chase {seed}, step {number}: {error}") from None
    checker.check_the_aftermath(steps)
    return {event.code for step in steps for event in step.events}


def story(seed):
    level, steps = play(seed)
    first = steps[0].state
    yield level.text
    yield f"{first.rules.name}, start {first.setting[hl.START]}, blocked {first.setting.blocked}"
    for number, step in enumerate(steps):
        state = step.state
        if lines := [line.text for line in hl.narrate(state.rules, step.events)]:
            spots = (
                f"{g.label} {_short(hl.spot_of(state, g.members[0].id))}" for g in state.groups
            )
            yield f"{number} r{step.events[0].round}: {' '.join(lines)}\n      [{', '.join(spots)}]"
    for where, there in aftermath(steps).by_spot.items():
        yield f"{where}: {'; '.join(f'{each.name} {each.fate}' for each in there)}"


def _short(spot):
    return spot.start if spot.start == spot.end else f"{spot.start}>{spot.end}@{spot.feet:g}"


if __name__ == "__main__":
    if sys.argv[1] == "story":
        print(*story(int(sys.argv[2])), sep="\n")
    else:
        for each in range(*map(int, sys.argv[1:])):
            check(each)
        print("No contradictions.")
