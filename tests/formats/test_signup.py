import pytest

from c8site.formats.signup import read_names
from c8site.problems import Problems, Refused

BOTH = ["Sol Reed", "Tia Moss"]


@pytest.mark.parametrize("file", ["form.csv", "pasted.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Email Address,What is your full name?,Deck name\n1/2/2026,a@b.org,Sol Reed,Ash\n1/2/2026,c@d.org,Tia Moss,\n",
        'Zeit;Vorname;Nachname;Notiz\n1;Sol;Reed;"a, b, c"\n2;Tia;Moss;\n',
        "Order #,Buyer name,Attendee first name,Attendee last name\n1,Pat Reed,Sol,Reed\n2,Pat Reed,Tia,Moss\n",
        "Parent's name,Player's name,Dropped\nPat,Sol Reed,maybe\nPat,Tia Moss,\n",
        "Name (First),Name (Last)\nSol,Reed\nTia,Moss\n",
        "Name,Status\nSol Reed,Attending\nUma Lund,Cancelled\nTia Moss,Attending\n",
        "1\tSol Reed\tsol@example.org\n2\tTia Moss\ttia@example.org\n",
        "Id,GamerTag,Paid\n1,Sol Reed,yes\n2,Tia Moss,no\n",
        "Name,Discord handle\n,Sol Reed\n,Tia Moss\n",
        "Name\nSol Reed\n\nTia Moss\n",
    ],
)
def test_exports(text, file):
    names = read_names(text.encode("utf-8-sig"), file, problems := Problems())
    assert [name.text for name in names] == BOTH
    assert not problems.failed


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Sol Reed\r\n2)Tia Moss <tia@example.org>", BOTH),
        ("• Sol Reed\n- Tia Moss\n\nReserves:\nUma", BOTH),
        ("Sol Reed, Tia Moss, Uma", [*BOTH, "Uma"]),
        ("Total Chaos\nMaybe\nKids\nUma", ["Total Chaos", "Maybe", "Kids", "Uma"]),
        ("Sol\n\nMaybe\nUma", ["Sol"]),
        ("Reed, Sol\nMoss, Tia", ["Reed, Sol", "Moss, Tia"]),
    ],
)
def test_typed_lists(text, names):
    assert [name.text for name in read_names(text.encode(), "pasted.txt", Problems())] == names


@pytest.mark.parametrize(("title", "names"), [("Tag", ["Sol Reed", "xx_8s"]), ("Club", ["Sol Reed"])])
def test_a_row_with_no_name_is_named(title, names):
    found = read_names(f"Name,{title}\nSol Reed,sunny\n,xx_8s\n".encode(), "form.csv", problems := Problems())
    assert [name.text for name in found] == names
    assert [(problem.place.line, problem.code) for problem in problems] == [(3, "row-not-read")]


def test_the_organizer_can_say_which_column_has_the_names():
    data = b"Wer,Woher\nSol Reed,North End\nTia Moss,South End\n"
    with pytest.raises(Refused, match="--column"):
        read_names(data, "form.csv", Problems())
    assert [name.text for name in read_names(data, "form.csv", Problems(), "wer")] == BOTH


def test_addresses_are_never_taken_for_names():
    with pytest.raises(Refused, match="no column of names"):
        read_names(b"sol@example.org\ntia@example.org\n", "form.csv", Problems())


@pytest.mark.parametrize(
    "text",
    ["First name,Last name\nSol,Reed\n,Lund\nTia,Moss", "Name,Email\nSol Reed\numa@example.org,Uma Lund\nTia Moss"],
)
def test_a_row_that_gives_no_name_is_named(text):
    names = read_names(text.encode(), "form.csv", problems := Problems())
    assert [name.text for name in names] == BOTH
    assert [(problem.place.line, problem.code) for problem in problems] == [(3, "row-not-read")]


@pytest.mark.parametrize("when", ["2026-03-14", "3/14/2026 19:02:11", "14.03.26"])
def test_timestamps_are_never_taken_for_names(when):
    with pytest.raises(Refused, match="no column of names"):
        read_names(f"Timestamp,Email\n{when},a@example.org\n{when},b@example.org\n".encode(), "form.csv", Problems())
