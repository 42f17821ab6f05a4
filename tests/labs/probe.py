"""Reaches inside a lab, and works its pointer the way the browser does."""

from itertools import count

import ipywidgets as widgets
import numpy as np

from mlcourse.labs.binder.canvas import HEIGHT, WIDTH

_gesture_ids = count(1)


def record(lab):
    return lab._record


def view(lab):
    return lab._canvas.view


def panels(lab):
    return lab._canvas.figure.axes


def message(lab):
    return lab._screen.message


def numbers(lab):
    return dict(lab._screen.numbers)


def values(control):
    """Every value that a control can take."""
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    steps = round((control.max - control.min) / control.step)
    return [type(control.value)(value) for value in np.linspace(control.min, control.max, steps + 1)]


def set_controls(lab, **settings):
    for name, value in settings.items():
        lab.controls[name].value = value
    return lab


def fraction(lab, panel, point):
    """Where a point in a panel's data coordinates lies in the picture, measured from the top left."""
    x, y = panels(lab)[panel].transData.transform(point)
    return [float(x / WIDTH), float(1 - y / HEIGHT)]


def gesture(start, now, dragged):
    return {"id": next(_gesture_ids), "start": start, "now": now, "dragged": dragged, "finished": True}


def drag(lab, start, end, panel=0):
    lab._screen.gestures = [gesture(fraction(lab, panel, start), fraction(lab, panel, end), True)]


def click(lab, point, panel=0):
    at = fraction(lab, panel, point)
    lab._screen.gestures = [gesture(at, at, False)]
