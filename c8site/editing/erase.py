"""Erases a person from a site folder for good, so that every result stays and no trace of their name does."""

import contextlib
import html
import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from c8site.club import remembered
from c8site.club.directory import Member
from c8site.club.folder import MANIFEST, SETTINGS_FILE, built_files, event_slug, files_in
from c8site.club.load import Club, load_club
from c8site.club.mentions import Mentions, is_one_word
from c8site.club.settings import PICTURES, read_site_settings
from c8site.editing import actions
from c8site.editing.people import open_register
from c8site.editing.session import edited
from c8site.editing.site_change import SITE_UNDO
from c8site.editing.typed import field
from c8site.formats.text import decode
from c8site.formats.workbook.package import DAMAGE
from c8site.load import Loaded, load
from c8site.model import Player
from c8site.names import name_key, search_spellings
from c8site.parse import limits
from c8site.problems import Hint, Place, Problems, Refused, refuse
from c8site.storage import STATE_FOLDER, display_path
from c8site.transaction import Write, contents, site_lock, write_all
from c8site.wording import quoted

_TEXT_ENDINGS = (".yaml", ".yml", ".md", ".txt", ".csv", ".tsv", ".html", ".svg", ".json", ".css", ".js", ".xml")
_DETAIL = re.compile(r"\S+@\S+|(?:\D*\d){7}.*")  # an e-mail address or a phone number means the same in any file


class Erasure(NamedTuple):
    """What erasing someone comes to."""

    name: str
    stand_in: str  # "Former player 3"
    events: int
    writes: dict[Path, Write]
    deletions: list[Path]  # undo copies, rooms and the built site
    unreached: list[str]  # sentences about where the name may still be
    had_site: bool  # the built site is deleted, and can be built again


def erase(root: Path, name: str, in_text: str = "") -> Erasure:
    """Erases someone, in every file or in none."""
    with site_lock(root):
        plan = plan_erasure(load_club(root), name, in_text)
        write_all(root, plan.writes | remembered.Removals(root).after(plan.writes), then_delete=plan.deletions)
    with contextlib.suppress(OSError):  # the folders of a built site are named after its players
        for folder in sorted((root / "site").rglob("*/") if plan.had_site else (), reverse=True):
            if not any(folder.iterdir()) and ".git" not in folder.parts:
                folder.rmdir()
    return plan


def plan_erasure(club: Club, name: str, in_text: str = "") -> Erasure:
    """Works out an erasure, and writes nothing. `in_text` says what becomes of a one-word name in free text."""
    member, root = club.directory.require(name, Place()), club.root
    stand_in = next(new for n in count(1) if not club.directory.find(new := f"Former player {n}"))
    eraser = _Eraser(club, member, stand_in, in_text or (member.entry.in_text if member.entry else ""))
    events = {loaded.path: loaded for loaded in club.loaded}
    built = [path for name in sorted(built_files(root / "site")) if (path := root / "site" / name).is_file()]
    built = [path for path in built if path.resolve().is_relative_to((root / "site").resolve())]
    skipped, writes = {root / SETTINGS_FILE, *built}, eraser.settings()
    for path in (path for path in files_in(root) if path not in skipped and not path.is_symlink()):
        writes |= eraser.event(events[path]) if path in events else eraser.other_file(path)
    writes = {path: write for path, write in writes.items() if write.before != write.after}
    writes |= remembered.forgetting(root, member.spellings.values())
    touched = [root / STATE_FOLDER / "undo" / path.relative_to(root) for path in writes if path in events]
    deletions = [*filter(Path.exists, touched), *eraser.state_to_delete(set(writes)), *built]
    deletions += [root / "site" / MANIFEST] if built else []
    return Erasure(member.name, stand_in, len(member.events), writes, deletions, eraser.unreached(), bool(built))


