"""A new workbook that explains itself, holding an event's facts. It is an empty one, edited as any other is."""

from collections.abc import Collection

from c8site.formats.difference import Changed
from c8site.formats.workbook.blank import blank_workbook
from c8site.formats.workbook.edit.cell_styles import Look
from c8site.formats.workbook.edit.columns import Heading
from c8site.formats.workbook.edit.draft import Draft
from c8site.formats.workbook.edit.markup import add, ensure
from c8site.formats.workbook.edit.players import PlayerSheets
from c8site.formats.workbook.edit.rounds import RoundSheets
from c8site.formats.workbook.edit.save import Parts
from c8site.formats.workbook.edit.settings import add_setting, start_settings
from c8site.formats.workbook.layout import form_for, numbered
from c8site.formats.workbook.package import Package
from c8site.formats.workbook.source_map import SourceMap
from c8site.model import Event, Round
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, Key, as_written
from c8site.rules.schedule import expected_rounds


def make_workbook(event: Event, stated: Collection[str]) -> bytes:
    draft = Draft(SourceMap(), event.place.file)
    _settings(draft, event, stated)
    players = PlayerSheets(draft)
    players.start(key for key in PLAYER_KEYS if _is_needed(key, event))
    players.write([Changed(n, None, player) for n, player in enumerate(event.players)])
    if event.settings.constructed or event.settings.decks == "draft":
        players.start_cards("deck")
    if event.settings.decks == "draft":
        players.start_cards("pool")
    rounds = RoundSheets(draft, event, players.names_range())
    for round_ in (*event.rounds, *map(Round, range(len(event.rounds) + 1, expected_rounds(event) + 1))):
        rounds.add(numbered(round_) if form_for(event, round_).by_seat else round_)

    data, looks = blank_workbook()
    parts = Parts(Package(data, event.place))
    parts.styles.looks |= looks
    parts.carry_out(draft)
    _repeat_headers_in_print(parts)
    return parts.to_bytes()


def _is_needed(key: Key, event: Event) -> bool:
    """Whether the list of players starts with this column."""
    for_decks = {"random": ("brought deck",), "personal": ("colors",), "draft": ("pod", "seat", "colors")}
    usual = key.key in ("joined", "dropped after", "shown as", *for_decks[event.settings.decks])
    return usual or (key.kind != "cards" and any(getattr(p, key.attribute) != key.default for p in event.players))


def _settings(draft: Draft, event: Event, stated: Collection[str]) -> None:
    found = start_settings(draft)
    page = draft.page(found.sheet.name)
    page.head(1, 3, Heading("What it does (leave a value empty for the default)", 82))
    for key in SETTINGS:
        row, column = add_setting(page, found, key)
        page.put(row, column, as_written(getattr(event.settings, key.attribute)) if key.key in stated else None)
        page.put(row, 3, key.explained)
        look: Look = "text field" if page.looks.get((row, column)) else "date field" if key.kind == "date" else "field"
        page.looks |= {(row, column): look, (row, 3): "help"}


def _repeat_headers_in_print(parts: Parts) -> None:
    names = ensure(parts.book, "definedNames", ["sheets"])
    for position, name in enumerate(parts.paths):
        add(names, "definedName", {"name": "_xlnm.Print_Titles", "localSheetId": position}).text = f"'{name}'!$1:$1"
