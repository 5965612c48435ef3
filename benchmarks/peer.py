"""The benchmark's family of routs, and the same chases modelled in icepool.

The model is the one that a careful icepool user would write. Dice are reduced to what they mean
before they are combined, states are tuples of the groups left, and one absorbing `map` solves it.
"""

from fractions import Fraction
from typing import Any

import icepool

LOADS = ("unencumbered", "light", "heavy", "overloaded")
STEALTH = (6, 8, 10, 12, 14, 16, 18, 22, 24, 26)


def family(k: int, packs: tuple[int, ...] = (4, 4, 4)) -> dict[str, Any]:
    return {
        "fugitives": [
            {
                "name": f"Runner {n}",
                "group": n,
                "load": LOADS[n % 4],
                "stealth": f"d{STEALTH[n // 4 % len(STEALTH)]}",
            }
            for n in range(k)
        ],
        "pursuers": [
            {"name": f"Pack {n + 1}", "group": n, "count": count} for n, count in enumerate(packs)
        ],
    }


def all_away(k: int, packs: tuple[int, ...] = (4, 4, 4), sides: int = 6) -> Fraction:
    die = icepool.d(sides)

    def leaves(n: int) -> Any:
        hides = icepool.d(STEALTH[n // 4 % len(STEALTH)]) >= max(packs)

        def judge(faces: tuple[int, ...]) -> Any:
            return True if len(set(faces)) == 1 else hides if sum(faces) == 7 else False

        return die.pool(2 + n % 4).expand().map(judge, star=False).simplify()

    leaving = [leaves(n) for n in range(k)]
    doubles = die == die
    cornered = (len(packs) @ doubles > 0).simplify()
    caught = (-1,)

    def play(running: tuple[int, ...]) -> Any:
        if running in ((), caught):
            return running

        def settle(corner: bool, *gone: bool) -> tuple[int, ...]:
            left = tuple(n for n, out in zip(running, gone, strict=True) if not out)
            return caught if left and corner else left

        return icepool.map(settle, cornered, *(leaving[n] for n in running))

    end = icepool.Die([tuple(range(k))]).map(play, star=False, repeat="inf")
    return Fraction(end.probability(()))
