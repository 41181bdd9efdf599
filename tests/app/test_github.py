import html
import re
import time
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from jsonschema import ValidationError

from c8site.club.folder import WORKFLOW
from c8site.problems import Place, Refused
from c8site.publish.github import Connection, repository_name
from c8site.publish.status import is_behind
from c8site.web.app import create_app
from tests.app import github_mock
from tests.app.github_mock import NAME, TOKEN
from tests.helpers import c8, tree, workbook, write

PATH = "events/friday.yaml"
EVENT = "name: Friday\nplayers: [Ada, Ben, Cy, Dee]\nround 1:\n  - {players: [Ada, Ben]}\n  - {players: [Cy, Dee]}\n"
THEIRS = EVENT.replace("Ben]}", "Ben], result: 0-2}").encode()


@pytest.fixture
def github():
    with github_mock.running() as github:
        yield github


class Desk:
    def __init__(self, root, github):
        self.app = create_app(root)
        self.app.extensions["c8site.github"] = Connection(github.address)
        self.client = self.app.test_client()

    def look(self, slug="friday"):
        return html.unescape(self.client.get(f"/desk/events/{slug}/github").text)

    def save(self, slug="friday", action="", status=200, agree=False, **fields):
        page = self.look(slug)
        form = {"csrf": re.search('name="csrf" value="(.*?)"', page)[1], "form": "save"}
        form |= {"public": re.search('name="public" value="(.*?)"', page)[1]} if agree else {}
        form |= {"repository": NAME, "token": TOKEN} | fields
        response = self.client.post(f"/desk/events/{slug}/github{action}", data=form, follow_redirects=True)
        assert response.status_code == status and TOKEN not in response.text, re.findall("role=.alert.*", response.text)
        return " ".join(html.unescape(response.text).split())


@pytest.fixture
def desk(folder, github):
    write(PATH, EVENT)
    write("c8site.yaml", "title: The Club")
    return Desk(folder, github)


def test_an_empty_repository_gets_all_that_builds_the_site(desk, github, folder, monkeypatch):
    github.about["has_pages"] = False
    page = desk.save()
    assert "GitHub has friday.yaml as it is now" in page and "The site is not switched on yet" in page
    (wheel,) = github.files.keys() - {PATH, "c8site.yaml", WORKFLOW, ".github/c8site-requirements.txt"}
    assert f'pip install "./{wheel}"' in github.files[WORKFLOW].decode() and github.asked[-1] == ("put", WORKFLOW)
    assert "c8site/templates/base.html" in zipfile.ZipFile(BytesIO(github.files[wheel])).namelist()
    assert is_behind(folder, folder / PATH) is False
    assert not any(TOKEN.encode() in data for data in tree(folder).values())
    for name, data in github.files.items():
        write(f"clone/{name}", data)
    monkeypatch.chdir("clone")
    c8("build")
    assert "The Club" in Path("site/events/friday/index.html").read_text("utf-8")


def test_a_later_save_is_one_commit_and_needs_no_typing(desk, github):
    desk.save()
    c8("score", "--table", "1", "--result", "2-0")
    assert "GitHub has" not in desk.look()
    github.asked.clear()
    desk.save(token="")
    desk.save(token="")
    assert [asked for asked in github.asked if asked[0] == "put"] == [("put", PATH)]
    assert github.files[PATH] == Path(PATH).read_bytes()
    desk.save(action="/forget")
    assert "Paste a fine-grained token" in desk.save(token="", status=422)


@pytest.mark.parametrize("when", ["before the first save", "after a save", "during the first save", "during a save"])
def test_a_newer_file_is_never_overwritten(desk, github, when):
    Path("c8site.yaml").unlink()
    if "first" not in when:
        desk.save()
    c8("score", "--table", "1", "--result", "2-0")
    github.before_write = lambda: github.files.update({PATH: THEIRS})
    if "during" not in when:
        github.before_write()
    assert "may be newer. It was left alone" in desk.save(status=422)
    assert github.files[PATH] == THEIRS
    mine = Path(PATH).read_bytes()
    desk.save(action="/take", token="")
    assert Path(PATH).read_bytes() == THEIRS
    c8("undo")
    assert Path(PATH).read_bytes() == mine


def test_a_clone_that_was_changed_here_saves_and_keeps_the_clubs_own_files(desk, github):
    own = {"c8site.yaml": b"title: Ours", WORKFLOW: b"name: Ours"}
    github.files |= own | {PATH: EVENT.encode()}
    c8("score", "--table", "1", "--result", "2-0")
    page = desk.save()
    assert github.files == own | {PATH: Path(PATH).read_bytes()}
    assert "another version of c8site.yaml" in page and "a workflow of its own" in page


