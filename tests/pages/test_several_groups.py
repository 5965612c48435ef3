"""The chase page, once the party is in several groups."""

import headlong as hl
from headlong.engine.command import Offer
from headlong.pages import jobs
from tests.support import Game, alone, who


def test_advice_keeps_the_capitals_of_names():
    game = Game([who("Ysolde"), who("Pell"), alone("Kit")])
    offer = Offer(hl.BreakOff(""), "Set Pell down", game.id("Pell"))
    assert jobs._label(game.state, offer) == "Ysolde and Pell: set Pell down"
