"""Erases a person from a site folder for good, so that every result stays and no trace of their name does."""

import contextlib
import csv
import html
import io
import json
import os
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, permutations
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from c8site.club import remembered
from c8site.club.directory import Member
from c8site.club.folder import MANIFEST, SETTINGS_FILE, built_files, event_slug, files_in, is_system_file
from c8site.club.load import Club, load_club
from c8site.club.mentions import Mentions, is_one_word
from c8site.club.remembered import name_digest
from c8site.club.settings import PICTURES, read_site_settings
from c8site.editing import actions
from c8site.editing.history import UNDO_FOLDER
from c8site.editing.last_written import note_whole_file_written
from c8site.editing.people import open_register
from c8site.editing.session import file_with_event
from c8site.editing.site_change import BACKUP_RECORD, SITE_UNDO
from c8site.formats.kinds import DELIMITED, EVENT_ENDINGS
from c8site.formats.text import decode
from c8site.formats.workbook.edit.scrub import scrub_delimited, scrub_workbook
from c8site.formats.workbook.opening import read_sheets
from c8site.formats.workbook.package import DAMAGE
from c8site.load import Loaded, load
from c8site.model import Player
from c8site.names import in_plain_letters, name_key, search_spellings
from c8site.parse import limits
from c8site.problems import Hint, Place, Problems, Refused, field_place, refuse
from c8site.storage import STATE_FOLDER, display_path
from c8site.transaction import Write, read_if_present, site_lock, write_all
from c8site.wording import quoted

_TEXT_ENDINGS = (".yaml", ".yml", ".md", ".txt", ".csv", ".tsv", ".html", ".svg", ".json", ".css", ".js", ".xml")
_DATE = r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}"
# In their own row of the list of players, such a cell is theirs alone, and is looked for in every file.
_DETAIL = re.compile(rf"(?!{_DATE})(?:\S+@\S+|(?:\D*\d){{7}}.*)")
# In their row of any other table, only what is plainly one of these goes. A date or a fraction is no phone number.
_EMAIL_OR_PHONE = re.compile(rf"\S+@\S+\.\S+|(?!{_DATE}|\d+\.\d+$)\+?(?:[ ()./-]*\d){{7,15}}")
# Without these, the next sync would bring back a file under its old name, and publishing would not know its own site.
_KEPT_RECORDS = (BACKUP_RECORD.name, "published.json")


class Erasure(NamedTuple):
    """The writes and deletions that take one person out of a site folder."""

    name: str
    stand_in: str  # "Former player 3"
    events: int
    writes: dict[Path, Write]
    deletions: list[Path]  # undo copies, rooms and the built site
    unreached: list[str]  # sentences about where the name may still be
    built_sites: list[Path]  # the folders whose files are deleted, and can be built again


def erase(root: Path, name: str, in_text: str = "") -> Erasure:
    """Erases someone, in every file or in none."""
    with site_lock(root):
        plan = plan_erasure(load_club(root), name, in_text)
        write_all(root, plan.writes | remembered.note_removals(root, plan.writes), then_delete=plan.deletions)
        for path, write in plan.writes.items():  # their undo copies are gone, and with them what was watched
            if write.after and path.is_relative_to(root / "events") and path.suffix.lower() in EVENT_ENDINGS:
                note_whole_file_written(path, write.after)
    with contextlib.suppress(OSError):  # the folders of a built site are named after its players
        for folder in sorted((inner for site in plan.built_sites for inner in site.rglob("*/")), reverse=True):
            if not any(folder.iterdir()) and ".git" not in folder.parts:
                folder.rmdir()
    return plan


def find_to_erase(club: Club, name: str, place: Place) -> Member:
    """Finds a member, or someone who is in no event any more but whom an undo copy or a hidden name still records."""
    if not club.directory.find(name) and (words := _words(search_spellings(name)[0])):
        state = (path for path in (club.root / STATE_FOLDER).rglob("*") if path.suffix.lower() in EVENT_ENDINGS)
        copies = ((path, read_if_present(path) or b"") for path in state if path.is_file())
        likely = (load(*copy) for copy in copies if any(words[-1] in _searchable(text) for text in _texts(copy[1])))
        for spelt in chain(remembered.hidden_names(club.root), (p.name for copy in likely for p in _listed(copy))):
            if name_key(spelt) == name_key(name):
                return Member(spelt, "", spellings={name_key(spelt): spelt})
    return club.directory.require(name, place)


