"""The manual's commands and samples work, and its lists are complete."""

import os
import re
import shlex
from pathlib import Path

import pytest

from c8site.cli import COMMANDS, cli
from c8site.parse import limits
from c8site.parse.keys import SETTINGS
from tests.helpers import ROOT, c8, editing, git, serving, type_scores, write

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
TEXT = {name: path.read_text("utf-8") for name, path in PAGES.items()}
UNNAMED = {"csv": "old.csv", "markdown": "pages/about.md"}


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
        case ["c8site", *arguments]:
            assert "warning" not in c8(*arguments).stderr
        case _:  # tests/publish/test_init.py installs it
            assert words == ["python", "-m", "pip", "install", "."]


def test_links_lead_somewhere():
    for name, text in TEXT.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = PAGES[name].parent / (file or name)
            assert target.is_file(), (name, file)
            if anchor:
                headings = re.findall("^#+ (.*)", TEXT[target.name], re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (name, anchor)
    assert all(f"docs/{name}" in TEXT["README.md"] for name in PAGES if name != "README.md")


def test_every_problem_code_is_listed_and_no_other():
    source = "\n".join(path.read_text("utf-8") for path in ROOT.glob("c8site/**/*.py"))
    listed = {
        code for row in re.findall(r"^\| (`.*?) \|", TEXT["problems.md"], re.M) for code in re.findall("`(.*?)`", row)
    }
    calls = r"(?:refuse|\.error|\.warn|\.fail|report)\(\s*(?:[^\s\",][^\",]*|.*?\)),\s*\"([a-z-]+)\",|return \(?\s*\"([a-z]+-[a-z]+)\","
    used = {one or other for one, other in re.findall(calls, source)}
    assert len(used) > 55 and used <= listed and all(f'"{code}"' in source for code in listed)


def test_every_setting_command_option_and_limit_is_in_the_manual():
    assert all(f"| `{setting.key}` |" in TEXT["yaml.md"] for setting in SETTINGS)
    settings = {setting.key.replace(" ", "-") for setting in SETTINGS}
    for name in COMMANDS:
        row = re.search(rf"^\| `{name}\b.*", TEXT["commands.md"], re.M)[0]
        options = (o for parameter in cli.get_command(None, name).params for o in parameter.opts if o.startswith("--"))
        assert all(option in row for option in options if option[2:].removeprefix("no-") not in settings)
    for limit in (value for value in vars(limits).values() if isinstance(value, limits.Limit)):
        assert (f"{limit.most // 10**6} MB" if limit.unit == "bytes" else f"{limit.most:,}") in TEXT["limits.md"]
