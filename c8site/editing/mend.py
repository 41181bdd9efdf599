"""Correcting the file as a problem suggests: the "Did you mean" button."""

import re

from c8site.editing.session import Change, Session
from c8site.load import Loaded
from c8site.names import clean
from c8site.problems import Problem, Suggestion, refuse


def suggestion(problem: Problem) -> Suggestion | None:
    """The problem's suggestion, if it points at a line or a cell that c8site can correct."""
    return problem.suggestion if problem.place.line else None


def mend(session: Session, problem: Problem) -> Change:
    """Replace what was typed with what was meant. The file must still have this problem."""
    place, fix = problem.place, suggestion(problem)
    by_hand = refuse(place, "cannot-edit", "there is no one plain way to mend this. Correct it in the file.")
    if fix is None:
        raise by_hand

    def retyped(loaded: Loaded) -> bytes:
        if problem not in loaded.problems:
            raise refuse(place, "cannot-edit", "the file has changed since this was shown. Look again.")
        if loaded.source is None:
            from c8site.formats.yaml.edit import retype_yaml

            if (data := retype_yaml(loaded.data, place, *fix)) == loaded.data:
                raise by_hand
            return data
        from c8site.formats.workbook.edit.book import retype_cell

        cell = next(s for s in loaded.source.sheets if s.name == place.sheet).rows[place.line].get(place.column, "")
        if (text := _corrected(clean(cell), fix)) is None:
            raise by_hand
        return retype_cell(loaded.data, loaded.source, place, text)

    return session.rewrite(retyped, f'Corrected "{fix.typed}" to "{fix.meant}" ({place.within}).')


def _corrected(cell: str, fix: Suggestion) -> str | None:
    """The cell with the mistake replaced: all of the cell, else an item of its list, else its only such word."""
    typed = re.escape(fix.typed)
    for pattern in (f"^{typed}$", f"(?:^|(?<=,)|(?<=, )){typed}(?= ?,|$)", rf"(?<!\w){typed}(?!\w)"):
        text, count = re.subn(pattern, lambda _: fix.meant, cell, flags=re.IGNORECASE)
        if count:
            return text if count == 1 else None
    return None
