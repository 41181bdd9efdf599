"""The words that several checks share: how a table is named, what it still needs, and the usual advice."""

from c8site.model import Table
from c8site.problems import Hint, Place
from c8site.rules.match import Match, Undecided

PLAY_ON = Hint('Clear "finished" if there is more to play.', desk='Press "Play on" if there is more to play.')


def pair_again_advice(start: str) -> Hint:
    """Advice that begins with these words, and ends with pairing the last round again."""
    return Hint(f"{start} pair the round again.", "c8site pair --redo")


def seat_late_advice(start: str) -> Hint:
    """Advice that begins with these words, and ends with seating the late arrivals."""
    return Hint(f"{start} seat the late arrivals.", "c8site pair --rest")


def describe_table(table: Table, number: bool = True) -> str:
    """Name a table in a message, by its players and by its number if it has one."""
    names = " v ".join(table.players)
    return f"table {table.number} ({names})" if table.number and number else names


def what_to_enter(match: Match) -> str:
    """Say what to enter for a table that is not decided."""
    if match.outcome == Undecided("cards"):
        advice = "Enter the cards that each held at time, or who won sudden death."
        return f"{describe_table(match.table)} is level, and a knock-out has no draws. {advice}"
    if match.outcome == Undecided("sudden death"):
        return f"{describe_table(match.table)} is level on games and on cards. Enter who won sudden death."
    return f"{describe_table(match.table)} has no result. Enter it, or who forfeited."


def see_also(place: Place) -> str:
    """Point to another place in the file, in brackets at the end of a sentence."""
    return f" (see {place.within})" if place.within else ""
