"""Which names may be one person's."""

from pathlib import Path

import pytest

from c8site.club.alike import NameIndex
from c8site.club.load import load_club
from tests.club import roster

ALIKE = [
    ("Katherine Moss", "Kate Moss"), ("Katherine Moss", "K. Moss"), ("Katherine Moss", "Katie M"), ("Kate Moss", "Katie M"),
    ("Mike Smith", "Michael Smith"), ("Bob Lane", "Robert Lane"), ("Liz Gray", "Elizabeth Gray"), ("Mike", "Michael"),
    ("Katherine Moss", "Catherine Moss"), ("Sara Lund", "Sarah Lund"), ("Steven Hay", "Stephen Hay"), ("Jon Hay", "John Hay"),
    ("Ada Quill", "Ada Qiull"), ("Ada Quill", "Ada Quil"), ("Ada Quill", "Quill, Ada"), ("Ada Quill", "Ada M. Quill"),
    ("Jan Müller", "Jan Mueller"), ("Ann O'Neil", "Ann ONeil"), ("Alex Popescu", "Alexandru Popescu"), ("Ingrid", "Ingrid Berg"),
    ("Ann Gray", "Ann Gray-Hill"), ("Ada Quill", "Dr Ada Quill"), ("Дарья Волкова", "Д. Волкова"), ("Rebecca Ng", "Becky Ng"),
]  # fmt: skip
UNALIKE = [
    ("Ann Moss", "Alan Moss"), ("Mark Moss", "Mary Moss"), ("Dan Lee", "Jan Lee"), ("Ann Moss", "Nancy Moss"),
    ("Paul Hay", "Paula Hay"), ("Julia Hay", "Julian Hay"), ("Kate Moss", "Kate Ross"), ("Kate Moss", "Kate Miller"),
    ("Samuel Reed", "Samantha Reed"), ("Mary Hay", "Martin Hay"), ("Chris A. Lee", "Chris B. Lee"), ("K. Moss", "J. Moss"),
    ("Guest 1", "Guest 2"), ("Former player 1", "Former player 11"), ("Sol", "Sal"), ("王伟", "王芳"), ("Eric Hay", "Erica Hay"),
    ("Daniel Hay", "Danielle Hay"), ("Maria Hay", "Mario Hay"), ("Jason Hay", "Mason Hay"), ("Simon Hay", "Simone Hay"),
]  # fmt: skip


@pytest.mark.parametrize(("one", "other"), ALIKE + UNALIKE)
def test_a_pair_is_judged_the_same_from_either_side(one, other):
    expected = (one, other) in ALIKE
    assert NameIndex([one]).like(other) == [one] * expected
    assert NameIndex([other]).like(one) == [other] * expected
    assert NameIndex([one, other]).like(one) == [other] * expected


def test_a_club_of_300_has_its_doubles_found_among_few_false_ones():
    planted = roster.club(300, 60, doubles=40)
    raised = {frozenset((one.name, other.name)) for one, other in load_club(Path.cwd()).directory.doubles}
    assert len(planted) > 35 and len(planted & raised) >= 0.9 * len(planted) and len(raised - planted) <= 40
