"""What gaps and speeds mean in a flight. The engine and the solver both ask these functions."""

from headlong.engine import kinds
from headlong.engine.settings import House, HouseRule
from headlong.mechanics.track import along

HOPE_WHEN_GAINING = HouseRule(
    "hope_when_gaining", kinds.SWITCH, True, "Pursuers waver even while they gain"
)


def pace(speed: float, acting: bool) -> float:
    return speed / 2 if acting else speed


def in_sight(gap: float, sight: float | None) -> bool:
    return sight is None or gap <= sight


def is_far(gap: float, speed: float, seen: bool) -> bool:
    """Whether pursuers of this speed lose hope at the distance alone."""
    return gap >= (2 * speed if seen else speed)


def is_sure(gap: float, gained: bool, house: House) -> bool:
    """Whether they roll no hope, whatever else is so."""
    return gap <= 0 or (gained and not house[HOPE_WHEN_GAINING])


def can_catch(gap: float, speed: float, quarry_speed: float) -> bool:
    """Whether pursuers would ever close this gap, with both sides at full speed."""
    return speed > quarry_speed or along(gap, quarry_speed - speed) <= 0
