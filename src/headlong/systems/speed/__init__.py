"""A straight comparison of speeds."""

from headlong.advice.system import System
from headlong.odds.solver import Solver
from headlong.systems.speed.rules import SPEED

SYSTEM = System(SPEED, Solver(counts_heads=lambda _: False), is_older=True)
