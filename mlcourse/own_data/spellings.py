"""How people write numbers, dates and gaps in a cell."""

import re
import unicodedata

GAPS = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A"}
# Among words these may be labels. Among numbers they can only be gaps. They are compared in lower case.
NUMBER_GAPS = {gap.lower() for gap in GAPS} | {"none", "n.a.", "nat", "-", "--", "–", "—", ".", "..", "\\n"}
NUMBER_GAPS |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}

_DAY = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d{4}年\d\d?月\d\d?日"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_TIME = r"[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M|Z|[+-]\d\d:?\d\d)?"
DATE = re.compile(rf"(?:{_DAY}|\d\d?[ -]{_MONTH}[ -]\d{{4}}|{_MONTH} \d\d?, \d{{4}})(?:{_TIME})?")
CODE = re.compile(r"0\d{2,}|\d{16,}")  # As a number it would lose its leading zeros or its last digits.

_SUFFIX = r" ?(?:[%$€£¥元]|°[CF]?|[kmc]?[gm]|ml)| [^\W\d][^\s\d]{0,11}"
_DRESSED = re.compile(
    rf"([-+(]?)([$€£¥]?) ?(-?[\d.,](?:[\d.,' ]*[\d.])?(?:[eE][-+]?\d+)?)([-)]?)({_SUFFIX})?"
)
_DIGITS = {
    mark: re.compile(
        rf"-?(?:(?:\d+|[1-9]\d{{0,2}}(?:(?:[{other}' ]\d{{3}})+|(?:,\d\d)+,\d{{3}}))(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = {
    ".": str.maketrans("", "", ",' "),
    ",": str.maketrans(",", ".", ".' "),
}


def number(cell: str, decimal: str) -> tuple[float, str] | None:
    """The value and the unit, as (−1200.5, "$") from "-$1,200.50". None if the cell is no number."""
    if not cell.isascii():  # Full-width digits, true minus signs and the like.
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").replace("’", "'")
    match = _DRESSED.fullmatch(cell)
    if match is None:
        return (float(cell), "") if cell.lower() in ("inf", "+inf", "-inf", "infinity", "-infinity") else None
    before, currency, digits, after, unit = match.groups("")
    signs = before + after
    if signs not in ("", "+", "-", "()") or not _DIGITS[decimal].fullmatch(digits):
        return None
    try:
        value = float(digits.translate(_PLAIN[decimal]))
    except ValueError:
        return None
    return -value if signs in ("-", "()") else value, currency + unit.strip()


def is_gap(cell: str) -> bool:
    return cell.lower() in NUMBER_GAPS


def is_value(cell: str) -> bool:
    """A number in either convention, or a date: something that seldom names a column."""
    return bool(number(cell, ".") or number(cell, ",") or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_value(cell)
