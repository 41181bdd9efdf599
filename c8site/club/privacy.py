"""Takes hidden names out of an event, a text or an address. Nothing becomes public by any other way."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import event_slug
from c8site.club.mentions import Mentions, is_one_word
from c8site.club.people import People, slug
from c8site.club.remembered import erasure_mark, name_digest
from c8site.club.settings import SiteSettings
from c8site.model import Card, Event
from c8site.names import name_key
from c8site.parse.keys import SETTINGS
from c8site.problems import Hint, Place, Problems
from c8site.rules.results import Results
from c8site.rules.seating import Proposal
from c8site.storage import display_path
from c8site.wording import quoted

# The seed is no text to show: it must stay as it is for the draws, and no page has it.
_TEXTS = [key.attribute for key in SETTINGS if key.kind in ("text", "notes") and key.key != "seed"]


class PublicName(NamedTuple):
    """A player's name as an event's pages show it, and the slug of that person's own page."""

    name: str
    slug: str


class PublicEvent(NamedTuple):
    """An event with nothing in it that must stay private."""

    slug: str
    results: Results
    who: dict[str, PublicName]


class _PublicResults(Results):
    """An event's results with nothing about who avoids whom, though the next round still heeds it."""

    def __init__(self, event: Event) -> None:
        super().__init__(replace(event, players=tuple(replace(player, avoid=()) for player in event.players)))
        self._whole = event

    @cached_property
    def next_round(self) -> Proposal | None:
        return Results(self._whole).next_round


