"""The one way in which an event's file is changed: read, act, validate, edit, read back, keep for undo, replace."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from c8site.club.folder import enclosing_root
from c8site.club.remembered import note_shown_as
from c8site.editing import lost_results
from c8site.editing.actions import with_bracket_slots
from c8site.editing.history import History, UndoStep
from c8site.editing.summary import change_in_words
from c8site.formats.difference import ChangedEntry, Difference, difference
from c8site.formats.kinds import is_yaml
from c8site.load import Loaded, evaluate, load
from c8site.model import Bye, Event, Player, Table
from c8site.problems import Hint, Place, Problems, Refused, refuse
from c8site.room.follow import reports_overtaken
from c8site.rules.match import decide
from c8site.rules.schedule import terms_of
from c8site.storage import atomic_write, digest, display_path, office_lock, path_lock, read_bytes, require_closed
from c8site.validate.tables import check_table

Action = Callable[[Event], Event]
Loader = Callable[[Path, bytes, Loaded | None], Loaded]


class ChangeResult(NamedTuple):
    """What came of an action on an event's file."""

    loaded: Loaded  # the file as it now is
    description: str  # what changed, in a line; empty if nothing did


class Session:
    """The way to change one event's file. Whatever raises `Refused` has left the file as it was."""

    def __init__(
        self,
        path: Path,
        known: Loaded | None = None,
        *,
        device: str = "command line",
        force: bool = False,
        loader: Loader = load,
    ) -> None:
        self.path, self.place, self.device = path, Place(display_path(path)), device
        self._known = known  # an earlier reading, which spares another while the bytes are the same
        self._force, self._load = force, loader

    def read(self) -> Loaded:
        """The file as it is now."""
        data = read_bytes(self.path)
        if self._known is None or self._known.data != data:
            self._known = self._load(self.path, data, None)
        return self._known

    def open_in_office(self) -> Path | None:
        """The lock file of a spreadsheet program, whose next save would overwrite any change."""
        return None if self._force or is_yaml(self.path) else office_lock(self.path)

    def apply(self, action: Action) -> ChangeResult:
        """Applies an action under the lock, to the file as it is then, so that it can refuse a stale form."""
        return self.change(lambda loaded: action(loaded.require_event()))

    def commit(self, seen: Loaded, new: Event) -> ChangeResult:
        """Saves an event that was worked out from `seen`, provided that the file is still the same."""

        def unless_changed(now: Loaded) -> Event:
            if now.data != seen.data:
                raise refuse(self.place, "busy", "this file changed just now, so it was left alone. Try again.")
            return new

        return self.change(unless_changed)

    def change(self, make: Callable[[Loaded], Event]) -> ChangeResult:
        """Applies a change that needs the file's problems or results too."""
        with self._locked_reading() as before:
            change = checked_difference(before, new := make(before), quick=True)
            if not change:
                return ChangeResult(before, "")
            self._require_reports_answered(change)
            after = _with_slots_written(before, new, self._load) or _read_back(before, new, change, self._load)
            return self._save(before, after, change_in_words(change))

    def rewrite(self, edit: Callable[[Loaded], bytes], description: str) -> ChangeResult:
        """Saves edited bytes, to mend text that could not be read. The edit must do away with a problem."""
        with self._locked_reading() as before:
            after = self._load(self.path, edit(before), None)
            if after.event is None or set(before.problems) <= set(after.problems):
                raise _not_edited(before, after)
            return self._save(before, after, description)

    def replace(self, data: bytes, description: str) -> ChangeResult:
        """Puts another copy of the event in this one's place, which undo keeps."""
        with self._locked_reading() as before:
            after = self._load(self.path, data, None)
            after.require_event()
            return ChangeResult(before, "") if data == before.data else self._save(before, after, description)

    def lost(self, seen: Loaded) -> list[lost_results.LostFact]:
        """The recorded results that the file lacks. If `seen` lacks some, a change that is under way is waited for."""
        if not lost_results.find_lost(seen):
            return []
        with path_lock(self.path), contextlib.suppress(Refused):
            return lost_results.find_lost(self.read())
        return []

    def put_back_lost(self) -> ChangeResult:
        """Records again the results that an older copy of the file has overwritten."""
        with self._locked_reading() as before:
            count, new = (
                lost_results.lost_in_words(lost_results.find_lost(before)),
                lost_results.with_lost_put_back(before),
            )
            if (after := file_with_event(before, new)) is before:
                return ChangeResult(before, "")
            description = change_in_words(difference(before.require_event(), after.require_event()))
            return self._save(before, after, f"Put back {count}. {description}", is_put_back=True)

    def steps(self, most: int = 50) -> list[UndoStep]:
        """The changes that c8site made, newest first."""
        return History(self.path).steps(read_bytes(self.path), most)

    def undo(self, expected: int | None = None) -> ChangeResult:
        """Takes back the last change. `expected` is the number of the step that whoever asks was shown."""
        with self._locked_reading() as now:
            history = History(self.path)
            step = next(iter(history.steps(now.data, 1)), None)
            if step is None:
                message = "c8site has made no change here that it could take back."
                raise refuse(self.place, "cannot-undo", f"{message} Undo does not follow a renamed or moved file.")
            if expected not in (None, step.number):
                raise refuse(
                    self.place, "cannot-undo", f"another change has come since: {step.description} Look again."
                )
            copy = history.copy_of(step.number)
            if step.after != digest(now.data):
                message = "this file was edited after c8site's last change, and undoing would lose that."
                advice = f"Correct it by hand. The file from before that change is {display_path(copy)}."
                raise refuse(self.place, "cannot-undo", f"{message} {advice}")
            if not copy.exists() or digest(data := read_bytes(copy)) != step.before:
                message = "this copy was edited or deleted, so the change can't be taken back. Correct it by hand."
                raise refuse(Place(display_path(copy)), "cannot-undo", message)
            atomic_write(history.folder / f"undone{history.ending}", now.data)
            atomic_write(self.path, data, replacing=now.data)
            history.forget(step.number)
            self._note_written(now, self.read())
            return ChangeResult(self.read(), f"Took back: {step.description}")

    @contextlib.contextmanager
    def _locked_reading(self) -> Iterator[Loaded]:
        """Takes the file's lock and reads it. A workbook that is open in a spreadsheet program is refused."""
        with path_lock(self.path):
            if not self._force:
                require_closed(self.path, "Type it there, or close the workbook.")
            yield self.read()

    def _require_reports_answered(self, change: Difference) -> None:
        """Refuses a change that would discard a phone's report unseen. A result that is entered does answer it."""
        is_result = not (change.players or change.settings) and all(round_.old for round_ in change.rounds)
        if is_result or self._force or not (root := enclosing_root(self.path.absolute().parent)):
            return
        for name, table in reports_overtaken(root, self.path, change.old, change.new):
            fault = f"{name} has reported a result for {' v '.join(table.match.table.players)}, which this would lose."
            advice = Hint(
                "Answer it at the desk first, or add --force.", desk="Accept or dismiss it under Round first."
            )
            raise refuse(self.place, "report-waits", fault, advice)

    def _save(self, before: Loaded, after: Loaded, description: str, *, is_put_back: bool = False) -> ChangeResult:
        history = History(self.path)
        number = history.keep(before.data, after.data, description, self.device)
        try:
            atomic_write(self.path, after.data, replacing=before.data)
        except Refused:
            history.forget(number)
            raise
        self._known = after
        self._note_written(before, after, is_put_back=is_put_back)
        return ChangeResult(after, description)

    def _note_written(self, before: Loaded, after: Loaded, *, is_put_back: bool = False) -> None:
        """Remembers what was written, in case an older copy is saved over it."""
        lost_results.note_written(before, after, is_put_back=is_put_back)
        old, new = (each.event.shown_as if each.event else {} for each in (before, after))
        if old != new and (root := enclosing_root(self.path.absolute().parent)):
            note_shown_as(root, old, new)


