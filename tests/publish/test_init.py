import contextlib
import json
import os
import shutil
import subprocess
import sys
import venv
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from c8site.club.settings import SITE_KEYS, read_site_settings
from c8site.load import load
from c8site.problems import Problems
from c8site.publish.private_data import tracked_private_data
from c8site.publish.workflow import PINS
from tests.helpers import ROOT, c8, git, program, tree, write
from tests.web.remote import run_an_event

COMMIT = "0123456789abcdef0123456789abcdef01234567"


def install_step(folder="."):
    workflow = yaml.safe_load(Path(folder, ".github/workflows/pages.yml").read_text())
    return next(step["run"] for step in workflow["jobs"]["build"]["steps"] if "pip" in step.get("run", ""))


def test_it_works_at_once_and_overwrites_nothing():
    write("README.md", "mine")
    said = c8("init").stdout
    assert "stay private" in said and "left as they were: README.md" in said
    c8("check", "--strict")
    c8("build")
    before = tree(".")
    c8("init")
    assert tree(".") == before and before["README.md"] == b"mine" and b"\r\n" in before["Desk.bat"]


def test_taking_off_any_hash_gives_valid_settings():
    c8("init", "--private")
    write("logo.png", b"")
    lines = Path("c8site.yaml").read_text().splitlines()
    marked = [n for n, line in enumerate(lines) if line.startswith("#")]
    for chosen in (*([n] for n in marked), marked):
        text = "\n".join(line[1:] if n in chosen else line for n, line in enumerate(lines))
        read_site_settings(Path("c8site.yaml"), problems := Problems(), text.encode())
        assert not problems
    assert set(yaml.safe_load(text)) == {key.key for key in SITE_KEYS}


def test_a_new_site_publishes_no_made_up_event():
    c8("init", "--private")
    assert "Built 0 events" in c8("build", "--strict").stdout
    assert "c8site desk" in Path("Desk.bat").read_text() and "/.c8site/" in Path(".gitignore").read_text()


def test_a_private_site_has_no_workflow_and_says_if_git_would_take_its_events():
    c8("init", "a")
    assert set(tree("a")) == {".gitignore", "README.md", "c8site.yaml", "Desk.bat", "Desk.command"}
    assert "/events/" in Path("a/.gitignore").read_text()
    assert "would publish an empty site" in c8("init", "a", "--public", status=1).stderr
    assert "--public" in c8("init", "c", "--from", "https://example.org/c8site-1.0.tar.gz", status=2).stderr
    write("b/.gitignore", "*.tmp")
    assert "does not keep the events out" in c8("init", "b", "--private").stderr


def test_a_public_site_says_what_that_means_and_pins_every_package():
    assert "for good" in c8("init", "--public").stdout
    assert install_step().endswith(f" --no-deps -r {PINS}")
    pins = dict(line.split("==") for line in Path(PINS).read_text().splitlines()[1:])
    assert pins["markupsafe"] == version("MarkupSafe") and "pytest" not in pins
    before, again = tree("."), c8("init")
    assert "for good" in again.stdout and not again.stderr and tree(".") == before


def test_private_data_is_named_for_as_long_as_git_would_take_it_or_has_it():
    def named():
        found = tracked_private_data(Path.cwd(), [load(Path("events/e.yaml"))])
        return [problem.place.file for problem in found]

    write("events/e.yaml", "players: [{name: Ada Quill, shown as: A.}, B, C, D]")
    write("c8site.yaml", "players: [{name: B, shown as: Guest}]")
    assert named() == []
    git("init")
    assert named() == ["events/e.yaml", "c8site.yaml"]
    git("add", "events")
    write(".gitignore", "/events/\n/c8site.yaml\n")
    assert named() == ["events/e.yaml"] and "private-data" in c8("check").stderr
    git("rm", "-r", "--cached", "events")
    assert named() == [] and "private-data" not in c8("check").stderr


