"""The steps of a round, and their chances."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, product
from math import comb, prod

from headlong.odds.tally import Number
from headlong.odds.work import Work
from headlong.systems.road.nodes import Node, Outcomes, Pursuers

Step = Callable[[Node], Node | Outcomes]
"""It gives what follows for certain, or else each outcome with its chance."""

_COST = 2
"""What each group in an outcome costs, in the states of a budget."""


def through(node: Node, steps: Iterable[Step], work: Work) -> Outcomes:
    """No more steps are taken once a side has nobody left."""
    outcomes: Outcomes = [(1, node)]
    for step in steps:
        later: Outcomes = []
        for chance, before in outcomes:
            after = step(before) if before.fugitives and before.packs else before
            if isinstance(after, list):
                later += [(chance * weight, each) for weight, each in after]
            else:
                later.append((chance, after))
        outcomes = later
    afford(len(outcomes), node, work)
    return outcomes


def afford(outcomes: int, node: Node, work: Work) -> None:
    """Call this before so many outcomes are made of a node."""
    work.spend(_COST * outcomes * (len(node.fugitives) + len(node.packs)))


def drawn(outcomes: Outcomes, work: Work) -> Outcomes:
    """All of them or, for a sample, one."""
    chances = work.draw(*[chance for chance, _ in outcomes])
    return [(p, after) for p, (_, after) in zip(chances, outcomes, strict=True) if p]


def thin(node: Node, chances: Sequence[Number], work: Work) -> Outcomes:
    """Each pack leaves the chase with its own chance."""
    if not any(chances):
        return [(1, node)]
    pairs = zip(node.packs, [work.draw(chance)[0] for chance in chances], strict=True)
    fates = [_staying(pack, len(list(alike)), chance) for (pack, chance), alike in groupby(pairs)]
    afford(prod(map(len, fates)), node, work)
    return [
        (prod([chance for chance, _ in each]), node.with_packs(sum([p for _, p in each], ())))
        for each in product(*fates)
    ]


@lru_cache(maxsize=4096, typed=True)
def _staying(
    pack: Pursuers, count: int, leaves: Number
) -> list[tuple[Number, tuple[Pursuers, ...]]]:
    """Of packs that are alike, it matters only how many stay."""
    chances = (comb(count, n) * (1 - leaves) ** n * leaves ** (count - n) for n in range(count + 1))
    return [(chance, (pack,) * stay) for stay, chance in enumerate(chances) if chance]
