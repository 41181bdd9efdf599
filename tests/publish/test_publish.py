"""Publishing, through git and through GitHub's API."""

import os
from pathlib import Path

import pytest

from c8site.publish.status import publish_status
from tests.helpers import c8, git, posix, tree, write
from tests.publish.hosts import FRIDAY, SUNDAY, Laptop

HIDE_ADA = "players: [{name: Ada Quill, shown as: Guest One}]\n"


@pytest.mark.slow
def test_the_branch_is_one_commit_of_the_built_site_and_other_files_stay(host):
    laptop = host.laptop("club", backup=False)
    laptop.write('events/Zoë\'s "day".yaml' if os.name == "posix" else "events/Zoë.yaml", SUNDAY)
    laptop.c8("publish")
    assert host.files("site") == tree(laptop.root / "site") and "Ada Quill" in host.live_text()
    before = host.commits("site")
    assert "Nothing has changed" in laptop.c8("publish") and host.commits("site") == before

    host.commit_by_hand("site", {"CNAME": b"cards.example.org\n", "app/own.js": b"mine"})
    laptop.write("c8site.yaml", laptop.read("c8site.yaml") + HIDE_ADA)
    assert "https://cards.example.org/" in laptop.c8("publish")
    assert host.files("site") == tree(laptop.root / "site") | {"CNAME": b"cards.example.org\n", "app/own.js": b"mine"}
    assert len(host.commits("site")) == 1 and "quill" not in (host.live_text() + " ".join(host.files("site"))).lower()

    host.commit_by_hand("site", {"app/own.js": None})
    laptop.c8("publish")
    assert len(before := host.commits("site")) == 1
    laptop.write("events/broken.yaml", "rounds: 1")
    laptop.c8("publish", status=1)
    assert host.commits("site") == before


@pytest.mark.slow
def test_an_event_leaves_the_site_only_if_it_was_removed_or_that_is_forced(host):
    laptop = host.laptop("club", backup=False)
    laptop.write("events/sunday.yaml", SUNDAY)
    laptop.c8("publish")
    before = host.files("site")
    (laptop.root / "events/sunday.yaml").unlink()
    said = laptop.c8("publish", status=1)
    assert "would lose them: sunday." in said and "--force" in said and host.files("site") == before
    laptop.c8("publish", "--force")
    assert "events/sunday/index.html" not in host.files("site")
    laptop.c8("remove", "friday")
    laptop.c8("publish")
    assert not [name for name in host.files("site") if "friday" in name]


@pytest.mark.slow
def test_a_second_laptop_or_an_empty_folder_takes_nothing_away(host):
    first, second = host.laptop("first", backup=False), host.laptop("second", backup=False)
    first.write("c8site.yaml", first.read("c8site.yaml") + HIDE_ADA)
    first.score("friday.yaml", 1)
    first.c8("publish")
    before = host.files("site")
    said = second.c8("publish", status=1)
    assert "another computer has published" in said and "results for friday" in said and "hides" in said
    assert "would lose them: friday" in host.laptop("empty", backup=False, events=False).c8("publish", status=1)
    assert host.files("site") == before
    second.c8("publish", "--force")
    assert "another computer has published" in first.c8("publish", status=1)


def test_a_site_that_c8site_did_not_write_is_not_replaced_unasked(host):
    laptop = host.laptop("club", backup=False)
    if hasattr(host, "github"):
        host.github.add(host.site)
    host.commit_by_hand("site", {"index.html": b"Our old site"})
    assert "did not write, and would replace: index.html" in laptop.c8("publish", status=1)
    assert host.files("site") == {"index.html": b"Our old site"}


@pytest.mark.slow
def test_laptops_that_share_a_backup_take_turns(host):
    first, second = host.pair_of_laptops()
    first.write("c8site.yaml", first.read("c8site.yaml") + HIDE_ADA)
    first.write("events/sunday.yaml", SUNDAY)
    first.c8("publish")
    second.score("friday.yaml", 1)
    assert "Took from the backup: c8site.yaml and events/sunday.yaml" in second.c8("publish")
    assert "Quill" not in host.live_text() and "events/sunday/index.html" in host.files("site")
    first.c8("remove", "sunday")
    first.c8("sync")
    host.restored("third").c8("publish")
    assert "events/sunday/index.html" not in host.files("site") and host.backed_up() == first.files()


