"""The part of grading that runs inside a student's kernel, before and after each test."""

import json
import sys
from typing import Any

import numpy as np
import numpy.testing
import psutil

from mlcourse.classroom.grading.shortcuts import library_among, modules_used
from mlcourse.exercises import EXERCISES, check
from mlcourse.exercises.result import Result


class Invigilator:
    """Made before any of the student's code runs, so it knows the checker and NumPy as they should be."""

    def __init__(self, shell: Any, memory: int) -> None:
        self.namespace = shell.user_ns
        self.results: list[Result] = []
        shell.ask_exit = sys.exit  # `exit()` would end the kernel a moment later, during an innocent cell.
        modules = [module for name, module in sys.modules.items() if name.startswith("mlcourse.exercises")]
        values = [value for module in modules for value in vars(module).values()]
        classes = {v for v in values if isinstance(v, type) and v.__module__.startswith("mlcourse.exercises")}
        owners = [np, np.testing, np.linalg, *modules, *classes, *EXERCISES.values()]
        self.originals = [(owner, dict(vars(owner))) for owner in owners]
        if sys.platform == "linux":
            # The grader watches memory in use everywhere. This also refuses one huge request at once.
            process = psutil.Process()
            ceiling, hard = process.memory_info().vms + 2 * memory, process.rlimit(psutil.RLIMIT_AS)[1]
            if hard == psutil.RLIM_INFINITY or ceiling < hard:
                process.rlimit(psutil.RLIMIT_AS, (ceiling, hard))

    def before(self, uses_checker: bool) -> str:
        for owner, attributes in self.originals:
            for name, value in attributes.items():
                if vars(owner).get(name) is not value and not name.startswith("__"):
                    (type if isinstance(owner, type) else object).__setattr__(owner, name, value)
        self.results.clear()
        if uses_checker:
            self.namespace["check"] = self._check
        return json.dumps({})

    def after(self, name: str) -> str:
        """How many checks ran, the first message of failure, and any library that the answer calls."""
        shortcut = ""
        if name in EXERCISES:
            modules = modules_used(self.namespace.get(name), [self.namespace.get(n) for n in EXERCISES])
            shortcut = library_among(modules, EXERCISES[name].from_scratch)
        failed = next((result.message for result in self.results if not result.passed), "")
        if self.namespace.get("check") == self._check:
            self.namespace["check"] = check
        return json.dumps({"checks": len(self.results), "failed": failed, "shortcut": shortcut})

    def _check(self, *arguments: Any, **options: Any) -> Result:
        self.results.append(check(*arguments, **options))
        return self.results[-1]
