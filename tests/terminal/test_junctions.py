import pytest

import headlong as hl
from tests.support import CROSSING, bound_for

PARTY = f"""
at = "1"
map = '''{CROSSING}'''
fugitives = [{{name = "Bron"}}, {{name = "Maud"}}, {{name = "Pell"}}]
pursuers = [{{name = "Orc", count = 4}}]
"""


@pytest.mark.parametrize(
    "lines",
    [
        "left Bron Maud, right Pell",
        "Right pel; left the rest",
        "left Bron, Maud right Pell",
        "ahead Pell\nright Pell\n1",
        "split Pell\nright Pell\nleft",
        "split Pell\nleft Bron and Maud, right",
    ],
)
def test_a_party_parts_by_an_order_at_the_question(headlong, file, home, lines):
    assert headlong("play", file(PARTY), stdin=f"12 56\n{lines}\nq\n", keyboard=True).code == 0
    table = hl.Table(home / "headlong.sqlite")
    assert bound_for(table) == [("3", ["Bron", "Maud"]), ("4", ["Pell"])]
    table.close()


def test_every_group_is_asked_and_what_waits_is_shown(headlong, file):
    lines = "12 56\nsplit Pell\nahead town\nleft Maud, right Maud\nright Maud\nq\n"
    out = headlong("play", file(PARTY), stdin=lines, keyboard=True).out
    assert "To take it up" in out and "Maud cannot go two ways" in out
    assert "Bron and Maud: which way? Right: Maud. Still to say: Bron.\nPell: which way?" in out
