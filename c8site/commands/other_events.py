"""Warnings that need a look at a site's other events. Only those saved lately are read, while `check` reads all."""

import time
from pathlib import Path

from c8site.club.folder import enclosing_root, event_files
from c8site.editing.last_written import recently_written
from c8site.editing.lost_results import lost_problems
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.problems import Problem, Problems
from c8site.rules.results import Results

MOST_NAMESAKES = 30  # events among which one of the same name is looked for
MOST_AT_ONCE = 5  # other events that may be running in the same room
DAY = 24 * 3600  # seconds


def lost_results_in_site(root: Path) -> list[Problem]:
    """Warns of overwritten results in any recent event, before a command that works on the whole site."""
    return [problem for path in recently_written(root) for problem in lost_problems(load(path))]


def same_name_warnings(loaded: Loaded) -> list[Problem]:
    """Warns if an event has the name and date of another."""
    from c8site.club.checks import check_repeated_names

    event = loaded.require_event()
    others = (load(path).event for path in _saved_last(loaded.path, MOST_NAMESAKES))
    check_repeated_names([*filter(None, others), event], problems := Problems())
    return [problem for problem in problems if problem.place.file == event.place.file]


def same_day_clashes(path: Path, paired: Event) -> list[Problem]:
    """Warns of the tables and players of a new pairing that another event of the same day has in use."""
    today = [other for other in _saved_last(path, MOST_AT_ONCE) if time.time() - other.stat().st_mtime < DAY]
    if not today:
        return []
    from c8site.club.copies import identity_of, is_same_event
    from c8site.club.same_day import warn_of_clashes

    own = identity_of(path, paired)
    others = (
        loaded.results
        for loaded in map(load, today)
        if loaded.results
        and loaded.results.settings.date == paired.settings.date
        and not is_same_event(own, identity_of(loaded.path, loaded.results.event))
    )
    return warn_of_clashes(Results(paired), others)


def _saved_last(path: Path, most: int) -> list[Path]:
    """Lists the other events of this one's site that were saved last. An event outside a site has none."""
    root = enclosing_root(path.absolute().parent)
    latest = sorted(event_files(root, Problems()) if root else (), key=lambda other: other.stat().st_mtime)
    return [other for other in latest[-most - 1 :] if not other.samefile(path)][-most:]
