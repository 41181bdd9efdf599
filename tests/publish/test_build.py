from pathlib import Path

import pytest

from tests.helpers import c8, tree, write


@pytest.fixture(autouse=True)
def built(folder):
    write("events/one.yaml", "players: [A, B, C, D]")
    write("events/2026/two.YML", "players: [A, B, C, E]")
    c8("build")


def test_an_error_leaves_the_last_good_site():
    before = tree("site")
    write("events/one.yaml", "name: Changed")
    write("events/2026/two.YML", "rounds: 1")
    c8("build", status=1)
    assert tree("site") == before


def test_strict_stops_at_a_warning():
    write("events/one.yaml", "name: Changed\nconstructed: yes")
    c8("build", "--strict", status=1)
    assert b"Changed" not in tree("site")["index.html"]


def test_a_deleted_event_goes_and_other_files_stay():
    mine = [write("site/CNAME", "example.org"), write("site/events/two/photo.jpg", "mine")]
    Path("events/2026/two.YML").unlink()
    c8("build")
    assert list(Path("site/events/two").iterdir()) == mine[1:] and mine[0].exists()
    assert not Path("site/players/e").exists()


def test_someone_elses_folder_or_file_is_refused():
    write("other/notes.txt", "mine")
    assert "did not write" in c8("build", "--out", "other", status=1).stderr
    for out in (".", "events/site", "other/notes.txt"):
        c8("build", "--out", out, status=1)
    assert tree("other") == {"notes.txt": b"mine"}
    page = write("site/events/three/index.html", "mine")
    write("events/three.yaml", "")
    assert "would have to replace it" in c8("build", status=1).stderr and page.read_text() == "mine"


def test_an_edited_manifest_reaches_nothing_outside():
    with Path("site/.c8site-manifest").open("a") as manifest:
        manifest.write(f"../events/one.yaml\n{Path('events/2026/two.YML').absolute()}\n")
    c8("build")
    assert len(tree("events")) == 2


def test_strays_in_events_change_nothing():
    before = tree("site")
    for name in (
        "~$one.xlsx",
        ".~lock.one.xlsx#",
        "._one.yaml",
        ".DS_Store",
        "one.yaml.bak",
        "notes.txt",
        ".trash/x.yaml",
    ):
        write(f"events/{name}", b"\0\1")
    c8("build", "--strict")
    assert tree("site") == before
    write("events/three.ods", "")
    write("events/list.csv", b"\0\1")
    assert c8("build").stderr.count("Save it as .xlsx") == 2


def test_two_events_with_one_address():
    write("events/2026/ONE.yaml", "seed: other")
    assert "[same-slug]" in c8("build", status=1).stderr


def test_a_file_name_that_cannot_be_an_address():
    write("events/three\u202e.yaml", "")
    assert "Rename it" in c8("build", status=1).stderr


def test_an_accent_gives_one_address_on_every_system():
    write("events/cafe\u0301.yaml", "")
    c8("build")
    assert b"events/caf%C3%A9/index.html" in tree("site")["index.html"]
