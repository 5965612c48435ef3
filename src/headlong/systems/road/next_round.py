"""From the end of one round to the start of the next, forgetting whatever can matter no more."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf

from headlong.mechanics.ground.things import Marks
from headlong.mechanics.ground.trails import FAR, along
from headlong.systems.road import running
from headlong.systems.road.nodes import Fugitives, Node, Pursuers, tidied
from headlong.systems.road.posts import Position


def after(node: Node, is_measured: bool, tricks_slow: bool) -> Node:
    groups = [_older(group) for group in node.fugitives]
    for number, group in enumerate(groups):
        if group.door:
            groups[number] = _ready_to_spike(node, group, is_measured, tricks_slow)
    packs = tuple([_older_pack(pack) for pack in node.packs])
    if not (node.fights or any(pack.let_go for pack in packs)):
        return Node(tuple(groups), packs, node.marks)
    ids = {group.id for group in groups}
    packs = tuple([pack._replace(let_go=pack.let_go & ids) for pack in packs])
    # A captive is in nobody's way unless its captors have no one else to follow.
    captives = node.captives if any(pack.let_go for pack in packs) else ()
    ahead = _still_ahead(node.fights, groups), _still_ahead(captives, groups)
    return Node(tuple(groups), packs, node.marks, *ahead)


@lru_cache(maxsize=4096)
def _older(group: Fugitives) -> Fugitives:
    return group._replace(
        held=max(group.held - 1, 0),
        slowed=max(group.slowed - 1, 0),
        door=None if group.spikes_now else group.door,
        spikes_now=False,
        is_acting=False,
        faces=(),
        ran=0,
    )


@lru_cache(maxsize=4096)
def _older_pack(pack: Pursuers) -> Pursuers:
    parts = (p._replace(held=max(p.held - 1, 0), slowed=max(p.slowed - 1, 0)) for p in pack.parts)
    return pack._replace(parts=tidied(parts), batters=None, besieges=0, is_acting=False, faces=())


def _still_ahead(positions: Iterable[Position], groups: Sequence[Fugitives]) -> frozenset[Position]:
    return frozenset(at for at in positions for group in groups if group.at.comes_to(at))


def _ready_to_spike(
    node: Node, group: Fugitives, is_measured: bool, tricks_slow: bool
) -> Fugitives:
    """As a deferred `Spike` waits, is carried out, or lapses."""
    door = group.door
    assert door and door.thing
    standing = filter(None, (*(pack.vanguard for pack in node.packs), *node.fights))
    is_pressed = any(at.is_upon(group.at, node.marks) for at in standing)
    is_near = door in group.at.post.onward() or (group.at.is_just_past(door) and not is_pressed)
    if group.is_shut_in or not is_near or door.thing.id in node.marks.spent | node.marks.spiked:
        return group._replace(door=None)
    if group.is_held or along(door.feet, -group.at.feet) > running.stride(group, is_measured):
        return group
    return group._replace(spikes_now=True, is_acting=tricks_slow)


def by_its_gaps(node: Node) -> Node:
    """Once nothing else can matter, feet are counted from the first group."""
    if node.fights or node.captives:
        return node
    if any(group.door or group.at.post.feet < inf for group in node.fugitives):
        return node
    back = -node.fugitives[0].at.feet
    packs = [_on_empty_ground(pack, back, node.marks) for pack in node.packs]
    if not all(packs):
        return node
    groups = tuple([_shifted(group, back) for group in node.fugitives])
    return Node(groups, tuple(filter(None, packs)), Marks())


@lru_cache(maxsize=4096)
def _shifted(group: Fugitives, feet: float) -> Fugitives:
    return group._replace(at=Position(along(group.at.feet, feet), group.at.post), head_start=0)


@lru_cache(maxsize=4096)
def _on_empty_ground(pack: Pursuers, feet: float, marks: Marks) -> Pursuers | None:
    """Shifted by so many feet, if nothing that is left on its way can matter to it."""
    parts = []
    for part in pack.parts:
        last = part.at.post_beyond(FAR)
        for post in part.at.post.onward():
            if post.passage != last.passage or (post.thing and marks.awaits_pursuers(post.thing)):
                return None
        parts.append(part._replace(at=Position(along(part.at.feet, feet), last)))
    return pack._replace(parts=tuple(parts), size=0, is_shut_out=False)
