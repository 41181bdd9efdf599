"""The backup and restoring from it, through git and through GitHub's API."""

import functools
import http.server
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

from c8site.publish.club_files import readable_settings
from tests.helpers import ROOT, c8, git, tree, write
from tests.publish.hosts import FRIDAY, SUNDAY, Laptop

PICTURE = (ROOT / "templates/assets/icon.png").read_bytes()


@pytest.mark.slow
def test_each_side_takes_what_the_other_changed_and_can_undo_it(host):
    first = host.laptop("first")
    first.write("c8site.yaml", first.read("c8site.yaml") + "logo: logo.png\n")
    book = (ROOT / "events/sample-friday-night.xlsx").read_bytes()
    for name, data in {
        "logo.png": PICTURE,
        "events/2025/café.xlsx": book,
        "pages/a.md": "A",
        "templates/x.html": b"\r\n",
    }.items():
        first.write(name, data)
    own = first.files()
    for name in ("taxes.pdf", "other.png", "events/~$café.xlsx", "events/.hidden"):
        first.write(name, "not the club's")
    first.c8("sync")
    second = host.restored("second")
    assert host.backed_up() == own == second.files()

    first.score("friday.yaml", 1)
    second.write("pages/b.md", "B")
    (second.root / "pages/a.md").unlink()
    for laptop in (first, second, first):
        laptop.c8("sync")
    assert "2-0" in second.read("events/friday.yaml") and host.backed_up() == second.files()
    assert first.read("pages/b.md") == "B" and "pages/a.md" not in first.files()
    commits = host.commits("backup")
    second.c8("sync")
    assert host.commits("backup") == commits
    second.c8("undo", "events/friday.yaml")
    first.c8("undo", "pages/a.md")
    assert second.read("events/friday.yaml") == FRIDAY and first.read("pages/a.md") == "A"


@pytest.mark.parametrize("winner", ["mine", "theirs"])
@pytest.mark.slow
def test_a_clash_waits_and_settling_keeps_the_loser_and_every_hidden_name(host, winner):
    first, second = host.pair_of_laptops()
    versions = {
        "theirs": FRIDAY.replace("[Ada Quill, Ben Marsh, Cy", "[{name: Ada Quill, shown as: Guest One}, Ben Marsh, Cy"),
        "mine": FRIDAY.replace("Holt, Dee Frost]\n", "Holt, {name: Dee Frost, shown as: Guest Two}]\n"),
    }
    first.write("events/friday.yaml", versions["theirs"])
    first.write("pages/a.md", "A")
    first.c8("sync")
    second.write("events/friday.yaml", versions["mine"])
    second.write("pages/b.md", "B")
    assert "--mine events/friday.yaml" in second.c8("publish", "--force", status=1) and not host.files("site")
    assert (second.read("events/friday.yaml"), host.backed_up()["events/friday.yaml"].decode()) == (
        versions["mine"],
        versions["theirs"],
    )
    assert second.read("pages/a.md") == "A" and host.backed_up()["pages/b.md"] == b"B"
    second.c8("sync", f"--{winner}", "friday")
    assert second.read("events/friday.yaml") == versions.pop(winner) and host.backed_up() == second.files()
    second.c8("publish")
    assert "Quill" not in host.live_text() and "Frost" not in host.live_text()
    second.c8("undo", "events/friday.yaml")
    assert [second.read("events/friday.yaml")] == list(versions.values())


@pytest.mark.parametrize("winner", ["mine", "theirs"])
def test_settling_the_settings_keeps_both_registers_hidden_names(on_github, winner):
    first, second = on_github.pair_of_laptops()
    first.write("c8site.yaml", first.read("c8site.yaml") + "players: [{name: Ada Q, also: [Ada Quill], shown as: One}]")
    second.write("c8site.yaml", second.read("c8site.yaml") + "players: [{name: Dee Frost, shown as: Two}]")
    first.c8("sync")
    second.c8("sync", status=1)
    second.c8("sync", f"--{winner}", "c8site.yaml")
    first.c8("publish")
    assert "Quill" not in on_github.live_text() and "Frost" not in on_github.live_text()


