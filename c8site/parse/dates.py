"""A date in any spelling that has one meaning."""

import datetime
import re

from c8site.wording import DAYS, MONTHS

_TIME = re.compile(r"(?:\bat\b|(?<=[0-9])t)?\s*(?<![0-9])[0-9]{1,2}(?::[0-9]{2}|\s*[ap]m\b).*")


def parse_date(text: str) -> datetime.date:
    """Raises ValueError with the rest of a sentence that begins with the text."""
    plain = _TIME.sub("", text[:100].lower())
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain.strip())
    numbers = re.findall(r"[0-9]+", plain)
    words = [
        word
        for word in re.findall(r"[^\W\d_]+", plain)
        if word not in ("st", "nd", "rd", "th", "of", "the", "年", "月", "日") and _position(word, DAYS) is None
    ]
    years = [n for n in numbers if len(n) == 4]
    rest = [int(n) for n in numbers if len(n) <= 2]
    month = _position(words[0], MONTHS) if len(words) == 1 else None
    options: set[tuple[int, int]] = set()
    if len(years) == 1 and len(numbers) == len(rest) + 1:
        if month and len(rest) == 1:
            options = {(month, rest[0])}
        elif not words and len(rest) == 2 and numbers[0] == years[0]:
            options = {(rest[0], rest[1])}
        elif not words and len(rest) == 2 and numbers[2] == years[0]:
            options = {(rest[0], rest[1]), (rest[1], rest[0])}
    dates = []
    for month, day in sorted(options):
        try:
            dates.append(datetime.date(int(years[0]), month, day))
        except ValueError:
            continue
    if len(dates) == 2:
        one, other = (f"{date.day} {MONTHS[date.month - 1]}" for date in dates)
        raise ValueError(f"could be {one} or {other}. Write {dates[0]} or {dates[1]}.")
    if not dates or not 1900 < dates[0].year < 3000:
        raise ValueError("is not a date with one meaning. Write year, month and day, as in 2026-11-06.")
    return dates[0]


def _position(word: str, names: tuple[str, ...]) -> int | None:
    return next((n for n, name in enumerate(names, 1) if len(word) > 2 and name.lower().startswith(word)), None)
