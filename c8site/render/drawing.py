"""A line of text as pixels, shaped and drawn by HarfBuzz."""

import io
import struct
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import png
import uharfbuzz as hb

Color = tuple[int, int, int]

_EM = 2048  # units in which every font is shaped
_SPACE = _EM // 4


class Run(NamedTuple):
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

    def _shape(self, word: str) -> list[Run]:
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
            runs.append(Run(font, glyphs, x))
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


LARGEST = 2048  # pure Python takes seconds over a square this wide
_DAMAGE = (png.Error, zlib.error, struct.error, ValueError, LookupError, ArithmeticError, EOFError)
_SAMPLES = 4  # each way, for one pixel of the small logo


class Pixels(NamedTuple):
    width: int
    height: int
    at: Callable[[int, int], Color]  # on white


class Logo(NamedTuple):
    palette: list[Color]
    rows: list[bytes]


def logo_fault(data: bytes) -> str:
    """Why this picture can't go on a card, or nothing. Quick, since no pixel is decoded."""
    if not data.startswith(png.signature):
        return "it is not a PNG"
    try:
        reader = png.Reader(bytes=data)
        reader.preamble()
        if reader.width * reader.height > LARGEST * LARGEST:
            return f"it is larger than {LARGEST:,} by {LARGEST:,} pixels"
        list(png.Reader(bytes=data).chunks())  # each has a checksum
    except _DAMAGE:
        return "it is damaged"
    return ""


def small_logo(data: bytes, width: int, height: int, colors: int) -> Logo | None:
    """Scales a logo to fit its box, or gives None for a picture that has a `logo_fault`."""
    if logo_fault(data):
        return None
    try:
        pixels = _pixels(data)
        if pixels.width * height > pixels.height * width:
            height = max(1, pixels.height * width // pixels.width)
        else:
            width = max(1, pixels.width * height // pixels.height)
        return _with_palette(_scaled(pixels, width, height), colors)
    except _DAMAGE:
        return None


def _pixels(data: bytes) -> Pixels:
    width, height, lines, about = png.Reader(bytes=data).read()
    rows, planes, most, palette = list(lines), about["planes"], 2 ** about["bitdepth"] - 1, about.get("palette")
    clear = about.get("transparent")

    def at(x: int, y: int) -> Color:
        values = tuple(rows[y][x * planes : (x + 1) * planes])
        if values == clear:
            return 255, 255, 255
        values = palette[values[0]] if palette and planes == 1 else tuple(value * 255 // most for value in values)
        red, green, blue = values[:3] if len(values) > 2 else values[:1] * 3
        alpha = 255 if len(values) % 2 else values[-1]
        white = 255 - alpha
        return red * alpha // 255 + white, green * alpha // 255 + white, blue * alpha // 255 + white

    return Pixels(width, height, at)


def _mean(colors: list[Color]) -> Color:
    red, green, blue = (sum(channel) // len(colors) for channel in zip(*colors, strict=True))
    return red, green, blue


def _scaled(pixels: Pixels, width: int, height: int) -> list[list[Color]]:
    def samples(old: int, new: int) -> list[set[int]]:
        return [{(n * _SAMPLES + k) * old // (new * _SAMPLES) for k in range(_SAMPLES)} for n in range(new)]

    columns = samples(pixels.width, width)
    return [
        [_mean([pixels.at(x, y) for x in xs for y in ys]) for xs in columns] for ys in samples(pixels.height, height)
    ]


def _with_palette(rows: list[list[Color]], most: int) -> Logo:
    """Reduces a picture to a palette.

    Median cut: the box of colours that is widest, for its number of pixels, is halved until there are enough.
    """
    counts = Counter(color for row in rows for color in row)

    def box(colors: list[Color]) -> tuple[int, int, list[Color]]:
        spread, channel = max((max(values) - min(values), n) for n, values in enumerate(zip(*colors, strict=True)))
        return spread * spread * sum(map(counts.__getitem__, colors)), channel, colors

    boxes = [box(sorted(counts))]
    while len(boxes) < most and max(boxes)[0]:
        boxes.sort()
        _, channel, colors = boxes.pop()
        colors.sort(key=lambda color: color[channel])
        boxes += [box(colors[: len(colors) // 2]), box(colors[len(colors) // 2 :])]
    index = {color: n for n, (_, _, colors) in enumerate(boxes) for color in colors}
    palette = [max(colors, key=counts.__getitem__) for _, _, colors in boxes]
    return Logo(palette, [bytes(map(index.__getitem__, row)) for row in rows])


def png_file(palette: Sequence[Color], rows: Sequence[bytes]) -> bytes:
    """Writes a PNG file. Each byte of a row is one pixel's number in the palette."""
    out = io.BytesIO()
    png.Writer(len(rows[0]), len(rows), palette=palette, compression=1, chunk_limit=2**15).write_packed(out, rows)
    return out.getvalue()
