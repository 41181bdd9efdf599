"""A line of text as pixels, shaped and drawn by HarfBuzz."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

_EM = 2048  # units in which every font is shaped
_SPACE = _EM // 4


class GlyphRun(NamedTuple):
    """One word, or the part of it that one font has."""

    font: hb.Font
    glyphs: list[tuple[int, int, int]]  # each with its offsets
    width: int


class Lettering:
    """The fonts of a results card. Roboto has Latin, Greek and Cyrillic, and `more` are files for other scripts."""

    def __init__(self, more: Sequence[Path], weight: int) -> None:
        roboto = files("fontpkg_roboto").joinpath("files/Roboto[wdth,wght].ttf")
        self._fonts = [hb.Font(hb.Face(hb.Blob(file.read_bytes()))) for file in (roboto, *more)]
        for font in self._fonts:
            font.scale = _EM, _EM
            font.set_variations({"wght": weight})
        self._font_for = lru_cache(maxsize=4096)(self._find_font)
        self._word = lru_cache(maxsize=4096)(self._shape)

    def _find_font(self, character: str) -> hb.Font | None:
        return next((font for font in self._fonts if font.get_nominal_glyph(ord(character))), None)

    def writable(self, text: str) -> str:
        """A text without the emoji that no font has.

        It is empty if a letter is missing, as half a name is somebody else's.
        """
        if any(c.isalnum() and not self._font_for(c) for c in text):
            return ""
        return " ".join("".join(c for c in text if self._font_for(c) or c.isspace()).split())

    def _shape(self, word: str) -> list[GlyphRun]:
        whole = next((font for font in self._fonts if all(font.get_nominal_glyph(ord(c)) for c in word)), None)
        runs = []
        for font, part in [(whole, iter(word))] if whole else groupby(word, self._font_for):
            buffer, glyphs, x = hb.Buffer(), [], 0
            buffer.add_str("".join(part))
            buffer.language = "und"  # and not this computer's
            buffer.guess_segment_properties()
            hb.shape(font := font or self._fonts[0], buffer)
            for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                glyphs.append((glyph.codepoint, x + at.x_offset, at.y_offset))
                x += at.x_advance
            runs.append(GlyphRun(font, glyphs, x))
        return runs[::-1] if _is_right_to_left(word) else runs

    def width(self, text: str, size: int) -> int:
        words = text.split()
        return (sum(run.width for word in words for run in self._word(word)) + _SPACE * (len(words) - 1)) * size // _EM

    def fitted(self, text: str, size: int, smallest: int, room: int) -> tuple[str, int]:
        """Fits a text into a width, by making it smaller and then by cutting it short."""
        size = max(smallest, min(size, size * room // max(1, self.width(text, size))))
        while len(text) > 1 and (width := self.width(text, size)) > room:
            text = text[: min(len(text) - 2, len(text) * room // width)].rstrip(" ,") + "…"
        return text, size

    def draw(self, text: str, size: int, height: int, shades: bytes) -> list[bytes]:
        """Draws a line as rows of pixels, with capitals in the middle. `shades` maps 256 greys to colours."""
        width, scale, x = self.width(text, size) + size // 8, size / _EM, size // 16 * _EM // size
        pen = hb.RasterDraw()
        pen.extents = hb.RasterExtents(0, -(height - size * 7 // 10) // 2, width, height, 0)
        for backwards, words in groupby(text.split(), _is_right_to_left):
            for word in list(words)[:: -1 if backwards else 1]:
                for run in self._word(word):
                    for glyph, right, up in run.glyphs:
                        pen.transform = scale, 0, 0, scale, (x + right) * scale, up * scale
                        pen.draw_glyph(run.font, glyph)
                    x += run.width
                x += _SPACE
        image = pen.render()
        ink, stride = image.buffer.translate(shades), image.extents.stride
        return [ink[row * stride : row * stride + width] for row in reversed(range(height))]


def _is_right_to_left(word: str) -> bool:
    return not word.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in word)
