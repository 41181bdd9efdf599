"""A JPEG picture at a small size (ITU-T T.81), which needs only the coarse figures of each block of 8 by 8 pixels.

The libraries that a browser's Python can run decode every pixel, and take many times as long.
"""

import math
import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from c8site.render.picture.png_file import Color

_ZIGZAG = sorted(((u, v) for u in range(8) for v in range(8)), key=lambda p: (sum(p), p[sum(p) % 2]))
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_RESTART = re.compile(rb"\xff+[\xd0-\xd7]")
_FRAMES, _HUFFMAN, _QUANTA, _INTERVAL, _SCAN, _END = (0xC0, 0xC1, 0xC2), 0xC4, 0xDB, 0xDD, 0xDA, 0xD9
Block = dict[int, int]  # its coefficients, by their place in the zigzag
Codes = list[tuple[int, int]]  # for any 16 bits, the length and the meaning of the code that they start with


@dataclass
class _Channel:
    across: int
    down: int
    table: int
    blocks: dict[tuple[int, int], Block] = field(default_factory=dict)


def read_jpeg(data: bytes, wanted: int, most_pixels: int) -> tuple[int, int, Callable[[int, int], Color]]:
    """Its width, height and colours at the smallest scale that is `wanted` high. A ValueError if it can't be read."""
    picture = _Picture()
    for marker, body, scan in _segments(data):
        picture.take(marker, body, scan)
        if picture.width * picture.height > most_pixels:
            raise ValueError("too large")
    return picture.scaled(next((size for size in (1, 2, 4) if picture.height * size >= wanted * 8), 8))


def _segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    at = 2
    while (marker := data[at + 1]) != _END:
        if marker == 0xFF:  # padding
            at += 1
            continue
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        found = _END_OF_SCAN.search(data, end) if marker == _SCAN else None
        after = found.start() if found else end
        yield marker, data[at + 4 : end], data[end:after]
        at = after


