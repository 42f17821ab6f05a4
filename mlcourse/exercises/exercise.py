"""What every kind of exercise has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mlcourse.exercises.result import Verdict


class Mistake:
    """A known mistake, and one or more wrong answers that make it: functions, numbers or options."""

    def __init__(self, label: str, text: str, *answers: Any) -> None:
        self.verdict, self.answers = Verdict(label, text), answers


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    name: str
    points: int
    mistakes: Sequence[Mistake] = ()
    parts: tuple[str, ...] = ()  # The names of the results, where the answer is a tuple.
    uses: tuple[str, ...] = ()  # Earlier exercises whose functions the answer calls.
    from_scratch: bool = False  # True if calling mlcourse or scikit-learn would dodge the work.
    chapter: int = 0  # The catalogue fills this in.

    @abstractmethod
    def judge(self, answer: Any, seed: int) -> Verdict: ...
