"""How fast odds and advice are, beside icepool.

Each solve is timed in a process of its own, so its caches are cold. Ours give every figure.
"""

import compileall
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

import headlong as hl
from benchmarks.measuring import ms, print_table
from benchmarks.peer import LOADS, all_away, family

EXAMPLE = Path(__file__).parent.parent / "examples" / "split-party.toml"

RACERS = [{"name": f"Runner {n}", "speed": 25 + 5 * n} for n in range(6)]
ROUTE = "60 stuck door; 40 pit; 30 one-way door; 80 stairs"
CROWDS = ((1, 50, "flight"), (10, 10, "rout"), (50, 50, "rout"), (50, 50, "flight"))
D8 = {"house": {"chase_die": 8}}


def _eight(stealth: tuple[int, ...]) -> dict[str, Any]:
    loads = zip((3, 2, 2, 1, 1, 0, 2, 1), stealth, strict=True)
    party = [
        {"name": f"Runner {n}", "load": LOADS[load], "stealth": f"d{sides}"}
        for n, (load, sides) in enumerate(loads)
    ]
    return family(1, (5, 2)) | {"fugitives": party}


def _flight(orcs: int, ghouls: int, start: int) -> dict[str, Any]:
    party = {"Bron": ("heavy", 1), "Pell": ("none", 1), "Ysolde": ("light", 2), "Maud": ("none", 2)}
    return {
        "rules": "flight",
        "start": start,
        "fugitives": [{"name": n, "load": load, "group": g} for n, (load, g) in party.items()],
        "pursuers": [
            {"name": "Orc", "count": 4, "speed": orcs, "group": 1},
            {"name": "Ghoul", "count": 4, "speed": ghouls, "group": 2, "intelligent": False},
        ],
        "supplies": {"food": 2, "treasure": 2, "hazards": 1, "caltrops": 1, "doors": 1},
    }


def _brawl() -> dict[str, Any]:
    def entry(name: str, count: int, points: int, damage: str, **more: Any) -> dict[str, Any]:
        figures = {"armour_class": 13, "hit_points": points, "damage": damage}
        return {"name": name, "group": name, "count": count, **figures, **more}

    return {
        "fugitives": [entry("Fighter", 8, 30, "d8", load="light"), entry("Porter", 6, 12, "d4")],
        "pursuers": [entry("Orc", 20, 5, "d6", missiles=True), entry("Ghoul", 10, 9, "d3/d3/d3")],
    }


def _crowd(groups: int, packs: int, rules: str) -> Callable[[], float]:
    """On a route. It gives the number of runs, if the odds are sampled."""
    data = family(groups, (2,) * packs) | {"rules": rules, "start": 60, "reaction": 5}
    state = hl.start(hl.make_scenario(data | {"route": ROUTE}))
    return lambda: hl.odds_of(state).runs


def _wounds() -> Callable[[], float]:
    state = hl.start(hl.make_scenario(_brawl()))
    return lambda: hl.simulate(state, 650, 1, wounds=True, margin=0.04).runs


def _ours(
    data: dict[str, Any], solve: Callable[[hl.State], Any] = hl.odds_of
) -> Callable[[], float]:
    state = hl.start(hl.make_scenario(data))

    def run() -> float:
        found = solve(state)
        if isinstance(found, hl.Advice):
            return found.complete
        assert found.method != "sampled"
        return float(found.all_away.value)

    return run


WORK: dict[str, Callable[[], Callable[[], float]]] = {
    "icepool": lambda: lambda: float(all_away(8)),
    "8": lambda: _ours(family(8)),
    "8 exact": lambda: _ours(family(8), partial(hl.odds_of, exact=True)),
    "16": lambda: _ours(family(16)),
    "40": lambda: _ours(family(40)),
    "40 against 5 and 2": lambda: _ours(family(40, (5, 2))),
    "icepool d8": lambda: lambda: float(all_away(8, sides=8)),
    "8 d8": lambda: _ours(family(8) | D8),
    "40 d8": lambda: _ours(family(40) | D8),
    "race": lambda: _ours(family(1) | {"fugitives": RACERS, "rules": "race"}),
    "wounds": _wounds,
    **{str(each): partial(_crowd, *each) for each in CROWDS},
    "rout, three Stealth dice": lambda: _ours(_eight((6, 6, 6, 8, 6, 10, 6, 6)), hl.advise),
    "rout, eight Stealth dice": lambda: _ours(_eight((6, 8, 10, 12, 14, 16, 18, 22)), hl.advise),
    "flight, 30 and 40 at 60 feet": lambda: _ours(_flight(30, 40, 60), hl.advise),
    "flight, 50 and 60 at 120 feet": lambda: _ours(_flight(50, 60, 120), hl.advise),
    "flight, 30 and 50 at 150 feet": lambda: _ours(_flight(30, 50, 150), hl.advise),
}