def file_with_event(before: Loaded, new: Event) -> Loaded:
    """A file as it would be if it held this event. Nothing is written."""
    change = checked_difference(before, new)
    return _read_back(before, new, change, load) if change else before


def _with_slots_written(before: Loaded, new: Event, loader: Loader) -> Loaded | None:
    """Edits in the slots that a typed bracket lacks too, if the file can take them, so that sorting it is safe."""
    knockout = before.results.knockout if before.results and before.results.knockout_rounds else None
    if knockout and knockout.with_slots:
        with contextlib.suppress(Refused):
            slotted = with_bracket_slots(new, knockout.with_slots)
            return _read_back(before, slotted, checked_difference(before, slotted), loader)
    return None


def _read_back(before: Loaded, new: Event, change: Difference, loader: Loader) -> Loaded:
    """Edits the file's bytes, and refuses unless they then read as the new event."""
    after = loader(before.path, _edited_bytes(before, change), before)
    if not _reads_as(after.event, before, change) or (after.problems.failed and not before.problems.failed):
        checked_difference(before, new)  # if the change itself is at fault, this says how
        raise _not_edited(before, after)
    return after


def checked_difference(before: Loaded, new: Event, *, quick: bool = False) -> Difference:
    """Refuses a change that would add an error. One that the file has already does not stand in the way.

    `quick` looks at new scores each by itself, for a caller who will validate the whole file once it is edited.
    """
    old = before.require_event()
    new = replace(new, listed=True) if not new.listed and _needs_list(old, new) else new
    change = difference(old, new)
    if change and not (quick and before.results and _is_plainly_valid(change)):
        _require_no_new_error(before, change)
    if change.rounds and before.source:
        from c8site.formats.workbook.edit.rounds import fit_to_columns

        if (fitted := fit_to_columns(before.source, change)) is not new:
            return difference(old, fitted)
    return change


