"""What a release accepted still opens, and gives every field that it gave, with the same draws."""

import json
import shutil
from pathlib import Path

import pytest

from c8site.editing.site_change import change_site
from c8site.editing.site_settings import set_settings
from tests.helpers import c8, text_of


def holds(now, then):
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("release", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda path: path.name)
def test_a_released_site_folder(release):
    shutil.copytree(release, ".", dirs_exist_ok=True)
    c8("check")
    change_site(Path.cwd(), lambda: set_settings(Path.cwd(), {"show next round": "yes"}))  # for the draws
    c8("build")
    for expected in Path("expected").glob("*.json"):
        now = json.loads(Path(f"site/events/{expected.stem}/results.json").read_bytes())
        assert holds(now, json.loads(expected.read_bytes())), expected.name
    assert all(Path("site", address).is_file() for address in Path("expected/addresses.txt").read_text().split())
    assert ("From the override" in text_of("site/index.html")) == Path("templates").is_dir()
