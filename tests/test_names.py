import pytest

from c8site.names import search_spellings


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Ada", ["ada"]),
        ("Müller", ["muller", "mueller"]),
        ("Søren Groß", ["søren groß", "soren gross", "soeren gross"]),
        ("Łukasz", ["łukasz", "lukasz"]),
    ],
)
def test_a_name_is_found_with_or_without_its_own_letters(name, spellings):
    assert search_spellings(name) == spellings
