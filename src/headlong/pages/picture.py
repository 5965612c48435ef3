"""Where everything goes in the picture of a chase. `partials/picture.html` draws it.

With distances, each group has a lane of its own, and stands on it at its place. Without them, the
pursuers face the fugitives in two columns, and matching dice are joined. Many groups would make
those too tall, so then each has a row, with its dice at the end.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from headlong.pages.strip import STRIP_HEIGHT, WIDTH, Strip, strip
from headlong.table.screens.cards import Card, Marker
from headlong.table.screens.views import View
from headlong.words import cut, initial, listed

_MAP_HEIGHT = 480
"""However many tokens there are. It is they that scroll."""
_UNDER_THE_MAP = 50

_EDGE = 48
_TEXT = 56
"""From the middle of a token to its words."""
_COLUMN = 430
_ROW = 112
_DIE, _BETWEEN_DICE, _UNDER_DICE = 70, 10, 34
_UNDER_A_LANE, _UNDER_A_GAP = 10, 50
_MOST_WITH_GAPS = 5
_MOST_IN_A_COLUMN = 3
_ROOM_FOR_DICE = 320
_TITLE_LETTER, _SMALL_LETTER = 22.5, 20
"""The usual width of a letter, by which words are cut to fit."""
_SIDES = "pursuers", "fugitives"

Joins = tuple[tuple[int, str], ...]
"""For each matched die, its face and an SVG path to the others like it."""


@dataclass(frozen=True)
class Die:
    """Its place is from the middle of its token."""

    face: int
    x: float
    y: float
    size: float
    matched: bool


@dataclass(frozen=True)
class Token:
    card: Card
    x: float
    y: float
    room: float
    """The width that its words may take."""
    words_on_the_left: bool = False
    dice: tuple[Die, ...] = ()
    height: float = _ROW
    lead: str = ""
    """On the token behind it."""
    is_mine: bool = False

    @property
    def mark(self) -> str:
        return str(self.card.count) if self.card.count > 1 else initial(self.card.title)

    @property
    def title(self) -> str:
        """Without the count, which is its mark."""
        title = self.card.title.removesuffix(f" ({self.card.count})")
        return cut(title, self.room / _TITLE_LETTER)

    @property
    def state(self) -> str:
        card = self.card
        note = card.throw.note if card.active and card.throw else ""
        # A fugitive's chance must fit after it.
        letters = self.room / _SMALL_LETTER - (6 if card.side == "fugitives" else 0)
        return card.stragglers or (note if 0 < len(note) <= letters else card.status)

    @property
    def fact(self) -> str:
        """Its one figure, unless that is its chance."""
        letters = self.room / _SMALL_LETTER - len(self.state) - 3
        facts = [each.removeprefix(f"{self.state}, ") for each in self.card.facts[:2]]
        return next((each for each in facts if each != self.state and len(each) <= letters), "")

    @property
    def in_words(self) -> str:
        """All that the picture shows of it, for a screen reader."""
        card, parts = self.card, [self.card.status, *self.card.facts]
        if self.lead:
            parts.append(f"{self.lead} further on")
        if card.throw and card.throw.faces:
            parts.append(f"rolled {listed([str(face) for face in card.throw.faces])}")
            parts += [f"a match on {face}" for face in card.throw.matched]
        if card.throw and card.throw.note:
            parts.append(card.throw.note)
        return f"{card.title}: {', '.join(parts)}."


@dataclass(frozen=True)
class Lane:
    y: float
    start: float
    end: float
    """Of the gap that is marked on it."""
    gap: str


@dataclass(frozen=True)
class Picture:
    height: float
    tokens: tuple[Token, ...]
    lanes: tuple[Lane, ...]
    joins: Joins
    strips: tuple[Strip, ...]
    map_height: float
    width: int = WIDTH


def picture(
    view: View, mine: Collection[str] = (), has_a_map: bool = False, whole_names: bool = False
) -> Picture:
    """`mine` are the characters whose screen it is. A map takes the place of the route's strips.

    Where a token cannot be tapped to read its name, `whole_names` matter more than joined dice.
    """
    by_id = {card.id: card for card in view.cards}
    trails = () if has_a_map else view.trails
    strips = [strip(each, number * STRIP_HEIGHT) for number, each in enumerate(trails)]
    map_height = _MAP_HEIGHT if has_a_map and not view.over else 0
    above = map_height + _UNDER_THE_MAP if map_height else len(strips) * STRIP_HEIGHT
    placed = [(by_id.pop(each.id), each) for each in view.track]
    tokens, lanes, top = _on_the_track(placed, above)
    sides = [[card for card in by_id.values() if card.side == side] for side in _SIDES]
    rest, joins = _face_to_face(sides, top)
    cuts_a_name = whole_names and any(each.title.endswith("…") for each in rest)
    if cuts_a_name or max(map(len, sides)) > _MOST_IN_A_COLUMN:
        rest, joins = _rows([*sides[0], *sides[1]], top), ()
    height = max([top, *(each.y - _ROW / 2 + each.height for each in rest)])
    tokens = [
        replace(each, is_mine=not set(mine).isdisjoint(each.card.characters))
        for each in (*tokens, *rest)
    ]
    return Picture(height, tuple(tokens), tuple(lanes), joins, tuple(strips), map_height)


def _face_to_face(sides: list[list[Card]], top: float) -> tuple[list[Token], Joins]:
    columns = [_column(sides[0], 0, top), _column(sides[1], WIDTH - _COLUMN, top)]
    heights = [sum(each.height for each in column) for column in columns]
    for column, height in zip(columns, heights, strict=True):
        # A short column stands beside the middle of a long one, while both are in view.
        drop = min(max(heights) - height, 2 * _ROW) / 2
        column[:] = [replace(each, y=each.y + drop) for each in column]
    return columns[0] + columns[1], tuple(_joins(*columns))


def _rows(cards: Sequence[Card], top: float) -> list[Token]:
    tokens = []
    for number, card in enumerate(cards):
        dice = _dice(card, 0, -_DIE / 2, _ROOM_FOR_DICE)
        left = WIDTH - _EDGE - (dice[-1].x + dice[-1].size + _BETWEEN_DICE if dice else 0)
        dice = tuple(replace(each, x=each.x + left) for each in dice)
        tokens.append(Token(card, _EDGE, top + (number + 0.5) * _ROW, left - _TEXT, False, dice))
    return tokens


def _on_the_track(
    placed: list[tuple[Card, Marker]], top: float
) -> tuple[list[Token], list[Lane], float]:
    """The tokens and their lanes, and the height that they take."""
    tokens, lanes = list[Token](), list[Lane]()
    spare = placed[0][1].percent if placed else 0
    for card, marker in placed:
        x = round(_EDGE + (WIDTH - 2 * _EDGE) * (marker.percent - spare / 2) / 100)
        # Pursuers' words trail behind them and fugitives' run ahead, where there is room.
        on_the_left = x > (_COLUMN if card.side == "pursuers" else WIDTH - _COLUMN + _TEXT)
        room = (x if on_the_left else WIDTH - x) - _TEXT
        dice = _beside(card, x, on_the_left)
        room = min(room, _COLUMN) if dice else room
        tokens.append(Token(card, x, top + _ROW / 2, room, on_the_left, dice, lead=marker.gap))
        gap = marker.gap if len(placed) <= _MOST_WITH_GAPS else ""
        lanes.append(Lane(top + _ROW + 4, tokens[-2].x if gap else x, x, gap))
        top += _ROW + (_UNDER_A_GAP if gap else _UNDER_A_LANE)
    return tokens, lanes, top


def _beside(card: Card, x: float, words_on_the_left: bool) -> tuple[Die, ...]:
    """On the other side from its words or, at the edge of the picture, beyond them."""
    dice = _dice(card, 0, -_DIE / 2, 3 * (_DIE + _BETWEEN_DICE))
    width = dice[-1].x + dice[-1].size if dice else 0
    if words_on_the_left:
        left = _TEXT if x + _TEXT + width < WIDTH else -x
    else:
        left = -_TEXT - width if x - _TEXT - width > 0 else WIDTH - x - width
    return tuple(replace(each, x=each.x + left) for each in dice)


def _column(cards: Sequence[Card], left: float, top: float) -> list[Token]:
    tokens = []
    for card in sorted(cards, key=lambda card: not (card.active or card.throw)):
        dice = _dice(card, 8 - _EDGE, _ROW / 2, _COLUMN - 8)
        height = _ROW + (dice[0].size + _UNDER_DICE if dice else 0)
        room = _COLUMN - _EDGE - _TEXT
        tokens.append(Token(card, left + _EDGE, top + _ROW / 2, room, False, dice, height))
        top += height
    return tokens


def _dice(card: Card, left: float, top: float, room: float) -> tuple[Die, ...]:
    if not (card.throw and card.throw.faces):
        return ()
    faces, matched = card.throw.faces, card.throw.matched
    step = min(_DIE + _BETWEEN_DICE, room / len(faces))
    size = round(step * _DIE / (_DIE + _BETWEEN_DICE), 1)
    return tuple(
        Die(face, round(left + at * step, 1), top, size, face in matched)
        for at, face in enumerate(faces)
    )


def _joins(pursuers: list[Token], fugitives: list[Token]) -> Iterator[tuple[int, str]]:
    """Each runs under the dice and between the columns, so that it crosses no words."""
    faces = sorted({die.face for token in pursuers for die in token.dice if die.matched})
    for number, face in enumerate(faces):
        apart = 11 * (number % 3)
        middle = WIDTH / 2 - 11 + apart
        levels = []
        for token in (*pursuers, *fugitives):
            for die in (each for each in token.dice if each.matched and each.face == face):
                x, foot = token.x + die.x + die.size / 2, token.y + die.y + die.size
                levels.append(foot + 12 + apart)
                yield face, f"M{x:g} {foot:g}V{levels[-1]:g}H{middle:g}V{levels[0]:g}"
