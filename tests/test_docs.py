"""The manual's commands and samples work, and its lists are complete."""

import ast
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from c8site import __version__
from c8site.cli import COMMANDS, cli
from c8site.club.settings import SITE_KEYS
from c8site.editing import history
from c8site.parse import limits
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, TABLE_KEYS
from c8site.room import clock
from c8site.web import guard
from c8site.web.room import forms as phone_forms
from tests.helpers import COMMAND, ROOT, c8, editing, git, serving, type_scores, write
from tests.web.desk.organizer import Organizer

PAGES = {path.name: path for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))}
TEXT = {name: path.read_text("utf-8") for name, path in PAGES.items()}
UNNAMED = {"csv": "old.csv", "markdown": "pages/about.md"}
SOURCES = ("c8site", "templates", "tests", "bundle", "events")
REPORTS = re.compile(r"(refuse|refusal|[eE]rror|warn|fail|report|Problem|about_column|about_row)$")


@pytest.mark.parametrize("name", [name for name, text in TEXT.items() if re.search("```(console|python)", text)])
def test_a_pages_commands_and_samples(name, folder):
    Path("events").mkdir()
    for typed, kind, body in re.findall(
        r"(?:<!-- The test types round (\d)\. -->\n)?```(\w+)\n(.*?)```", TEXT[name], re.S
    ):
        if typed:
            with editing("events/friday.xlsx") as book:
                type_scores(book, typed)
        if kind == "python":
            exec(body, {})
        elif kind == "console":
            for line in body.splitlines():
                run(shlex.split(line.removeprefix("$ ")), folder)
        elif kind != "sh":
            write(UNNAMED.get(kind) or re.match(r"\{?# (\S+)", body)[1], body)


def run(words, folder):
    match words:
        case ["cd", where]:
            os.chdir(where)
        case ["git", "remote", "add", name, _]:
            git("init", "--bare", folder / "remote.git")
            git("remote", "add", name, folder / "remote.git")
        case ["git", *arguments]:
            git(*arguments)
        case ["c8site", "serve", "--open"]:
            with serving() as address:
                assert address.startswith("http://127.0.0.1:")
        case ["c8site", "desk"]:
            with subprocess.Popen([*COMMAND, "desk", "--no-open", "--port", "0"], stdout=subprocess.PIPE) as desk:
                try:
                    assert any(line.startswith(b"Your desk: http://127.0.0.1:") for line in desk.stdout)
                finally:
                    desk.kill()
        case ["c8site", *arguments]:
            assert "warning" not in c8(*arguments).stderr
        case _:  # tests/publish/test_init.py installs it
            assert words == ["python", "-m", "pip", "install", "."]


def test_the_first_evening_at_the_desk():
    c8("init", "--private")
    desk = Organizer().press("Create the event", players="Ada\nBen\nCy\nDee\nEve")
    for number in (1, 2, 3):
        desk.press(f"Pair round {number}").press("2–1", f"table-{number}-1-").press("2–1", f"table-{number}-2-")
    assert "The winners" in desk.text and len(list(Path("events").glob("*.xlsx"))) == 1
    assert all(f"**{button}**" in TEXT["first-event.md"] for button in ("Create the event", "Pair round 1", "2–1"))


def test_an_earlier_state_is_where_the_manual_says():
    path, kept = Path("events/friday.xlsx"), Path(".c8site/undo/events/friday.xlsx")
    c8("new", path, "--players", "Ada,Ben,Cy,Dee")
    unpaired = path.read_bytes()
    c8("pair")
    c8("score", "--table", 1, "--result", "2-0")
    scored = path.read_bytes()
    c8("undo")
    assert (kept / "000001.xlsx").read_bytes() == unpaired and "Paired round 1" in (kept / "000001.json").read_text()
    assert (kept / "undone.xlsx").read_bytes() == scored and f"`{kept.as_posix()}/`" in TEXT["running-the-day.md"]


