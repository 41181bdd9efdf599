"""Edits `c8site.yaml`: the site's own settings, its seasons and its register of people."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE
from c8site.club.settings import PICTURES, SEASON_KEYS, Person, SiteSettings, read_site_settings
from c8site.editing.site_change import SiteChange
from c8site.editing.typed import Typed
from c8site.formats.yaml.splice import Span, Splicer
from c8site.formats.yaml.write import UnquotedText, Value
from c8site.names import clean, name_key
from c8site.parse.values import split_list, whole_number
from c8site.problems import Place, Problems, Refused, field_place, refuse
from c8site.storage import digest, display_path
from c8site.transaction import Write, read_if_present
from c8site.wording import listed, quoted


class SettingsFile:
    """`c8site.yaml` while it is being edited. An edit that would add an error is refused; an old error may stay."""

    def __init__(self, root: Path, data: bytes | None = None) -> None:
        """Opens the site's c8site.yaml, or `data` in the place of what it holds."""
        self.path = root / SETTINGS_FILE
        self._before = read_if_present(self.path)
        self.data = (self._before or b"") if data is None else data
        self.settings, self.errors = self._read(self.data)

    @property
    def writes(self) -> dict[Path, Write]:
        return {self.path: Write(self._before, self.data)} if self.data != (self._before or b"") else {}

    def set(self, key: str, text: str) -> None:
        """Sets one of the site's own settings. An empty text brings back the default."""
        file = self._splicer()
        file.set_keys(file.root, {key: clean(text) or None})
        self._accept(file, field_place(key))

    def set_season(self, name: str, typed: Typed) -> None:
        """Makes a season, or changes the keys of its scoring that were typed."""
        values = {key.key: _season_value(key.kind, typed[key.key]) for key in SEASON_KEYS if key.key in typed}
        for key, value in sorted(values.items(), key=lambda pair: pair[1] is not None):
            file = self._splicer()
            _put(file, file.root, ["seasons", name, key], value)
            self._accept(file, field_place(key))
        if name_key(name) not in map(name_key, self.settings.seasons):
            file = self._splicer()
            _put(file, file.root, ["seasons", name], {})
            self._accept(file, field_place("name"))

    def person(self, name: str) -> Person | None:
        """The register's entry that has this spelling."""
        key = name_key(name)
        return next((p for p in self.settings.people if key in map(name_key, (p.name, *p.also))), None)

    def set_person(self, old: Person | None, new: Person | None) -> None:
        """Adds an entry to the register, changes one, or with no `new` takes one out."""
        if old == new:
            return
        file, fields = self._splicer(), _person_fields(new) if new else {}
        stated = {key: value for key, value in fields.items() if value}
        if (register := file.root.find("players")) is None:
            file.add_keys(file.root, {"players": [stated]}, file.root.children[-1] if file.root.children else None)
        elif old is None:
            file.revise(register[1], [], [stated])
        elif (entry := _entry_of(register[1], old.name)) is None:
            raise file.in_the_way(register[1], f"c8site can't tell which entry is {old.name}'s. Change it by hand.")
        elif new is None:
            file.revise(register[1], [entry], [])
        elif entry.kind == "fields":
            was = _person_fields(old)
            file.set_keys(entry, {key: value or None for key, value in fields.items() if value != was[key]})
        else:
            file.put(entry, stated)
        self._accept(file)
        if new and self.person(new.name) != new:
            raise file.in_the_way(file.root, f"c8site could not write {new.name}'s entry here. Change it by hand.")

    def keep_hidden(self, hidden: Mapping[str, str]) -> None:
        """Moves `shown as` names into the register, from an event that will no longer hold them."""
        for name, shown in hidden.items():
            if not ((old := self.person(name)) and old.shown_as):
                self.set_person(old, replace(old or Person(name), shown_as=shown))

    def _splicer(self) -> Splicer:
        return Splicer(self.data, Place(display_path(self.path)))

    def _read(self, data: bytes) -> tuple[SiteSettings, Problems]:
        settings = read_site_settings(self.path, problems := Problems(), data)
        return settings, Problems(problem for problem in problems if problem.severity == "error")

    def _accept(self, file: Splicer, blame: Place | None = None) -> None:
        """Takes over an edit, unless it adds an error, which is then put at `blame`."""
        data, had = file.result(), {problem.fault for problem in self.errors}
        settings, errors = self._read(data)
        if added := [problem for problem in errors if problem.fault not in had]:
            raise Refused(problem._replace(place=blame or problem.place) for problem in added)
        self.data, self.settings, self.errors = data, settings, errors


