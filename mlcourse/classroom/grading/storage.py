"""What grading remembers between runs: small JSON files, each with a format version."""

import json
from pathlib import Path
from typing import Any

from mlcourse.classroom.files import write
from mlcourse.classroom.shipped import UsageError

FORMAT = 1


def save(path: Path, record: dict[str, Any]) -> None:
    write(path, json.dumps({"format": FORMAT, **record}, indent=1, ensure_ascii=False))


def load(path: Path) -> dict[str, Any]:
    """The record, or an empty one if there is no such file."""
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise UsageError(f"{path} was written by a later mlcourse. Upgrade mlcourse to go on.")
    except (ValueError, KeyError, TypeError):
        raise UsageError(
            f"{path} is damaged. Put back a sound copy, or delete it and grade all the submissions again."
        ) from None
    del record["format"]
    return record