@pytest.mark.slow
def test_removed_missing_and_renamed_events(host):
    first, second = host.pair_of_laptops()
    first.write("events/sunday.yaml", SUNDAY)
    first.c8("sync")
    second.c8("sync")
    everything = first.files()
    shutil.rmtree(first.root / "events")
    (first.root / "c8site.yaml").unlink()
    (first.root / "events").mkdir()
    first.c8("sync")
    host.commit_by_hand("backup", {"events/sunday.yaml": None})
    first.c8("sync")
    assert first.files() == everything == host.backed_up()

    first.c8("remove", "friday")
    first.c8("remove", "sunday")
    second.score("friday.yaml", 1)
    for laptop in (first, second, first):
        laptop.c8("sync")
    assert set(first.files()) == {"c8site.yaml", "events/friday.yaml"} and first.files() == second.files()
    second.c8("undo", "sunday")

    (first.root / "events/friday.yaml").rename(first.root / "events/march.yaml")
    first.score("march.yaml", 2)
    for laptop in (first, second, first):
        laptop.c8("sync")
    assert set(second.files()) == {"c8site.yaml", "events/march.yaml", "events/sunday.yaml"}
    assert first.files() == second.files() == host.backed_up()


@pytest.mark.parametrize("renamer_first", [True, False])
def test_a_result_follows_its_event_to_a_new_name(on_github, renamer_first):
    first, second = on_github.pair_of_laptops()
    (first.root / "events/friday.yaml").rename(first.root / "events/march.yaml")
    second.score("friday.yaml", 1)
    for laptop in (first, second, first) if renamer_first else (second, first, second):
        laptop.c8("sync")
    assert set(first.files()) == {"c8site.yaml", "events/march.yaml"} and "2-0" in first.read("events/march.yaml")
    assert first.files() == second.files()


@pytest.mark.parametrize("renamer_first", [True, False])
def test_an_event_that_is_renamed_here_and_scored_there_does_not_become_two(on_github, renamer_first):
    first, second = on_github.pair_of_laptops()
    first.c8("rename", "friday", "Spring Open")
    first.score("spring-open-2026-03-06.yaml", 2)
    second.score("friday.yaml", 1)
    one, other = (first, second) if renamer_first else (second, first)
    one.c8("sync")
    assert "[clash]" in other.c8("sync", status=1)
    assert len(other.files()) == len(on_github.backed_up()) == 2


def test_a_file_that_was_named_after_someone_erased_does_not_come_back(on_github):
    (laptop := on_github.laptop("first")).write("events/ada-quill-cup.yaml", SUNDAY)
    laptop.c8("sync")
    assert "until you publish again" in laptop.c8("people", "erase", "Ada Quill", "--yes")
    laptop.c8("sync")
    assert "quill" not in repr(on_github.backed_up()).lower() and laptop.files() == on_github.backed_up()


def test_a_workbook_that_is_open_or_emptied_is_left_alone(on_github):
    first, second = on_github.pair_of_laptops()
    first.write("events/book.xlsx", book := (ROOT / "events/sample-friday-night.xlsx").read_bytes())
    first.c8("sync")
    second.c8("sync")
    first.c8("set", "events/book.xlsx", "--venue", "Upstairs")
    first.c8("sync")
    lock = second.write("events/~$book.xlsx", "")
    assert "open in a spreadsheet" in second.c8("publish", status=1) and second.files()["events/book.xlsx"] == book
    lock.unlink()
    second.write("events/friday.yaml", "")
    assert "is empty" in second.c8("sync", status=1) and on_github.backed_up() == first.files()


def test_an_older_copy_saved_over_an_event_does_not_reach_the_backup(on_github):
    laptop = on_github.laptop("club")
    laptop.score("friday.yaml", 1)
    laptop.c8("sync")
    laptop.write("events/friday.yaml", FRIDAY)
    assert "c8site recover" in laptop.c8("publish", status=1) and b"2-0" in on_github.backed_up()["events/friday.yaml"]
    laptop.c8("recover", "events/friday.yaml")
    laptop.c8("publish")


