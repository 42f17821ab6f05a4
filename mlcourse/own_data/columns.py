"""From a column of text to numbers, dates, truth values or labels."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlcourse.arrays import Array
from mlcourse.own_data import dates
from mlcourse.own_data.reading import Reading, counted, listed, quoted
from mlcourse.own_data.spellings import CODE, DATE, GAPS, is_gap, number

_PLAIN = {mark: re.compile(rf"[-+\deE\n{mark}]*", re.ASCII) for mark in ".,"}
_ANY_CODE = re.compile(rf"^(?:{CODE.pattern})$", re.MULTILINE)
TRUTHS = {"true": True, "false": False}


@dataclass
class Column:
    """The work is done once for each distinct cell. `codes` says which of them each row holds."""

    name: str
    cells: Array
    lines: Array
    reading: Reading

    def __post_init__(self) -> None:
        self.codes, distinct = pd.factorize(self.cells.astype(object))
        declared = {"", *self.reading.missing}
        self.distinct: list[str] = ["" if cell in declared else cell for cell in distinct]
        self.counts = np.bincount(self.codes)

    def line_of(self, place: int) -> int:
        return int(self.lines[np.argmax(self.codes == place)])

    @cached_property
    def gaps(self) -> Array:
        return np.array([is_gap(cell) for cell in self.distinct])

    def typed(self, decimal: str) -> pd.Series:
        values = self._distinct_values(decimal)
        return values.take(self.codes).reset_index(drop=True)

    def _distinct_values(self, decimal: str) -> pd.Series:
        if self.name in self.reading.text:
            return self._labels({""})
        present = [cell for cell, gap in zip(self.distinct, self.gaps, strict=True) if not gap]
        if not present:
            return (
                self._labels(GAPS) if {"none"} & {cell.lower() for cell in self.distinct} else self._empty()
            )
        if all(cell.lower() in TRUTHS for cell in present):
            truths = [TRUTHS.get(cell.lower()) for cell in self.distinct]
            return pd.Series(truths, dtype="boolean" if self.gaps.any() else bool)
        if 2 * sum(bool(DATE.fullmatch(cell)) for cell in present[:50]) > len(present[:50]):
            found = dates.parsed(self.name, self.distinct, self.gaps, self.line_of, self.reading)
        else:
            found = self._numbers(present, decimal)
        return self._labels(self._word_gaps(present)) if found is None else found

    def _empty(self) -> pd.Series:
        return pd.Series(np.full(len(self.distinct), np.nan))

    def _labels(self, gaps: set[str]) -> pd.Series:
        labels = [None if cell in gaps else unicodedata.normalize("NFC", cell) for cell in self.distinct]
        return pd.Series(labels, dtype="str")

    def _word_gaps(self, present: list[str]) -> set[str]:
        if "NA" in self.distinct and all(re.fullmatch("[A-Z]{2}", cell) for cell in present):
            self.reading.notes.append(
                f"In {quoted(self.name)}, 'NA' is a label like the other two-letter codes. If it marks a "
                "gap, pass missing=['NA']."
            )
            return GAPS - {"NA"}
        return GAPS

    def _numbers(self, present: list[str], decimal: str) -> pd.Series | None:
        joined = "\n".join(present)
        values, units = np.full(len(self.distinct), np.nan), {""}
        if _PLAIN[decimal].fullmatch(joined):  # The usual case, at the speed of `float`.
            with suppress(ValueError):
                values[~self.gaps] = [float(cell.replace(",", ".")) for cell in present]
        if np.isnan(values).all():
            found = [number(cell, decimal) or (np.nan, None) for cell in self.distinct]
            values = np.array([value for value, _ in found])
            units = {unit for _, unit in found if unit is not None}
            if len(units) > 1:  # "5 kg" beside "5 lb" or "5": only the commonest way counts as a number.
                weights = pd.Series(self.counts).groupby([unit for _, unit in found]).sum()
                units = {weights.idxmax()}
                values[[unit not in units for _, unit in found]] = np.nan
        if np.isnan(values).all():
            return None
        has_fractions = bool((values[np.isfinite(values)] % 1).any())
        if not has_fractions and (code := _ANY_CODE.search(joined)):
            self._note(f"is text, so that codes such as {quoted(code[0])} keep every digit")
            return None
        if not self._are_all_numbers(values, has_fractions):
            return None
        if unit := units.pop():
            self._note("is in per cent, so 50% is 0.5" if unit == "%" else f"is in {quoted(unit)}")
        if unit == "%":
            return pd.Series(values / 100)
        is_whole = not has_fractions and decimal not in joined and (abs(values) < 2**53).all()
        return pd.Series(values.astype(np.int64) if is_whole else values)

    def _are_all_numbers(self, values: Array, has_fractions: bool) -> bool:
        """False for a column of labels, some of them digits. Stray words among numbers are an error."""
        strays = np.flatnonzero(np.isnan(values) & ~self.gaps)
        if not len(strays):
            return True
        words = [self.distinct[place] for place in strays]
        share = self.counts[strays].sum() / self.counts[~self.gaps].sum()
        is_scale = (  # Such as 0, 1, 2, 3+.
            len(values) <= 12
            and self.counts[strays].min() >= 3
            and (share >= 0.25 or all(re.search(r"\d", word) for word in words))
        )
        are_codes = len(strays) > 2 and share > 0.1  # Such as ticket numbers.
        if share > 0.5 and not (has_fractions and len(strays) <= 2 < len(values) - len(strays)):
            return False
        if not has_fractions and (is_scale or are_codes):
            self._note(f"is text: beside numbers it has {quoted(words[0])} (line {self.line_of(strays[0])})")
            return False
        lines = self.lines[np.isin(self.codes, strays)]
        others = f" The same goes for {counted(len(lines) - 1, 'more line')}: {listed(lines[1:], 5)}."
        raise self.reading.error(
            f"column {quoted(self.name)} holds numbers, but here it has {quoted(words[0])}."
            f"{others if len(lines) > 1 else ''} Correct the file, or pass missing={words[:5]!r} to make a "
            f"gap, skip=[{lines[0]}] to leave the row out, or text={[self.name]!r} to keep it all as text.",
            lines[0],
        )

    def _note(self, remark: str) -> None:
        self.reading.notes.append(f"{quoted(self.name)} {remark}.")
