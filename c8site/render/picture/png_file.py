"""A PNG file with a palette, put together from bands that are compressed apart, so that pictures can share them."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

Color = tuple[int, int, int]
_ADLER = 65521


class Band(NamedTuple):
    """Some whole rows."""

    height: int
    deflated: bytes
    size: int  # before that
    checksum: int


def band(rows: Sequence[bytes]) -> Band:
    """A row has a byte a pixel."""
    raw = b"\0".join([b"", *rows])  # each row starts with its filter, which is none
    packer = zlib.compressobj(1, wbits=-15, strategy=zlib.Z_RLE)
    return Band(len(rows), packer.compress(raw) + packer.flush(zlib.Z_FULL_FLUSH), len(raw), zlib.adler32(raw))


def png_file(width: int, palette: Sequence[Color], bands: Sequence[Band]) -> bytes:
    low, high = 1, 0
    for one in bands:  # as zlib's adler32_combine, which Python lacks
        high = (high + (one.checksum >> 16) + one.size * (low - 1)) % _ADLER
        low = (low + (one.checksum & 0xFFFF) - 1) % _ADLER
    last_block = b"\x03\x00"
    chunks = {
        b"IHDR": struct.pack(">2I5B", width, sum(one.height for one in bands), 8, 3, 0, 0, 0),
        b"PLTE": bytes(channel for color in palette for channel in color),
        b"IDAT": b"".join([b"\x78\x01", *(one.deflated for one in bands), last_block, struct.pack(">2H", high, low)]),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
