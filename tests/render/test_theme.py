"""A site folder of its own, with the overrides that docs/site.md promises."""

from pathlib import Path

import pytest

from c8site.render.theme import DARK_PAGE, LIGHT_PAGE, contrast, readable_shade
from tests.helpers import c8, posix, text_of, write

BLOCKS = ("head", "header", "before_content", "after_content", "footer")


@pytest.fixture(autouse=True)
def event(folder):
    write("events/cup.yaml", "date: 2026-01-02\nvenue: Shop\nseason: Fall")


def test_title_logo_accent_and_pages_need_no_template():
    write("c8site.yaml", "title: Our <Club>\nlogo: art\\mark.png\naccent: '#ff0'")
    write("art/mark.png", b"picture")
    write("pages/about us.md", "# Who we are\n\n## Where\n![map](map.png) [more](more.md)")
    write("pages/map.png", b"map")
    write("pages/members.xlsx", b"private")
    c8("build")
    home, page = (Path(f"site/{name}.html").read_text("utf-8") for name in ("index", "pages/about us"))
    assert all(
        part in home
        for part in ("Our &lt;Club&gt;", 'src="assets/logo.png"', "--brand:#ffff00", 'about%20us.html">Who we are')
    )
    assert "<h2>Where</h2>" in page and 'src="map.png"' in page and 'href="more.html"' in page
    assert sorted(path.name for path in Path("site/pages").iterdir()) == ["about us.html", "map.png"]


@pytest.mark.parametrize("color", ["#ffff00", "#000000", "#ffffff", "#d6334b", "#808080"])
def test_any_accent_can_be_read(color):
    assert all(contrast(readable_shade(color, page), page) >= 4.5 for page in (LIGHT_PAGE, DARK_PAGE))


@pytest.mark.parametrize(
    "line",
    ["accent: #ff0", "logo: ../outside.png", "logo: events/cup.yaml", "url: example.org", "titel: X", "seasons: [A]"],
)
def test_bad_site_settings(line, folder):
    write(folder.parent / "outside.png", b"")
    write("c8site.yaml", f"\n\n{line}\n".encode())
    assert "c8site.yaml:3: error" in c8("build", status=1).stderr


def test_the_promised_blocks_and_variables():
    blocks = "".join(
        f"{{% block {name} %}}[{name} {{{{ site.title }}}}|{{{{ site.url }}}}|{{{{ page.title }}}}|{{{{ root }}}}]{{% endblock %}}"
        for name in BLOCKS
    )
    write("templates/base.html", '{% extends "c8site/base.html" %}' + blocks)
    facts = " ".join(f"{{{{ event.{name} }}}}" for name in ("name", "slug", "date", "venue", "season", "status"))
    write(
        "templates/event.html",
        f'{{% extends "c8site/event.html" %}}{{% block after_content %}}{{{{ super() }}}} {facts} é{{% endblock %}}'.encode(
            "utf-16"
        ),
    )
    write("templates/assets/style.css", "mine")
    write("templates/assets/extra.js", "more")
    write("c8site.yaml", "title: T\nurl: https://example.org")
    c8("build")
    page = text_of("site/events/cup/index.html")
    assert all(f"[{name} T|https://example.org/|Cup|../../]" in page for name in BLOCKS)
    assert "Cup cup 2026-01-02 Shop Fall upcoming é" in page
    assert (Path("site/assets/style.css").read_text(), Path("site/assets/extra.js").read_text()) == ("mine", "more")


@pytest.mark.parametrize(
    "broken", ["{% if %}", "{{ nothing.here }}", "{{ 1 / 0 }}", '{% include "gone.html" %}', "{{ x|nofilter }}"]
)
@pytest.mark.parametrize("command", ["build", "check"])
def test_a_broken_override_gives_its_file_and_line(broken, command):
    write(
        "templates/base.html", f'{{% extends "c8site/base.html" %}}\n{{% block footer %}}\n{broken}\n{{% endblock %}}'
    )
    assert "templates/base.html:3: error" in c8(command, status=1).stderr
    assert not Path("site").exists()


def test_an_override_that_extends_itself_is_told_what_to_write():
    write("templates/base.html", '{% extends "base.html" %}')
    assert 'Extend "c8site/base.html"' in c8("build", status=1).stderr


@posix
def test_a_link_out_of_the_assets_is_not_published():
    write("events/e.yaml", "")
    write("templates/assets/own.css", "a {}")
    Path("templates/assets/secret.txt").symlink_to(write("secret.txt", "private").absolute())
    c8("build")
    assert Path("site/assets/own.css").exists() and not Path("site/assets/secret.txt").exists()