def test_its_own_workflow_follows_a_new_version(desk, github, monkeypatch):
    desk.save()
    monkeypatch.setattr("c8site.publish.workflow.__version__", "99.0")
    desk.save()
    assert b"c8site-99.0-" in github.files[WORKFLOW] and "vendor/c8site-99.0-py3-none-any.whl" in github.files


def test_private_columns_are_named_before_anything_is_sent(desk, github):
    players = [
        ["Name", "Shown as", "Avoid", "E-mail"],
        ["Ada Quill", "A.", "Ben", "ada@example.org"],
        ["Ben"],
        ["Cy"],
        ["Dee"],
    ]
    workbook("events/späte #1.xlsx", {"Players": players, "Takings": [["Till", 40]]})
    page = desk.look(slug := "späte %231")
    for words in ("public, for good", "name of Ada Quill", "“Avoid”", "E-mail", "Takings"):
        assert words in page
    assert "tick this to agree" in desk.save(slug, status=422, public="an older list") and github.asked == []
    desk.save(slug, agree=True)
    assert github.files["events/späte #1.xlsx"] == Path("events/späte #1.xlsx").read_bytes()


def test_a_name_that_only_another_file_hides_is_not_sent(desk, github):
    write("events/earlier.yaml", "players: [{name: ADA, shown as: A.}, Cy, Eve, Flo]")
    assert "Hide it in this event too" in desk.save(status=422) and github.files == {}
    Path("events/earlier.yaml").unlink()
    write("c8site.yaml", "players: [{name: Ada, shown as: A.}]")
    github.files["c8site.yaml"] = b"title: Hides nobody"
    assert "version of c8site.yaml" in desk.save(status=422, agree=True) and PATH not in github.files


@pytest.mark.parametrize("name", [PATH, "c8site.yaml"])
def test_a_file_with_an_error_is_not_sent(desk, github, name):
    write(name, "players: [")
    desk.save(status=422)
    assert github.files == {}


@pytest.mark.parametrize(
    ("fields", "state", "said"),
    [
        ({"token": "github_pat_expired"}, {}, "does not accept this token"),
        ({"token": "ghp_classic"}, {}, "Paste a fine-grained token"),
        ({"token": "github_pat_two\nlines"}, {}, "Paste a fine-grained token"),
        ({"repository": "results"}, {}, "as owner/name"),
        ({"repository": "club/other"}, {}, "no repository called club/other"),
        ({}, {"permissions": set()}, "set “Contents” to “Read and write”"),
        ({}, {"permissions": {"contents"}}, "set “Workflows” to “Read and write”"),
        ({}, {"refusal": (429, "You have exceeded a secondary rate limit", {"Retry-After": "90"})}, "Wait 2 minutes"),
        ({}, {"refusal": (301, "Moved Permanently", {"Location": "/repositories/1"})}, "moved or been renamed"),
    ],
)
def test_each_refusal_is_explained(desk, github, fields, state, said):
    vars(github).update(state)
    page = desk.save(status=422, **fields)
    assert said in page and "as it is now" not in page and Path(PATH).read_text("utf-8") == EVENT


def test_the_hourly_limit_says_when_it_ends(desk, github):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 600)}
    github.refusal = (403, "API rate limit exceeded for user ID 1.", headers)
    assert "Wait 10 minutes" in desk.save(status=422)


def test_no_network(desk):
    def unplugged(*request):
        raise OSError("no route")

    desk.app.extensions["c8site.github"].send = unplugged
    assert "GitHub can’t be reached (no route)" in desk.save(status=422)


def test_a_helpers_phone_may_not_send_a_token_over_the_rooms_network(desk, github):
    desk.client.set_cookie("c8site-desk", desk.app.extensions["c8site.site"].keys.link)
    desk.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    assert "only at the desk’s own computer" in desk.save(status=422) and github.asked == []


def test_a_repository_as_people_paste_it():
    for typed in (" Club/Results ", "https://github.com/club/results.git", "github.com/club/results/tree/main"):
        assert repository_name(typed, Place()) == NAME
    for typed in ("club/..", "club/../../user", "https://example.org/club/results", "club/re sults", ""):
        with pytest.raises(Refused):
            repository_name(typed, Place())


def test_the_mock_notices_what_the_description_forbids():
    headers = {"Content-Type": "application/json"}
    with pytest.raises(ValidationError, match="'message' is a required property"):
        github_mock.GitHub().checked_answer("put", f"/repos/{NAME}/contents/a", headers, {"content": ""})