def plan_erasure(club: Club, name: str, in_text: str = "") -> Erasure:
    """Works out an erasure, and writes nothing. `in_text` says what becomes of a one-word name in free text."""
    member, root = find_to_erase(club, name, Place()), club.root
    stand_in = next(new for n in count(1) if not club.directory.find(new := f"Former player {n}"))
    eraser = _Eraser(club, member, stand_in, in_text or (member.entry.in_text if member.entry else ""))
    events = {loaded.path: loaded for loaded in club.loaded}
    files = list(_every_file(root))
    folders = {root / "site", *(path.parent for path in files)}  # site/ may be a link, which is not walked
    sites = sorted(folder for folder in folders if (folder / MANIFEST).is_file())
    built = [
        path
        for site in sites
        for name in (*sorted(built_files(site)), MANIFEST)
        if (path := site / name).is_file() and path.resolve().is_relative_to(site.resolve())
    ]
    skipped, writes = {root / SETTINGS_FILE, *built}, eraser.settings_writes()
    for path in (path for path in files if path not in skipped and not path.is_symlink()):
        writes |= eraser.event_writes(events[path]) if path in events else eraser.other_writes(path)
    writes = {path: write for path, write in writes.items() if write.before != write.after}
    names = member.spellings.values()
    redactor, dates = club.redactor, {club.directory.events[slug].settings.date for slug in member.events}
    was_hidden = member.shown_as or redactor.hidden.keys() & names or redactor.erased & set(map(name_digest, names))
    marks = [remembered.erasure_mark(name, date) for name in names for date in dates]
    writes |= remembered.forget_hidden_names(root, names, map(name_digest, names) if was_hidden else marks)
    touched = [root / UNDO_FOLDER / path.relative_to(root) for path in writes if path in events]
    deletions = [*filter(Path.exists, touched), *eraser.state_to_delete(set(writes)), *built]
    return Erasure(member.name, stand_in, len(member.events), writes, deletions, eraser.unreached(), sites)


def _every_file(root: Path) -> Iterator[Path]:
    """The folder's files, hidden ones too, but for c8site's state, git's and an installation of Python."""
    for folder, inner, names in os.walk(root):
        kept = (name for name in inner if name not in (STATE_FOLDER, ".git"))
        inner[:] = sorted(name for name in kept if not Path(folder, name, "pyvenv.cfg").exists())
        yield from (path for name in sorted(names) if (path := Path(folder, name)).is_file())


