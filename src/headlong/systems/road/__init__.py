"""A chase as the fast solvers see it: on the ways that odds assume, and in small tuples.

Odds take every group to keep to one way. So the ground comes down to a line of posts for each, one
for every thing that can matter, and lines that come together go on as one. The open road is a line
with no posts. `posts` lays them out, and `nodes` puts everyone on them. `running` and `pursuing`
move the two sides, by the rules that play uses for what they meet.

A system's solver is a `Model`, which lists the steps of its round as its rules list their phases.
Whatever does not fit on such lines is left to the general solver, until it does.
"""
