"""Rows as a CSV file in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Where the list separator is a semicolon, Excel starts a cell after one, even inside another column's quotes.
_FORMULA = re.compile(r"""(^|;[\s"]*)(?=[=+@-])""")
_AT_RISK = re.compile(r";|(?:^|\0)[=+@-]")


def csv_file(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    out = io.StringIO()
    plain, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        if _AT_RISK.search("\0".join([value for value in row if isinstance(value, str)])):
            quoting.writerow([_FORMULA.sub(r"\1'", value) if isinstance(value, str) else value for value in row])
        else:
            plain.writerow(row)
    return out.getvalue().encode("utf-8-sig")  # the mark makes Excel read it as UTF-8
