"""Running c8site, and making and editing files as an organizer would."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from c8site.cli import cli

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "c8site"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def program(title, *names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{title} is not installed")


def c8(*arguments, status=0):
    """In this process. An exception, which a user would see as a traceback, fails the test."""
    result = CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def spawn(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, timeout=120, **options)


def document(path):
    return json.loads(c8("standings", path, "--json").stdout)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
    return path


def workbook(name, sheets, touch=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if touch:
        touch(book)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    book.save(name)
    return Path(name)


@contextlib.contextmanager
def editing(path):
    """Saves as Excel does: to another name, which then takes the file's place."""
    book = openpyxl.load_workbook(path)
    yield book
    book.save(draft := Path(path).with_name("A1B2C3D4"))
    Path(path).replace(old := Path(path).with_name("E5F6.tmp"))
    draft.replace(path)
    old.unlink()


@contextlib.contextmanager
def held_open(path):
    """As Excel holds a workbook in OneDrive: on Windows, a plain `open` of it then fails."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE | 0x10000  # DELETE
        path = msvcrt.open_osfhandle(_winapi.CreateFile(str(path), access, 1, 0, _winapi.OPEN_EXISTING, 0, 0), 0)
    with open(path, "rb"):  # noqa: PTH123
        yield


def rows_of(path, title):
    return [list(row) for row in openpyxl.load_workbook(path)[title].iter_rows(values_only=True) if any(row)]


def paste(book, corner, text):
    title, cell = corner.split("!")
    sheet = book[title] if title in book else book.create_sheet(title)
    top, left = sheet[cell].row, sheet[cell].column
    for r, line in enumerate(text.splitlines()):
        for c, value in enumerate(line.split("\t")):
            if value:  # LibreOffice skips the empty ones
                sheet.cell(top + r, left + c).value = int(value) if value.isdigit() else value


def type_scores(book, number):
    """Whoever is listed first at each table wins every game."""
    sheet = book[f"Round {number}"]
    columns = {cell.value: cell.column for cell in sheet[1]}
    previous = None
    for row in range(2, sheet.max_row + 1):
        table = sheet.cell(row, 1).value
        if isinstance(table, int) and "Wins 1" in columns:
            sheet.cell(row, columns["Wins 1"], 2)
        elif isinstance(table, int):
            for title in ("Game 1", "Game 2")[: 1 + ("Game 3" in columns)]:
                sheet.cell(row, columns[title], "W" if table != previous else row)
        previous = table


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezip(path, change):
    """`change` takes a part's name and text, and gives its new text."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts(path).items():
            archive.writestr(name, change(name, data.decode()) if name.endswith((".xml", ".rels")) else data)
    Path(path).write_bytes(out.getvalue())
    return Path(path)


def tree(top):
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in Path(top).rglob("*") if path.is_file()}


def text_of(path):
    import html

    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", Path(path).read_text("utf-8"))).split())


def eventually(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return outcome


def git(*arguments, cwd=None):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "core.autocrlf=false"]
    command = [program("git", "git"), *identity, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, encoding="utf-8").stdout.strip()


@contextlib.contextmanager
def serving(*options, cwd=None):
    """Gives the address of a real `c8site serve`."""
    command = [*COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", errors="replace") as server:
        try:
            yield next(line.split()[-1] for line in server.stdout if line.startswith("Your view"))
        finally:
            server.kill()
