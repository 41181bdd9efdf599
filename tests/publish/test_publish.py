from pathlib import Path

import pytest

from c8site.problems import Refused
from c8site.publish.git import PagesBranch
from c8site.publish.status import is_behind, unpublished
from tests.helpers import c8, git, posix, tree, write


@pytest.fixture
def remote(folder, monkeypatch):
    git("init", "--bare", "remote.git")
    c8("init", "club", "--private")
    monkeypatch.chdir("club")
    write("events/sample.yaml", "players: [A, B, C, D]")
    git("init")
    git("remote", "add", "origin", folder / "remote.git")
    return folder / "remote.git"


def checkout(remote, name):
    git("clone", "--branch", "gh-pages", remote, remote.parent / name)
    return remote.parent / name


def published(remote, name):
    return {path: data for path, data in tree(checkout(remote, name)).items() if not path.startswith(".git/")}


def test_only_the_site_is_pushed_and_the_working_tree_is_left_alone(remote):
    git("add", "README.md")
    state = git("status", "--porcelain"), Path(".git/index").read_bytes()
    assert "Settings > Pages" in c8("publish").stdout
    assert (state[0], Path(".git/index").read_bytes()) == (
        git("status", "--porcelain"),
        state[1],
    ) and "events" not in state[0]
    assert published(remote, "seen") == tree("site") and ".nojekyll" in tree("site")
    assert "Nothing has changed" in c8("publish").stdout
    write("events/broken.yaml", "rounds: 1")
    c8("publish", status=1)
    assert git("rev-list", "--count", "--all", cwd=remote) == "1"


def test_other_peoples_commits_and_files_stay(remote):
    c8("publish")
    theirs = checkout(remote, "theirs")
    write(theirs / "CNAME", "cards.example.org\n")
    git("add", ".", cwd=theirs)
    git("commit", "-m", "Add the domain", cwd=theirs)
    git("push", cwd=theirs)
    Path("events/sample.yaml").rename("events/renamed.yaml")
    assert "https://cards.example.org/" in c8("publish").stdout
    assert published(remote, "seen") == tree("site") | {"CNAME": b"cards.example.org\n"}
    assert "Add the domain" in git("log", "gh-pages", cwd=remote)


def test_a_push_that_comes_second_changes_nothing(remote):
    late = PagesBranch(Path.cwd(), "origin")
    c8("publish")
    tip = git("rev-parse", "gh-pages", cwd=remote)
    write("c8site.yaml", "title: Other")
    c8("build")
    with pytest.raises(Refused, match="someone else pushed"):
        late.push(Path("site"))
    assert git("rev-parse", "gh-pages", cwd=remote) == tip


def test_what_is_missing_is_explained(remote, monkeypatch):
    assert 'no remote called "other"' in c8("publish", "--remote", "other", status=1).stderr
    git("remote", "set-url", "origin", remote.with_name("gone.git"))
    assert "git remote -v" in c8("publish", status=1).stderr
    Path(".git").rename("not-git")
    assert "git init" in c8("publish", status=1).stderr
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in c8("publish", status=1).stderr


@posix
def test_a_refused_push(remote):
    write(remote / "hooks/pre-receive", "#!/bin/sh\necho permission denied >&2; exit 1\n").chmod(0o755)
    assert "permission to push" in c8("publish", status=1).stderr


def test_the_site_is_behind_from_a_change_until_it_is_published(remote):
    root = Path.cwd()
    event = root / "events/sample.yaml"
    assert unpublished(root) is None and is_behind(root, event) is None
    c8("publish")
    assert unpublished(root) == [] and is_behind(root, event) is False
    old = event.read_bytes()
    write(event, "players: [oops")
    write("pages/new.md", "News")
    c8("publish", status=1)
    assert unpublished(root) == ["events/sample.yaml", "pages/new.md"] and is_behind(root, event)
    write(event, old)
    assert unpublished(root) == ["pages/new.md"]
    write(".c8site/published.json", "[")
    assert unpublished(root) is None
