"""The club's logo for a results card: a PNG file, made small and given few colours."""

import struct
import zlib
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import png

Color = tuple[int, int, int]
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
