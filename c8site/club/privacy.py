"""The one redactor through which an event, a text, a picture or an address becomes public."""

from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import event_slug
from c8site.club.mentions import Mentions
from c8site.club.model import SiteSettings
from c8site.club.people import People, slug
from c8site.model import Card, Event
from c8site.names import name_key
from c8site.parse.keys import SETTINGS
from c8site.problems import Place, Problems
from c8site.rules.results import Results
from c8site.rules.seating import Proposal
from c8site.storage import display_path
from c8site.wording import quoted

# The seed is no text to show: it must stay as it is for the draws, and no page has it.
_TEXTS = [key.attribute for key in SETTINGS if key.kind in ("text", "notes") and key.key != "seed"]


class Who(NamedTuple):
    """A name as an event gives it, and the address of that person's page."""

    name: str
    slug: str


class Published(NamedTuple):
    """An event with nothing in it that must stay private."""

    slug: str
    results: Results
    who: dict[str, Who]


class _PublicResults(Results):
    """Who avoids whom is not in the event, though the next round heeds it."""

    def __init__(self, event: Event) -> None:
        super().__init__(replace(event, players=tuple(replace(player, avoid=()) for player in event.players)))
        self._whole = event

    @cached_property
    def next_round(self) -> Proposal | None:
        return Results(self._whole).next_round


class Redactor:
    def __init__(self, people: People) -> None:
        self.people = people
        self.hidden = people.hidden()
        self._replace = lru_cache(maxsize=4096)(Mentions(self.hidden, people.public() if self.hidden else ()).replace)

    def text(self, text: str) -> str:
        """With `shown as` names for the real ones."""
        return self._replace(text)

    def name(self, name: str) -> str:
        """What a player of an event is called in public."""
        return self.people.shown_as(name) or name

    def admits(self, address: str, path: Path, problems: Problems) -> bool:
        """An address can't be reworded, since links lead to it."""
        if self.text(address) == address:
            return True
        message = 'this file\'s name, which becomes its address, holds a name that "shown as" hides. Rename the file.'
        problems.error(Place(display_path(path)), "name-in-address", message)
        return False

    def settings(self, settings: SiteSettings) -> SiteSettings:
        return replace(
            settings,
            title=self.text(settings.title),
            description=self.text(settings.description),
            seasons={self.text(name): scoring for name, scoring in settings.seasons.items()},
        )

    def event(self, path: Path, results: Results, site: SiteSettings, problems: Problems) -> Published | None:
        """Draws go by position and not by name, so all its results stay the same."""
        address = event_slug(path)
        if not self.admits(address, path, problems) or (who := self._who(results.event, problems)) is None:
            return None
        if site.show_next_round and results.status != "finished":
            self._check_copy_button(results.event, problems)
        public = self._facts(results.event, problems)
        if any(player.avoid for player in public.players):
            return Published(address, _PublicResults(public), who)
        return Published(address, results if public is results.event else Results(public), who)

    def is_clear(self, event: Published) -> bool:
        """Whether an event that passed an earlier redactor would pass this one unchanged."""
        facts = event.results.event
        return self.text(event.slug) == event.slug and self._facts(facts, Problems()) is facts

    def _who(self, event: Event, problems: Problems) -> dict[str, Who] | None:
        who: dict[str, Who] = {}
        seen: dict[str, str] = {}
        for player in event.players:
            name, address = self.name(player.name), slug(self.people.known_as(player.name))
            if (other := seen.setdefault(address, player.name)) != player.name:
                message = f"{player.name} and {other} would be one person on the site, but both play here."
                problems.error(player.place, "given-twice", f'{message} Check "also" and "shown as".')
                return None
            who[name] = Who(name, address)
        return who

    def _check_copy_button(self, event: Event, problems: Problems) -> None:
        for player in event.players:
            if name_key(name := self.name(player.name)) not in (name_key(player.name), name_key(player.shown_as)):
                message = f"the site's copy button calls {player.name} {quoted(name)}, which this file does not know."
                problems.warn(player.place, "shown-elsewhere", f'{message} Give it as "shown as" here too.')

    def _facts(self, event: Event, problems: Problems) -> Event:
        """The event itself, if nothing in it has to change."""
        settings = event.settings
        changes = {key: new for key in _TEXTS if (new := self.text(getattr(settings, key))) != getattr(settings, key)}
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
        return tuple(replace(card, name=self.text(card.name)) for card in cards) if self.hidden else cards
