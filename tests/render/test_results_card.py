import io
import random
import zlib
from pathlib import Path

import png
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from c8site.publish.build import site_files
from c8site.render.lettering import Lettering
from c8site.render.logo import logo_fault, small_logo
from tests.club.events import event
from tests.helpers import c8, write


def card(first="Sol", more="date: 2026-11-06"):
    event("e", first, more)
    data = dict(site_files(Path.cwd()))["events/e/card.png"]
    chunks = png.Reader(bytes=data).chunks()
    zlib.decompress(b"".join(part for kind, part in chunks if kind == b"IDAT"))  # both check their sums
    return Image.open(io.BytesIO(data)).convert("RGB")


def differs(one, other):
    return ImageChops.difference(one, other).getbbox()


def test_it_shows_the_winner_and_the_date_of_a_finished_event():
    usual = card()
    assert usual.size == (1200, 630)
    left, top, _, bottom = differs(usual, card("Дарья Ελένη Łukasz"))
    assert left >= 200 and 300 < top < bottom < 440
    assert 250 < differs(usual, card(more="date: 2026-11-13"))[1] < 300
    event("running", more="rounds: 4")
    assert "events/running/card.png" not in dict(site_files(Path.cwd()))


def test_it_has_the_public_name_and_no_disqualified_player():
    assert not differs(card("Ace", "seed: x"), card("Real", "players: [{name: Real, shown as: Ace}, Tia, Uma, Vic]"))
    one, other = (card(name, f"players: [{{name: {name}, disqualified: yes}}, Tia, Uma, Vic]") for name in ("A", "B"))
    assert not differs(one, other)


def test_long_texts_keep_the_margin():
    write("c8site.yaml", f"title: {'Wide Club ' * 19}")
    picture = card("W" * 200, f"name: {'Long Name ' * 19}")
    assert (
        len(picture.crop((1145, 150, 1200, 630)).getcolors())
        == len(picture.crop((1145, 0, 1200, 140)).getcolors())
        == 1
    )
    assert len(picture.crop((1090, 330, 1130, 420)).getcolors()) > 1


def test_a_name_that_no_font_has_is_never_drawn_in_part():
    lettering = Lettering([], 700)
    assert [lettering.writable(name) for name in ("Zoë 🎉 Nguyễn", "Li 伟", "محمد")] == ["Zoë Nguyễn", "", ""]
    assert not differs(card("王伟"), card("Li 伟"))


def logo(mode="RGB", size=(333, 250)):
    picture = Image.new("RGB", size, "white")
    draw = ImageDraw.Draw(picture)
    draw.ellipse((0, 0, size[0] * 0.7, size[1] * 0.9), "#168a55")
    draw.rectangle((size[0] * 0.5, size[1] * 0.1, size[0] * 0.9, size[1] * 0.4), "#d6334b")
    return picture.convert(mode)


def saved(picture, kind, **options):
    picture.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("picture", "kind", "options"),
    [
        *((logo(mode), "png", {}) for mode in ("RGB", "RGBA", "P", "L", "LA")),
        (logo("RGBA").rotate(30), "png", {}),
        (logo(), "png", {"transparency": (0x16, 0x8A, 0x55)}),
        (logo(size=(40, 30)), "png", {}),
    ],
)
def test_a_logo_looks_as_it_does_to_pillow(picture, kind, options):
    data = saved(picture, kind, **options)
    palette, rows = small_logo(data, 200, 60, 180)
    ours = Image.frombytes("P", (len(rows[0]), len(rows)), b"".join(rows))
    ours.putpalette([channel for color in palette for channel in color])
    theirs = Image.open(io.BytesIO(data)).convert("RGBA")
    theirs = Image.alpha_composite(Image.new("RGBA", theirs.size, "white"), theirs).convert("RGB")
    gap = ImageChops.difference(ours.convert("RGB"), theirs.resize(ours.size, Image.Resampling.BOX))
    assert ours.height == 60 and max(ImageStat.Stat(gap).mean) < 5


def test_a_logo_that_is_left_off_has_a_reason():
    draw, data = random.Random(1), saved(logo(size=(24, 16)), "png")
    faults = {
        saved(logo(), "jpeg"): "it is not a PNG",
        saved(Image.new("1", (2049, 2048)), "png"): "it is larger than 2,048 by 2,048 pixels",
        data[: len(data) // 2]: "it is damaged",
    }
    for at in draw.sample(range(8, len(data)), 25):
        faults[data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]] = "it is damaged"
    assert not logo_fault(data)
    for picture, why in faults.items():
        assert (logo_fault(picture), small_logo(picture, 9, 9, 9)) == (why, None)


def test_build_says_when_the_logo_is_left_off_and_strict_still_passes():
    event("e", "Sol", "date: 2026-11-06")
    for kind, is_left_off in (("jpeg", True), ("png", False)):
        write(f"logo.{kind}", saved(logo(size=(24, 16)), kind))
        write("c8site.yaml", f"logo: logo.{kind}")
        assert ("not on the results cards, since it is not a PNG" in c8("build", "--strict").stdout) == is_left_off


def test_the_logo_and_the_accent_reach_the_card():
    write("logo.png", saved(logo(), "png"))
    write("c8site.yaml", 'logo: logo.png\naccent: "#0000ff"')
    picture = card()
    red, green, blue = picture.getpixel((110, 80))
    assert green > blue > red and picture.getpixel((5, 145)) == (0, 0, 255)
