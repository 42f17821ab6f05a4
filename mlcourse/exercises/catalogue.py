"""Every exercise by name. Each module in `chapters` gives its CHAPTER and its EXERCISES, in order."""

import pkgutil
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from types import MappingProxyType

from mlcourse.exercises import chapters
from mlcourse.exercises.exercise import Exercise


def _gather() -> dict[str, Exercise]:
    modules = [
        import_module(f"{chapters.__name__}.{m.name}") for m in pkgutil.iter_modules(chapters.__path__)
    ]
    found: dict[str, Exercise] = {}
    for module in sorted(modules, key=lambda module: module.CHAPTER):
        for exercise in module.EXERCISES:
            if exercise.name in found:
                raise ValueError(
                    f"Two exercises are called {exercise.name!r}. Rename one in {module.__name__}."
                )
            found[exercise.name] = replace(exercise, chapter=module.CHAPTER)
    return found


EXERCISES: Mapping[str, Exercise] = MappingProxyType(_gather())