class _Eraser:
    """Works out what each file is to hold, and notes what it can't change."""

    def __init__(self, club: Club, member: Member, stand_in: str, in_text: str) -> None:
        self._club, self._member, self._stand_in = club, member, stand_in
        names = list(member.spellings.values())
        others = [name for each in club.directory.members if each is not member for name in each.spellings.values()]
        self._any = Mentions(dict.fromkeys(names, stand_in), others)
        plain = [name for name in names if in_text == "replace" or not is_one_word(name)]
        self._in_text = self._any if plain == names else Mentions(dict.fromkeys(plain, stand_in), others)
        self._is_undecided = plain != names and not in_text
        words = (re.findall(r"[^\W_]+", spelt) or [spelt] for name in names for spelt in search_spellings(name))
        self._clues = {each[-1] for each in words}
        self._own_cells = {loaded.path: self._cells_in_row(loaded) for loaded in club.loaded}
        texts = (text for cells in self._own_cells.values() for text in cells.values())
        self._details = sorted({text for text in texts if _DETAIL.fullmatch(text) and not _is_date(text)}, key=len)
        self._left: list[str] = []
        self._reword = lru_cache(maxsize=4096)(self._reworded)

    def settings(self) -> dict[Path, Write]:
        register, spellings = open_register(self._club), self._member.spellings
        for person in register.settings.people:
            if name_key(person.name) in spellings:
                register.set_person(person, None)
            elif (kept := tuple(n for n in person.not_same_as if name_key(n) not in spellings)) != person.not_same_as:
                new = replace(person, not_same_as=kept)
                register.set_person(person, new if new.also or new.shown_as or kept else None)
        before = contents(register.path)
        if before is None:
            return {}
        data = self._scrubbed(register.path, register.data)
        read_site_settings(register.path, problems := Problems(), data)
        if problems.failed:
            raise self._by_hand(register.path)
        return {register.path: Write(before, data)}

    def event(self, loaded: Loaded) -> dict[Path, Write]:
        path, player = loaded.path, self._member.events.get(event_slug(loaded.path))
        if loaded.event is None:
            return self.other_file(path)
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
            data = edited(loaded, new).data
        after = load(path, self._scrubbed(path, data, list(self._own_cells[path])))
        if _outcome(after) != _outcome(loaded) or any(
            name_key(p.name) in self._member.spellings for p in _listed(after)
        ):
            raise self._by_hand(path)
        if not is_named:
            return {path: Write(loaded.data, after.data)}
        stem = self._reword(path.stem).replace(self._stand_in, self._stand_in.lower().replace(" ", "-"))
        return {path.with_stem(stem): Write(None, after.data), path: Write(loaded.data, None)}

    def other_file(self, path: Path) -> dict[Path, Write]:
        if self._reword(path.stem) != path.stem:
            self._left.append(f"{display_path(path)} has the name in its own name. Rename or delete it.")
        data = contents(path) if path.stat().st_size <= limits.WORKBOOK_SIZE.most else None
        if data is None or not self._may_hold(data):
            return {}
        if path.suffix.lower() in (".xlsx", *_TEXT_ENDINGS):
            try:
                return {path: Write(data, self._scrubbed(path, data))}
            except Refused as refusal:
                if refusal.problems[0].code == "name-or-word":
                    raise
        if self._holds(data):
            self._left.append(f"{display_path(path)} holds the name, and c8site can't edit it. Delete it.")
        return {}

    def state_to_delete(self, rewritten: set[Path]) -> list[Path]:
        """What holds the name in `.c8site/`. An undo step goes whole, since a part of one is no use."""
        state, found = self._club.root / STATE_FOLDER, []
        for path in (path for path in state.rglob("*") if path.is_file() and path not in rewritten):
            name = path.relative_to(state).as_posix()
            if self._any.replace_words(name) != name or self._holds(contents(path) or b""):
                is_step = path.is_relative_to(self._club.root / SITE_UNDO) or name.startswith("undo/")
                found.append(path.parent if is_step else path)
        return list(dict.fromkeys(found))

    def unreached(self) -> list[str]:
        root = self._club.root
        pictures = any(path.suffix.lower() in (*PICTURES, ".pdf") for path in files_in(root / "pages"))
        elsewhere = {
            "The pictures and PDF files in pages/ may show them. Look through those.": pictures,
            "This folder's git history keeps the files as they were.": (root / ".git").exists(),
            "The public site has the name until you publish again.": True,
            "The backup's history, a cloud drive's old versions and other computers keep their own copies.": True,
        }
        return [*dict.fromkeys(self._left), *(sentence for sentence, holds in elsewhere.items() if holds)]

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

    def _reworded(self, text: str) -> str:
        for detail in reversed(self._details):
            text = text.replace(detail, "")
        if name_key(text) in self._member.spellings:
            return self._stand_in
        return self._in_text.replace(text) if self._has_clue(text) else text

    def _scrubbed(self, path: Path, data: bytes, cells: list[Place] | None = None) -> bytes:
        place = Place(display_path(path))

        def reword(text: str) -> str:
            new = self._reword(text)
            if self._is_undecided and self._has_clue(new) and (found := next(self._any.find(new), None)):
                fault = f"{quoted(found.name)} stands in the text of {place}, where it may be an ordinary word."
                ask = Hint("Add --in-text replace or --in-text keep.", desk="Choose whether to replace it there.")
                raise refuse(field("in text"), "name-or-word", fault, ask)
            return new

        if path.suffix.lower() == ".xlsx":
            from c8site.formats.workbook.edit.scrub import scrub_workbook

            new, left = scrub_workbook(data, place, reword, cells or ())
            self._left += [f"{place} has {what}. Look at it by hand." for what in left]
            return new if cells or self._holds(data) else data
        old = decode(data, place, Problems())
        return data if (text := reword(old.text)) == old.text else old.mark + text.encode(old.encoding)

    def _has_clue(self, text: str) -> bool:
        """A quick look for a word of the name, which spares most texts the slow search."""
        plain = html.unescape(unquote(text))
        plain = plain.lower() if plain.isascii() else search_spellings(plain)[0]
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


def _texts(data: bytes) -> Iterator[str]:
    """What a file may say, for a search: each part of a zip, with and without its tags, or else its text."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        with contextlib.suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
            for part in (part for part in archive.infolist() if part.file_size <= limits.UNPACKED_SIZE.most):
                inner = archive.read(part)
                yield from _texts(inner) if part.filename.lower().endswith(".xlsx") else _plain(inner)
    else:
        yield from _plain(data)


def _plain(data: bytes) -> Iterator[str]:
    text = data.replace(b"\0", b"").decode("utf-8", "replace")
    text = data.replace(b"\0", b"").decode("cp1252", "replace") if "\ufffd" in text else text
    with contextlib.suppress(ValueError, RecursionError):
        text = json.dumps(json.loads(text), ensure_ascii=False)
    yield html.unescape(text)
    if "</t></r>" in text:  # a cell whose letters are styled in pieces
        yield html.unescape(re.sub(r"<[^>]*>", "", text))


def _is_date(text: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}", text))


def _listed(loaded: Loaded) -> tuple[Player, ...]:
    return loaded.event.players if loaded.event else ()


def _outcome(loaded: Loaded) -> object:
    """All that must survive an erasure: the date, and each listed player's rank and figures."""
    if not (loaded.event and loaded.results):
        return len(_listed(loaded)), sum(problem.severity == "error" for problem in loaded.problems)
    rows = {row.player: (row.rank, row.record, row.figures) for row in loaded.results.standings}
    return loaded.event.settings.date, loaded.results.status, [rows.get(p.name) for p in loaded.event.players]
