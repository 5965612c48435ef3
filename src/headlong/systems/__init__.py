"""The rule systems. Each folder has its rules, its solver and its advice, joined in `SYSTEM`.

`road/` is no system, but the ground as their solvers see it.
"""