def test_links_lead_somewhere():
    for name, text in TEXT.items():
        for file, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", text):
            target = PAGES[name].parent / (file or name)
            assert target.is_file(), (name, file)
            if anchor:
                headings = re.findall("^#+ (.*)", TEXT[target.name], re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (name, anchor)
    assert all(f"{name})" in TEXT["README.md"] for name in PAGES if name != "README.md")


def test_the_files_that_a_developer_is_sent_to_exist():
    paths = [path.rstrip("/") for path in re.findall(r"`(\w[a-z_/]+(?:/|\.py|\.js))`", TEXT["architecture.md"])]
    there = [f"/{path.relative_to(ROOT).as_posix()}" for top in SOURCES for path in ROOT.glob(f"{top}/**/*")]
    assert [path for path in paths if not any(f"/{path}" in each for each in there)] == []
    parts = {path.name for path in (ROOT / "c8site").iterdir() if path.name[0] not in "_." and path.name != "py.typed"}
    assert parts <= set(paths)
    jobs = {job for text in TEXT.values() for job in re.findall(r"python dev\.py (\w+)", text)}
    assert jobs and all(f"python dev.py {job} " in (ROOT / "dev.py").read_text("utf-8") for job in jobs)


def codes_in(node):
    """A code is a text that stands before the message, in a call that reports or in a returned tuple."""
    match node:
        case ast.Call(function, values) if REPORTS.search(ast.unparse(function)):
            yield from (v.value for v in values[:-1] if isinstance(v, ast.Constant) and isinstance(v.value, str))
        case ast.Return(ast.Tuple([ast.Constant(str(code)), _, *_])) if "-" in code:
            yield code


def first_cells(text):
    return [word for cell in re.findall(r"^\| (`.*?) \|", text, re.M) for word in re.findall("`(.*?)`", cell)]


def test_every_problem_code_is_listed_and_no_other():
    nodes = (node for path in ROOT.glob("c8site/**/*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    used = {code for node in nodes for code in codes_in(node) if re.fullmatch("[a-z-]+", code)} - {"error", "warning"}
    assert set(first_cells(TEXT["problems.md"])) == used


def keys_in(page, heading):
    return set(first_cells(TEXT[page].partition(f"\n## {heading}\n")[2].partition("\n## ")[0]))


def test_every_key_is_listed_and_no_other():
    assert keys_in("yaml.md", "Settings") == {key.key for key in SETTINGS}
    assert keys_in("yaml.md", "Players") == {key.key for key in PLAYER_KEYS}
    assert keys_in("yaml.md", "Tables") == {key.key for key in TABLE_KEYS} | {"players", "bye"}
    assert keys_in("site.md", "Settings") | {"players", "seasons"} == {key.key for key in SITE_KEYS}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_of_a_command_is_listed_and_no_other(name):
    row = re.search(rf"^\| `{name}\b.*", TEXT["commands.md"], re.M)[0]
    parameters = cli.get_command(None, name).params
    options = {option for p in parameters for option in (*p.opts, *p.secondary_opts) if option.startswith("--")}
    named = set(re.findall("--[a-z-]+", row))
    if f"`{name}`" in re.search(r"[^.]* take `--force`", TEXT["commands.md"])[0]:
        named.add("--force")
    assert named <= options
    for anchor, keys in {"settings": SETTINGS, "players": PLAYER_KEYS, "tables": TABLE_KEYS}.items():
        if f"(yaml.md#{anchor})" in row:
            named |= {start + key.key.replace(" ", "-") for key in keys for start in ("--", "--no-")}
    assert options <= named


def test_every_limit_is_in_the_manual():
    sizes = (limit for limit in vars(limits).values() if isinstance(limit, limits.Limit))
    stated = [f"{limit.most // 10**6} MB" if limit.unit == "bytes" else f"{limit.most:,}" for limit in sizes]
    stated += [
        f"upload | {guard.ORGANIZER_BYTES // 10**6} MB",
        f"phone | {guard.PLAYER_BYTES // 1000} kB",
        f"{phone_forms.PER_MINUTE} a minute",
        f"{phone_forms.NAMELESS_PER_MINUTE} a minute",
        f"{clock.MOST_EXTRA} minutes",
        f"last {history.ALWAYS_KEPT} always, and up to {history.MOST_KEPT} while they fit in {history.MOST_BYTES // 10**6} MB",
    ]
    assert [words for words in stated if words not in TEXT["limits.md"]] == []


def test_the_changelog_starts_with_this_version():
    assert re.search("^## ([0-9].*)", TEXT["CHANGELOG.md"], re.M)[1] == __version__