class _Eraser:
    """Works out what each file is to hold, and notes what it can't change."""

    def __init__(self, club: Club, member: Member, stand_in: str, in_text: str) -> None:
        self._club, self._member, self._stand_in = club, member, stand_in
        names = list(member.spellings.values())
        others = [name for each in club.directory.members if each is not member for name in each.spellings.values()]
        self._any = Mentions(dict.fromkeys(names, stand_in), others)
        plain = [name for name in names if in_text == "replace" or not is_one_word(name)]
        self._in_text = self._any if plain == names else Mentions(dict.fromkeys(plain, stand_in), others)
        self._rows = _RowEraser(plain, others, stand_in)
        self._is_undecided = plain != names and not in_text
        words = (_words(spelt) or [spelt] for name in names for spelt in search_spellings(name))
        self._clues = {each[-1] for each in words}
        self._own_cells = {loaded.path: self._cells_in_row(loaded) for loaded in club.loaded}
        texts = (text for cells in self._own_cells.values() for text in cells.values())
        self._details = sorted({text for text in texts if _DETAIL.fullmatch(text)}, key=len)
        self._unreached: list[str] = []
        self._reword = lru_cache(maxsize=4096)(self._reworded)

    def settings_writes(self) -> dict[Path, Write]:
        """The write that takes them out of c8site.yaml."""
        register, spellings = open_register(self._club), self._member.spellings
        for person in register.settings.people:
            if name_key(person.name) in spellings:
                register.set_person(person, None)
            elif (kept := tuple(n for n in person.not_same_as if name_key(n) not in spellings)) != person.not_same_as:
                new = replace(person, not_same_as=kept)
                register.set_person(person, new if new.also or new.shown_as or kept else None)
        before = read_if_present(register.path)
        if before is None:
            return {}
        data = self._scrubbed(register.path, register.data)
        read_site_settings(register.path, problems := Problems(), data)
        if problems.failed:
            raise self._by_hand(register.path)
        return {register.path: Write(before, data)}

    def event_writes(self, loaded: Loaded) -> dict[Path, Write]:
        """The writes that put the stand-in in their place in an event, and in its file's name."""
        path, player = loaded.path, self._member.events.get(event_slug(loaded.path))
        if loaded.event is None:
            return self.other_writes(path)
        is_named = self._reword(path.stem) != path.stem
        if not (player or is_named or self._may_hold(loaded.data)):
            return {}
        new = loaded.event
        if player:
            new = actions.change_player(new, player.name, {"shown as": ""} if player.shown_as else {})
            new = new.renamed({player.name: self._stand_in})
        if is_named:  # its name and its seed may have come from the file's
            new = actions.change_settings(new, {"name": new.settings.name, "seed": new.settings.seed})
        data = loaded.data
        with contextlib.suppress(Refused):  # a name that a formula gives is replaced in its saved value, below
            data = file_with_event(loaded, new).data
        blocks = loaded.source.players if loaded.source else ()
        rows = [player.place for block in blocks if player and block.sheet.name == player.place.sheet]
        if any((row.line, row.column) in block.sheet.formulas for row in rows for block in blocks):
            self._unreached.append(f"{display_path(path)} has a formula on {rows[0].sheet}. Look at it by hand.")
        after = load(path, self._scrubbed(path, data, rows))
        is_still_listed = any(name_key(player.name) in self._member.spellings for player in _listed(after))
        if is_still_listed or _date_and_ranks(after) != _date_and_ranks(loaded):
            raise self._by_hand(path)
        if not is_named:
            return {path: Write(loaded.data, after.data)}
        stem = self._reword(path.stem).replace(self._stand_in, self._stand_in.lower().replace(" ", "-"))
        return {path.with_stem(stem): Write(None, after.data), path: Write(loaded.data, None)}

    def other_writes(self, path: Path) -> dict[Path, Write]:
        """The write for a file that is no event, if c8site can edit its kind."""
        for part in (path, *path.parents[: len(path.relative_to(self._club.root).parts) - 1]):
            if self._reword(part.stem) != part.stem:
                self._unreached.append(f"{display_path(part)} has the name in its own name. Rename or delete it.")
        data = read_if_present(path) if path.stat().st_size <= limits.WORKBOOK_SIZE.most else None
        if data is None or not self._may_hold(data):
            return {}
        if path.suffix.lower() in (".xlsx", *_TEXT_ENDINGS) and not is_system_file(path, self._club.root):
            try:
                return {path: Write(data, self._scrubbed(path, data))}
            except Refused as refusal:
                if refusal.problems[0].code == "name-or-word":
                    raise
        if self._holds(data) or self._cells_in_tables(path.name, data):
            self._unreached.append(f"{display_path(path)} holds the name, and c8site can't edit it. Delete it.")
        return {}

    def state_to_delete(self, rewritten: set[Path]) -> list[Path]:
        """What holds the name in `.c8site/`. An undo step goes whole, since a part of one is no use."""
        state, found = self._club.root / STATE_FOLDER, []
        for path in (path for path in state.rglob("*") if path.is_file() and path not in rewritten):
            name = path.relative_to(state).as_posix()
            data = read_if_present(path) or b""
            holds = self._holds(data) or (self._may_hold(data) and self._cells_in_tables("copy.xlsx", data))
            if holds and name in _KEPT_RECORDS:
                self._unreached.append("c8site remembers a file that was named after them, until you publish again.")
            elif holds or self._any.replace_words(name) != name:
                is_step = any(path.is_relative_to(self._club.root / folder) for folder in (SITE_UNDO, UNDO_FOLDER))
                found.append(path.parent if is_step else path)
        return list(dict.fromkeys(found))

    def unreached(self) -> list[str]:
        """Sentences about where the name may still be."""
        root = self._club.root
        pictures = any(path.suffix.lower() in (*PICTURES, ".pdf") for path in files_in(root / "pages"))
        elsewhere = {
            "The pictures and PDF files in pages/ may show them. Look through those.": pictures,
            "This folder's git history keeps the files as they were.": (root / ".git").exists(),
            "The public site has the name until you publish again.": True,
            "The backup's history, a cloud drive's old versions and other computers keep their own copies.": True,
        }
        alike = (one for pair in self._club.directory.doubles if self._member in pair for one in pair)
        self._unreached += [
            f"{quoted(one.name)} may be them too. If so, erase that name." for one in alike if one is not self._member
        ]
        return [*dict.fromkeys(self._unreached), *(sentence for sentence, holds in elsewhere.items() if holds)]

    def _cells_in_row(self, loaded: Loaded) -> dict[Place, str]:
        """The organizer's own cells in their row of the list of players, such as an e-mail address."""
        player, source = self._member.events.get(event_slug(loaded.path)), loaded.source
        if not (player and source):
            return {}
        line = player.place.line
        return {
            block.sheet.at(line, column): text
            for block in source.players
            if block.sheet.name == player.place.sheet and line in block.rows
            for column, text in block.sheet.rows[line].items()
            if not source.was_read(block.sheet, line, column)
        }

    def _cells_in_tables(self, name: str, data: bytes) -> dict[Place, str]:
        """The cells of a spreadsheet that are theirs though they don't hold the whole name, with their new texts."""
        try:
            return {
                sheet.at(line, column): text
                for sheet in read_sheets(data, name, Problems())
                for line, row in sheet.rows.items()
                for column, text in self._rows.changes(row).items()
            }
        except Refused:  # it is no spreadsheet
            return {}

    def _reworded(self, text: str) -> str:
        for detail in reversed(self._details):
            text = text.replace(detail, "")
        if name_key(text) in self._member.spellings:
            return self._stand_in
        return self._in_text.replace(text) if self._has_clue(text) else text

    def _scrubbed(self, path: Path, data: bytes, rows: Collection[Place] = ()) -> bytes:
        """A file without the name. In a workbook, `rows` has theirs on the list of players."""
        place = Place(display_path(path))

        def reword(text: str) -> str:
            new = self._reword(text)
            if self._is_undecided and self._has_clue(new) and (found := next(self._any.find(new), None)):
                fault = f"{quoted(found.name)} stands in the text of {place}, where it may be an ordinary word."
                ask = Hint("Add --in-text replace or --in-text keep.", desk="Choose whether to replace it there.")
                raise refuse(field_place("in text"), "name-or-word", fault, ask)
            return new

        if path.suffix.lower() == ".xlsx":
            own = dict.fromkeys(self._own_cells.get(path, ()), "")
            cells = own | self._cells_in_tables(place.file, data)
            new, left = scrub_workbook(data, place, reword, cells, rows)
            self._unreached += [f"{place} has {what}. Look at it by hand." for what in left]
            return new if cells or rows or self._holds(data) else data
        old = decode(data, place, Problems())

        def change(row: list[str]) -> list[str]:
            changes = self._rows.changes(dict(enumerate(row)))
            return [changes[column] if column in changes else reword(text) for column, text in enumerate(row)]

        try:
            text = scrub_delimited(old.text, change) if path.suffix.lower() in DELIMITED else reword(old.text)
        except csv.Error:
            text = reword(old.text)
        return data if text == old.text else old.mark + text.encode(old.encoding)

    def _has_clue(self, text: str) -> bool:
        """A quick look for a word of the name, which spares most texts the slow search."""
        plain = _searchable(text)
        return any(clue in plain for clue in self._clues)

    def _may_hold(self, data: bytes) -> bool:
        return any(self._has_clue(text) or any(d in text for d in self._details) for text in _texts(data))

    def _holds(self, data: bytes) -> bool:
        return any(
            any(detail in text for detail in self._details) or (self._has_clue(text) and any(self._any.find(text)))
            for text in _texts(data)
        )

    def _by_hand(self, path: Path) -> Refused:
        fault = f"c8site can't take {self._member.name} out of this file without changing what it says, so nothing"
        return refuse(Place(display_path(path)), "cannot-edit", f"{fault} was erased.", "Rename them there by hand.")


