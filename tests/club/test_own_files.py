from xml.etree import ElementTree

import pytest

from c8site.club.own_files import clean_svg
from tests.helpers import c8, tree, write

OPEN = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">'


@pytest.mark.parametrize(
    "active",
    [
        "<script>alert(1)</script>",
        '<s:script xmlns:s="http://www.w3.org/2000/svg">alert(1)</s:script>',
        '<h:img xmlns:h="http://www.w3.org/1999/xhtml" src="x" onerror="alert(1)"/>',
        '<g onLoad="alert(1)"/>',
        '<a l:href=" java&#9;script:alert(1)"><g/></a>',
        '<a><set attributeName="l:href" to="javascript:alert(1)"/></a>',
        "<foreignObject><p>alert</p></foreignObject>",
        '<use href="data:image/svg+xml,alert"/>',
        '<image href="https://example.org/alert.png"/>',
        "<style>@import 'alert.css';</style>",
        '<g style="fill: url( //example.org/alert)"/>',
        '<?xml-stylesheet href="alert.xsl"?>',
    ],
)
def test_nothing_active_is_left(active):
    cleaned = clean_svg(f'{OPEN}{active}<path d="M0 0h9"/></svg>'.encode(), str)
    assert b"alert" not in cleaned
    assert ElementTree.fromstring(cleaned).find("{http://www.w3.org/2000/svg}path").get("d") == "M0 0h9"


def test_the_drawing_stays():
    drawing = f"""{OPEN}<style>.a {{ fill: url("#g") }}</style><linearGradient id="g"/><use l:href="#p" fill="url(#g)"/>
    <image href="data:image/png;base64,AAAA"/><text xml:space="preserve">Café <tspan>&lt;8&gt;</tspan>!</text></svg>"""

    def parts(data):
        return [(part.tag, part.attrib, part.text, part.tail) for part in ElementTree.fromstring(data).iter()]

    assert parts(clean_svg(drawing.encode("utf-16"), str)) == parts(drawing)


def test_pages_and_the_logo_are_cleaned_and_an_unreadable_one_is_left_out():
    for name in ("pages/a.SVG", "logo.svg"):
        write(name, f"{OPEN}<script>alert(1)</script></svg>")
    write("pages/b.svg", "<svg><script>alert(1)</script>")
    write("c8site.yaml", "logo: logo.svg")
    assert "pages/b.svg: warning: this is not an SVG picture" in c8("build").stderr
    site = tree("site")
    assert "pages/b.svg" not in site and b"alert" not in site["pages/a.SVG"] + site["assets/logo.svg"]
