"""Whether the bytes that are about to be written say what was meant."""

from dataclasses import replace
from typing import Any

from c8site.formats.difference import Changed, Difference, difference
from c8site.load import Loaded
from c8site.model import Bye, Event, Player, Table
from c8site.problems import Place, Problems, Refused, refuse
from c8site.storage import display_path


def reads_as(event: Event | None, before: Loaded, change: Difference) -> bool:
    """Whether the event that was read back is the one that was meant.

    It may differ where the change has made text readable, as a name is once it is listed.
    """
    meant = change.new
    if event is None or event == meant:
        return event is not None
    if event.settings.ignore != change.old.settings.ignore:
        return event.settings == meant.settings
    strangers = {(p.place.sheet, p.place.line) for p in before.problems if p.code == "unknown-player"}

    def was_unread(old: Player | Table | Bye, new: Player | Table | Bye) -> bool:
        if isinstance(old, Player) and isinstance(new, Player):
            return "avoid" in old.unread and replace(new, avoid=old.avoid) == old
        return old.misread if isinstance(old, Table) else (old.place.sheet, old.place.line) in strangers

    rest = difference(meant, replace(event, listed=meant.listed))
    lists: list[list[Changed[Any]]] = [rest.players, *(r.tables for r in rest.rounds), *(r.byes for r in rest.rounds)]
    is_alike = bool(change.players) and event.settings == meant.settings
    return is_alike and all(c.old and c.new and was_unread(c.old, c.new) for changes in lists for c in changes)


def not_edited(before: Loaded, after: Loaded) -> Refused:
    had = {problem.message for problem in before.problems}
    added = Problems(problem for problem in after.problems if problem.message not in had)
    first = "Mend the file's errors first, or make" if before.problems.failed else "Make"
    return not_read_back(after._replace(problems=added), f"{first} the change in the file by hand.")


def not_read_back(after: Loaded, advice: str) -> Refused:
    why = next((f" ({p.place.within}: {p.message})" for p in after.problems if p.severity == "error"), "")
    message = f"what c8site would write here does not read back the same{why}, so nothing was written. {advice}"
    return refuse(Place(display_path(after.path)), "cannot-write", message)
