"""Readable shades of the site's accent colour."""

LIGHT_PAGE, DARK_PAGE = "#efeaf7", "#2b2440"  # the least favourable backgrounds in the theme
CONTRAST = 4.8


def channels(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def _luminance(color: str) -> float:
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels(color)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def contrast(one: str, other: str) -> float:
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def readable(color: str, background: str) -> str:
    """The colour, moved towards black or white just far enough to be read on this background."""
    goal = 0 if _luminance(background) > 0.5 else 255
    shades = ("#" + "".join(f"{c + (goal - c) * n // 20:02x}" for c in channels(color)) for n in range(21))
    return next(shade for shade in shades if contrast(shade, background) >= CONTRAST)
