"""Who is who across a site's events, and the names under which they are published."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b

from c8site.club.folder import is_windows_device
from c8site.club.settings import Person
from c8site.model import Event, Player
from c8site.names import in_plain_letters, name_key, unaccented
from c8site.problems import Place, Problems
from c8site.wording import quoted


@lru_cache(maxsize=16384)
def slug(name: str) -> str:
    """An address for a name, the same whoever else plays. Any but the plainest name adds a hash to stay its own."""
    key = name_key(name)
    words = "-".join(re.findall(r"[a-z0-9]+", unaccented(name)))
    if words.replace("-", " ") == key and len(key) <= 40 and not is_windows_device(key):
        return words
    return f"{words[:32].rstrip('-') or 'x'}--{blake2b(key.encode(), digest_size=5).hexdigest()}"


@lru_cache(maxsize=16384)
def _plain(key: str) -> str:
    return re.sub(r"[ '.,_-]", "", in_plain_letters(key)) or key


class People:
    """Which spellings are one person, and who is hidden, from the register and the events.

    `events` come oldest first. Even one with errors may hide a name, so those are given too.
    """

    def __init__(self, listed: Sequence[Person], events: Sequence[Event], problems: Problems) -> None:
        self._main: dict[str, str] = {}  # from any spelling's key to the main one's
        self._shown: dict[str, tuple[str, Place]] = {}
        self._spelling: dict[str, str] = {}
        self._in_text = {name_key(person.name): person.in_text for person in listed}
        for person in listed:
            main = name_key(person.name)
            for name in (person.name, *person.also):
                self._main.setdefault(name_key(name), main)
        stated: list[Person | Player] = [*listed, *(player for event in reversed(events) for player in event.players)]
        for entry in stated:
            self._spelling.setdefault(name_key(entry.name), entry.name)
            if entry.shown_as:
                shown, place = self._shown.setdefault(self.main(entry.name), (entry.shown_as, entry.place))
                if name_key(shown) != name_key(entry.shown_as):
                    message = f"{entry.name} is shown as {quoted(shown)} in {place}, and that is used. Make them agree."
                    problems.warn(entry.place, "contradiction", message)
        if self._shown:
            self._join_twins(events, problems)
        for name in (name for person in listed for name in person.also):
            self._spelling.setdefault(name_key(name), name)
        owners: dict[str, str] = {}
        for main, (shown, place) in self._shown.items():
            other = owners.setdefault(name_key(shown), main)
            if other != main:
                # After a rename in their only event, the register's entry is left over, and stands for nobody.
                if len({main, other} & {self.main(p.name) for event in events for p in event.players}) == 1:
                    continue
                message = f"{self._spelling[main]} and {self._spelling[other]} are both shown as {quoted(shown)}."
                problems.error(place, "given-twice", f'{message} Change one, or join them with "also" in c8site.yaml.')
            elif name_key(shown) in self._spelling and self.main(shown) != main:
                message = f"{self._spelling[main]} is shown as {quoted(shown)}, which is also a player's own name."
                problems.warn(place, "same-person", f'{message} Change it, or join them with "also" in c8site.yaml.')

    def _join_twins(self, events: Sequence[Event], problems: Problems) -> None:
        """Takes a name that differs from a hidden one only by accents for that person, unless they are known apart."""
        listed = set(self._main)
        hidden = {_plain(key): self.main(key) for key in (*self._spelling, *listed) if self.main(key) in self._shown}
        twins = {
            key: main
            for key in self._spelling
            if (main := hidden.get(_plain(key))) and key not in listed and key not in self._shown
        }
        for event in events if twins else ():
            here = {self.main(player.name) for player in event.players}
            twins = {key: main for key, main in twins.items() if not {key, main} <= here}
        for player in (player for event in events if twins for player in event.players):
            if main := twins.pop(name_key(player.name), None):
                self._main[name_key(player.name)] = main
                message = f"{quoted(player.name)} is taken for {quoted(self._spelling[main])}, whose name is hidden."
                advice = 'Spell them alike. If they are two people, list this one under "players" in c8site.yaml.'
                problems.warn(player.place, "same-person", f"{message} {advice}")

    def main(self, name: str) -> str:
        """The key of a person's main spelling, which is the same for all their spellings."""
        return self._main.get(key := name_key(name), key)

    def shown_as(self, name: str) -> str | None:
        return self._shown[main][0] if (main := self.main(name)) in self._shown else None

    def is_hidden_under_any_spelling(self, name: str) -> bool:
        """Whether this name is hidden, or one that differs only by its accents and is known to be someone else's."""
        return bool(self.shown_as(name)) or _plain(name_key(name)) in self._hidden_plainly

    @cached_property
    def _hidden_plainly(self) -> set[str]:
        return {_plain(key) for key in self._spelling if self.shown_as(key)}

    def in_text(self, name: str) -> str:
        """What the register says is to become of this name in free text: "replace", "keep" or nothing."""
        return self._in_text.get(self.main(name), "")

    def spelling(self, name: str) -> str:
        """A person's real name, as the register or else their latest event has it."""
        return self._spelling.get(self.main(name), name)

    def known_as(self, name: str) -> str:
        """The name on a person's own page."""
        return self.shown_as(name) or self.spelling(name)

    def hidden(self) -> dict[str, str]:
        """Each spelling that must not be published, with what to show instead."""
        spellings = self._spelling.items()
        return {name: shown for key, name in spellings if (shown := self.shown_as(key)) and name_key(shown) != key}

    def public(self) -> set[str]:
        """Each name that may be published."""
        return {self.shown_as(key) or name for key, name in self._spelling.items()}
