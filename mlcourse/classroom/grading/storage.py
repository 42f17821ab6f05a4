"""What grading remembers between runs: small JSON files, each with a format version."""

import hashlib
import json
from pathlib import Path
from typing import Any

from mlcourse.classroom.shipped import UsageError

FORMAT = 1


def digest(content: bytes | str) -> str:
    return hashlib.sha256(content.encode("utf-8") if isinstance(content, str) else content).hexdigest()


def write(path: Path, content: bytes | str) -> None:
    """All or nothing, so that an interrupted run leaves no half of a file."""
    content = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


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
