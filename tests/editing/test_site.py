"""Changing c8site.yaml."""

from pathlib import Path

import pytest

from c8site.editing import site_change, site_settings
from c8site.problems import Refused
from tests.helpers import tree, write

SETTINGS = Path("c8site.yaml")


def change_site(root, typed):
    site_change.change_site(root, lambda: site_settings.set_settings(root, typed))


def set_logo(root, name, data):
    site_change.change_site(root, lambda: site_settings.set_logo(root, name, data))


def test_only_the_typed_keys_change_in_spite_of_an_error_elsewhere(folder):
    write(SETTINGS, "# ours\ntitle: Old # short\nurl: https://example.org\nratings: perhaps\n")
    change_site(folder, {"title": "Club: #1", "url": "", "accent": "#0a7"})
    assert SETTINGS.read_text("utf-8") == '# ours\ntitle: "Club: #1" # short\nratings: perhaps\naccent: "#0a7"\n'


def test_one_bad_value_refuses_them_all_at_its_field(folder):
    with pytest.raises(Refused, match=r"^--time-zone: .*Europe/London"):
        change_site(folder, {"title": "Club", "time zone": "Londn"})
    assert not SETTINGS.exists()


def test_a_logo_never_replaces_another_picture(folder):
    set_logo(folder, "Ours.PNG", b"first")
    set_logo(folder, "new.png", b"second")
    named = SETTINGS.read_text("utf-8").removeprefix("logo:").strip()
    assert (Path("logo.png").read_bytes(), Path(named).read_bytes()) == (b"first", b"second")


@pytest.mark.parametrize(("settings", "name"), [("title: Club\n", "logo.docx"), ("title: [\n", "logo.png")])
def test_a_refused_logo_leaves_nothing_behind(folder, settings, name):
    write(SETTINGS, settings)
    before = tree(folder)
    with pytest.raises(Refused):
        set_logo(folder, name, b"data")
    assert tree(folder) == before
