"""A finished event as a picture for a club to post, and for link previews: its winners, date and logo."""

import io
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import png

from c8site.club.privacy import PublicEvent
from c8site.club.settings import ACCENTS
from c8site.render.event_card import event_card
from c8site.render.frame import CardStyle
from c8site.render.lettering import Lettering
from c8site.render.logo import Color, small_logo
from c8site.render.theme import LIGHT_PAGE, readable_shade, rgb_of
from c8site.wording import counted, listed, ordinal

WIDTH, HEIGHT = 1200, 630  # what link previews ask for
MARGIN, NAMES_AT = 64, 210
HEAD, STRIPE, LOGO, FOOT = 140, 10, 104, 56
SHADES = 16  # of each ink, from its ground to itself
PAPER, INK, SOFT, NIGHT = "#ffffff", "#1e1830", "#5b5470", "#231a3d"
ON_PAPER, SOFTLY, IN_ACCENT, ON_HEAD = range(4)  # the inks, in the palette's order
UNWRITABLE = "(see the results page)"


class Label(NamedTuple):
    words: str
    size: int
    ink: int
    left: int = MARGIN


def results_card(style: CardStyle, event: PublicEvent) -> bytes:
    painter, card = _painter(style), event_card(event)
    placed = event.results.podium
    places = [(rank, [row.player for row in rows]) for rank, rows in groupby(placed, lambda row: row.rank)]
    facts = " · ".join(filter(None, (card.long_date, card.format, counted(card.players, "player"))))
    heading = [
        painter.gap(26),
        painter.line(78, Label(painter.bold.writable(card.name) or "Results", 56, ON_PAPER)),
        painter.line(44, Label(facts, 30, SOFTLY)),
    ]
    winners = [painter.place(rank, names) for rank, names in places]
    room = HEIGHT - sum(map(len, (painter.head, *heading, *winners, painter.foot)))
    bands = [painter.head, *heading, painter.gap(room // 2), *winners, painter.gap(room - room // 2), painter.foot]
    writer = png.Writer(WIDTH, HEIGHT, palette=painter.palette, compression=1, chunk_limit=2**15)  # both for speed
    writer.write_packed(out := io.BytesIO(), [row for band in bands for row in band])
    return out.getvalue()


def _ramp(ground: str, ink: str) -> list[Color]:
    pairs = list(zip(rgb_of(ground), rgb_of(ink), strict=True))
    shades = ([old + (new - old) * n // (SHADES - 1) for old, new in pairs] for n in range(SHADES))
    return [(red, green, blue) for red, green, blue in shades]


class _Painter:
    """Paints a site's cards. Each is a stack of bands, and words that come again are drawn once."""

    def __init__(self, style: CardStyle) -> None:
        self.bold, self._plain = Lettering(style.fonts, 700), Lettering(style.fonts, 400)
        accent = readable_shade(style.accent or ACCENTS["purple"], LIGHT_PAGE)
        inks = ((PAPER, INK), (PAPER, SOFT), (PAPER, accent), (accent if style.accent else NIGHT, PAPER))
        self.palette = [shade for ground, ink in inks for shade in _ramp(ground, ink)]
        self._inks = [bytes(n * SHADES + (ink * (SHADES - 1) + 127) // 255 for ink in range(256)) for n in range(4)]
        self._drawn = lru_cache(maxsize=512)(self._draw)  # the same winners come again and again
        self.head = self._head(style)
        self.foot = self.line(FOOT, Label("Crazier Eights is a game by James Wallace Gray", 20, SOFTLY))

    def gap(self, height: int) -> list[bytes]:
        return [bytes(WIDTH)] * height

    def line(self, height: int, *labels: Label, ground: int = ON_PAPER) -> list[bytes]:
        """A band with these labels side by side."""
        rows, blank = [b""] * height, bytes([ground * SHADES])
        for label in labels:
            drawn = self._drawn(label, height)
            rows = [row.ljust(label.left, blank) + ink for row, ink in zip(rows, drawn, strict=True)]
        return [row.ljust(WIDTH, blank) for row in rows]

    def _draw(self, label: Label, height: int) -> list[bytes]:
        font = self._plain if label.ink == SOFTLY else self.bold
        words, size = font.fitted(label.words, label.size, min(32, label.size * 2 // 3), WIDTH - MARGIN - label.left)
        return font.draw(words, size, height, self._inks[label.ink])

    def place(self, rank: int, names: list[str]) -> list[bytes]:
        """The band of one place, with as many of those who share it as can be read."""
        height, size = (112, 80) if rank == 1 else (68, 44)
        written = list(filter(None, map(self.bold.writable, names[:20])))
        for shown in range(min(len(written), 5), 0, -1):
            others = [counted(len(names) - shown, "other")] if len(names) > shown else []
            words = listed([*written[:shown], *others])
            if self.bold.width(words, size * 3 // 5) <= WIDTH - MARGIN - NAMES_AT:
                break
        who = Label(words, size, ON_PAPER, NAMES_AT) if written else Label(UNWRITABLE, 36, SOFTLY, NAMES_AT)
        return self.line(height, Label(ordinal(rank), size * 7 // 8, IN_ACCENT), who)

    def _head(self, style: CardStyle) -> list[bytes]:
        stripe = [rgb_of(color) for color in ([style.accent] if style.accent else ACCENTS.values())]
        colors = b"".join(bytes([len(self.palette) + n]) * (WIDTH // len(stripe)) for n in range(len(stripe)))
        self.palette += stripe
        logo = small_logo(style.logo.read_bytes(), 3 * LOGO, LOGO, 256 - len(self.palette)) if style.logo else None
        tile = _on_white(logo.rows, len(self.palette)) if logo else []
        self.palette += logo.palette if logo else []
        left = MARGIN + (len(tile[0]) + 28 if tile else 0)
        title = self.bold.writable(style.title) or "Crazier Eights"
        rows = self.line(HEAD, Label(title, 44, ON_HEAD, left), ground=ON_HEAD)
        for n, row in enumerate(tile, (HEAD - len(tile)) // 2):
            rows[n] = rows[n][:MARGIN] + row + rows[n][MARGIN + len(row) :]
        return [*rows, *[colors] * STRIPE]


def _on_white(rows: list[bytes], first_color: int) -> list[bytes]:
    """Puts the logo on a white ground, since most are made for white paper."""
    edge = [bytes(len(rows[0]) + 12)] * 6
    return [*edge, *(bytes([*[0] * 6, *(first_color + n for n in row), *[0] * 6]) for row in rows), *edge]


_painter = lru_cache(maxsize=1)(_Painter)
