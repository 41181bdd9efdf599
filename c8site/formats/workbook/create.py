"""A new workbook that explains itself, holding an event's facts. It is an empty one, edited as any other is."""

from collections.abc import Collection

from c8site.formats.difference import Changed
from c8site.formats.workbook import blank
from c8site.formats.workbook.edit.cell_styles import Look
from c8site.formats.workbook.edit.columns import Heading
from c8site.formats.workbook.edit.draft import Draft
from c8site.formats.workbook.edit.markup import add, children, ensure
from c8site.formats.workbook.edit.players import PlayerSheets
from c8site.formats.workbook.edit.rounds import RoundSheets
from c8site.formats.workbook.edit.save import GUIDE, Parts
from c8site.formats.workbook.edit.settings import add_setting, start_settings
from c8site.formats.workbook.layout import form_for, numbered
from c8site.formats.workbook.package import Package
from c8site.formats.workbook.source_map import SourceMap
from c8site.model import Event, Round
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, Key, as_written
from c8site.rules.schedule import expected_rounds

_GUIDE_WIDTH = 96
_HOW_TO = (
    ("Two ways to work", "Run  c8site desk  and tap in the results, with this file closed: the desk writes them here. "
     "Or type them here and save. You can change between the two at any time."),
    ("Before you start", "Check the Event sheet. List everyone on the Players sheet, a name a row. Save."),
    ("Each round", "Pair at the desk, or run  c8site pair . That fills in the next Round sheet. If this file is open, "
     "you are told where to paste the round instead. Enter the results, save, and pair again."),
    ("Results", "Wins 1 and Wins 2 are the games that each player won. When playing for points, each player has a "
     "row instead: under each Game, type W for its winner and the cards left in hand for the others. Click a header "
     "to see what its column takes."),
    ("Out of time", "Enter the games as they stand. When playing for points, give everyone's cards for the "
     "unfinished game. A level knock-out match goes to the fewest cards, then to sudden death."),
    ("Someone is late", "Add them to Players, with their first round under Joined. To seat them in the round that is "
     "being played, run  c8site pair --rest ."),
    ("Someone leaves", "On Players, put the last round that they played under Dropped after."),
    ("More about a player", "Add a column to Players with one of these headers: Checked in or Disqualified (yes), "
     "Sits out (rounds), Avoid (names), Table (a number to keep). The desk adds them as it needs them."),
    ("A wrong score", "Correct it and save. If the next round is paired but not begun, run  c8site pair --redo . "
     "To take back c8site's own last change, run  c8site undo ."),
    ("Standings", "The desk shows them. Or run  c8site serve  to see the site as you type."),
    ("Your own notes", "Add any sheets and columns that you like. c8site keeps them and never publishes them. If it "
     "asks about one, name it beside Ignore on the Event sheet."),
)  # fmt: skip


def make_workbook(event: Event, stated: Collection[str]) -> bytes:
    draft = Draft(SourceMap(), event.place.file)
    _guide(draft)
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
    draft.opens_at = draft.page(GUIDE)

    parts = Parts(Package(blank.workbook(), event.place))
    parts.styles.looks |= blank.LOOKS
    parts.carry_out(draft)
    _finish(parts)
    return parts.to_bytes()


def _is_needed(key: Key, event: Event) -> bool:
    """Whether the list of players starts with this column."""
    for_decks = {"random": ("brought deck",), "personal": ("colors",), "draft": ("pod", "seat", "colors")}
    usual = key.key in ("joined", "dropped after", "shown as", *for_decks[event.settings.decks])
    return usual or (key.kind != "cards" and any(getattr(p, key.attribute) != key.default for p in event.players))


def _guide(draft: Draft) -> None:
    page = draft.page(GUIDE)
    page.head(1, 1, Heading("How to", 22))
    page.head(1, 2, Heading("Run a Crazier Eights event with c8site", _GUIDE_WIDTH))
    for row, (when, what) in enumerate(_HOW_TO, 2):
        page.put(row, 1, when)
        page.put(row, 2, what)
        page.looks |= {(row, 1): "topic", (row, 2): "prose"}
    # A spreadsheet program drops a style that no cell has, so the closing line keeps the one that score pads need.
    page.looks |= {(len(_HOW_TO) + 2, column): "ruled" for column in (1, 2)}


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


def _finish(parts: Parts) -> None:
    guide = parts.open(parts.paths[GUIDE])
    children(guide, "sheetViews", "sheetView")[0].set("showGridLines", "0")
    for row, (_, what) in zip(children(guide, "sheetData", "row")[1:], _HOW_TO, strict=False):
        row.attrib |= {"ht": str(15 * (len(what) // _GUIDE_WIDTH + 1) + 12), "customHeight": "1"}
    names = ensure(parts.book, "definedNames", ["sheets"])
    for position, name in enumerate(parts.paths):  # the header is printed on every page
        add(names, "definedName", {"name": "_xlnm.Print_Titles", "localSheetId": position}).text = f"'{name}'!$1:$1"
