"""The ground, and everyone's spot on it. These modules answer questions, and `route/` moves people.

- `map`, `things`: what ground is made of. `map_text` and `line` read a map and a route.
- `trails`: a spot is the end of a trail, and the way to someone is their trail without its loops.
- `spots`: each creature's trail in a chase, and the gaps that follow from those.
- `graph`: the passages and things of a chase, whether it has a map, a route or neither.
- `ways`, `plans`: which ways lead on from a place, and the one that a group is taken to go.
- `words`: where someone is, as the referee would say it.
"""
