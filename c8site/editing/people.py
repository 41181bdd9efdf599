"""Changes to a club's people across all its events: merging, splitting, hiding and showing them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, count
from pathlib import Path

from c8site.club import remembered
from c8site.club.directory import Directory, Member
from c8site.club.folder import event_slug
from c8site.club.load import Club
from c8site.club.settings import Person
from c8site.editing import actions
from c8site.editing.session import file_with_event
from c8site.editing.site_change import SiteChange
from c8site.editing.site_settings import SettingsFile
from c8site.editing.typed import read_name
from c8site.load import Loaded
from c8site.model import Event, Player
from c8site.names import name_key
from c8site.problems import Place, Refused, field_place, refuse
from c8site.transaction import Write
from c8site.wording import listed, quoted


def merge(club: Club, keep: str, others: Sequence[str]) -> SiteChange:
    """Makes the others spellings of the first, in the register. The events keep the names that they have."""
    kept = club.directory.require(keep, Place())
    members = list(dict.fromkeys([kept, *(club.directory.require(name, Place()) for name in others)]))
    for one, other in combinations(members, 2):
        if shared := [slug for slug in one.events if slug in other.events]:
            fault = f"{one.name} and {other.name} are both listed in {shared[0]}, so they are two people."
            raise refuse(Place(), "given-twice", fault, "If one was listed there by mistake, remove that entry first.")
    register = open_register(club)
    spellings = {key: name for member in members for key, name in member.spellings.items()}
    entries = [member.entry for member in members if member.entry]
    name = spellings[name_key(keep)]
    joined = Person(
        name,
        also=tuple(spelt for spelt in spellings.values() if spelt != name),
        shown_as=next((member.shown_as for member in members if member.shown_as), ""),
        in_text=next((entry.in_text for entry in entries if entry.in_text), ""),
        not_same_as=tuple({n: None for entry in entries for n in entry.not_same_as if name_key(n) not in spellings}),
    )
    for entry in entries[1:]:
        register.set_person(entry, None)
    register.set_person(entries[0] if entries else None, joined if entries or joined.also else None)
    merged = listed(member.name for member in members[1:]) or "their other spellings"
    writes = register.writes | _shown_as_in_events(club, members, joined.shown_as)
    return SiteChange(f"Merged {merged} into {name}.", writes)


def mark_as_two_people(club: Club, name: str, other: str) -> SiteChange:
    """Records that two like names are two people, so that nobody is asked again. `other` may be a new name."""
    member, register = club.directory.require(name, Place()), open_register(club)
    if club.directory.find(other) is member:
        fault = f"{quoted(name)} and {quoted(other)} are one person's spellings."
        raise refuse(Place(), "contradiction", fault, "Split them instead.")
    old = member.entry or Person(member.name)
    register.set_person(member.entry, replace(old, not_same_as=tuple(dict.fromkeys([*old.not_same_as, other]))))
    return SiteChange(f"Noted that {member.name} and {other} are two people.", register.writes)


def split_namesake(club: Club, name: str, new_name: str, slugs: Sequence[str]) -> SiteChange:
    """Gives a namesake another name in these events. A spelling that was merged by mistake becomes a person again."""
    member, new = club.directory.require(name, Place()), read_name(new_name, field_place("new name"))
    theirs = {name_key(slug): slug for slug in member.events}
    if not slugs or (unknown := [slug for slug in slugs if name_key(slug) not in theirs]):
        fault = (
            f"{member.name} is not listed in {quoted(unknown[0])}." if slugs else "choose the other person's events."
        )
        raise refuse(field_place("in"), "unknown-player", fault, f"They are in {listed(member.events)}.")
    chosen, register = {theirs[name_key(slug)] for slug in slugs}, open_register(club)
    # Where both spellings are listed, the event has told the two apart already.
    listing = {slug: club.directory.events[slug].players for slug in member.events}
    both = {slug for slug in listing if sum(name_key(p.name) in member.spellings for p in listing[slug]) > 1}
    if any(name_key(p.name) == name_key(new) for slug, p in member.events.items() if slug not in chosen | both):
        raise refuse(
            field_place("new name"), "given-twice", f"{quoted(new)} is their name in other events. Choose another."
        )
    writes = {}
    for slug, loaded in _files_of(club, member).items():
        if slug in chosen:
            event = loaded.require_event()  # which may have two of their spellings
            player = next((p for p in event.players if name_key(p.name) == name_key(name)), member.events[slug])
            if any(other is not player and name_key(other.name) == name_key(new) for other in event.players):
                if name_key(new) in member.spellings:  # both came, so only the register is wrong
                    continue
                raise refuse(
                    field_place("new name"), "given-twice", f"{quoted(new)} is listed in {slug}. Choose another."
                )
            if player.shown_as:  # the register keeps both hidden, under two names
                event = actions.change_player(event, player.name, {"shown as": ""})
            data = file_with_event(loaded, actions.rename_player(event, player.name, new)).data
            writes[loaded.path] = Write(loaded.data, data)
    rest = [spelt for spelt in (member.name, *member.also) if name_key(spelt) != name_key(new)]
    if rest and (both or len(chosen) < len(member.events)):
        old = member.entry or Person(member.name)
        not_same_as = tuple(dict.fromkeys([*old.not_same_as, new]))
        stays = replace(old, name=rest[0], also=tuple(rest[1:]), shown_as=member.shown_as, not_same_as=not_same_as)
        register.set_person(member.entry, stays)
    description = f"{member.name} is now {new} in {listed(sorted(chosen), most=3)}."
    if member.shown_as and not ((known := register.person(new)) and known.shown_as):
        # Nothing says which of the two asked to be hidden, so neither is shown until the organizer says.
        register.keep_hidden({new: (shown := _unused(club, member.shown_as))})
        description += f" That name is hidden too, as {quoted(shown)}."
    return SiteChange(description, writes | register.writes)


def hide(club: Club, name: str, shown: str = "", in_text: str = "") -> SiteChange:
    """Has the whole site show another name for someone. With no `shown`, only `in_text` changes."""
    register, member = open_register(club), _member_or_remembered(club, name)
    shown = read_name(shown, field_place("as")) if shown.strip() else member.shown_as
    if not shown or name_key(shown) in member.spellings:
        raise refuse(field_place("as"), "bad-name", "enter the name to show instead of their own.")
    for other in club.directory.members:
        if other is not member and name_key(shown) in (*other.spellings, name_key(other.shown_as)):
            raise refuse(
                field_place("as"),
                "given-twice",
                f"{quoted(shown)} is someone else's name on the site.",
                "Choose another.",
            )
    old = member.entry or Person(member.name, tuple(member.also))
    register.set_person(member.entry, replace(old, shown_as=shown, in_text=in_text or old.in_text))
    if writes := register.writes | _shown_as_in_events(club, [member], shown):
        writes |= remembered.remember_hidden_names(club.root, dict.fromkeys(member.spellings.values(), shown))
    word = f" In free text the word is {'kept' if in_text == 'keep' else 'replaced'}." if in_text else ""
    return SiteChange(f"{member.name} is shown as {quoted(shown)}.{word}", writes)


def show(club: Club, name: str) -> SiteChange:
    """Lets the site show someone's own name again."""
    register, member = open_register(club), _member_or_remembered(club, name)
    if member.entry and member.entry.shown_as:
        entry = replace(member.entry, shown_as="", in_text="")
        register.set_person(member.entry, None if entry == Person(entry.name) else entry)
    writes = register.writes | _shown_as_in_events(club, [member], "")
    writes |= remembered.forget_hidden_names(club.root, member.spellings.values())
    return SiteChange(f"{member.name} is shown under their own name.", writes)


