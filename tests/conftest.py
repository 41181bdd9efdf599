import os
from collections import Counter

import jinja2
import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import ROOT, program

NEED_A_BROWSER = (ROOT / "tests/app", ROOT / "tests/browser")

settings.register_profile(
    "usual", max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("usual"), max_examples=20_000, derandomize=False)
settings.register_profile("few", settings.get_profile("usual"), max_examples=6)
settings.load_profile("usual")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail any test that would be skipped.")
    parser.addoption(
        "--quick", action="store_true", help="Leave out the slow tests, and try the others on one case each."
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes about a second or more, or needs the network")
    if config.getoption("--quick"):
        settings.load_profile("few")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("--quick") and collection_path in NEED_A_BROWSER else None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        seen, kept, left_out = Counter(), [], []
        for item in items:
            seen[item.function] += 1
            is_slow = item.get_closest_marker("slow") or "resave" in item.fixturenames
            is_one_too_many = seen[item.function] > 1 and item.path.name != "test_cases.py"
            (left_out if is_slow or is_one_too_many else kept).append(item)
        config.hook.pytest_deselected(items=left_out)
        items[:] = kept


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder, away from the real clipboard, keyring and GitHub, and the developer's git settings."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_ACTIONS", "C8SITE_URL", "C8SITE_TOKEN", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("C8SITE_GITHUB_API", "no-github:")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return tmp_path


@pytest.fixture(autouse=True, scope="session")
def templates_compiled_once():
    """Each test has an app or a site of its own, and compiling the same templates again would be most of its work."""
    compile_template, compiled = jinja2.Environment.compile, {}

    def once(environment, source, *arguments, **options):
        if options or not isinstance(source, str):
            return compile_template(environment, source, *arguments, **options)
        if (key := (type(environment), environment.trim_blocks, source, arguments)) not in compiled:
            compiled[key] = compile_template(environment, source, *arguments)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", once)
        yield


@pytest.fixture
def clipboard(monkeypatch):
    copied = []
    monkeypatch.setattr("c8site.commands.pair.copy_to_clipboard", lambda text: not copied.append(text))
    return copied


@pytest.fixture(scope="session")
def resave(tmp_path_factory):
    """Opens a file in LibreOffice and saves it, in place or as another kind."""
    import subprocess

    soffice = program("LibreOffice", "soffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
    profile, out = tmp_path_factory.mktemp("profile"), tmp_path_factory.mktemp("resaved")

    def resave(*paths, ending="xlsx"):
        """Gives the last file that was saved. Starting LibreOffice is the slow part, so it takes several at once."""
        command = [soffice, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", ending]
        subprocess.run([*command, "--outdir", out, *paths], check=True, capture_output=True, timeout=300)
        for target in (path.with_suffix(f".{ending}") for path in paths):
            target.write_bytes((out / target.name).read_bytes())
            (out / target.name).unlink()
        return target

    return resave
