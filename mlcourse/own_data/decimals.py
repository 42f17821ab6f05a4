"""Whether a file writes one and a half as 1.5 or as 1,5."""

import re

import numpy as np

from mlcourse.arrays import Array
from mlcourse.own_data.reading import Reading, quoted
from mlcourse.own_data.spellings import is_gap, is_word, number

SAMPLE = 200  # Marked cells a column. A later cell in the other convention is reported as a stray.
CHOOSE = "Pass decimal='.' or decimal=',' to say which mark starts the fraction."


def decimal_mark(names: list[str], cells: Array, lines: Array, reading: Reading) -> str:
    """One cell such as 0,25 or 1,234.5 settles it for the whole file, and 1,234 alone does not."""
    proofs: dict[str, tuple[int, str]] = {}
    doubtful: list[tuple[int, str]] = []
    for name, column in zip(names, cells.T, strict=True):
        start = [cell for cell in column[:SAMPLE].tolist() if not is_gap(cell)]
        if name in reading.text or 2 * sum(map(is_word, start)) > len(start):
            continue
        has_bare_numbers = any(cell.isdecimal() and cell != "0" for cell in start)
        marked = (np.strings.find(column, ".") >= 0) | (np.strings.find(column, ",") >= 0)
        for at in np.flatnonzero(marked)[:SAMPLE]:
            cell = column[at]
            point, comma = number(cell, "."), number(cell, ",")
            if point and comma:
                # A point is a decimal point unless something hints at thousands, as 12.000 beside 45 does.
                is_padded = reading.sep not in (",", None) and re.search(r"\.\d\d0\b", cell)
                if "," in cell or (has_bare_numbers and (is_padded or reading.sep == ";")):
                    doubtful.append((lines[at], cell))
            elif point or comma:
                proofs.setdefault("." if point else ",", (lines[at], cell))
    if len(proofs) == 2:
        (first_line, first), (line, cell) = sorted(proofs.values())
        problem = f"{quoted(cell)} and {quoted(first)} (line {first_line}) use different decimal marks."
        raise reading.error(f"{problem} {CHOOSE}", line)
    if doubtful and not proofs:
        line, cell = min(doubtful)
        raise reading.error(f"the mark in {quoted(cell)} may also separate thousands. {CHOOSE}", line)
    if "," in proofs:
        reading.notes.append(f"Numbers have a decimal comma, as in {quoted(proofs[','][1])}.")
    return next(iter(proofs), ".")
