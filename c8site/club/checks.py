"""What is wrong between events: copied seeds, and seasons or players with two spellings."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from c8site.club.model import SiteSettings
from c8site.model import Event, Player
from c8site.names import name_key, nearest, squash, unaccented
from c8site.problems import Problems
from c8site.wording import did_you_mean, quoted


def check_seeds(events: Sequence[Event], problems: Problems) -> None:
    seeds: dict[str, Event] = {}
    for event in events:
        if (first := seeds.setdefault(event.settings.seed, event)) is not event:
            message = f"this event has the same seed as {first.place}, so it would repeat that event's draws."
            problems.warn(event.place_of("seed"), "same-seed", f'{message} Give it another "seed".')


def check_seasons(events: Sequence[Event], settings: SiteSettings, problems: Problems) -> None:
    """Two seasons that c8site.yaml both names are meant to differ."""
    seasons = {name_key(e.settings.season): e for e in reversed(events) if e.settings.season}
    named = {name_key(name): name for name in settings.seasons}
    spelt = named | {key: event.settings.season for key, event in seasons.items()}
    for one, other in combinations(spelt, 2):
        if not (one in named and other in named) and (_alike(one, other) or (one not in seasons and one in other)):
            odd, usual = (other, one) if one in named or other in seasons else (one, other)
            message = f"the seasons {quoted(spelt[odd])} and {quoted(spelt[usual])} count as two."
            advice = 'If they are one, spell them alike. If not, list both under "seasons" in c8site.yaml.'
            problems.warn(seasons[odd].place_of("season"), "same-season", f"{message} {advice}")


def check_hidden_names(events: Sequence[Event], settings: SiteSettings, problems: Problems) -> None:
    """A misspelt name in c8site.yaml would hide nobody."""
    players = {name_key(player.name): player.name for event in events for player in event.players}
    for person in settings.people:
        if players and person.shown_as and players.keys().isdisjoint(map(name_key, (person.name, *person.also))):
            advice = did_you_mean(person.name, players.values(), "Check the spelling.")
            message = f'no event has a player called {quoted(person.name)}, so "shown as" hides nobody.'
            problems.warn(person.place, "unknown-player", message, advice)


def _alike(one: str, other: str) -> bool:
    numbers = [[number[-2:].lstrip("0") for number in re.findall(r"[0-9]+", name)] for name in (one, other)]
    words = [" ".join(sorted(re.findall(r"[^\W\d_]+", name))) for name in (one, other)]
    return numbers[0] == numbers[1] and (words[0] == words[1] or bool(nearest(words[0], [words[1]], 0.8)))


def likely_twins(events: Sequence[Event], settings: SiteSettings) -> Problems:
    """Names that differ by accents, a slip of one letter or a shortened surname, and never share an event."""
    problems = Problems()
    main = {name_key(name): person.name for person in settings.people for name in (person.name, *person.also)}
    players: dict[str, Player] = {}
    seen_in: dict[str, set[int]] = {}
    for n, event in enumerate(events):
        for player in event.players:
            players.setdefault(key := name_key(player.name), player)
            seen_in.setdefault(key, set()).add(n)
    by_form: dict[str, list[str]] = {}
    for key in players:
        for form in dict.fromkeys(_forms(key)):
            by_form.setdefault(form, []).append(key)
    told = set()
    for form, keys in by_form.items():
        for one, other in combinations(keys[:6], 2):
            shortened = not form.startswith(" ") or any(len(key.split()[-1].strip(".")) == 1 for key in (one, other))
            if shortened and other not in told and not (seen_in[one] & seen_in[other] or {one, other} <= main.keys()):
                told.add(other)
                first, second = players[one], players[other]
                problems.warn(
                    second.place,
                    "same-person",
                    f"{quoted(second.name)} may be {quoted(first.name)} of {first.place.file}. If so, correct it, or "
                    'join them with "also" under "players" in c8site.yaml. If not, list each of them there.',
                )
    return problems


def _forms(key: str) -> Iterator[str]:
    words = unaccented(key).replace(",", " ").split()
    plain = squash(" ".join(words))
    yield plain
    yield squash(" ".join(sorted(words)))
    if len(plain) > 5 and all(len(word.strip(".")) > 1 for word in words):
        yield from (plain[:n] + plain[n + 1 :] for n, letter in enumerate(plain) if letter.isalpha())
    if len(words) > 1 and words[-1][0].isalpha():
        yield f" {words[0]} {words[-1][0]}"
