"""The club's colour, in the shades that the theme needs."""

from typing import NamedTuple

from c8site.render.colors import DARK_PAGE, LIGHT_PAGE, readable


class Accent(NamedTuple):
    on_light: str  # for text; also a background for white text
    on_dark: str
    plain: str  # as the club gave it, for stripes and rules


def accent_shades(color: str) -> Accent | None:
    if not color:
        return None
    return Accent(on_light=readable(color, LIGHT_PAGE), on_dark=readable(color, DARK_PAGE), plain=color)
