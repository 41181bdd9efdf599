"""What only GitHub's API has: its limits, its Pages, its tokens and its failures."""

import datetime
import random

import keyring
import pytest
from jsonschema import ValidationError
from keyring.backend import KeyringBackend

from c8site.problems import Refused
from c8site.publish import steps
from c8site.publish.connections import Connections
from c8site.publish.publishing import publish
from c8site.publish.remote import github_name_in
from tests.helpers import c8, tree, write
from tests.publish.github_mock import TOKEN, Failure, Token
from tests.publish.hosts import FRIDAY


def writes(github, repository, since=0):
    return sum(method != "get" and f"/{repository}/" in path for method, path in github.asked[since:])


def test_over_a_real_socket_the_token_is_asked_for_once_and_kept_in_the_keyring(github, monkeypatch):
    class Ring(KeyringBackend):
        priority, kept = 1, {}

        def get_password(self, service, user):
            return self.kept.get((service, user))

        def set_password(self, service, user, password):
            self.kept[service, user] = password

    monkeypatch.setattr(keyring.core, "_keyring_backend", Ring())
    monkeypatch.delenv("C8SITE_TOKEN")
    write("c8site.yaml", "publish to: club/results")
    write("events/friday.yaml", FRIDAY)
    assert "personal-access-tokens/new" in c8("publish", status=1).stderr and github.asked == []
    with monkeypatch.context() as terminal:
        terminal.setattr("c8site.commands.console.on_terminal", lambda: True)
        answers = iter(["github_pat_wrong", TOKEN])
        terminal.setattr("click.prompt", lambda *_, **__: next(answers))
        said = c8("publish").output
        assert "may have expired" in said and "It is live at https://club.github.io/results/" in said
    assert "Nothing has changed" in c8("publish").stdout and set(Ring.kept.values()) == {TOKEN}
    assert github.repositories["club/results"].files("gh-pages") == tree("site")
    assert not [name for name, data in tree(".").items() if TOKEN.encode() in data]

    github.tokens = {"ghp_newer": Token(is_classic=True)}
    with monkeypatch.context() as terminal:
        terminal.setattr("c8site.commands.console.on_terminal", lambda: True)
        terminal.setattr("click.prompt", lambda *_, **__: "ghp_newer")
        c8("publish")
    assert set(Ring.kept.values()) == {"ghp_newer"}


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        (Failure(429, "Too many", {"Retry-After": "600"}), "Try again in 10 minutes"),
        (
            Failure(403, "API rate limit exceeded", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "9999999999"}),
            "limits how much",
        ),
        (Failure(403, "Resource not accessible by personal access token"), 'set "Contents" to "Read and write"'),
        (Failure(409, "Repository rule violations found"), "It says: Repository rule violations found"),
    ],
)
def test_a_refusal_is_a_plain_sentence_and_loses_nothing(on_github, failure, said):
    laptop, github = on_github.laptop("club", backup=False), on_github.github
    laptop.c8("publish")
    laptop.score("friday.yaml", 1)
    before = on_github.files("site")

    def refuse(method, path):
        if method == "patch":
            raise failure

    github.before = refuse
    assert said in laptop.c8("publish", status=1) and on_github.files("site") == before
    github.before = lambda method, path: None
    laptop.c8("publish")
    assert on_github.files("site") == tree(laptop.root / "site")


def test_pages_with_another_source_or_a_failed_build(on_github):
    laptop, github = on_github.laptop("club", backup=False), on_github.github
    repository = github.add(on_github.site, pages={"build_type": "workflow", "source": {"branch": "main", "path": "/"}})
    said = laptop.c8("publish", status=1)
    assert "set to show something else" in said and "club/results/settings/pages" in said
    repository.pages, github.build_error = (
        {"build_type": "legacy", "source": {"branch": "gh-pages", "path": "/"}},
        "Page build failed.",
    )
    assert "could not build it (Page build failed)" in laptop.c8("publish", status=1)
    github.build_error, github.build_seconds = None, 90
    assert "It is live" in laptop.c8("publish") and len(repository.builds) == 2
    github.tokens[TOKEN].permissions = "contents"
    laptop.score("friday.yaml", 1)
    assert "will soon show it" in laptop.c8("publish")


