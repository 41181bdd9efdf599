import csv
import io

import pytest

from c8site.render.data import csv_file


def cells(rows, separator):
    text = csv_file(rows).decode("utf-8-sig")
    return [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", ["=Ace", "Bob;=1+1", "Bob; @x;", 'Bob;"+1', "Bob,=1", "-Bo;-Cy"])
def test_no_cell_is_a_formula_with_either_separator(name, separator):
    assert not any(cell.strip(' "').startswith(tuple("=+-@")) for cell in cells([[1, name, 2], [name, 1]], separator))


def test_other_values_stay_as_they_are():
    assert csv_file([["Ann-Marie", -3, None], [1, "Bo; Cy"]]) == '\ufeffAnn-Marie,-3,\r\n1,"Bo; Cy"\r\n'.encode()
