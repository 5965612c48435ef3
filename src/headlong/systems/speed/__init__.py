"""A straight comparison of speeds."""

from headlong.advice.system import System
from headlong.systems.speed.rules import SPEED

SYSTEM = System(SPEED, is_older=True)
