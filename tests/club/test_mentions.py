import unicodedata

import pytest

from c8site.club.mentions import Mentions

HIDDEN = {"José Núñez": "J.", "Łukasz Ørsted": "Luke", "Noah": "N", "Ann O'Neil": "Annie", "王伟": "W", "Jürgen Weiß": "Jay", "Player 1": "One", "???": "Q"}  # fmt: skip
PUBLIC = ["Noah Brandt", "Player 10", "Jose Nunez Junior", *HIDDEN.values()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thanks, JOSE NUNEZ!", "Thanks, J.!"),
        (unicodedata.normalize("NFD", "to José Núñez."), "to J."),
        ("jose_nunez-2026.png", "J.-2026.png"),
        ("JoseNunezCup", "J.Cup"),
        ("thejosenunezcup", "J."),
        ("Núñez, José", "J."),
        ("?q=Jos%C3%A9+N%C3%BA%C3%B1ez&x=1", "?q=J.&x=1"),
        ("Jos%E9%20N%FA%F1ez", "J."),
        ("Jos%25C3%25A9%2520Nunez", "J."),
        ("Jos&eacute;&nbsp;N&#250;&#xF1;ez", "J."),
        ("Jos&amp;eacute; Nunez", "J."),
        ("Ｊｏｓｅ Ｎｕｎｅｚ", "J."),
        ("Jo\u200dse Nu\xadnez", "J."),
        ("**José** <b>Núñez</b>", "**J.**<b></b>"),
        ("lukasz\norsted, Lukasz Oersted", "Luke, Luke"),
        ("Juergen Weiss and jurgen-weiss", "Jay and Jay"),
        ("Ann ONeil's cup, Ann O’Neils cup, ann o\\'neil", "Annie's cup, Annies cup, Annie"),
        ("恭喜王伟夺冠", "恭喜W夺冠"),
        ("noah2026 met Player 1 and ???", "N2026 met One and Q"),
    ],
)
def test_every_form_is_replaced(text, expected):
    assert Mentions(HIDDEN, PUBLIC).replace(text) == expected


@pytest.mark.parametrize(
    "text",
    ["No, ah, not that", "Noahs and Manoah", "noah-brandt", "Player 10, Player 12", "Jose Nunez Junior", "José", "R&D; 100% &x;", "王"],
)  # fmt: skip
def test_other_words_and_longer_public_names_stay(text):
    assert Mentions(HIDDEN, PUBLIC).replace(text) == text


def test_a_public_player_keeps_a_name_that_differs_only_by_accents():
    assert Mentions({"José": "J"}, ["Jose"]).replace("Jose beat José and Josè") == "Jose beat J and J"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A. Quill, A.Quill, A Quill and A. M. Quill", "Ace, Ace, Ace and Ace"),
        ("Ada Quill, Ada M. Quill and Quill, Ada", "Ace, Ace and Ace"),
        ("Quill, A. and QUILL A", "Ace. and Ace"),
        ('Ada "The Pen" Quill and Ada (Ace) Quill', "Ace and Ace"),
        ("Ada J. Quill", "Ace"),
        ('Ada "won" it', None),
        ("with a quill, and B. Quill", None),
        ("Quill, a pen. Quill. A pen. Quilla", None),
        ("Thanks, Ada\n\n![Quill](pen.png)", None),
        ("Ada\n\nQuill and ink", None),
        ("- Ada\n- Quill", None),
        ("[Ada](https://example.org/quill)", None),
        ("See [her page](https://example.org/ada-quill).", "See her page."),
        ("[Ada Quill](https://example.org/1 'Ada Quill')", "[Ace](https://example.org/1 'Ace')"),
        ("A ![photo](ada_quill.png) of her", "A  of her"),
        ("At https://example.org/Ada%20Quill, or ada.quill@example.org.", "At , or ."),
        ("[1]: https://example.org/ada-quill", ""),
        ('<a href="/ada-quill">her</a>', "<a >her</a>"),
    ],
)
def test_initials_paragraphs_and_links(text, expected):
    assert Mentions({"Ada Maria Quill": "Ace"}, []).replace(text) == (text if expected is None else expected)


def test_a_nickname_with_the_surname_and_the_initials_of_a_double_name_are_replaced():
    mentions = Mentions({'Robert "Bob" Smith': "One", "Jean-Pierre Dupont": "Two"}, [])
    assert mentions.replace("Bob Smith, J.-P. Dupont, JP Dupont and Bob") == "One, Two, Two and Bob"
