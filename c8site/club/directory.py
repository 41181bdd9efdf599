"""Everyone who has played in a club, by their real name, and which of them may be one person under two names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from c8site.club.alike import NameIndex, has_surname
from c8site.club.people import People
from c8site.club.seasons import counting_seasons
from c8site.club.settings import Person, SiteSettings
from c8site.model import Event, Player
from c8site.names import name_key, sort_key
from c8site.problems import Hint, Place, Problems, refuse
from c8site.wording import did_you_mean, quoted

RECENT = 10  # events, by which the regulars are told


@dataclass(eq=False)
class Member:
    """One person, under all their spellings."""

    name: str
    shown_as: str
    entry: Person | None = None  # in the register
    spellings: dict[str, str] = field(default_factory=dict)  # by their keys
    events: dict[str, Player] = field(default_factory=dict)  # how each event lists them, by slug, oldest first

    @property
    def also(self) -> list[str]:
        return [name for key, name in self.spellings.items() if key != name_key(self.name)]

    def is_known_apart_from(self, other: "Member") -> bool:
        """Whether they have been in one event, or the register says that they are two people.

        It says so with `not`, or by listing one of them with nothing else beside the other.
        """
        one, two = self.entry, other.entry
        if (one and _denies(one, other)) or (two and _denies(two, self)):
            return True
        if one and two and (one == Person(one.name) or two == Person(two.name)):
            return True
        return not self.events.keys().isdisjoint(other.events.keys())


def _denies(entry: Person, other: Member) -> bool:
    return any(name_key(name) in other.spellings for name in entry.not_same_as)


class PossibleDouble(NamedTuple):
    """Two members who may be one person. The first has the fuller name."""

    one: Member
    other: Member


class Directory:
    """A club's members. Nothing in it may be published."""

    def __init__(self, people: People, settings: SiteSettings, events: dict[str, Event]) -> None:
        """Gathers the members of the register and of `events`, which are by slug, oldest first."""
        self._people, self._settings, self.events = people, settings, events
        self._members: dict[str, Member] = {}
        self._like: dict[str, list[Member]] = {}
        for person in settings.people:
            for name in (person.name, *person.also):
                self._add(name).entry = person
        for slug, event in events.items():
            for player in event.players:
                self._add(player.name).events[slug] = player

    def _add(self, name: str) -> Member:
        if (member := self.find(name)) is None:
            member = Member(self._people.spelling(name), self._people.shown_as(name) or "")
            self._members[self._people.main(name)] = member
        member.spellings.setdefault(name_key(name), name)
        return member

    def find(self, name: str) -> Member | None:
        return self._members.get(self._people.main(name))

    def require(self, name: str, place: Place) -> Member:
        """Finds a member by any spelling, or refuses with the nearest name."""
        if member := self.find(name):
            return member
        advice = did_you_mean(name, (member.name for member in self.members), "Check the spelling.")
        raise refuse(place, "unknown-player", f"the club has nobody called {quoted(name)}.", advice)

    @cached_property
    def members(self) -> list[Member]:
        return sorted(self._members.values(), key=lambda member: sort_key(member.name))

    @cached_property
    def regulars_first(self) -> list[Member]:
        """The members who have played, by how many of the last events they were in and how lately they came."""
        order = {slug: n for n, slug in enumerate(reversed(list(self.events)))}

        def habit(member: Member) -> tuple[int, int]:
            ago = [order[slug] for slug in member.events]
            return -sum(n < RECENT for n in ago), min(ago, default=len(order))

        return sorted((member for member in self.members if member.events), key=habit)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(name for member in self._members.values() for name in member.spellings.values())

    def like(self, name: str) -> list[Member]:
        """The members whom a name may mean, apart from the one who has it."""
        if name not in self._like:
            found = dict.fromkeys(filter(None, map(self.find, self._index.like(name))))
            self._like[name] = [member for member in found if member is not self.find(name)]
        return self._like[name]

    def newcomers_alike(self, names: Sequence[str]) -> Iterator[tuple[str, Member]]:
        """Pairs each new name in a further event with any absent member whom it may mean."""
        present = set(map(self.find, names))
        for name in names if self.events else ():
            new = self.find(name) or Member(name, "", spellings={name_key(name): name})
            for known in () if new.events else self.like(name):
                if known.events and known not in present and not new.is_known_apart_from(known):
                    yield name, known

    @cached_property
    def doubles(self) -> list[PossibleDouble]:
        """The pairs whose names are alike, who never shared an event, and whom the register does not hold apart."""
        pairs: dict[frozenset[Member], PossibleDouble] = {}
        for member in (member for member in self.members if member.events):
            for other in (other for name in member.spellings.values() for other in self.like(name)):
                if other.events and not member.is_known_apart_from(other):
                    pairs[frozenset((member, other))] = PossibleDouble(
                        *sorted((member, other), key=_fullness, reverse=True)
                    )
        return list(pairs.values())

    @cached_property
    def problems(self) -> Problems:
        """Names each double that would give away a hidden name, or that splits a season's points or a rating."""
        problems = Problems()
        has_tables = self._settings.ratings or any(event.settings.season for event in self.events.values())
        for one, other in self.doubles if has_tables or any(m.shown_as for m in self._members.values()) else ():
            names = f"{quoted(one.name)} {quoted(other.name)}"
            advice = Hint(
                f"If so, run: c8site people merge {names}. If not: c8site people apart {names}.",
                desk="Say which it is under People.",
            )
            hidden, public = (other, one) if other.shown_as else (one, other)
            if hidden.shown_as and not public.shown_as and _gives_away(public, hidden):
                fault = f"{quoted(public.name)} may be {quoted(hidden.name)}, whose name is hidden."
                problems.error(next(iter(public.events.values())).place, "same-person", fault, advice)
            elif shared := sorted(set(self._tables_of(one)) & set(self._tables_of(other))):
                first, second = (next(iter(member.events.values())) for member in (one, other))
                fault = f"{quoted(other.name)} may be {quoted(one.name)} of {first.place.file}, who then counts as two"
                split = "a season" if shared[-1] else "the ratings"
                problems.warn(second.place, "same-person", f"{fault} in {split}.", advice)
        return problems

    @cached_property
    def _counted_in(self) -> dict[str, list[str]]:
        return counting_seasons(self._settings.seasons)

    def _tables_of(self, member: Member) -> Iterator[str]:
        """The keys of the seasons in which a member counts, and an empty one for the ratings."""
        for settings in (self.events[slug].settings for slug in member.events):
            if season := name_key(settings.season):
                yield from self._counted_in.get(season, [season])
            if self._settings.ratings and settings.rated and settings.date:
                yield ""


def _gives_away(public: Member, hidden: Member) -> bool:
    """Whether a name has the surname of a hidden one, and is not what is shown for that.

    An entry in the register with nothing but the name says that it is someone's own.
    """
    both = has_surname(public.name) and has_surname(hidden.name)
    return both and public.entry != Person(public.name) and name_key(hidden.shown_as) not in public.spellings


def _fullness(member: Member) -> tuple[int, int, int]:
    """Ranks a name for keeping in a merge: by whole words, then by events, then by letters."""
    return sum(len(word.strip(".")) > 1 for word in member.name.split()), len(member.events), len(member.name)
