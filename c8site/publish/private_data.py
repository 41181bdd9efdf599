"""Finds private data in the files that git tracks, which a push to a public repository would give away.

It reads git's own files and starts no program: GitHub Desktop puts no git on the path, and the desk can't start one.
"""

import os
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE, git_ignores_events, has_workflow
from c8site.load import Loaded
from c8site.problems import Problems
from c8site.publish.club_files import readable_settings

_FOR_GOOD = 'A file committed to a public repository is public for good. Keep it out of git, and use "c8site publish".'
_REAL_NAMES = f'this file has the real names behind "shown as". {_FOR_GOOD}'


def tracked_private_data(root: Path, events: Iterable[Loaded]) -> Problems:
    """Warns of each place with private data, in the files that git has or would take with the next commit."""
    is_tracked = _tracking(root)
    problems = Problems(problem for loaded in events if is_tracked(loaded.path) for problem in _private_data(loaded))
    if is_tracked(root / SETTINGS_FILE):
        people = readable_settings(root).people
        if hidden := next((person for person in people if person.shown_as), None):
            problems.warn(hidden.place, "private-data", _REAL_NAMES)
    return problems


def _private_data(loaded: Loaded) -> Problems:
    """Warns of each kind of thing in an event's file that the site would never show."""
    problems = Problems(problem for problem in loaded.problems if problem.code == "private-data")
    players = loaded.event.players if loaded.event else ()
    if hidden := next((player for player in players if player.shown_as), None):
        problems.warn(hidden.place, "private-data", _REAL_NAMES)
    if avoiding := next((player for player in players if player.avoid), None):
        problems.warn(avoiding.place, "private-data", f"this file says who is kept apart from whom. {_FOR_GOOD}")
    return problems


def _tracking(root: Path) -> Callable[[Path], bool]:
    root = root.absolute()
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), None)
    if not git_ignores_events(root):
        return lambda _: top is not None or has_workflow(root)
    # .gitignore does nothing for a file that was added before. Git's index has each such path, ended by a zero byte.
    index = (top / ".git/index").read_bytes() if top and (top / ".git/index").is_file() else b""

    def is_in_index(path: Path) -> bool:
        name = Path(os.path.relpath(path, top or root)).as_posix()
        return any(os.fsencode(form) + b"\0" in index for form in (name, unicodedata.normalize("NFC", name)))

    return is_in_index