def test_nothing_is_sent_to_a_public_backup_or_to_the_site(host):
    laptop = host.laptop("club")
    same = f"https://github.com/{host.site.upper()}.git" if hasattr(host, "github") else f"{Path(host.site).as_uri()}/"
    laptop.write("c8site.yaml", f"publish to: '{host.site}'\nback up to: '{same}'")
    assert "that the site is published to" in laptop.c8("sync", status=1) + laptop.c8("publish", status=1)
    if hasattr(host, "github"):
        laptop = host.laptop("club")
        laptop.c8("sync")
        laptop.score("friday.yaml", 1)
        for facts in ({"private": False}, {"private": True, "pages": {"build_type": "workflow"}}):
            vars(host.github.repositories[host.backup]).update(facts)
            assert "anyone can read" in laptop.c8("publish", status=1)
        assert host.backed_up()["events/friday.yaml"] == FRIDAY.encode()
    assert not host.files("site")


def test_a_git_address_is_public_if_it_can_be_read_with_no_credentials(on_git):
    class Files(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.server.is_open or self.headers["Authorization"]:
                return super().do_GET()
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="git"')
            return self.end_headers()

        def log_message(self, *arguments):
            pass

    laptop = on_git.laptop("club")
    laptop.c8("sync")
    git("update-server-info", cwd=on_git.backup)
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=on_git.folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        laptop.write("c8site.yaml", f"back up to: http://ann:secret@127.0.0.1:{server.server_port}/files.git")
        server.is_open = True
        said = laptop.c8("sync", status=1)
        assert "anyone can read" in said and "secret" not in said
        server.is_open = False
        assert "dumb http" in laptop.c8("sync", status=1)  # it got past the check, to a server that can only be read
        server.shutdown()


def test_what_a_backup_or_zip_holds_lands_only_in_the_clubs_places(host):
    first = host.laptop("first")
    first.c8("sync")
    strays = (
        "Desk.bat",
        ".github/workflows/x.yml",
        ".c8site/link.key",
        "site/x.png",
        "events/.git/config",
        "events/a\\..\\..\\b.yaml",
        "other.png",
    )
    host.commit_by_hand("backup", dict.fromkeys(strays, b"stray"))
    first.c8("sync")
    host.restored("second")
    with zipfile.ZipFile("club.zip", "w") as archive:
        for name, data in (
            first.files() | dict.fromkeys((*strays[:5], "../up.yaml", "events/../../up.yaml"), b"stray")
        ).items():
            archive.writestr(f"my club/{name}", data)
    assert "1 event" in c8("init", "third", "--restore", "club.zip").stdout
    assert Laptop(host.folder / "third").files() == first.files()
    assert [name for name, data in tree(host.folder).items() if data == b"stray"] == []


def test_a_restore_that_cannot_be_done_leaves_nothing(on_github):
    laptop = on_github.laptop("club")
    laptop.c8("publish")
    assert "has events already" in c8("init", "club", "--restore", on_github.backup, status=1).stderr
    write("cut.zip", b"PK\3\4 and no more")
    shutil.make_archive("site", "zip", laptop.root / "site")
    sources = {
        "cut.zip": "damaged",
        "site.zip": "no club's files",
        "gone.zip": "no such file",
        on_github.site: "no club's files",
        "club/typo": "no repository called",
        "../typo.git": "does not exist",
        "club": "needs no restoring",
        "club/events": "no git repository",
    }
    for source, said in sources.items():
        assert said in c8("init", "new", "--restore", source, status=1).stderr
        assert not list(Path("new").rglob("*.yaml"))


@pytest.mark.parametrize("stale", ["first", "second"])
def test_an_older_register_does_not_take_a_hidden_name_out_of_the_backup(on_github, stale):
    laptops = dict(zip(("first", "second"), on_github.pair_of_laptops(), strict=True))
    older = laptops["first"].read("c8site.yaml")
    laptops["first"].c8("people", "hide", "Ada Quill", "--as", "Guest")
    laptops["first"].c8("publish")
    laptops["second"].c8("sync")
    laptops[stale].write("c8site.yaml", older)
    for command in ("publish", "sync"):
        assert "[was-hidden]" in laptops[stale].c8(command, status=1)
    on_github.restored("third").c8("publish")
    assert "Quill" not in on_github.live_text()
    laptops[stale].c8("people", "show", "Ada Quill")
    laptops[stale].c8("publish")
    assert "Quill" in on_github.live_text()


def test_undoing_a_restore_or_a_file_that_was_taken_removes_nothing_elsewhere(on_github):
    first, second = on_github.pair_of_laptops()
    first.write("pages/a.md", "A")
    first.write("events/sunday.yaml", SUNDAY)
    first.c8("sync")
    whole, settings = first.files(), first.read("c8site.yaml")
    second.c8("sync")
    second.c8("undo", "events/sunday.yaml")
    second.c8("sync")
    third = on_github.restored("third")
    third.c8("undo")
    assert "friday.yaml" not in str(third.files())
    third.write("c8site.yaml", settings)
    third.c8("sync")
    first.c8("sync")
    assert first.files() == second.files() == third.files() == on_github.backed_up() == whole


@pytest.mark.parametrize("how", ["sync", "restore", "undo"])
def test_an_older_copy_on_the_second_laptop_does_not_take_the_first_ones_results(on_github, how):
    first, second = on_github.pair_of_laptops()
    first.score("friday.yaml", 1)
    first.c8("sync")
    second = on_github.restored("third") if how == "restore" else second
    second.c8("sync")
    second.c8("undo") if how == "undo" else second.write("events/friday.yaml", FRIDAY)
    assert "[results-lost]" in second.c8("sync", status=1) and b"2-0" in on_github.backed_up()["events/friday.yaml"]


def test_a_rename_from_the_backup_can_be_undone_and_published(on_github):
    first, second = on_github.pair_of_laptops()
    first.c8("rename", "friday", "Cup", "--file", "cup")
    first.c8("publish")
    for command in ("sync", "undo", "publish"):
        second.c8(command)
    assert "events/friday/results.json" in on_github.files("site") and "events/cup.yaml" not in on_github.backed_up()


def test_a_file_that_has_lost_results_is_not_published(on_github):
    laptop = on_github.laptop("first", backup=False)
    laptop.score("friday.yaml", 1)
    laptop.write("events/friday.yaml", FRIDAY)
    assert "[results-lost]" in laptop.c8("publish", status=1) and not on_github.files("site")


def test_a_backup_that_is_put_back_to_an_earlier_day_takes_no_result(on_git):
    first, second = on_git.pair_of_laptops()
    backup = Path(readable_settings(first.root).back_up_to)
    earlier = git("rev-parse", "HEAD", cwd=backup).strip()
    first.score("friday.yaml", 1)
    first.c8("sync")
    git("update-ref", "HEAD", earlier, cwd=backup)
    second.write("pages/a.md", "A")
    second.c8("sync")
    assert "[clash]" in first.c8("sync", status=1) and "2-0" in first.read("events/friday.yaml")


def test_a_hidden_name_that_one_laptop_erased_is_published_by_neither(on_github):
    first, second = on_github.pair_of_laptops()
    first.c8("people", "hide", "Ada Quill", "--as", "Guest")
    first.c8("people", "erase", "Ada Quill", "--yes")
    first.c8("sync")
    second.write("pages/news.md", "Well done, Ada Quill's team.")
    second.c8("publish")
    first.c8("publish")
    assert "Quill" not in on_github.live_text() and "Well done, Former player" in on_github.live_text()
    second.write("events/sunday.yaml", "players: [Ada Quill, Bo, Cy, Di]")
    assert "[was-hidden]" in second.c8("publish", status=1)
    second.c8("people", "show", "Ada Quill")
    for laptop in (second, first):
        laptop.c8("publish")
    assert "Quill" in on_github.live_text()


def test_an_event_stays_when_each_laptop_removes_another_copy_of_it(on_github):
    first, second = on_github.pair_of_laptops()
    first.write("events/friday 2.yaml", FRIDAY)
    for laptop in (first, second):
        laptop.c8("sync")
    first.c8("remove", "friday")
    second.c8("remove", "friday 2")
    for laptop in (first, second, first):
        laptop.c8("sync")
    assert first.files() == second.files() == on_github.backed_up()
    assert [name for name in first.files() if name.startswith("events/")] == ["events/friday.yaml"]


def test_an_old_zip_brings_back_no_event_that_was_removed_or_renamed(on_github):
    (first := on_github.laptop("first")).write("events/sunday.yaml", SUNDAY)
    first.c8("sync")
    shutil.make_archive("old", "zip", first.root)
    first.c8("remove", "sunday")
    first.c8("rename", "friday", "Opener")
    first.c8("sync")
    c8("init", "second", "--restore", "old.zip")
    (second := Laptop(on_github.folder / "second")).c8("sync")
    assert second.files() == on_github.backed_up() == first.files()
