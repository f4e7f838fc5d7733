"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# Matches where a formula could start. That includes the middle of a cell, because some spreadsheets, such as German
# ones, split at semicolons.
_BEFORE_A_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")
# Without it, Excel reads UTF-8 as the local code page.
BYTE_ORDER_MARK = "\ufeff"


def as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub(r"\1'", cell)


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
