"""The desk's Publish screens. The test does the work that the desk's thread would."""

from pathlib import Path

import pytest

from c8site.publish import steps
from c8site.publish.background import MOST_AN_HOUR, RETRY_SECONDS, SETTLE_SECONDS
from tests.helpers import c8, git, tree, write
from tests.publish.github_mock import TOKEN, Token
from tests.publish.hosts import FRIDAY, SUNDAY
from tests.web.browsers import ROOM, keys_of
from tests.web.desk.organizer import Organizer, at_desk

SITE, BACKUP = "club/crazier-eights-events", "club/crazier-eights-events-backup"


@pytest.fixture
def host(on_github, monkeypatch):
    monkeypatch.delenv("C8SITE_TOKEN")
    on_github.site, on_github.backup = SITE, BACKUP
    return on_github


def work(desk):
    """Gives the desk, with its page as it is afterwards."""
    publisher, answer = desk.app.extensions["c8site.publisher"], None
    while step := publisher.advance(answer):
        answer = steps.carry_out_step(step)
    return desk.go(desk.address)


def settle(desk, clock, seconds=SETTLE_SECONDS):
    """Lets the desk notice what has changed, and then lets these seconds pass."""
    for wait in (3, seconds):
        clock.sleep(wait)
        work(desk)


def published(desk, **typed):
    return work(desk.go("/desk/publish").press("Publish", "set-up", **{"token": TOKEN} | typed))


def test_the_first_time_is_one_form_and_after_that_one_tap(host):
    desk = at_desk().follow("Publish")
    assert "administration=write" in desk.page.links["Make a token"]
    assert "paste the whole token" in desk.refused("Publish", token="hunter2").text.lower()
    host.github.build_seconds = 40
    desk.press("Publish", token=TOKEN)
    assert host.github.asked == [] and "Starting" in desk.text
    assert "GitHub says that it was last brought up to date" in work(desk).text
    assert f"https://club.github.io/{SITE[5:]}/" in desk.page.links and "<svg" in desk.response.text
    assert [each.private for each in host.github.repositories.values()] == [True, False]
    assert set(host.backed_up()) == {"c8site.yaml", "events/e.yaml"} and "events/e/index.html" in host.files("site")
    assert "Site is up to date Backed up" in desk.go("/desk/events/e/").text

    version = desk.get("/desk/events/e/version").text
    assert "Site and backup are behind" in desk.press("2–0").text
    assert "Publishing" in desk.press("Publish now").text and desk.address.startswith("/desk/events/e/")
    assert "Site is up to date" in work(desk).text and desk.get("/desk/events/e/version").text != version
    assert not [name for name, data in tree(".").items() if TOKEN.encode() in data]


def test_a_limited_token_is_led_through_each_step_that_it_may_not_do(host):
    github, desk = host.github, at_desk()
    github.tokens[TOKEN] = token = Token(permissions="contents pages", only=set())
    assert "visibility=private" in published(desk).page.links["Make the repository"]
    github.add(BACKUP, private=True)
    github.add(SITE)
    token.only = {BACKUP}
    assert f"may not change {SITE}" in published(desk, token="").text and "Open your tokens" in desk.page.links
    token.only.add(SITE)
    assert "Pages is off" in work(desk.press("Publish", "publish")).text
    assert desk.page.links["Open the Pages settings"].endswith(f"{SITE}/settings/pages")
    github.repositories[SITE].pages = {"build_type": "legacy", "source": {"branch": "gh-pages", "path": "/"}}
    assert "The public site is up to date" in work(desk.press("Publish", "publish")).text


def test_an_expired_token_and_a_renamed_repository_are_mended_on_the_screen(host):
    desk = published(at_desk())
    host.github.tokens = {"ghp_another": Token(is_classic=True)}
    host.github.rename(SITE, "club/renamed")
    assert "may have expired" in work(desk.press("Publish now")).text and "Not published: see why" in desk.text
    assert "has been renamed" in work(desk.press("Publish", "publish", token="ghp_another")).text
    assert "Site is up to date" in work(desk.press("Use the new name")).text
    assert 'publish to: "club/renamed"' in Path("c8site.yaml").read_text("utf-8")
    desk.press("Forget the token").go("/desk/").press("Publish now")
    assert desk.address.startswith("/desk/publish") and "needs your token" in work(desk).text


def test_a_question_comes_before_a_loss_and_its_answer_holds_for_that_loss_alone(host, monkeypatch):
    write("events/sunday.yaml", SUNDAY)
    desk = published(at_desk(), back_up=None)
    Path("events/sunday.yaml").unlink()
    monkeypatch.setattr("c8site.club.files.RENAME_SECONDS", 0)
    assert "would lose them: sunday" in work(desk.press("Publish now")).text
    host.commit_by_hand("site", {"index.html": b"newer"})
    assert "another computer" in work(desk.press("Publish anyway")).text.lower()
    assert "Site is up to date" in work(desk.press("Publish anyway")).text
    assert "events/sunday/index.html" not in host.files("site")


