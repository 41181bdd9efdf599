"""What makes a new column easy to fill in: its width, its help, and a check on what is typed."""

from typing import NamedTuple

from c8site.formats.workbook.edit.cell_styles import Look
from c8site.formats.workbook.layout import title_of
from c8site.formats.workbook.read.headers import Column
from c8site.model import COLORS, Event
from c8site.parse.keys import Key

_HELP = {
    "wins": "The games that this player won.",
    "draws": "Games that nobody won. Usually empty.",
    "game": "W for the winner. For the others, the cards left in hand. If nobody won, everyone's cards.",
    "gamepoints": "The cards left in this player's hand, over all the games that they did not win.",
    "cards": "Only if level on games when time ends: the cards in this player's hand.",
    "winner": "Who won the match.",
    "suddendeath": "Only if level on games and on cards: who won sudden death.",
    "forfeit": "Who did not turn up.",
    "deckowner": "Whose deck this table uses. c8site draws it.",
    "slot": "The place in the bracket, from the top. Leave it as it is.",
}
_NAMED = ("winner", "suddendeath", "forfeit", "deckowner")


class Check(NamedTuple):
    """A data validation. In a formula, CELL stands for the cell and HEAD for the header above it."""

    kind: str
    formulas: tuple[str, ...]
    error: str = ""  # with none, it only offers its list


class Heading(NamedTuple):
    title: str
    width: float
    help: str = ""
    look: Look | None = None
    check: Check | None = None


def check_for(key: Key) -> Check | None:
    if choices := ("yes", "no") if key.kind == "flag" else key.choices:
        return Check("list", (f'"{",".join(choices)}"',), "Choose from the list.")
    if key.kind == "number":
        return Check("whole", tuple(map(str, key.span)), "Enter a whole number from {} to {}.".format(*key.span))
    return Check("list", (f'"{",".join(COLORS)}"',)) if key.kind == "colors" else None


def player_heading(key: Key) -> Heading:
    """Where a comma is the decimal sign, only a cell in text format keeps `2,4` and `2,10` as they are typed."""
    title, is_text = key.key.capitalize(), key.kind not in ("number", "flag")
    width = 22 if key.kind in ("text", "names", "colors") else max(9, len(title) + 3)
    return Heading(title, width, key.help, "text" if is_text else "centred", check_for(key))


def round_heading(column: Column, by_seat: bool, event: Event, names: str | None) -> Heading:
    """`names` is the range to choose a name from.

    A round that is pasted after a change of settings puts other headers over these columns. So no list insists, and
    each other check holds only while its own header stands.
    """
    field, title = column[0], title_of(column, by_seat)
    help_, width, check = _HELP.get(field, ""), max(9, len(title) + 3), None

    def under_title(rule: str, error: str) -> Check:
        return Check("custom", (f'IF(HEAD="{title}",{rule},TRUE)',), error)

    if field == "player" or (field in _NAMED and not by_seat):
        width = min(40, max([16, *(len(player.name) + 3 for player in event.players)]))
        help_ += ' Their name, or "both".' if field == "forfeit" else ""
        check = Check("list", (names,)) if names else None
    elif field in _NAMED:
        help_, check = f"{help_} Put an x on their row.", Check("list", ('"x"',))
    elif most := {"wins": 2, "draws": 9, "cards": 200}.get(field):
        rule = f"IF(ISNUMBER(CELL),AND(CELL>=0,CELL<={most},CELL=INT(CELL)),FALSE)"
        check = under_title(rule, f"Enter a whole number from 0 to {most}. {help_}")
    elif field == "game" and by_seat:
        marks = ",".join(f'CELL="{mark}"' for mark in "WLD?")
        check = under_title(f"IF(ISNUMBER(CELL),AND(CELL>=0,CELL<=200),OR({marks}))", help_)
    return Heading(title, width, help_, "centred", check)
