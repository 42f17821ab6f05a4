"""What the commands remember between runs: small JSON files, each with a format version."""

import json
from pathlib import Path
from typing import Any

from mlcourse.classroom.files import write
from mlcourse.classroom.shipped import UsageError

FORMAT = 1


def save(path: Path, record: dict[str, Any], *, escaped: bool = False) -> None:
    """`escaped` is harder to read, but keeps a file name whose bytes are not UTF-8."""
    write(path, json.dumps({"format": FORMAT, **record}, indent=1, ensure_ascii=escaped))


def load(path: Path, if_damaged: str, part: str | None = None) -> dict[str, Any]:
    """The record or one `part` of it, empty if there is no such file. `if_damaged` says what to do then."""
    if not path.exists():
        return {}
    try:
        record = dict(json.loads(path.read_bytes()))
        if record.pop("format") > FORMAT:
            raise UsageError(f"{path} was written by a later mlcourse. Upgrade mlcourse to go on.")
        return record if part is None else dict(record[part])
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"{path} is damaged. {if_damaged}") from None
