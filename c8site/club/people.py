"""Who is who across a site's events, and the names under which they are published."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import blake2b

from c8site.club.model import Person
from c8site.model import Card, Event, Player, Table
from c8site.names import name_key, unaccented
from c8site.problems import Place, Problems
from c8site.wording import quoted

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_GAP = r"(?:[\s*_+-]|%20)+"  # what can stand between a name's words in Markdown, a link or a file's name


def _letters(name: str) -> str:
    return re.sub(_GAP, "", name_key(name))


@lru_cache(maxsize=16384)
def slug(name: str) -> str:
    """An address for a name, the same whoever else plays. Any but the plainest name adds a hash to stay its own."""
    key = name_key(name)
    words = "-".join(re.findall(r"[a-z0-9]+", unaccented(name)))
    if words.replace("-", " ") == key and len(key) <= 40 and not _WINDOWS_DEVICES.fullmatch(key):
        return words
    return f"{words[:32].rstrip('-') or 'x'}--{blake2b(key.encode(), digest_size=5).hexdigest()}"


class People:
    """`events` come oldest first. Even one with errors may hide a name, so those are given too."""

    def __init__(self, listed: Sequence[Person], events: Sequence[Event], problems: Problems) -> None:
        self._main: dict[str, str] = {}  # from any spelling's key to the main one's
        self._shown: dict[str, tuple[str, Place]] = {}
        self._spelling: dict[str, str] = {}
        for person in listed:
            main = name_key(person.name)
            for name in (person.name, *person.also):
                if self._main.setdefault(name_key(name), main) != main:
                    problems.error(person.place, "given-twice", f"{quoted(name)} is listed for two players. Keep one.")
        stated: list[Person | Player] = [*listed, *(player for event in reversed(events) for player in event.players)]
        for entry in stated:
            self._spelling.setdefault(name_key(entry.name), entry.name)
            if entry.shown_as:
                shown, place = self._shown.setdefault(self.main(entry.name), (entry.shown_as, entry.place))
                if name_key(shown) != name_key(entry.shown_as):
                    message = f"{entry.name} is shown as {quoted(shown)} in {place}, and that is used. Make them agree."
                    problems.warn(entry.place, "contradiction", message)
        owners: dict[str, str] = {}
        for main, (shown, place) in self._shown.items():
            other = owners.setdefault(name_key(shown), main)
            if other != main:
                message = f"{self._spelling[main]} and {self._spelling[other]} are both shown as {quoted(shown)}."
                problems.error(place, "given-twice", f'{message} Change one, or join them with "also" in c8site.yaml.')
            elif name_key(shown) in self._spelling and self.main(shown) != main:
                message = f"{self._spelling[main]} is shown as {quoted(shown)}, which is also a player's own name."
                problems.warn(place, "same-person", f'{message} Change it, or join them with "also" in c8site.yaml.')

    def main(self, name: str) -> str:
        return self._main.get(key := name_key(name), key)

    def shown_as(self, name: str) -> str | None:
        return self._shown[main][0] if (main := self.main(name)) in self._shown else None

    def known_as(self, name: str) -> str:
        """The name on a person's own page."""
        return self.shown_as(name) or self._spelling.get(self.main(name), name)

    @cached_property
    def hidden(self) -> dict[str, str]:
        """Each spelling that must not be published, with what to show instead."""
        keys = {*self._spelling, *self._main}
        return {key: shown for key in sorted(keys) if (shown := self.shown_as(key)) and name_key(shown) != key}

    @cached_property
    def _mentions(self) -> re.Pattern[str]:
        """Matches hidden names, and the longer public names that hold one, so that those are left whole."""
        words = {word for key in self.hidden for word in key.split()}
        public = {*self._spelling, *map(name_key, self.hidden.values())}
        keys = {*self.hidden, *(key for key in public if words.intersection(key.split()))}
        names = sorted({*keys, *(self._spelling.get(key, key) for key in keys)}, key=lambda name: (-len(name), name))
        # Scripts that are written without spaces have no word edges to look for.
        edge = r"(?<![^\W_\u2e80-\ud7ff]){}(?![^\W_\u2e80-\ud7ff])"
        spelt = (_GAP.join(map(re.escape, name.split())).replace("'", "['’]") for name in names)
        return re.compile(edge.format(f"(?:{'|'.join(spelt)})"), re.I)

    def redact(self, text: str) -> str:
        """Free text, with `shown as` names for the real ones."""

        def instead(found: re.Match[str]) -> str:
            return self.hidden.get(name_key(found[0])) or self._unbroken.get(_letters(found[0]), found[0])

        return self._mentions.sub(instead, text) if self.hidden and text else text

    @cached_property
    def _unbroken(self) -> dict[str, str]:
        return {_letters(key): shown for key, shown in self.hidden.items() if " " in key}

    def public(self, event: Event) -> Event:
        """The event as the site may tell it. Draws go by position, not name, so all its results stay the same."""
        settings = event.settings
        texts = {key: self.redact(getattr(settings, key)) for key in ("name", "venue", "season", "notes")}
        names = {player.name: self.shown_as(player.name) or player.name for player in event.players}

        def cards(old: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple(replace(card, name=self.redact(card.name)) for card in old)

        if not self.hidden and list(names) == list(names.values()):
            return event
        players = tuple(
            replace(p, name=names[p.name], shown_as="", deck=cards(p.deck), pool=cards(p.pool)) for p in event.players
        )
        if players == event.players and all(getattr(settings, key) == text for key, text in texts.items()):
            return event

        def all_of(old: Iterable[str]) -> tuple[str, ...]:
            return tuple(names[name] for name in old)

        def table(old: Table) -> Table:
            one = {key: names.get(getattr(old, key)) for key in ("winner", "sudden_death", "deck_owner")}
            return replace(old, players=all_of(old.players), forfeits=all_of(old.forfeits), **one)  # type: ignore[arg-type]

        return replace(
            event,
            settings=replace(settings, **texts),  # type: ignore[arg-type]
            players=players,
            rounds=tuple(
                replace(
                    round_,
                    tables=tuple(map(table, round_.tables)),
                    byes=tuple(replace(bye, player=names[bye.player]) for bye in round_.byes),
                )
                for round_ in event.rounds
            ),
        )
