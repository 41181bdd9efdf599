"""Reads a date or a time of day, in any spelling that has one meaning."""

import datetime
import re

from c8site.names import name_key
from c8site.wording import DAYS, MONTHS

_CLOCK = r"([0-9]{1,2})(?:(?::|\.(?=[0-9]{2})|h)([0-9]{1,2})?(?::[0-9]{1,2}(?:\.[0-9]+)?)?)?"
_HALF = r"\s*(?:([ap])\.?m\b\.?|h\b|hrs\b|uhr\b|o'clock)?"
_TIME = re.compile(
    rf"(?:at |from )?{_CLOCK}{_HALF}(?:\s*(?:[-–]|to|till|until)\s*(?:late|{_CLOCK}{_HALF}))?"
    r"(?:\s*(?:sharp|start|z|[a-z]{1,3}[st]t|[cew]et|gmt|utc|\+[0-9:]+))?"
)
_PLAINLY_A_TIME = (
    r"[0-9]{1,2}(?:(?::[0-9]{1,2}){1,2}(?:\.[0-9]+)?|h[0-9]{2}|h\b|(?:\.[0-9]{2})?(?=\s*(?:[ap]\.?m|uhr)\b))"
)
_IN_DATE = re.compile(
    rf"(?:(?<![^\s,])[0-9]{{1,2}}[-–])?(?<![0-9]){_PLAINLY_A_TIME}{_HALF}(?:\s*(?:[-–]|to)\s*{_PLAINLY_A_TIME}{_HALF})?"
    r"|\bnoon\b|(?<=[0-9]{4}[ ,])\s*(?:at )?[0-9]{1,2}\.[0-9]{2}$"
)
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "at", "on", "from", "t", "年", "月", "日")


def parse_time(text: str) -> datetime.time | None:
    """Reads a time of day, or the start of a range such as `7-10pm`. A bare `7` could be am or pm, and gives None."""
    plain = re.sub(r"(12 ?)?noon|midday", "12:00", name_key(text[:100]))
    found = _TIME.fullmatch(re.sub(r"^([01][0-9]|2[0-3])([0-5][0-9])$", r"\1:\2", plain))
    if not found:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if not half and (end_half := found[6]) and hour <= 12:  # `11-2pm` starts in the other half of the day
        half = end_half if hour % 12 <= int(found[4]) % 12 else "a" if end_half == "p" else "p"
    is_ambiguous = hour <= 12 and not (half or found[2] or "h" in plain)
    if is_ambiguous or minute > 59 or hour > 23 or (half == "a" and hour > 12):
        return None
    return datetime.time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)


def time_in_date(text: str) -> datetime.time | None:
    """Finds the time that follows a date. Midnight gives None, since programs write it where there is no time."""
    found = _IN_DATE.search(name_key(text[:100]))
    time = parse_time(found[0]) if found else None
    return None if time == datetime.time() else time


def parse_date(text: str) -> datetime.date:
    """Reads a date, or raises ValueError with the rest of a sentence that begins with the text."""
    plain = name_key(text[:100])
    if not (time := _IN_DATE.search(plain)):
        return _date(plain)
    before, after = plain[: time.start()], plain[time.end() :]
    return _date(before if re.search("[0-9]{4}", before) else f"{before} {after}")


def _date(plain: str) -> datetime.date:
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})\b", r"\1-\2-\3", plain.strip())
    numbers = re.findall(r"[0-9]+", plain)
    words = [word for word in re.findall(r"[^\W\d_]+", plain) if word not in _FILLERS and _position(word, DAYS) is None]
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