def test_a_launcher_works_from_anywhere():
    c8("init", "my club")
    c8("new", "my club/events/e.yaml", "--players", "A,B,C,D")
    launcher = Path("my club", "Desk.bat" if os.name == "nt" else "Desk.command")
    launcher.write_bytes(launcher.read_bytes().replace(b"c8site desk", b"c8site pair"))  # which ends by itself
    assert b"round 1" in subprocess.run([launcher], input=b"\n", capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {"url": "https://example.org/c8site.git", "vcs_info": {"vcs": "git", "commit_id": COMMIT}},
            f"c8site @ git+https://example.org/c8site.git@{COMMIT}",
        ),
        (
            {"url": "https://example.org/c8site-0.1.0.tar.gz", "archive_info": {"hashes": {"sha256": "ab"}}},
            "c8site @ https://example.org/c8site-0.1.0.tar.gz#sha256=ab",
        ),
        ({"url": "https://example.org/archive/main.zip", "archive_info": {}}, "./vendor/c8site-"),
        (
            {"url": "ssh://git@example.org/c8site.git", "vcs_info": {"vcs": "git", "commit_id": COMMIT}},
            "./vendor/c8site-",
        ),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(record, expected, monkeypatch):
    from importlib.metadata import distribution

    PathDistribution = type(distribution("c8site"))  # keyring brings a class of its own, once it is imported
    read = PathDistribution.read_text
    monkeypatch.setattr(
        PathDistribution, "read_text", lambda d, n: json.dumps(record) if n == "direct_url.json" else read(d, n)
    )
    c8("init", "--public")
    assert f'install "{expected}' in install_step()


def test_from_takes_an_address_and_never_a_bare_name():
    assert "names no version" in c8("init", "a", "--public", "--from", "https://example.org/c8site.git").stderr
    assert '"c8site @ git+https://example.org/c8site.git"' in install_step("a")
    for bad in ("c8site", "https://example.org/$(x)", "https://me:secret@example.org/c8site.git"):
        c8("init", "b", "--public", "--from", bad, status=1)
    assert not Path("b").exists()


@pytest.mark.slow
def test_actionlint_passes_every_workflow():
    c8("init", "--public")
    workflows = [".github/workflows/pages.yml", *(ROOT / ".github/workflows").iterdir()]
    done = subprocess.run([program("actionlint", "actionlint"), *workflows], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A wheel, an sdist and a git repository, each made from a copy of the source."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("c8site", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        git(*command, cwd=copy)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation"], cwd=copy, check=True, capture_output=True)
    return {
        "wheel": next(copy.glob("dist/*.whl")),
        "sdist": next(copy.glob("dist/*.tar.gz")),
        "git": f"git+{copy.as_uri()}",
    }


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command line in a new environment, which knows nothing of the checkout."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, with_pip=True, symlinks=os.name != "nt")

    def run(line):
        path = f"{home / ('Scripts' if os.name == 'nt' else 'bin')}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            line, shell=True, env=os.environ | {"PATH": path, "PYTHONPATH": ""}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_installed_away_from_the_checkout_and_then_by_its_own_workflow(kind, sources, run):
    run(f'python -m pip install "{sources[kind]}"')
    assert "site-packages" in run('python -c "import c8site; print(c8site.__file__)"')
    Path("evening").mkdir()
    with contextlib.chdir("evening"):
        event = run_an_event(run("python -c \"import shutil; print(shutil.which('c8site'))\"").strip())
        assert json.loads(run(f"c8site standings {event} --json"))["status"] == "finished"
    write("events/only.yaml", "players: [A, B, C, D]")
    run("c8site build --out bare")
    run("c8site init --public")
    run("c8site build --out first")
    run("python -m pip uninstall -y c8site")
    for step in yaml.safe_load(Path(".github/workflows/pages.yml").read_text())["jobs"]["build"]["steps"]:
        run(step.get("run", "cd ."))
    assert "site-packages" in run('python -c "import c8site; print(c8site.__file__)"')
    run("python -m pip uninstall -y c8site")
    assert tree("site") == tree("first") and "events/only/results.json" in tree("bare")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wheel", "git", "folder"])
def test_from_packs_a_local_source(kind, sources, run):
    c8("init", "--public", "--from", sources.get(kind) or sources["wheel"].parent.parent)
    assert "./vendor/" in install_step()
    for line in (install_step(), "c8site build", "python -m pip uninstall -y c8site"):
        run(line)
    assert "index.html" in tree("site")


def test_running_it_again_keeps_a_site_as_it_is(monkeypatch):
    c8("init", "--private")
    before = tree(top := Path.cwd())
    monkeypatch.chdir("events")
    c8("init")
    assert tree(top) == before


def test_the_next_step_follows_the_sites_way_of_publishing(monkeypatch):
    for name, options, words in (("a", ["--public"], "commit and push"), ("b", [], "c8site publish")):
        c8("init", name, *options)
        with monkeypatch.context() as inside:
            inside.chdir(name)
            write(
                "events/e.yaml",
                "finished: yes\nround 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]",
            )
            assert words in c8("build").stdout and words in c8("standings").stdout