class Redactor:
    """Puts `shown as` names in the place of hidden ones, in whatever is to be published."""

    def __init__(self, people: People, hidden_before: Mapping[str, str] = {}, erased: Set[str] = frozenset()) -> None:
        """Works out what to hide.

        `hidden_before` has the names that this computer has hidden, which stay so until the organizer shows them.
        `erased` has the marks of those that were erased. An older file or another laptop can bring one back.
        """
        self.people, self.erased = people, erased
        lapsed = (each for each in hidden_before.items() if not people.is_hidden_under_any_spelling(each[0]))
        self._lapsed = {name_key(name): (name, shown) for name, shown in lapsed}
        self.hidden = people.hidden() | dict(self._lapsed.values())
        in_text = {name: people.in_text(name) for name in self.hidden if is_one_word(name)}
        replaced = {name: shown for name, shown in self.hidden.items() if in_text.get(name) != "keep"}
        public = people.public().difference(self.hidden) if self.hidden else ()
        self._mentions = Mentions(replaced, public)
        self.undecided = {name for name, answer in in_text.items() if not answer}
        self.text = lru_cache(maxsize=4096)(lambda text: self._without_erased(self._mentions.replace(text)))

    def _without_erased(self, text: str) -> str:
        """Replaces each run of two to four words that is an erased name."""
        words = list(re.finditer(r"[^\W_]+", text)) if self.erased else []
        runs = {text[word.start() : last.end()] for n, word in enumerate(words) for last in words[n + 1 : n + 4]}
        found = [run for run in runs if name_digest(run) in self.erased]
        return Mentions(dict.fromkeys(found, "Former player"), ()).replace(text) if found else text

    def require_decided(self, text: str, place: Place, problems: Problems, *, by_line: bool = False) -> bool:
        """Gives an error for each hidden one-word name in a text that may be an ordinary word there, such as May."""
        found = [each for each in self._mentions.find(text) if each.name in self.undecided] if self.undecided else []
        for name, start in ((mention.name, mention.start) for mention in found):
            problems.error(
                place._replace(line=text.count("\n", 0, start) + 1) if by_line else place,
                "name-or-word",
                f"the hidden name {quoted(name)} stands here, and c8site can't tell whether it means the player.",
                Hint(
                    'Give their entry in c8site.yaml "in text: replace" if it does, or "in text: keep" if not.',
                    f"c8site people hide {quoted(name)} --in-text keep",
                    desk="Say which on their page under People.",
                ),
            )
        return not found

    @property
    def lapsed_names(self) -> list[tuple[str, str]]:
        """Each name that only this computer's memory still hides, with what was shown instead."""
        return list(self._lapsed.values())

    def is_erased(self, name: str, event: Event) -> bool:
        """Whether a player of this event has a name that was erased, and that would be shown."""
        marks = (name_digest(name), erasure_mark(name, event.settings.date)) if self.erased else ()
        return not self.erased.isdisjoint(marks) and not self.people.shown_as(name)

    def lapsed(self, events: Iterable[Event]) -> Problems:
        """Gives an error for each player whose name this computer has hidden or erased, and that no file hides."""
        problems, left, told = Problems(), dict(self._lapsed), set()
        for event, player in ((each, p) for each in events if left or self.erased for p in each.players):
            if player.name not in told and self.is_erased(player.name, event):
                told.add(player.name)
                name = quoted(player.name)
                fault = f"{name} was erased, and is in this file again, so nothing is published."
                command = f"Run: c8site people erase {name}. If they are back, use people hide or people show."
                advice = Hint(command, desk="On their page under People, erase them again, or hide or show the name.")
                problems.error(player.place, "was-hidden", fault, advice)
            elif known := left.pop(name_key(player.name), None):
                name, shown = map(quoted, known)
                problems.error(
                    player.place,
                    "was-hidden",
                    f"{name} was shown as {shown}, but no file says so any more, so nothing is published.",
                    Hint(
                        f"Run: c8site people hide {name} --as {shown}, or else c8site people show {name}",
                        desk="On their page under People, hide the name again or let it be shown.",
                    ),
                )
        return problems

    def name(self, name: str) -> str:
        """What a player of an event is called in public."""
        return self.people.shown_as(name) or name

    def admits(self, address: str, path: Path, problems: Problems) -> bool:
        """Whether a file's address may be published. It can't be reworded, since links lead to it."""
        if self.text(address) == address:
            return True
        if not self.require_decided(address, Place(display_path(path)), problems):
            return False
        message = 'this file\'s name, which becomes its address, holds a name that "shown as" hides. Rename the file.'
        problems.error(Place(display_path(path)), "name-in-address", message)
        return False

    def settings(self, settings: SiteSettings) -> SiteSettings:
        return replace(
            settings,
            publish_to="",
            back_up_to="",
            title=self.text(settings.title),
            description=self.text(settings.description),
            seasons={
                self.text(name): replace(scoring, includes=tuple(map(self.text, scoring.includes)))
                for name, scoring in settings.seasons.items()
            },
        )

    def event(self, path: Path, results: Results, site: SiteSettings, problems: Problems) -> PublicEvent | None:
        """An event as it may be published. Draws go by position and not by name, so its results stay the same."""
        address = event_slug(path)
        if not self.admits(address, path, problems) or (who := self._who(results.event, problems)) is None:
            return None
        if site.show_next_round and results.status != "finished":
            self._check_copy_button(results.event, problems)
        public = self._facts(results.event, problems)
        if any(player.avoid for player in public.players):
            return PublicEvent(address, _PublicResults(public), who)
        return PublicEvent(address, results if public is results.event else Results(public), who)

    def is_clear(self, event: PublicEvent) -> bool:
        """Whether an event that passed an earlier redactor would pass this one unchanged."""
        facts = event.results.event
        return self.text(event.slug) == event.slug and self._facts(facts, Problems()) is facts

    def _who(self, event: Event, problems: Problems) -> dict[str, PublicName] | None:
        who: dict[str, PublicName] = {}
        seen: dict[str, str] = {}
        for player in event.players:
            name, address = self.name(player.name), slug(self.people.known_as(player.name))
            if (other := seen.setdefault(address, player.name)) != player.name:
                message = f"{player.name} and {other} would be one person on the site, but both play here."
                problems.error(player.place, "given-twice", f'{message} Check "also" and "shown as".')
                return None
            who[name] = PublicName(name, address)
        return who

    def _check_copy_button(self, event: Event, problems: Problems) -> None:
        for player in event.players:
            if name_key(name := self.name(player.name)) not in (name_key(player.name), name_key(player.shown_as)):
                message = f"the site's copy button calls {player.name} {quoted(name)}, which this file does not know."
                problems.warn(player.place, "shown-elsewhere", f'{message} Give it as "shown as" here too.')

    def _facts(self, event: Event, problems: Problems) -> Event:
        """An event's facts with the hidden names replaced. It is the same object if nothing has to change."""
        settings = event.settings
        changes = {key: new for key in _TEXTS if (new := self.text(getattr(settings, key))) != getattr(settings, key)}
        for key in changes:
            self.require_decided(getattr(settings, key), event.place_of(key.replace("_", " ")), problems)
        for card in (card for player in event.players if self.undecided for card in (*player.deck, *player.pool)):
            self.require_decided(card.name, card.place, problems)
        if self.text(settings.sign_up) != settings.sign_up:
            changes["sign_up"] = ""
            message = 'this address holds a name that "shown as" hides, so the site leaves it out. Give another.'
            problems.warn(event.place_of("sign up"), "name-in-address", message)
        names = {player.name: shown for player in event.players if (shown := self.name(player.name)) != player.name}
        public = event.renamed(names) if names else event
        players = tuple(
            replace(p, shown_as="", deck=self._cards(p.deck), pool=self._cards(p.pool))
            if p.shown_as or p.deck or p.pool
            else p
            for p in public.players
        )
        if not (changes or settings.ignore or players != event.players):
            return event
        return replace(public, settings=replace(settings, ignore=(), **changes), players=players)  # type: ignore[arg-type]

    def _cards(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        if not (self.hidden or self.erased):
            return cards
        return tuple(replace(card, name=self.text(card.name)) for card in cards)