class _Picture:
    def __init__(self) -> None:
        self.width = self.height = self.interval = 0
        self.across = self.down = 1  # blocks in a unit of the finest channel
        self.channels: dict[int, _Channel] = {}
        self.codes: dict[int, Codes] = {}
        self.quanta: dict[int, tuple[int, ...]] = {}

    def take(self, marker: int, body: bytes, scan: bytes) -> None:
        if marker in _FRAMES:
            bits, self.height, self.width, count = struct.unpack_from(">BHHB", body)
            if bits != 8 or count not in (1, 3):
                raise ValueError("made for print")
            self.channels = {
                n: _Channel(size >> 4, size & 15, table) for n, size, table in struct.iter_unpack("3B", body[6:])
            }
            self.across = max(channel.across for channel in self.channels.values())
            self.down = max(channel.down for channel in self.channels.values())
        elif marker == _INTERVAL:
            self.interval = int.from_bytes(body)
        elif marker == _SCAN and body[-1] < 16:  # the later scans that add a last bit to each figure are not needed
            self._scan(body, scan)
        while marker == _QUANTA and body:
            form = struct.Struct(">64H" if body[0] > 15 else "64B")
            self.quanta[body[0] & 15], body = form.unpack_from(body, 1), body[1 + form.size :]
        while marker == _HUFFMAN and body:
            lengths = [length for length in range(1, 17) for _ in range(body[length])]
            if sum(1 << (16 - length) for length in lengths) > 1 << 16:
                raise ValueError("damaged")
            pairs = zip(lengths, body[17:], strict=False)
            self.codes[body[0]] = [code for code in pairs for _ in range(1 << (16 - code[0]))]
            body = body[17 + len(lengths) :]

    def _units(self, numbers: list[int]) -> list[list[tuple[int, int, int]]]:
        """The blocks of a scan in their order, each as its channel, column and row."""
        if len(numbers) == 1:
            only = self.channels[numbers[0]]
            columns, rows = (
                -(-self.width * only.across // (8 * self.across)),
                -(-self.height * only.down // (8 * self.down)),
            )
            return [[(numbers[0], x, y)] for y in range(rows) for x in range(columns)]
        channels = [(n, self.channels[n].across, self.channels[n].down) for n in numbers]
        return [
            [
                (n, x * across + i, y * down + j)
                for n, across, down in channels
                for j in range(down)
                for i in range(across)
            ]
            for y in range(-(-self.height // (8 * self.down)))
            for x in range(-(-self.width // (8 * self.across)))
        ]

    def _scan(self, body: bytes, scan: bytes) -> None:
        tables = dict(struct.iter_unpack("2B", body[1:-3]))
        first, last, shift = body[-3:]
        units = self._units(list(tables))
        step = self.interval or len(units)
        for start, part in zip(range(0, len(units), step), _RESTART.split(scan), strict=False):
            bits, level, empty = _Bits(part), dict.fromkeys(tables, 0), 0
            for number, x, y in (place for unit in units[start : start + step] for place in unit):
                block = self.channels[number].blocks.setdefault((x, y), {})
                if first == 0:
                    level[number] += bits.signed(bits.symbol(self.codes[tables[number] >> 4]))
                    block[0] = level[number] << shift
                if empty:
                    empty -= 1
                elif last:
                    empty = bits.details(self.codes[16 + tables[number] % 16], block, max(first, 1), last, shift)

    def scaled(self, size: int) -> tuple[int, int, Callable[[int, int], Color]]:
        """Each block becomes `size` pixels wide. Whole numbers give the same picture on every machine."""
        waves = [
            [
                round(math.cos((2 * x + 1) * u * math.pi / (2 * size)) * (512 if u else 362)) if u < size else 0
                for u in range(8)
            ]
            for x in range(size)
        ]
        kept = {k for k, (u, v) in enumerate(_ZIGZAG) if u < size and v < size}

        def value(channel: _Channel, x: int, y: int) -> int:
            (column, x), (row, y) = (
                divmod(x * channel.across // self.across, size),
                divmod(y * channel.down // self.down, size),
            )
            block, quanta = channel.blocks[column, row], self.quanta[channel.table]
            parts = (
                block[k] * quanta[k] * waves[x][_ZIGZAG[k][0]] * waves[y][_ZIGZAG[k][1]] for k in kept & block.keys()
            )
            return (sum(parts) + (1 << 19)) >> 20

        def at(x: int, y: int) -> Color:
            light, blue, red = [*(value(channel, x, y) for channel in self.channels.values()), 0, 0][:3]
            mixed = (359 * red, -88 * blue - 183 * red, 454 * blue)
            red, green, blue = (min(255, max(0, 128 + light + (part >> 8))) for part in mixed)
            return red, green, blue

        return -(-self.width * size // 8), -(-self.height * size // 8), at


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data.replace(b"\xff\0", b"\xff") + b"\0\0\0", 0

    def _peek(self) -> int:
        byte = self._at >> 3
        return (self._data[byte] << 16 | self._data[byte + 1] << 8 | self._data[byte + 2]) >> (
            8 - self._at % 8
        ) & 0xFFFF

    def symbol(self, codes: Codes) -> int:
        length, meaning = codes[self._peek()]
        self._at += length
        return meaning

    def number(self, length: int) -> int:
        value = self._peek() >> (16 - length)
        self._at += length
        return value

    def signed(self, length: int) -> int:
        value = self.number(length)
        return value if value << 1 >> length or not length else value + 1 - (1 << length)

    def details(self, codes: Codes, block: Block, place: int, last: int, shift: int) -> int:
        """Reads a block's coefficients from `place` on. Gives the number of blocks after it that have none."""
        while place <= last:
            zeros, length = divmod(self.symbol(codes), 16)
            if not length and zeros < 15:
                return (1 << zeros) + self.number(zeros) - 1
            block[place + zeros] = self.signed(length) << shift
            place += zeros + 1
        return 0
