"""Rows as a CSV file in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

# Where the list separator is a semicolon, Excel starts a cell after one, even inside another column's quotes.
_FORMULA = re.compile(r"""(^|;[\s"]*)(?=[=+@-])""")
_AT_RISK = re.compile(r";|^[=+@-]")


def csv_file(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    out = io.StringIO()
    plain, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    rows = list(rows)
    at_risk = {value for value in set(chain(*rows)) if isinstance(value, str) and _AT_RISK.search(value)}
    for row in rows:
        if at_risk and not at_risk.isdisjoint(row):
            quoting.writerow([_FORMULA.sub(r"\1'", value) if isinstance(value, str) else value for value in row])
        else:
            plain.writerow(row)
    return out.getvalue().encode("utf-8-sig")  # the mark makes Excel read it as UTF-8
