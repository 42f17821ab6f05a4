"""Points a notebook's links and pictures at files inside the exported folder."""

import base64
import hashlib
import mimetypes
import os
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from mlcourse.classroom.export.cells import data_url
from mlcourse.classroom.export.course import Warn


class Linker:
    """`pages` names each notebook's page. Whatever else a page needs is gathered in `files`."""

    def __init__(self, source: Path, pages: dict[Path, str], warn: Warn) -> None:
        self.files: dict[str, bytes] = {}
        self._source, self._pages, self._warn = source, pages, warn

    def relink(self, html: str, cell: NotebookNode, notebook: Path, on_slide: bool) -> BeautifulSoup:
        soup = BeautifulSoup(html, "html.parser")
        for media in soup.find_all(src=True):
            self._relink_media(media, cell, notebook)
        for link in soup.find_all("a", href=True):
            if address := self._destination(str(link["href"]), notebook, on_slide):
                link["href"] = address
            else:
                self._warn(f"{notebook.name} links to {unquote(str(link['href']))}, which is not exported.")
                link.unwrap()
        return soup

    def _destination(self, address: str, notebook: Path, on_slide: bool) -> str | None:
        url = urlsplit(address)
        if url.scheme or url.netloc or not (url.path or on_slide):
            return address
        target = _beside(notebook, url.path) if url.path else notebook
        if page := self._pages.get(target):
            if on_slide and not url.fragment and page.startswith("handouts/"):
                page = page.replace("handouts/", "slides/", 1)
            return f"../{quote(page)}" + (f"#{url.fragment}" if url.fragment else "")
        is_handed_out = target.is_relative_to(self._source) and target.suffix != ".ipynb"
        if is_handed_out and "solutions" not in target.relative_to(self._source).parts and target.is_file():
            return self._add(f"files/{target.relative_to(self._source).as_posix()}", target.read_bytes())
        return None

    def _relink_media(self, media: Tag, cell: NotebookNode, notebook: Path) -> None:
        address = str(media["src"])
        url = urlsplit(address)
        if url.scheme == "attachment":
            attached = cell.get("attachments", {}).get(unquote(address.partition(":")[2]), {})
            url = urlsplit(data_url(attached) or address)
        if url.scheme == "data":
            kind, is_encoded, content = url.path.partition(";base64,")
            if is_encoded:
                suffix = mimetypes.guess_extension(kind) or ""
                media["src"] = self._add_picture(base64.b64decode(unquote(content)), suffix)
        elif url.netloc:
            self._warn(
                f"{notebook.name} shows {address}, which needs a network. Save it beside the notebook."
            )
        elif not url.scheme and (file := _beside(notebook, url.path)).is_file():
            media["src"] = self._add_picture(file.read_bytes(), file.suffix)
        else:
            self._warn(f"{notebook.name} shows {unquote(address)}, which is missing.")
            media.replace_with(f"[{media.get('alt') or 'Missing picture'}]")

    def _add_picture(self, content: bytes, suffix: str) -> str:
        """Named by its content, so that a handout and its deck share one file."""
        return self._add(f"pictures/{hashlib.sha256(content).hexdigest()[:16]}{suffix}", content)

    def _add(self, name: str, content: bytes) -> str:
        self.files[name] = content
        return f"../{quote(name)}"


def _beside(notebook: Path, address: str) -> Path:
    return Path(os.path.normpath(notebook.parent / unquote(address)))
