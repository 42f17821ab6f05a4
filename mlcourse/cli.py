"""The `mlcourse` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from mlcourse.classroom import start
from mlcourse.classroom.shipped import UsageError


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except UsageError as error:
        print(f"mlcourse: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"mlcourse: {error}. Check the path, and that you may read and write there.", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mlcourse", description="Learn, teach and grade the course.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    command = commands.add_parser("start", help="copy the course to your own folder and open JupyterLab")
    command.add_argument("folder", metavar="DIR", nargs="?", type=Path, help="your folder (my-course)")
    command.add_argument("--no-launch", action="store_true", help="copy, but do not open JupyterLab")
    command.add_argument("--solutions", action="store_true", help="also copy the worked solutions")
    command.add_argument("--refresh", metavar="N", type=int, help="back up your chapter N and replace it")
    command.set_defaults(run=_start)

    return parser


def _start(options: argparse.Namespace) -> None:
    default = Path.cwd() if Path(start.RECORD).exists() else Path("my-course")
    folder = (options.folder or default).expanduser()
    print(
        *start.copy_course(folder, solutions=options.solutions, refresh=options.refresh), sep="\n", flush=True
    )
    if not options.no_launch:
        start.open_jupyterlab(folder)