class _RowEraser:
    """Finds what a search for the name misses in a table's row: a name in two cells, and contact details by it."""

    def __init__(self, names: Iterable[str], others: Iterable[str], stand_in: str) -> None:
        whole = {words for name in names if (words := _words(in_plain_letters(name)))}
        self._own = whole | {words[:1] + words[1:][-1:] for words in whole}  # also with no middle names
        self._others = set(map(_words, map(in_plain_letters, others)))
        self._halves = stand_in.split(" ", 1)

    def changes(self, row: Mapping[int, str]) -> dict[int, str]:
        """What each cell that must change is to hold, by its column."""
        words = {column: found for column, text in row.items() if (found := _words(in_plain_letters(text)))}
        if not any(own[-1] == each[-1] for own in self._own for each in words.values()):
            return {}
        names: dict[tuple[int, ...], tuple[str, ...]] = {(column,): each for column, each in words.items()}
        names |= {(first, last): words[first] + words[last] for first, last in permutations(words, 2)}
        own = [set(at) for at, name in names.items() if name in self._own]
        others = [set(at) for at, name in names.items() if name in self._others and name not in self._own]
        changes: dict[int, str] = {}
        for at in (at for at, name in names.items() if len(at) == 2 and name in self._own):
            # Its cells may be those of two players who have one name each, or share a surname with a relative's.
            is_shared = any(len(other) == 2 and other.intersection(at) for other in others)
            if not is_shared and not all({column} in others for column in at):
                changes |= zip(at, self._halves, strict=True)
        if own and all(other <= changes.keys() for other in others):
            changes |= {column: "" for column, text in row.items() if _EMAIL_OR_PHONE.fullmatch(text.strip())}
        return changes


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text))


