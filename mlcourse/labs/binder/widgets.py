"""The widgets of a lab: its screen, a widget for each kind of control, and their arrangement."""

from collections.abc import Iterator
from importlib.resources import files

import anywidget
import ipywidgets as widgets
import traitlets

from mlcourse.labs.spec import Choice, Control, Ladder, Slider, Steps, Switch


class Screen(anywidget.AnyWidget):
    """The instruction, the picture and the readout. A frame and its numbers travel in one message."""

    _esm = (files(__package__) / "screen.js").read_text(encoding="utf-8")
    _css = (files(__package__) / "screen.css").read_text(encoding="utf-8")

    instruction = traitlets.Unicode().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    takes_pointer = traitlets.Bool().tag(sync=True)
    png = traitlets.Bytes().tag(sync=True)
    numbers: traitlets.List = traitlets.List().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    # A trait, not messages: while the kernel is busy the browser keeps only the newest value.
    gestures: traitlets.List = traitlets.List().tag(sync=True, echo_update=False)


def widget_for(control: Control) -> widgets.ValueWidget:
    common = {"description": control.label, "value": control.value}
    match control:
        case Slider(step=int()):
            return widgets.IntSlider(min=control.low, max=control.high, step=control.step, **common)
        case Slider():
            digits = len(f"{control.step:g}".partition(".")[2])
            return widgets.FloatSlider(
                min=control.low, max=control.high, step=control.step, readout_format=f".{digits}f", **common
            )
        case Ladder():
            options = [(f"{rung:,.10g}".replace("inf", "∞"), rung) for rung in control.rungs]
            return widgets.SelectionSlider(options=options, **common)
        case Choice():
            return widgets.Dropdown(options=control.options, **common)
        case Switch():
            return widgets.Checkbox(indent=False, **common)
        case Steps():
            return widgets.IntSlider(max=control.last, **common)


def with_play(slider: widgets.IntSlider, steps: Steps) -> tuple[widgets.Box, widgets.Widget]:
    """The slider beside play buttons, and the link that keeps the two in step inside the browser."""
    play = widgets.Play(value=slider.value, max=slider.max, interval=steps.milliseconds, show_repeat=False)
    traitlets.dlink((slider, "max"), (play, "max"))
    return box("mlcourse-steps", slider, play), widgets.jslink((slider, "value"), (play, "value"))


def box(css_class: str, *children: widgets.Widget) -> widgets.Box:
    return widgets.Box(children).add_class(css_class)


def family(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """A widget and all that it holds. Each has its own channel to the browser, so each must be closed."""
    for child in getattr(widget, "children", ()):
        yield from family(child)
    yield from (getattr(widget, part) for part in ("layout", "style") if widget.has_trait(part))
    yield widget
