from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from headlong import BadInput, Check, Dice, TooLarge
from headlong.dice import D6, Roll


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d8", Dice(1, 8)),
        ("2D6", Dice(2, 6)),
        ("2d6−1", Dice(2, 6, -1)),
        (" 1 d 20 + 5 ", Dice(1, 20, 5)),
        ("d%", Dice(1, 100)),
    ],
)
def test_notation(text, dice):
    assert Dice.parse(text) == dice == Dice.parse(str(dice))


@pytest.mark.parametrize("text", ["", "6", "0d6", "d0", "2d", "d6+", "d6*2"])
def test_what_is_not_dice(text):
    with pytest.raises(BadInput):
        Dice.parse(text)


@pytest.mark.parametrize("text", ["101d6", "d1001"])
def test_limits(text):
    with pytest.raises(TooLarge):
        Dice.parse(text)


@pytest.mark.parametrize("dice", [Dice(1, 6), Dice(3, 4, -2), Dice(4, 3, 1), Dice(2, 1)])
def test_ways_are_those_of_counting_every_fall(dice):
    falls = product(range(1, dice.sides + 1), repeat=dice.count)
    assert dice.ways() == Counter(map(dice.total, falls))
    assert all(dice.total(dice.accept(dice.showing(total))) == total for total in dice.ways())


def test_checks():
    assert Check.at_least(Dice(2, 6), 10).chance == Fraction(1, 6)
    assert Check.at_least(Dice(1, 6), 9).chance == 0


def test_keyed_dice_are_fair():
    counts = Counter(face for key in range(600) for face in Dice(10, 6).roll(str(key)))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(880 < count < 1120 for count in counts.values())


def test_a_roll_gives_play_and_solvers_the_same_outcomes():
    roll = Roll("quiet", ((Check(D6, 1, 2), "ambush"), (Check(D6, 3, 3), "roused")))
    assert [roll.outcome(face) for face in range(1, 7)] == [
        *["ambush"] * 2,
        "roused",
        *["quiet"] * 3,
    ]
    assert roll.chances == {
        "ambush": Fraction(1, 3),
        "roused": Fraction(1, 6),
        "quiet": Fraction(1, 2),
    }
    assert (roll.dice, Roll("on").dice, Roll("on").chances) == (D6, None, {"on": 1})
