import pytest

from tests.publish import github_mock
from tests.publish.hosts import Clock, GitHost, GitHubHost


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("c8site.publish.steps.time", clock := Clock())
    return clock


@pytest.fixture
def github(clock, monkeypatch):
    with github_mock.running(clock) as github:
        monkeypatch.setenv("C8SITE_GITHUB_API", github.address)
        monkeypatch.setenv("C8SITE_TOKEN", github_mock.TOKEN)
        yield github


@pytest.fixture
def on_github(folder, github, monkeypatch):
    return GitHubHost(folder, github, monkeypatch)


@pytest.fixture
def on_git(folder, monkeypatch):
    return GitHost(folder, monkeypatch)


@pytest.fixture(params=["on_git", "on_github"])
def host(request):
    """A test that takes this runs through both routes."""
    return request.getfixturevalue(request.param)