def _time_here(name: str) -> None:
    run = WORK[name]()
    began = time.process_time()
    value = run()
    seconds = time.process_time() - began
    print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, value]))


def _cold(name: str, times: int = 5) -> tuple[float, float, float]:
    command = [sys.executable, "-m", "benchmarks.odds", name]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(times)]
    seconds, megabytes, value = map(median, zip(*runs, strict=True))
    return seconds, megabytes, value


def _whole_process() -> float:
    began = time.perf_counter()
    subprocess.check_output([sys.executable, "-m", "headlong", "odds", str(EXAMPLE)])
    return time.perf_counter() - began


def _chases_a_second(scenario: hl.Scenario) -> str:
    began = time.perf_counter()
    hl.simulate(hl.start(scenario), 3000, seed=1)
    return f"{3000 / (time.perf_counter() - began):,.0f} chases a second"


def _beside_icepool(name: str, dice: str, target: int) -> Iterator[tuple[str, str, str]]:
    (peer, _, expected), (ours, _, value) = _cold(f"icepool{name}", times=3), _cold(f"8{name}")
    assert abs(value / expected - 1) < 1e-9
    yield f"K = 8{dice}, icepool {version('icepool')}, `all_away` alone", ms(peer), ""
    yield f"K = 8{dice}", f"{ms(ours)}, {peer / ours:,.0f} times faster", f"{target} times faster"


def _rows() -> Iterator[tuple[str, str, str]]:
    compileall.compile_dir(Path(hl.__file__).parent, quiet=1)  # as an installation does
    yield from _beside_icepool("", "", 200)
    yield "K = 8, `--exact`", ms(_cold("8 exact", times=1)[0]), ""
    yield "K = 16", ms(_cold("16")[0]), "50 ms"
    for name in ("40", "40 against 5 and 2"):
        seconds, megabytes, _ = _cold(name)
        yield f"K = {name}", f"{ms(seconds)}, {megabytes:.0f} MB for the process", "300 ms, 100 MB"
    yield from _beside_icepool(" d8", " on d8s", 100)
    yield "K = 40 on d8s", ms(_cold("40 d8")[0]), "300 ms"
    yield "`race`, six speeds, three packs", ms(_cold("race")[0]), "300 ms"
    for groups, packs, rules in CROWDS:
        seconds, megabytes, runs = _cold(str((groups, packs, rules)), times=3)
        found = f"{ms(seconds)}, {megabytes:.0f} MB, " + (f"{runs} runs" if runs else "computed")
        yield f"`{rules}` on a route, {groups} against {packs}", found, "1,000 ms, 150 MB"
    for name in (name for name in WORK if name.startswith(("rout", "flight"))):
        seconds, _, complete = _cold(name, times=3)
        target = "2,000 ms" if name.startswith("rout") else "1,000 ms"
        yield f"`advise`: {name}", ms(seconds) + ", best found" * (not complete), target
    whole = median(_whole_process() for _ in range(10))
    yield "`headlong odds FILE`, the whole process", ms(whole), "300 ms"
    yield "`simulate`, two groups a side", _chases_a_second(hl.load_scenario(EXAMPLE)), "3,000"
    seconds, _, runs = _cold("wounds", times=3)
    yield "`simulate --wounds`, 14 against 30", f"{ms(seconds)} for {runs} chases", "5,000 ms"


if __name__ == "__main__":
    if sys.argv[1:]:
        _time_here(sys.argv[1])
    else:
        print_table(_rows())
