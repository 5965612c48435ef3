"""Dash: higher die wins ground, and each group can dash for it only so often."""

from dataclasses import dataclass

import headlong as hl

DASHES = hl.HouseRule("dashes", hl.kinds.whole(0, 9), 2, "Dashes for each group", usual="0..3")


@dataclass(frozen=True)
class Lead(hl.Record):
    lengths: int = 2
    dashes_used: int = 0

    is_public = True


def dashes_left(state, group):
    return state.house[DASHES] - group.get(Lead).dashes_used


@dataclass(frozen=True)
class Dash(hl.Command):
    group: str

    code = "dash"
    help = "spend a dash to gain a length"
    declaration = True  # It comes before the round's dice, or waits for the next round.
    priced = True  # Its button shows the odds that it would give.
    by_players = True  # Players can give it from their phones.

    @classmethod
    def candidates(cls, state):
        return [hl.Offer(cls(group.id), "Dash", group.id) for group in state.running]

    def check(self, state):
        group = state.group(self.group)
        hl.require(group in state.running, f"{group.label} cannot dash: not running.")
        hl.require(dashes_left(state, group) > 0, f"{group.label}: no dashes left.")

    def carry_out(self, turn):
        group = turn.state.group(self.group)
        lead = group.get(Lead)
        turn.put(Lead(lead.lengths + 1, lead.dashes_used + 1), group)
        turn.tell("dashed", "dash", group)


def ask(state):
    groups = [state.chasing[0], *state.running]
    return [hl.ask(state, "chase", group, group.label, roll=hl.Dice(1, 6)) for group in groups]


def resolve(turn, replies):
    theirs, *ours = replies
    if turn.state.group(theirs.prompt.owner).side != "pursuers":
        return  # The referee took those pursuers out of the chase in mid-roll.
    for reply in ours:
        group = turn.state.group(reply.prompt.owner)
        lead = group.get(Lead)
        lengths = lead.lengths + (1 if reply.total > theirs.total else -1)
        turn.put(Lead(lengths, lead.dashes_used), group)
        if lengths <= 0:
            turn.update(group, status=hl.Status.CAUGHT)
            turn.tell("caught", "roll", group)
        elif lengths >= 5:
            turn.update(group, status=hl.Status.ESCAPED)
            turn.tell("escaped", "roll", group)
        else:
            turn.tell("leads", "roll", group, lengths=lengths)


def describe(state, group):
    if group.side == "pursuers":
        return []
    return [f"lead {group.get(Lead).lengths}", f"dashes left {dashes_left(state, group)}"]


DASH = hl.Rules(
    name="dash",
    title="Dash",
    summary="The higher die gains a length. At five they are away, and at none they are caught.",
    round=(hl.Phase("chase", resolve, ask),),
    mechanics=(hl.REFEREE, hl.GROUPS),
    commands=(Dash,),
    records=(Lead,),
    settings=(DASHES,),
    rulings=(
        hl.Ruling("roll", "ours", "Each side rolls a d6. Ties go to the pursuers."),
        hl.Ruling("dash", "ours", "A dash gains a length before the dice."),
    ),
    sentences={
        "dashed": "[dash|dashes] ahead",
        "leads": hl.Sentence("[lead|leads] by {lengths}", tone="routine"),
        "escaped": "[get|gets] away",
        "caught": "[are|is] caught",
    },
    describe=describe,
    describe_to_players=describe,
)
