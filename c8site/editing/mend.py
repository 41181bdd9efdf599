"""Taking a problem's own suggestion: the "Did you mean" button."""

import re
from typing import NamedTuple

from c8site.editing.session import Change, Session
from c8site.load import Loaded
from c8site.problems import Problem, refuse

_SUGGESTION = re.compile(r'"([^"]+)"[^"]*Did you mean "([^"]+)"\?')


class Suggestion(NamedTuple):
    typed: str
    meant: str


def suggestion(problem: Problem) -> Suggestion | None:
    found = _SUGGESTION.search(problem.message)
    if not (found and problem.place.line) or any(text.endswith("...") for text in found.groups()):
        return None
    return Suggestion(found[1], found[2])


def mend(session: Session, problem: Problem) -> Change:
    """The file must still have this problem."""
    place, plain = problem.place, suggestion(problem)
    if plain is None:
        raise refuse(place, "cannot-edit", "there is no one plain way to mend this. Correct it in the file.")

    def retyped(loaded: Loaded) -> bytes:
        if problem not in loaded.problems:
            raise refuse(place, "cannot-edit", "the file has changed since this was shown. Look again.")
        if loaded.source is None:
            from c8site.formats.yaml.edit import retype_yaml

            return retype_yaml(loaded.data, place, *plain)
        from c8site.formats.workbook.edit.book import retype_cell

        cell = next(s for s in loaded.source.sheets if s.name == place.sheet).rows[place.line].get(place.column, "")
        return retype_cell(
            loaded.data, loaded.source, place, cell.replace(*plain) if plain.typed in cell else plain.meant
        )

    return session.rewrite(retyped, f'Corrected "{plain.typed}" to "{plain.meant}" ({place.within}).')
