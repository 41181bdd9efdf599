"""Finds files that may hide a name which c8site has not read. While there is one, nothing is published."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE, settings_copies
from c8site.club.settings import SiteSettings, read_site_settings
from c8site.formats.kinds import is_yaml
from c8site.load import Loaded
from c8site.names import name_key, squash
from c8site.parse.values import NO
from c8site.problems import Hint, Place, Problems, Refused
from c8site.storage import display_path, read_bytes
from c8site.wording import quoted

_SHOWN = r"sh(?:ow|wo)(?:n|nn|ed|en|ing|m)?[ _-]*(?:as|name)|\bshown\b"
_PLAINLY = re.compile(rf"^(?:{_SHOWN})(?:$|name|on|in|\W)")  # enough on any sheet
_TITLE = re.compile(
    rf"{_PLAINLY.pattern}|(?:public|published|display(?:ed)?|^site|^web|^website)name|(?:publish|display|appear)(?:ed|s)?as"
    r"|name(?:tobe|to|on|onthe|for|forthe)?(?:show|display|publish|site|web)|pseudonym|anonym|hid(?:e|den)\w*name"
)
_KEY = re.compile(_SHOWN.encode())
_REMARK = re.compile(rb"(?m)^\s*#.*")


@lru_cache(maxsize=4096)
def looks_like_shown_as(title: str) -> bool:
    """Whether a header is read as `shown as`, or may be meant so."""
    return 4 < len(title) < 80 and bool(_TITLE.search(squash(title)))


def _keys_in(data: bytes) -> int:
    return len(_KEY.findall(_REMARK.sub(b"", data.replace(b"\0", b"").lower())))


def unread_column_errors(loaded: Loaded) -> Problems:
    """An error for each column that looks like `shown as`, holds something, and was neither read nor ignored."""
    problems = Problems()
    if not (loaded.event and (source := loaded.source)):
        return problems
    ignored = set(map(squash, loaded.event.settings.ignore))
    harmless = {*NO, "", "n/a", *(squash(player.shown_as) for player in loaded.event.players)}
    players = {(player.place.sheet, player.place.line) for player in loaded.event.players}
    lists = {name for name, _ in players if loaded.event.listed}
    for sheet in (sheet for sheet in source.sheets if squash(sheet.name) not in ignored):
        for line, column, title in _titles(sheet.rows):
            is_header = (sheet.name, line) not in players and (sheet.name in lists or _PLAINLY.match(squash(title)))
            if not is_header or squash(title) in ignored:
                continue
            cells = ((n, row[column]) for n, row in sheet.rows.items() if n > line and column in row)
            if any(squash(cell) not in harmless and not source.was_read(sheet, n, column) for n, cell in cells):
                problems.error(
                    sheet.at(line, column),
                    "shown-as-not-read",
                    f"the column {quoted(title)} may hide names, but it is not read, so nothing is published. Head it "
                    '"Shown as" in the list of players. If it is your own, name it under the setting "Ignore".',
                )
    return problems


def _titles(rows: Mapping[int, Mapping[int, str]]) -> Iterator[tuple[int, int, str]]:
    for line, row in rows.items():
        yield from ((line, n, cell) for n, cell in row.items() if len(cell) > 4 and looks_like_shown_as(cell))


def unread_file_errors(loaded: Loaded) -> Problems:
    """An error if a file's other errors may have cost it a `shown as`."""
    problems = Problems()
    read = sum(bool(player.shown_as) for player in loaded.event.players) if loaded.event else 0
    if not is_yaml(loaded.path):
        unsure = loaded.event is None or _misread_list(loaded)
    else:
        unsure = not loaded.data.strip() or _keys_in(loaded.data) > read
        unsure = unsure or any(problem.code in ("unreadable", "limit") for problem in loaded.problems)
    if unsure:
        message = 'this file may hide names with "shown as", so nothing is published until it can be read.'
        problems.error(Place(display_path(loaded.path)), "held-back", f"{message} Mend it, or move it away.")
    return problems


def unread_settings_problems(root: Path, settings: SiteSettings) -> Problems:
    """A warning for each copy of c8site.yaml, or an error if it hides a name that c8site.yaml does not."""
    problems, fault = Problems(), f"this file is not read, as the site's settings are in {SETTINGS_FILE}."
    for path in settings_copies(root):
        place, hidden = Place(display_path(path)), set(map(name_key, _hidden_in(settings)))
        try:
            copy = read_site_settings(root / SETTINGS_FILE, Problems(), read_bytes(path))
        except Refused:
            copy = SiteSettings()
        if only := [name for name in _hidden_in(copy) if name_key(name) not in hidden]:
            advice = Hint("Copy that entry over, and delete this file.", desk="Removing it here keeps the name hidden.")
            problems.error(place, "file-not-read", f"{fault} Only this one hides {quoted(only[0])}.", advice)
        else:
            problems.warn(place, "file-not-read", fault, "Copy over anything that you need, and delete it.")
    return problems


def _hidden_in(settings: SiteSettings) -> list[str]:
    return [name for person in settings.people if person.shown_as for name in (person.name, *person.also)]


def _misread_list(loaded: Loaded) -> bool:
    """Whether an error stands on a sheet with `shown as` names, one of which may have been lost by it."""
    faulty = {problem.place.sheet for problem in loaded.problems if problem.severity == "error"}
    return any(
        any(n > line and column in row for n, row in sheet.rows.items())
        for sheet in (loaded.source.sheets if loaded.source else ())
        if sheet.name in faulty
        for line, column, _ in _titles(sheet.rows)
    )
