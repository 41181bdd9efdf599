"""One evening, as different organizers would keep it. Round 1 is played, and round 2 is paired."""

import re
from pathlib import Path

from openpyxl.worksheet.table import Table

from tests.helpers import c8, rezip, workbook

NAMES = ["Ada Lane", "Ben Okri", "Cy Young", "Dee Voss", "Eve Marsh", "Fay Wu", "Gus Holt"]
ADA, BEN, CY, DEE, EVE, FAY, GUS = NAMES
ROUNDS = {  # the table, its players, and the games that each won
    1: [(1, ADA, BEN, 2, 1), (2, CY, DEE, 0, 2), (3, EVE, FAY, 2, 0)],
    2: [(1, ADA, DEE, None, None), (2, EVE, GUS, None, None), (3, BEN, CY, None, None)],
}
BYES = {1: GUS, 2: FAY}
SETTINGS = [["Name", "Club night"], ["Seed", "fixed"], ["Rounds", 5]]
PLAYERS = [["Name", "Paid"], *([name, "cash"] for name in NAMES)]
WINS = ["Table", "Player 1", "Player 2", "Wins 1", "Wins 2"]


def winner(one, other, won, lost):
    return None if won is None else one if won > lost else other


def matches(number, row=lambda *cells: list(cells)):
    return [*(row(*match) for match in ROUNDS[number]), row(None, BYES[number], "BYE", None, None)]


def book(rounds, touch=None, **sheets):
    """`rounds` gives a round's rows by its number, or is the sheets that hold them."""
    held = rounds if isinstance(rounds, dict) else {f"Round {n}": rounds(n) for n in ROUNDS}
    sheets = {"Event": SETTINGS, "Players": PLAYERS, **held, **sheets}
    return workbook("night.xlsx", {name: rows for name, rows in sheets.items() if rows is not None}, touch)


def plain():
    return book(lambda n: [WINS, *matches(n)])


def made_by_c8site(*options):
    c8("new", "night.xlsx", "--players", ",".join(NAMES), "--rounds", "5", "--seed", "fixed", *options)
    return Path("night.xlsx")


def titled():
    def rows(n):
        noted = ([None, *row, "by the window"] for row in matches(n))
        return [["Club night"], [], [None, *WINS, "Notes"], *noted, [], [None, "Note: bring sleeves"]]

    listed = [["Who is coming"], [], ["No.", "Name", "Paid"], *([n, name, "card"] for n, name in enumerate(NAMES, 1))]
    return book(rows, Players=listed, Event=[["Our settings"], [], *([None, *row] for row in SETTINGS)])


def name_score_name_score():
    header = ["Player", "Score", "Opponent", "Score"]
    listed = [["First name", "Last name"], *(name.split() for name in NAMES)]
    return book(lambda n: [header, *matches(n, lambda _, a, b, x, y: [a, x, b, y])], Players=listed)


def result_column():
    def row(table, one, other, won, lost):
        return [table, one, other, None if won is None else f"{won}:{lost}"]

    across = [list(line) for line in zip(*SETTINGS, strict=True)]
    return book(lambda n: [["Table", "Player A", "Player B", "Result"], *matches(n, row)], Event=across)


def winners_name():
    def row(table, *match):
        return [table, *match[:2], winner(*match)]

    together = [[f"{name}: {value}"] for name, value in SETTINGS]
    return book(lambda n: [["Table", "Player 1", "Player 2", "Winner"], *matches(n, row)], Event=together)


def stacked():
    return book({"Results": [row for n in ROUNDS for row in ([f"Round {n}"], WINS, *matches(n), [])]})


def round_column():
    rows = ([n, *row, "checked"] for n in ROUNDS for row in matches(n))
    return book({"Matches": [["Round", *WINS, "Notes"], *rows]})


def rounds_alone():
    return book(lambda n: [WINS, *matches(n)], Event=None, Players=None)


def merged_pad():
    def rows(n):
        yield ["Table", "Player", "Game 1", "Game 2", "Game 3", "Winner"]
        for table, one, other, won, lost in ROUNDS[n]:
            games = (
                []
                if won is None
                else sorted([("W", 3)] * won + [(5, "W")] * lost, key=lambda g: (g[0] == "W") == (won > lost))
            )
            yield from ([table, one, *(game[0] for game in games)], [None, other, *(game[1] for game in games)])
        yield ["BYE", BYES[n]]

    def merge(made):
        for n in ROUNDS:
            for row in (2, 4, 6):
                made[f"Round {n}"].merge_cells(f"A{row}:A{row + 1}")
                made[f"Round {n}"].merge_cells(f"F{row}:F{row + 1}")

    return book(rows, merge, Event=[*SETTINGS, ["Points", "yes"]])


def excel_tables():
    def define(made):
        made["Players"].add_table(Table(displayName="People", ref="A1:B8"))
        for n in ROUNDS:
            made[f"Round {n}"].add_table(Table(displayName=f"Matches_{n}", ref="A1:E5"))

    return book(lambda n: [WINS, *matches(n)], define)


def strict():
    def convert(_, xml):
        xml = xml.replace(
            "schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"
        )
        old, new = (
            "schemas.openxmlformats.org/officeDocument/2006/relationships",
            "purl.oclc.org/ooxml/officeDocument/relationships",
        )
        return xml.replace(old, new)

    return rezip(plain(), convert)


def prefixed():
    """As the Open XML SDK writes it: a prefix on every element, and no addresses on rows and cells."""

    def convert(name, xml):
        if not re.match(r"xl/(workbook|worksheets/\w+)\.xml", name):
            return xml
        if "worksheets" in name:
            xml = re.sub(r'<row r="[0-9]+"', "<row", xml)
            xml = re.sub(r'<c r="[BC][234]"', "<c", xml)
        return re.sub(r"<(/?)(?=\w+[\s/>])", r"<\1x:", xml).replace('xmlns="', 'xmlns:x="')

    return rezip(plain(), convert)


WORKBOOKS = {
    "c8site's": made_by_c8site,
    "c8site's, for points": lambda: made_by_c8site("--points", "--decks", "draft"),
    "c8site's, tables of three": lambda: made_by_c8site("--table-size", "3", "--top-cut", "3"),
    **{
        make.__name__.replace("_", " "): make
        for make in (
            titled, name_score_name_score, result_column, winners_name, stacked, round_column, rounds_alone, merged_pad,
            excel_tables, strict, prefixed,
        )
    },
}  # fmt: skip