def _person_fields(person: Person) -> dict[str, Value]:
    return {
        "name": person.name,
        "also": person.also,
        "shown as": person.shown_as,
        "in text": UnquotedText(person.in_text),
        "not": person.not_same_as,
    }


def _entry_of(register: Span, name: str) -> Span | None:
    def name_in(entry: Span) -> str:
        return pair[1].value if (pair := entry.find("name")) else entry.value

    return next((entry for entry in register.children if name_key(name_in(entry)) == name_key(name)), None)


def _season_value(kind: str, text: str) -> Value:
    def figure(typed: str) -> Value:
        return typed if (number := whole_number(typed)) is None else number

    if kind == "numbers":
        return tuple(map(figure, text.replace(",", " ").split())) or None
    if kind == "names":
        return tuple(split_list(text)) or None
    return None if not (text := clean(text)) else UnquotedText(text) if text in ("yes", "no") else figure(text)


def _put(file: Splicer, fields: Span, keys: list[str], value: Value) -> None:
    """Sets a value under a path of keys, and makes the mappings on the way that are not there yet."""
    pair = fields.find(keys[0])
    if pair and len(keys) > 1 and pair[1].kind == "fields":
        _put(file, pair[1], keys[1:], value)
    elif value is not None or len(keys) == 1:
        for key in reversed(keys[1:]):
            value = {key: value}
        file.set_keys(fields, {keys[0]: value})


def set_settings(root: Path, typed: Typed) -> SiteChange:
    """Changes the site's own settings. A refusal's place is the field at fault."""
    file = SettingsFile(root)
    for key, text in typed.items():
        file.set(key, text)
    return SiteChange(f"Changed the site's {listed(typed)}.", file.writes)


def set_season(root: Path, name: str, typed: Typed) -> SiteChange:
    """Sets up a season in c8site.yaml, or changes its scoring."""
    file = SettingsFile(root)
    if not (name := clean(name)):
        raise refuse(field_place("name"), "bad-name", "give the season a name.")
    is_new = name_key(name) not in map(name_key, file.settings.seasons)
    file.set_season(name, typed)
    return SiteChange(f"{'Set up' if is_new else 'Changed the scoring of'} the season {quoted(name)}.", file.writes)


def set_logo(root: Path, name: str, data: bytes) -> SiteChange:
    """Puts a picture beside c8site.yaml. An earlier one stays, so the new one takes another name if need be."""
    ending = Path(name).suffix.lower()
    if ending not in PICTURES or not data:
        raise refuse(
            field_place("logo"), "bad-value", f"this is not a picture. Choose a {listed(PICTURES, 'or')} file."
        )
    path = root / f"logo{ending}"
    if read_if_present(path) not in (None, data):
        path = root / f"logo-{digest(data)[:8]}{ending}"
    file, pictures = SettingsFile(root), {path: Write(read_if_present(path), data)}
    splicer = Splicer(file.data, Place(display_path(file.path)))
    splicer.set_keys(splicer.root, {"logo": path.name})  # unchecked, since the picture is not there yet
    return SiteChange(
        "Changed the site's logo.", pictures | {file.path: Write(read_if_present(file.path), splicer.result())}
    )


def replace_settings_text(root: Path, text: str) -> SiteChange:
    """Replaces the whole of c8site.yaml with a text that has no error, which mends what no form can."""
    path, data = root / SETTINGS_FILE, text.replace("\r\n", "\n").encode()
    read_site_settings(path, problems := Problems(), data)
    if problems.failed:
        raise Refused(p._replace(place=field_place("text"), fault=f"{p.place.within}: {p.fault}") for p in problems)
    return SiteChange(f"Mended {SETTINGS_FILE}.", {path: Write(read_if_present(path), data)})