@pytest.mark.slow
def test_it_keeps_the_site_up_to_date_within_the_limits_and_through_a_lost_network(host, clock):
    desk = published(at_desk(rounds=3), keep_up="yes").go("/desk/events/e/")
    builds = host.github.repositories[SITE].builds

    def after(seconds):
        settle(desk, clock, seconds)
        return len(builds)

    assert after(SETTLE_SECONDS) == 1
    desk.play_round()
    assert after(SETTLE_SECONDS) == 1
    desk.press("Pair round 2")
    with host.network_lost(0):
        assert after(SETTLE_SECONDS) == 1 and "Not published" in desk.text
    assert after(RETRY_SECONDS) == 2 and "Site is up to date" in desk.text
    for _ in range(MOST_AN_HOUR):
        desk.press("Undo" if "Pair round" not in desk.text else "Pair round")
        after(SETTLE_SECONDS)
    assert len(builds) == MOST_AN_HOUR
    desk.play_round().press("Pair round 3").play_round()
    assert after(3600) == MOST_AN_HOUR + 1 and b'"finished"' in host.files("site")["events/e/results.json"]


def test_it_still_keeps_the_site_up_to_date_after_an_erasure(host, clock):
    desk = published(at_desk(), keep_up="yes")
    settle(desk, clock)
    desk.go("/desk/person/erase?name=Ada").press("Erase for good", typed="Ada", in_text="replace")
    settle(desk.go("/desk/events/e/").play_round().press("Pair round 2"), clock)
    assert "events/e/round-2.html" in host.files("site")


def test_a_co_organizer_opens_the_club_and_settles_a_clash(host, monkeypatch):
    monkeypatch.setenv("C8SITE_TOKEN", TOKEN)
    (first := host.laptop("first")).c8("publish")
    for repository in host.github.repositories.values():
        repository.collaborators.add("ben")
    host.github.tokens["ghp_bens"] = Token("ben", is_classic=True)
    c8("init", "second")
    monkeypatch.chdir("second")
    desk = Organizer().follow("Open a club that exists")
    assert (
        "no repository called ben/files" in work(desk.press("Open the backup", backup="files", token="ghp_bens")).text
    )
    assert "Friday" in work(desk.press("Open the backup", backup=f"https://github.com/{BACKUP}")).text

    first.score("friday.yaml", 1, "0-2")
    first.c8("publish")
    desk.go("/desk/events/friday/").press("2–0").follow("Publish")
    assert "neither was touched" in work(desk.press("Publish now")).text
    assert "Ada Quill won 2–0 Ben Marsh won 2–0" in desk.follow("Compare events/friday.yaml").text
    first.score("friday.yaml", 2)
    first.c8("sync")
    assert "neither was touched" in work(desk.press("Keep this computer")).text  # that choice was about another version
    assert "Site is up to date" in work(desk.follow("Compare").press("Keep the backup")).text
    assert Path("events/friday.yaml").read_text("utf-8") == first.read("events/friday.yaml")


def test_a_backup_that_holds_another_club_is_not_merged_unasked(host, monkeypatch):
    monkeypatch.setenv("C8SITE_TOKEN", TOKEN)
    host.laptop("other").c8("sync")
    Path("new").mkdir()
    monkeypatch.chdir("new")
    before, desk = host.backed_up(), published(at_desk())
    assert "holds a club's files already" in desk.text and host.backed_up() == before
    assert not Path("c8site.yaml").exists()
    assert "Title: The Club" in published(desk, join="yes").follow("Compare c8site.yaml").text.title()


def test_a_club_opens_from_the_zip_that_the_desk_gives(monkeypatch):
    packed, own = at_desk().get("/desk/download/folder.zip").data, tree("events")
    c8("init", "other")
    monkeypatch.chdir("other")
    desk = Organizer().follow("Open a club that exists")
    assert "not a zip" in desk.refused("Open the zip", upload=("club.zip", b"nonsense")).text
    assert desk.press("Open the zip", upload=("club.zip", packed)).address == "/desk/?" and tree("events") == own


def test_a_helpers_phone_can_neither_enter_nor_use_the_token(host):
    desk = published(at_desk())
    helper = Organizer(desk.app, f"/_c8/key/{keys_of(desk.app).link}", address="192.0.2.7", url=ROOM)
    assert "organizer’s own computer" in helper.follow("Publish").text and "token" not in str(helper.page.forms)
    csrf, asked = helper.go("/desk/events/e/").form("2–0")[1]["csrf"], len(host.github.asked)
    for path in ("publish", "publish/set-up", "publish/clash", "publish/renamed", "publish/forget", "open"):
        assert helper.open(f"/desk/{path}", "POST", data={"csrf": csrf, "token": TOKEN}).status_code == 403
    helper.open("/desk/site", "POST", data={"csrf": csrf, "back up to": "x/y", "was back up to": BACKUP})
    work(desk)
    assert len(host.github.asked) == asked and "x/y" not in Path("c8site.yaml").read_text("utf-8")


def test_a_folder_with_a_workflow_is_told_what_git_gives_away_and_goes_on_working():
    write(".github/workflows/pages.yml", "name: Site")
    write(
        "events/e.yaml", FRIDAY.replace("[Ada Quill, Ben Marsh, Cy", "[{name: Ada Quill, shown as: A}, Ben Marsh, Cy")
    )
    git("init")
    git("remote", "add", "origin", "../nowhere.git")
    desk = Organizer()
    assert "git would make private things public" in desk.text
    assert "real names behind" in desk.follow("Publish").text and "This folder has a workflow" in desk.text
    assert "Site is up to date" in desk.press("I have published it myself").text
    assert "Site is behind" in desk.go("/desk/events/e/").press("2–0").text and "Publish now" not in desk.text
