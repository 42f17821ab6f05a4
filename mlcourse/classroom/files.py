"""Writing a file safely, and telling later whether it has changed."""

import hashlib
from pathlib import Path


def digest(content: bytes | str) -> str:
    return hashlib.sha256(content.encode("utf-8") if isinstance(content, str) else content).hexdigest()


def write(path: Path, content: bytes | str) -> None:
    """All or nothing, since half a file would pass for somebody's work and never be mended."""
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
