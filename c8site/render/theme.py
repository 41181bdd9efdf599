"""A site's looks: its templates and assets, which its own `templates/` folder may replace, and its accent colour."""

import os
import traceback
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from c8site.club.folder import files_in
from c8site.formats.text import decode
from c8site.names import search_spellings
from c8site.problems import Place, Problems, Refused, refuse
from c8site.storage import digest, display_path
from c8site.wording import counted, listed, ordinal

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has them inside the package, and a checkout beside it.
BUILT_IN = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
BUILT_IN_PREFIX = "c8site/"  # by which an override extends the template that it replaces


@lru_cache(maxsize=16384)
def _other_spellings(name: str) -> Markup:
    """The attribute by which a page's search finds a name under its other spellings, if it has any."""
    others = search_spellings(name)[1:]
    return Markup(' data-also="{}"').format("\n".join(others)) if others else Markup()


class Theme:
    """Renders a site's templates, and holds its assets."""

    def __init__(self, root: Path) -> None:
        self._own = root / "templates"
        built_in = {path.relative_to(BUILT_IN).as_posix(): path for path in files_in(BUILT_IN)}
        own = {path.relative_to(self._own).as_posix(): path for path in files_in(self._own)}
        self._files = built_in | own | {BUILT_IN_PREFIX + name: path for name, path in built_in.items()}
        self.assets = {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for folder in (BUILT_IN, self._own)
            for path in files_in(folder / "assets")
            if path.resolve().is_relative_to(folder.resolve())  # a link out of it could publish any file
        }
        # A club's own templates may have come with a backup or a zip, so they get no way into Python or the disk.
        self._has_own = self._own.resolve() != BUILT_IN and any(
            not name.startswith(("assets/", "fonts/")) for name in own
        )
        self._jinja = (SandboxedEnvironment if self._has_own else jinja2.Environment)(
            loader=jinja2.FunctionLoader(self._source),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # looking for constants takes longer than it ever saves
        )
        self._jinja.filters.update(counted=counted, listed=listed, ordinal=ordinal, also=_other_spellings)
        # The digest in its address makes a browser fetch an asset again when it changes.
        addresses = {name.removeprefix("assets/"): f"{name}?v={digest(data)}" for name, data in self.assets.items()}
        self._jinja.globals["assets"] = addresses

    def _source(self, name: str) -> tuple[str, str, None] | None:
        path = self._files.get(name)
        if path is None or not path.is_file():
            return None
        if path.is_relative_to(BUILT_IN):  # these are UTF-8, and need no detection
            return path.read_text("utf-8"), str(path), None
        return decode(path.read_bytes(), Place(display_path(path)), Problems()).text, str(path), None

    def compile(self, *names: str) -> None:
        """Compiles templates before they are needed."""
        for name in names:
            self._jinja.get_template(name)

    def render(self, name: str, **values: Any) -> bytes:
        try:
            return self._jinja.get_template(name).render(values).encode()
        except Refused:
            raise
        except Exception as error:
            if not self._has_own:
                raise
            raise self._blame(error, name) from None

    def _blame(self, error: Exception, name: str) -> Refused:
        """Turns a failure into a problem at the last line of the club's own templates that was at work."""
        lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        own = [(file, line) for file, line in lines if file.startswith(f"{self._own}{os.sep}")]
        place = Place(display_path(Path(own[-1][0])), own[-1][1]) if own else Place(display_path(self._own))
        if isinstance(error, RecursionError):
            what = f'it extends itself. Extend "{BUILT_IN_PREFIX}{Path(place.file).name}" for the built-in one'
        elif isinstance(error, jinja2.TemplateNotFound):
            what = f'there is no template called "{error.name}"'
        else:
            what = str(getattr(error, "message", None) or error).rstrip(".")
        return refuse(place, "template", f"this template fails in {name}: {what}. Mend it, or delete it.")


LIGHT_PAGE, DARK_PAGE = "#efeaf7", "#2b2440"  # the least favourable backgrounds in the theme
CONTRAST = 4.8


def rgb_of(color: str) -> tuple[int, int, int]:
    """Splits a colour such as "#0a7d55" into its red, green and blue."""
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def _luminance(color: str) -> float:
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb_of(color)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def contrast(one: str, other: str) -> float:
    """The ratio of two colours' contrast, as WCAG defines it."""
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def readable_shade(color: str, background: str) -> str:
    """The colour, moved towards black or white just far enough to be read on this background."""
    goal = 0 if _luminance(background) > 0.5 else 255
    shades = ("#" + "".join(f"{c + (goal - c) * n // 20:02x}" for c in rgb_of(color)) for n in range(21))
    return next(shade for shade in shades if contrast(shade, background) >= CONTRAST)


class Accent(NamedTuple):
    """A club's accent colour, in a shade that can be read on each background."""

    on_light: str  # for text; also a background for white text
    on_dark: str
    plain: str  # as the club gave it, for stripes and rules


def accent_shades(color: str) -> Accent | None:
    if not color:
        return None
    return Accent(on_light=readable_shade(color, LIGHT_PAGE), on_dark=readable_shade(color, DARK_PAGE), plain=color)