@pytest.mark.slow
def test_whoever_comes_second_starts_again(host):
    first, second = host.pair_of_laptops()
    first.c8("publish")
    second.write("events/sunday.yaml", SUNDAY)
    first.score("friday.yaml", 1)

    def overtake(writes):
        if writes and host.backed_up() == first.files():  # the backup is sent, and the site is next
            host.meanwhile = lambda writes: None
            second.c8("publish")

    host.meanwhile = overtake
    first.c8("publish")
    assert "events/sunday.yaml" in first.files() and host.files("site") == tree(first.root / "site")


@pytest.mark.slow
def test_a_lost_answer_is_not_taken_for_another_computer(host):
    laptop = host.laptop("club", backup=False)
    laptop.c8("publish")
    laptop.score("friday.yaml", 1)
    before = host.commits("site")
    for requests in range(20):
        with host.network_lost(requests, loses_answer=True):
            assert "can't be reached" in laptop.c8("publish", status=1)
        if host.commits("site") != before:
            break
    laptop.score("friday.yaml", 2)
    laptop.c8("publish")
    assert host.files("site") == tree(laptop.root / "site")


def test_the_site_is_behind_from_a_change_until_it_is_published(on_github):
    laptop = on_github.laptop("club")
    assert (status := publish_status(laptop.root)).is_site_behind and status.is_backup_behind
    laptop.c8("publish")
    assert not ((status := publish_status(laptop.root)).is_site_behind or status.is_backup_behind)
    event = laptop.write("events/friday.yaml", "players: [oops")
    laptop.write("pages/new.md", "News")
    assert status.with_file(laptop.root, event).unpublished == ["events/friday.yaml"]
    laptop.c8("publish", status=1)
    status = publish_status(laptop.root)
    assert status.unpublished == ["events/friday.yaml", "pages/new.md"] and not status.is_backup_behind
    laptop.write(".c8site/published.json", "[")
    assert not publish_status(laptop.root).site.sent_at


def test_the_folders_own_remote_serves_and_its_repository_is_left_alone(on_git, monkeypatch):
    c8("init", "club")
    monkeypatch.chdir("club")
    write("events/friday.yaml", FRIDAY)
    assert "nowhere to go" in c8("publish", status=1).stderr
    git("init")
    git("remote", "add", "origin", "../results.git")
    git("add", "README.md")
    before = tree(".git")
    assert "Settings > Pages" in c8("publish").stdout
    assert tree(".git") == before and on_git.files("site") == tree("site")
    assert 'no git remote called "other"' in c8("publish", "--remote", "other", status=1).stderr
    git("remote", "add", "other", "../gone.git")
    assert "can't be reached" in c8("publish", "--remote", "other", status=1).stderr
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in c8("publish", status=1).stderr


def test_a_site_that_this_folder_published_with_0_2_0_is_its_own(on_git):
    laptop = Laptop(on_git.folder / "club")
    laptop.write("events/friday.yaml", FRIDAY)
    on_git.commit_by_hand("site", {"index.html": b"old", ".c8site-manifest": b"index.html\n"})
    Path(on_git.site).rename(old := on_git.folder / "old.git")
    git("init", "--bare", on_git.site)
    git("init", laptop.root)
    git("remote", "add", "origin", on_git.site, cwd=laptop.root)
    git("fetch", old, "gh-pages", cwd=laptop.root)
    git("push", "origin", "FETCH_HEAD:refs/heads/gh-pages", cwd=laptop.root)
    laptop.c8("publish")
    assert on_git.files("site") == tree(laptop.root / "site")


@posix
def test_a_refused_push_and_an_address_that_is_a_command(on_git):
    laptop = on_git.laptop("club", backup=False)
    write(Path(on_git.site, "hooks/pre-receive"), "#!/bin/sh\necho permission denied >&2; exit 1\n").chmod(0o755)
    assert "permission to push" in laptop.c8("publish", status=1)
    for address in ("--upload-pack=touch ran", "ext::sh -c touch% ran"):
        laptop.write("c8site.yaml", f"publish to: '{address}'\nback up to: '{address}'")
        assert "is not a repository" in laptop.c8("publish", status=1) + laptop.c8("sync", status=1)
    assert not list(on_git.folder.rglob("ran"))
