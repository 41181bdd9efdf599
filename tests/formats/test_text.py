"""Bytes become the text that was typed, and go back as the same bytes."""

import pytest

from c8site.formats.text import decode
from c8site.problems import Place, Problems, Refused

WESTERN = ["Ada", "O’Neil", "José O’Neil", "Zoë", "Åsa Ørn", "Šárka", "5 €", "“Bo” – x", "ÉÈ", "½-½", "Bo\xa0"]
WORLD = ["李雷", "Łukasz", "Иван", "🎴", "xX_★Bo★_Xx", "Jose\u0301", "２：０", "Bo\u200b", "# coding: latin-1 é"]
TEXTS = ["name: {}\n", "name: {} \n", "# ==== {} ====\nplayers: [Al]\n", "Round;Player 1\r\n1;{};;;;\r\n"]


def read(data):
    return decode(data, Place("a.yaml"), problems := Problems()), [(p.code, p.place.line) for p in problems]


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [(encoding, mark) for encoding in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")]
    + [("utf-32-le", "\ufeff"), ("utf-32-be", "\ufeff")],
)
def test_unicode(encoding, mark):
    for text in (text.format(name) for text in TEXTS for name in WESTERN + WORLD):
        found, said = read(data := (mark + text).encode(encoding))
        assert (found.text, found.mark + found.text.encode(found.encoding), said) == (text, data, [])


def test_windows_text_is_read_with_a_warning_at_its_first_accent():
    for text in (text.format(name) for text in [*TEXTS, "{}"] for name in WESTERN[1:]):
        found, said = read(text.encode("cp1252"))
        assert (found, said) == ((text, "cp1252", b""), [("encoding", 2 if text.startswith("Round") else 1)])


@pytest.mark.parametrize(
    "data", [b"PK\3\4\x14\0\0\0", b"\0" * 64, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"name: a\n\0\0\0"]
)
def test_what_is_no_text(data):
    with pytest.raises(Refused, match="not a text file"):
        read(data)


def test_an_empty_file():
    assert read(b"")[0].text == ""


def test_the_old_mac_encoding_is_refused_where_it_cannot_be_windows():
    with pytest.raises(Refused, match="Save it as UTF-8"):
        read("François\n".encode("mac-roman"))


@pytest.mark.parametrize("text", ["Ada\vBen\n", "name: A\n\f\n", "Name\r\nAda\r\n\x1a"])
def test_plain_letters_with_a_stray_control_character_are_read_without_a_warning(text):
    assert read(text.encode()) == ((text, "utf-8", b""), [])