def test_a_listing_that_is_cut_off_is_read_folder_by_folder(on_github):
    laptop = on_github.laptop("club")
    laptop.c8("publish")
    on_github.github.most_entries = 12
    assert "Nothing has changed" in laptop.c8("publish")


@pytest.mark.slow
def test_200_events_go_up_within_the_limits_and_on_from_where_they_were_cut_off(on_github):
    """The site is a stand-in with as many files as a real one. benchmarks/publishing.py counts for a real one."""
    laptop, github, seeded = on_github.laptop("club", events=False), on_github.github, random.Random(1)
    site = {}
    for n in range(200):
        laptop.write(f"events/e{n}.xlsx", b"\0" + seeded.randbytes(50))
        site |= {f"events/e{n}/card.png": b"\0" + seeded.randbytes(50), f"events/e{n}/results.json": b"%d" % n}
        site |= {f"events/e{n}/round-{r}.html": b"%d %d" % (n, r) for r in range(10)}

    async def build(address):
        return site.items()

    shown = []
    for requests in (120, 200):  # in the backup, and then in the site
        with on_github.network_lost(requests), pytest.raises(Refused, match="can't be reached"):
            steps.run_steps(publish(Connections(laptop.root), build), shown.append)
        site["index.html"] = b"%d" % len(github.asked)
        laptop.write("events/e0.xlsx", b"\0" + site["index.html"])
    steps.run_steps(publish(Connections(laptop.root), build), shown.append)
    assert on_github.files("site").items() >= site.items() and on_github.backed_up() == laptop.files()
    assert github.limited == 0 and 400 < len(github.writes) < 440
    assert len({step.done for step in shown if step.total > 200}) > 200 and any(step.wait for step in shown)


def test_the_hours_limit_stops_the_work_until_it_can_go_on(on_github, clock, monkeypatch):
    monkeypatch.setattr("c8site.publish.github.WRITE_LIMITS", {3600: 4})
    laptop = on_github.laptop("club", backup=False)
    assert "Try again in 61 minutes" in laptop.c8("publish", status=1) and len(on_github.github.writes) == 4
    clock.sleep(3660)
    assert "It is live" in laptop.c8("publish")


def test_a_new_round_takes_few_writing_requests(on_github):
    laptop, github = on_github.laptop("club", events=False), on_github.github
    laptop.c8(
        "new", "events/e.xlsx", "--players", ",".join(f"Player {n}" for n in range(32)), "--date", datetime.date.today()
    )
    laptop.c8("publish")
    laptop.c8("pair")
    since = len(github.asked)
    laptop.c8("publish")
    assert (writes(github, on_github.site, since), writes(github, on_github.backup, since)) == (3, 4)


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/Ann/club.git",
        "github.com/Ann/club/settings",
        "git@github.com:Ann/club.git",
        "ssh://git@github.com/Ann/club",
    ],
)
def test_a_repository_is_found_in_any_of_its_addresses(address):
    assert github_name_in(address) == "Ann/club" and not github_name_in(
        address.replace("github.com", "github.com.example")
    )


def test_the_mock_holds_to_the_description_and_the_limits(github):
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    repository = github.add("club/x")

    def blob(body='{"content": "", "encoding": "base64"}'):
        return github.answer("POST", "/repos/club/x/git/blobs", headers, body)[0]

    assert blob() == 409
    repository.commit_by_hand("main", {"README.md": b""})
    assert [blob() for _ in range(80)] == [201] * 79 + [403]
    assert blob('{"content": 1}') == 500 and ValidationError.__name__ in github.faults.pop()
