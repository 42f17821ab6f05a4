"""Dates, read only when their order of day and month is certain."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from mlcourse.arrays import Array
from mlcourse.own_data.reading import Reading, quoted
from mlcourse.own_data.spellings import DATE

_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]")


def parsed(
    name: str, cells: list[str], gaps: Array, line_of: Callable[[int], int], reading: Reading
) -> pd.Series | None:
    """A date for each cell, or None, with a doubt, if the column must stay text."""
    starts = [(at, int(m[1]), int(m[2])) for at, cell in enumerate(cells) if (m := _YEAR_LAST.match(cell))]
    dayfirst = reading.dayfirst
    if dayfirst is None:
        dayfirst = any(first > 12 for _, first, _ in starts)
        unclear = [at for at, first, second in starts if first != second]
        if unclear and all(max(first, second) <= 12 for _, first, second in starts):
            reading.doubt(
                f"{quoted(cells[unclear[0]])} may start with the day or the month, so {quoted(name)} stays "
                "text. Pass dayfirst=True or dayfirst=False.",
                line_of(unclear[0]),
            )
            return None
    written = pd.Series([cell if DATE.fullmatch(cell) else None for cell in cells], dtype="str")
    written = written.str.replace("[年月]", "-", regex=True).str.replace("日", "")
    for at, first, second in starts:  # pandas would swap the two in silence where the month passes 12.
        if (second if dayfirst else first) > 12:
            written[at] = None
    found = pd.to_datetime(written, format="ISO8601", errors="coerce", utc=True)
    if found.isna().sum() > written.isna().sum():
        order = dayfirst and bool(starts)
        found = pd.to_datetime(written, format="mixed", dayfirst=order, errors="coerce", utc=True)
    if len(failed := np.flatnonzero(found.isna() & ~gaps)):
        problem = f"{quoted(cells[failed[0]])} is no date like the others, so {quoted(name)} stays text."
        reading.doubt(f"{problem} Correct it, or list it in missing=.", line_of(failed[0]))
        return None
    return found.dt.tz_localize(None).dt.as_unit("us")
