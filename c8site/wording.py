"""Plurals, lists and quotations for sentences."""

from collections.abc import Iterable

from c8site.names import clean, nearest_choice
from c8site.problems import Suggestion

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def did_you_mean(typed: str, choices: Iterable[str], otherwise: str) -> Suggestion | str:
    """Advice for a problem: the nearest of the choices, if one is near."""
    near = nearest_choice(typed, choices)
    return Suggestion(typed, near) if near else otherwise


def quoted(text: str) -> str:
    """Puts typed text in quotes, on one line and cut if it is long."""
    text = clean(text[:400])
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def capitalized(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """Writes a list as in `Ada, Ben and Cy`. Past `most`, the others are only counted."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} others"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def score_text(wins: Iterable[int], drawn_games: int = 0) -> str:
    """Writes a score in seat order, as a file has it: 2-1, or 1-1-1 with a drawn game."""
    return "-".join(map(str, (*wins, drawn_games) if drawn_games else wins))


def score_best_first(wins: Iterable[int], drawn_games: int, dash: str = "–") -> str:
    """Writes a score with the most games won first, and any drawn games last: 2–1, or 1–0–1."""
    return dash.join(map(str, [*sorted(wins, reverse=True), *([drawn_games] if drawn_games else [])]))