def rename_keeping_hidden(event: Event, player: Player, new_name: str, directory: Directory) -> Event:
    """Renames a player in one event. If the club hides the old name and not the new one, the event takes that over."""
    old, new = directory.find(player.name), directory.find(new_name)
    if old and old.shown_as and not player.shown_as and not (new and (new.shown_as or new.events)):
        event = actions.change_player(event, player.name, {"shown as": old.shown_as})
    return actions.rename_player(event, player.name, new_name)


def open_register(club: Club) -> SettingsFile:
    """Opens c8site.yaml for a change to its people. An entry that can't be read could be anyone's, so errors refuse."""
    register = SettingsFile(club.root)
    if errors := [problem for problem in register.errors if problem.code != "given-twice"]:
        raise Refused(errors)
    return register


def _member_or_remembered(club: Club, name: str) -> Member:
    """Finds a member, or someone who is in no event any more but whose name this computer has hidden."""
    before = {name_key(spelt): (spelt, shown) for spelt, shown in remembered.hidden_names(club.root).items()}
    if name_key(name) in before and not club.directory.find(name):
        return Member(*before[name_key(name)], spellings={name_key(name): name})
    return club.directory.require(name, Place())


def _files_of(club: Club, member: Member) -> dict[str, Loaded]:
    return {slug: loaded for loaded in club.loaded if (slug := event_slug(loaded.path)) in member.events}


def _shown_as_in_events(club: Club, members: Sequence[Member], shown: str) -> dict[Path, Write]:
    """The writes that make every event which has a `shown as` for these members agree with the register."""
    writes = {}
    for member in members:
        for slug, loaded in _files_of(club, member).items():
            player = member.events[slug]
            if player.shown_as and player.shown_as != shown:
                event = actions.change_player(loaded.require_event(), player.name, {"shown as": shown})
                writes[loaded.path] = Write(loaded.data, file_with_event(loaded, event).data)
    return writes


def _unused(club: Club, shown: str) -> str:
    taken = {name_key(name) for member in club.directory.members for name in (member.shown_as, *member.spellings)}
    return next(name for n in count(2) if name_key(name := f"{shown} ({n})") not in taken)
