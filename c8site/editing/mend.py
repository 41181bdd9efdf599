"""Mends a file's problems at the desk: takes a suggestion, ignores or retypes a cell, or settles a double entry."""

import re
from dataclasses import replace

from c8site.editing.actions import change_settings, with_blanks_from
from c8site.editing.session import ChangeResult, Session, file_with_event
from c8site.editing.typed import read_name
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.names import clean, name_key
from c8site.parse.keys import as_written
from c8site.problems import Place, Problem, Suggestion, field_place, refuse


def applicable_suggestion(problem: Problem) -> Suggestion | None:
    """The problem's suggestion, if it points at a line or a cell that c8site can correct."""
    return problem.suggestion if problem.place.line else None


def apply_suggestion(session: Session, problem: Problem) -> ChangeResult:
    """Replaces what was typed with what was meant. The file must still have this problem."""
    place, fix = problem.place, applicable_suggestion(problem)
    by_hand = refuse(place, "cannot-edit", "c8site can't tell how to mend this. Correct it in the file.")
    if fix is None:
        raise by_hand

    def retyped(loaded: Loaded) -> bytes:
        _require_still_there(loaded, problem)
        if loaded.source is None:
            from c8site.formats.yaml.edit import retype_yaml

            if (data := retype_yaml(loaded.data, place, *fix)) == loaded.data:
                raise by_hand
            return data
        if (text := _corrected(clean(cell_text(loaded, place) or ""), fix)) is None:
            raise by_hand
        return _with_cell(loaded, place, text)

    return session.rewrite(retyped, f'Corrected "{fix.typed}" to "{fix.meant}" ({place.within}).')


def _corrected(cell: str, fix: Suggestion) -> str | None:
    """The cell with the mistake replaced: all of the cell, else an item of its list, else its only such word."""
    typed = re.escape(fix.typed)
    for pattern in (f"^{typed}$", f"(?:^|(?<=,)|(?<=, )){typed}(?= ?,|$)", rf"(?<!\w){typed}(?!\w)"):
        text, count = re.subn(pattern, lambda _: fix.meant, cell, flags=re.IGNORECASE)
        if count:
            return text if count == 1 else None
    return None


def _require_still_there(loaded: Loaded, problem: Problem) -> None:
    if problem not in loaded.problems:
        raise refuse(problem.place, "stale", "the file has changed since this was shown. Look again.")


def add_to_ignore(session: Session, problem: Problem) -> ChangeResult:
    """Names what a problem is about under the setting `ignore`, as the organizer's own."""

    def add(loaded: Loaded) -> Event:
        _require_still_there(loaded, problem)
        event = loaded.require_event()
        names = dict.fromkeys(filter(None, (*event.settings.ignore, problem.ignore)))
        return change_settings(event, {"ignore": str(as_written(tuple(names)))})

    return session.change(add)


def cell_text(loaded: Loaded, place: Place) -> str | None:
    """What a workbook's cell holds, or None if the place is no cell."""
    sheet = next((each for each in (loaded.source.sheets if loaded.source else ()) if each.name == place.sheet), None)
    return sheet.rows.get(place.line, {}).get(place.column, "") if sheet and place.line and place.column else None


def retype(session: Session, problem: Problem, text: str) -> ChangeResult:
    """Types over the cell that a problem points at. An empty text clears it."""

    def retyped(loaded: Loaded) -> bytes:
        _require_still_there(loaded, problem)
        return _with_cell(loaded, problem.place, clean(text))

    description = f'Typed "{clean(text)}" into' if clean(text) else "Cleared"
    return session.rewrite(retyped, f"{description} {problem.place.within}.")


def _with_cell(loaded: Loaded, place: Place, text: str) -> bytes:
    from c8site.formats.workbook.edit.book import retype_cell

    if loaded.source is None:
        raise refuse(place, "cannot-edit", "this is not a cell of a workbook.")
    return retype_cell(loaded.data, loaded.source, place, text)


def rename_namesake(session: Session, problem: Problem, typed: str) -> ChangeResult:
    """Gives the second entry of a name that is listed twice another name. The rounds go on meaning the first."""
    new = read_name(typed, field_place("name"))

    def renamed(loaded: Loaded) -> bytes:
        if any(name_key(player.name) == name_key(new) for player in loaded.require_event().players):
            raise refuse(
                field_place("name"), "given-twice", f"{new} is listed already. Add an initial, or a last name."
            )
        return _with_second_entry_renamed(loaded, problem, new)

    return session.rewrite(renamed, f"Renamed the second {problem.listed_twice} to {new} ({problem.place.within}).")


def merge_entries(session: Session, problem: Problem) -> ChangeResult:
    """Removes the second entry of a name that is listed twice. What only that one says, such as `shown as`, is kept."""
    stand_in = f"Second entry {problem.place.line}"

    def merged(loaded: Loaded) -> bytes:
        apart = load(loaded.path, _with_second_entry_renamed(loaded, problem, stand_in))
        event, name = apart.require_event(), name_key(problem.listed_twice or "")
        if (second := next((player for player in event.players if player.name == stand_in), None)) is None:
            raise refuse(problem.place, "cannot-edit", "this entry can't be taken out here. Delete it in the file.")
        others = (player for player in event.players if player is not second)
        players = (with_blanks_from(p, second) if name_key(p.name) == name else p for p in others)
        return file_with_event(apart, replace(event, players=tuple(players))).data

    return session.rewrite(merged, f"Took out the second entry of {problem.listed_twice} ({problem.place.within}).")


def _with_second_entry_renamed(loaded: Loaded, problem: Problem, new: str) -> bytes:
    _require_still_there(loaded, problem)
    place = problem.place
    if loaded.source is None:
        from c8site.formats.yaml.edit import rename_second_entry

        return rename_second_entry(loaded.data, place, problem.listed_twice or "", new)
    for block in loaded.source.players:
        if block.sheet.name == place.sheet and place.line in block.rows:
            if block.last_name:
                new, _, last = new.partition(" ")
                loaded = load(loaded.path, _with_cell(loaded, place._replace(column=block.last_name), last))
            return _with_cell(loaded, place._replace(column=block.columns["name"]), new)
    return _with_cell(loaded, place, new)