def _is_plainly_valid(change: Difference) -> bool:
    """Whether a change is only a new last round, or scores that are each possible."""
    problems = Problems()
    for round_ in change.rounds:
        terms = terms_of(change.new, round_.number)
        if round_.old is None and round_.number == len(change.new.rounds):  # a new last round can disturb no other
            continue
        for table in round_.tables:
            if not (table.old and table.new and table.old.players == table.new.players):
                return False
            check_table(decide(table.new, terms), terms, problems)
    return not (change.settings or change.players or any(r.old and r.byes for r in change.rounds) or problems.failed)


def _require_no_new_error(before: Loaded, change: Difference) -> None:
    tables = (table for round_ in change.rounds for table in round_.tables)
    retyped = {t.old.place for t in tables if t.old and t.new and t.new.places is not t.old.places}
    had = Problems(p for p in before.problems if p.severity == "error" and p.place not in retyped)
    known = {(problem.place, problem.code) for problem in had}
    problems = evaluate(before.path, change.new, had).problems  # some checks hold back while there are errors
    if added := [p for p in problems if p.severity == "error" and (p.place, p.code) not in known]:
        raise Refused(added)


def _needs_list(old: Event, new: Event) -> bool:
    """Whether the players must be written out. Without a list they are bare names, in the rounds' order."""

    def order(event: Event) -> list[int]:
        position = {player.name: n for n, player in enumerate(event.players)}
        return list(dict.fromkeys(position.get(name, -1) for round_ in event.rounds for name in round_.players))

    bare = all(player == Player(player.name) for player in new.players)
    return not bare or len(old.players) != len(new.players) or order(old) != order(new)


def _edited_bytes(before: Loaded, change: Difference) -> bytes:
    if before.source is None:
        from c8site.formats.yaml.edit import edit_yaml

        return edit_yaml(before.data, change)
    from c8site.formats.workbook.edit.book import edit_workbook

    return edit_workbook(before.data, before.source, change)


def _reads_as(event: Event | None, before: Loaded, change: Difference) -> bool:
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
    lists: list[list[ChangedEntry[Any]]] = [
        rest.players,
        *(r.tables for r in rest.rounds),
        *(r.byes for r in rest.rounds),
    ]
    is_alike = bool(change.players) and event.settings == meant.settings
    return is_alike and all(c.old and c.new and was_unread(c.old, c.new) for changes in lists for c in changes)


def _not_edited(before: Loaded, after: Loaded) -> Refused:
    """The refusal for an edit that did not read back as it was meant."""
    had = {problem.message for problem in before.problems}
    added = Problems(problem for problem in after.problems if problem.message not in had)
    first = "Mend the file's errors first, or make" if before.problems.failed else "Make"
    return read_back_refusal(after._replace(problems=added), f"{first} the change in the file by hand.")


def read_back_refusal(after: Loaded, advice: str) -> Refused:
    """The refusal for bytes that do not say what was meant, with the first error in them."""
    why = next((f" ({p.place.within}: {p.message})" for p in after.problems if p.severity == "error"), "")
    message = f"what c8site would write here does not read back the same{why}, so nothing was written. {advice}"
    return refuse(Place(display_path(after.path)), "cannot-write", message)