def _searchable(text: str) -> str:
    plain = html.unescape(unquote(text))
    return plain.lower() if plain.isascii() else search_spellings(plain)[0]


def _texts(data: bytes) -> Iterator[str]:
    """What a file may say, for a search: each part of a zip, with and without its tags, or else its text."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        with contextlib.suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
            for part in (part for part in archive.infolist() if part.file_size <= limits.UNPACKED_SIZE.most):
                inner = archive.read(part)
                yield from _texts(inner) if part.filename.lower().endswith(".xlsx") else _as_text(inner)
    else:
        yield from _as_text(data)


def _as_text(data: bytes) -> Iterator[str]:
    text = data.replace(b"\0", b"").decode("utf-8", "replace")
    text = data.replace(b"\0", b"").decode("cp1252", "replace") if "\ufffd" in text else text
    with contextlib.suppress(ValueError, RecursionError):
        text = json.dumps(json.loads(text), ensure_ascii=False)
    yield html.unescape(text)
    if "</t></r>" in text:  # a cell whose letters are styled in pieces
        yield html.unescape(re.sub(r"<[^>]*>", "", text))


def _listed(loaded: Loaded) -> tuple[Player, ...]:
    return loaded.event.players if loaded.event else ()


def _date_and_ranks(loaded: Loaded) -> object:
    """The facts that an erasure must not change: the date, and each listed player's rank and figures."""
    if not (loaded.event and loaded.results):
        return len(_listed(loaded)), sum(problem.severity == "error" for problem in loaded.problems)
    rows = {row.player: (row.rank, row.record, row.figures) for row in loaded.results.standings}
    return loaded.event.settings.date, loaded.results.status, [rows.get(p.name) for p in loaded.event.players]
