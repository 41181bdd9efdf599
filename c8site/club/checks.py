"""Checks across a site's events: copied seeds, misspelt seasons, and register entries that hide nobody."""

import re
from collections.abc import Sequence
from itertools import combinations

from c8site.club.seasons import counting_seasons
from c8site.club.settings import Scoring, SiteSettings
from c8site.model import Event
from c8site.names import name_key, nearest_choice
from c8site.problems import Hint, Place, Problems
from c8site.rules.placings import has_placings_only
from c8site.wording import counted, did_you_mean, quoted


def check_repeated_seeds(events: Sequence[Event], problems: Problems) -> None:
    """Warns of two events with one seed, since the second would repeat the first's draws."""
    seeds: dict[str, Event] = {}
    for event in events:
        if (first := seeds.setdefault(event.settings.seed, event)) is not event:
            message = f"this event has the same seed as {first.place}, so it would repeat that event's draws."
            problems.warn(event.place_of("seed"), "same-seed", message, 'If it is no copy, give it another "seed".')


def check_repeated_names(events: Sequence[Event], problems: Problems) -> None:
    """Warns of two events with one name and date, which players can't tell apart."""
    seen: dict[object, Event] = {}
    for event in (event for event in events if event.settings.date):
        if (first := seen.setdefault((name_key(event.settings.name), event.settings.date), event)) is not event:
            fault = f"{first.place} is an event of the same name and date."
            problems.warn(event.place_of("name"), "same-name", fault, "Rename one, or remove it if it is a copy.")


def check_unnamed_copies(events: Sequence[Event], problems: Problems) -> None:
    """Warns of two events with no `name` that have one date and the same three rounds, results and all."""
    seen: dict[object, Event] = {}
    for event in (e for e in events if e.settings.date and len(e.rounds) > 2 and "name" not in e.stated):
        opening = event.settings.date, event.rounds[0].tables[:1]
        if (first := seen.setdefault(opening, event)) is not event and first.rounds[:3] == event.rounds[:3]:
            fault = f"this event has the date, the tables and the results of {first.place}, and both count."
            problems.warn(event.place, "same-results", fault, Hint("If it is a copy, remove it.", "c8site remove FILE"))


def check_seasons(events: Sequence[Event], settings: SiteSettings, place: Place, problems: Problems) -> None:
    """Warns of a season that seems misspelt. Two that c8site.yaml, which is at `place`, both names do differ."""
    seasons = {name_key(e.settings.season): e for e in reversed(events) if e.settings.season}
    named = {name_key(name): name for name in settings.seasons}
    spelt = named | {key: event.settings.season for key, event in seasons.items()}
    for name, scoring in settings.seasons.items():
        for inner in (inner for inner in scoring.includes if name_key(inner) not in spelt):
            fault = f"the season {quoted(name)} includes {quoted(inner)}, but there is no season of that name."
            problems.warn(place, "unknown-season", fault, did_you_mean(inner, spelt.values(), "Check the spelling."))
    for one, other in combinations(spelt, 2):
        if not (one in named and other in named) and (_alike(one, other) or (one not in seasons and one in other)):
            odd, usual = (other, one) if one in named or other in seasons else (one, other)
            message = f"the seasons {quoted(spelt[odd])} and {quoted(spelt[usual])} count as two."
            advice = 'If they are one, spell them alike. If not, list both under "seasons" in c8site.yaml.'
            problems.warn(seasons[odd].place_of("season"), "same-season", f"{message} {advice}")


def check_placings(events: Sequence[Event], settings: SiteSettings, problems: Problems) -> None:
    """Warns once of each season that scores by wins and has an event whose matches are not on record."""
    named = {name_key(name): (name, scoring) for name, scoring in settings.seasons.items()}
    counted_in, affected = counting_seasons(settings.seasons), dict[str, list[Event]]()
    for event in (event for event in events if event.settings.season and has_placings_only(event)):
        for key in counted_in.get(own := name_key(event.settings.season), [own]):
            affected.setdefault(key, []).append(event)
    for key, (first, *others) in affected.items():
        name, scoring = named.get(key, (first.settings.season, Scoring()))
        if not scoring.by_place and (scoring.win or scoring.draw):
            which = f"this event and {counted(len(others), 'other')} have" if others else "this event has"
            fault = f"{which} placings only, and so no wins, which are what the season {quoted(name)} scores by."
            advice = Hint('Give it "points by place" in c8site.yaml.', desk="Under Seasons, score by place.")
            problems.warn(first.place_of("season"), "no-wins", fault, advice)


def check_hidden_names(events: Sequence[Event], settings: SiteSettings, problems: Problems) -> None:
    """Warns of a hidden name in c8site.yaml that no event has, since a misspelt one hides nobody."""
    players = {name_key(player.name): player.name for event in events for player in event.players}
    for person in settings.people:
        if players and person.shown_as and players.keys().isdisjoint(map(name_key, (person.name, *person.also))):
            advice = did_you_mean(person.name, players.values(), "Check the spelling.")
            message = f'no event has a player called {quoted(person.name)}, so "shown as" hides nobody.'
            problems.warn(person.place, "unknown-player", message, advice)


def _alike(one: str, other: str) -> bool:
    numbers = [[number[-2:].lstrip("0") for number in re.findall(r"[0-9]+", name)] for name in (one, other)]
    words = [" ".join(sorted(re.findall(r"[^\W\d_]+", name))) for name in (one, other)]
    return numbers[0] == numbers[1] and (words[0] == words[1] or bool(nearest_choice(words[0], [words[1]], 0.8)))
