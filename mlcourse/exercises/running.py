"""Calling a learner's function so that nothing it does escapes, and reporting how it stopped."""

import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from mlcourse.exercises.result import NOT_ATTEMPTED, Verdict
from mlcourse.exercises.values import Parts, as_parts

MOST_PRINTED, MOST_YIELDED = 600, 100_000
ADVICE = {  # Words in an error's text, and what they usually mean.
    ("broadcast", "matmul", "not aligned"): "Two shapes do not fit. Write each array's shape beside it.",
    ("is not defined",): "Check the spelling, and run the cells above, starting with the first.",
    ("out of bounds", "out of range"): "Check which index runs over samples and which over features.",
    ("recursion depth",): "The function keeps calling itself.",
    ("math range error", "math domain error"): "That is an overflow or a log of 0: rearrange the formula.",
    ("truth value of an array",): "`if`, `max` and `and` take single values. Use `np.where` or a mask.",
}


class Transcript(io.StringIO):
    """Keeps only the start, so that printing in an endless loop does not fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


@dataclass
class Run:
    value: Any = None
    parts: Parts | None = None
    error: BaseException | None = None
    printed: str = ""
    warned: str = ""
    changed: int | None = None  # The position of an argument that the function altered.


def call(function: Callable[..., Any], arguments: Sequence[Any], names: Sequence[str]) -> Run:
    """Call it on copies of the arguments. Only the user's own interrupt gets through."""
    run, copies, transcript = Run(), deepcopy(arguments), Transcript()
    with (
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="warn", under="ignore"),
        redirect_stdout(transcript),
        redirect_stderr(transcript),
    ):
        warnings.simplefilter("default")
        try:
            value = function(*copies)
            run.value = list(islice(value, MOST_YIELDED)) if isinstance(value, Iterator) else value
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            run.error = error
        else:
            run.parts = as_parts(run.value, names)
    run.printed = transcript.getvalue().rstrip()
    run.warned = next((str(w.message) for w in caught if issubclass(w.category, RuntimeWarning)), "")
    for position, (before, after) in enumerate(zip(arguments, copies, strict=True)):
        if isinstance(before, np.ndarray) and not np.array_equal(before, after, equal_nan=True):
            run.changed = position
    return run


def explain_error(error: BaseException, signature: str) -> Verdict:
    """Point at the deepest line that the learner wrote, not at the inside of NumPy."""
    frames = _learners_frames(error)
    if isinstance(error, NotImplementedError):
        if frames and frames[-1][0].f_code is not frames[0][0].f_code:
            return Verdict(NOT_ATTEMPTED, f"It needs `{frames[-1][0].f_code.co_name}`: write that first.")
        return Verdict(
            NOT_ATTEMPTED, "Replace `raise NotImplementedError()` with your answer, and run both cells."
        )
    kind = type(error).__name__
    summary = "".join(traceback.format_exception_only(error)).strip()[:400]
    if not frames and isinstance(error, TypeError):
        return Verdict("wrong arguments", f"The check calls `{signature}`. Keep those parameters.", summary)
    if not frames:
        return Verdict(kind, f"Calling `{signature}` raised an error.", summary)
    frame, number = frames[-1]
    source = linecache.getline(frame.f_code.co_filename, number, frame.f_globals).strip()
    advice = next((text for signs, text in ADVICE.items() if any(sign in summary for sign in signs)), "")
    text = f"Your code stopped at line {number}, in `{frame.f_code.co_name}`. {advice}".strip()
    return Verdict(kind, text, f"line {number}: {source}\n{summary}" if source else summary)


def _learners_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    return [(frame, number) for frame, number in frames if frame.f_globals is frames[0][0].f_globals]
