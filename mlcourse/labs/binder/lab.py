"""Binds a lab's compute and draw to controls, presets and the pointer."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from mlcourse.labs.binder import cells
from mlcourse.labs.binder.canvas import Canvas
from mlcourse.labs.binder.widgets import Screen, box, family, widget_for, with_play
from mlcourse.labs.spec import Settings, Slider, Spec, Steps


class Shown:
    """What every lab does as a cell's output: it shows itself, stores a picture and closes its widgets."""

    _name: str
    _screen: Screen

    @property
    def png(self) -> bytes:
        return self._screen.png

    def close(self) -> None:
        """Take the lab off the page."""
        self._close_widgets()

    def __repr__(self) -> str:
        return f"<The {self._name} lab. Run this cell to bring it to life.>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        stored = {"text/plain": repr(self), "image/png": self.png}  # For readers who have no kernel.
        return self._root._repr_mimebundle_(**options) | stored, {"image/png": {"alt": self._screen.alt}}

    def _own(self, root: widgets.Box, *links: widgets.Widget) -> None:
        self._root = root
        self._close_widgets = weakref.finalize(self, _close_all, [*links, *family(root)])
        self._close_widgets.atexit = False


class Lab(Shown):
    """A live lab. Leave it as the last line of a cell to show it.

    `controls` maps names to ipywidgets; setting a `.value` redraws at once. `png` is the current frame.
    `presets` lists the names that `choose` takes.
    """

    def __init__(self, spec: Spec, preset: str | None = None) -> None:
        self._spec, self._name = spec, spec.name
        self._settings = spec.opening
        self._canvases: dict[tuple[Any, ...], Canvas] = {}
        self._is_syncing = False
        self._press: tuple[float, Settings] = (0, {})
        self._last_finished_gesture = 0.0
        self.presets = tuple(spec.presets)
        self.controls = {name: widget_for(control) for name, control in spec.controls.items()}
        self._screen = Screen(
            instruction=spec.instruction, alt=spec.alt, takes_pointer=spec.pointer is not None
        )
        self._assemble()
        if preset is None:
            self.reset()
        else:
            self.choose(preset)
        cells.keep_until_rerun(self)

    def choose(self, preset: str) -> None:
        """Jump to a named moment."""
        if preset not in self.presets:
            raise ValueError(f"{self._spec.name} has no preset {preset!r}. Choose one of {self.presets}.")
        self._update({**self._spec.opening, **self._spec.presets[preset]})

    def reset(self) -> None:
        self._update(self._spec.opening)

    def close(self) -> None:
        """Take the lab off the page and free its figures."""
        super().close()
        self._canvases.clear()

    def _assemble(self) -> None:
        rows, links = [], []
        for name, widget in self.controls.items():
            widget.observe(weak(self._on_control, name), "value")
            if isinstance(control := self._spec.controls[name], Steps):
                widget, link = with_play(widget, control)
                links.append(link)
            rows.append(widget)
        buttons = [widgets.Button(description=name) for name in (*self.presets, "Reset")]
        for button, preset in zip(buttons, (*self.presets, None), strict=True):
            button.on_click(weak(self._on_button, preset))
        self._screen.observe(weak(self._on_gestures), "gestures")
        root = box(
            "mlcourse-lab", self._screen, box("mlcourse-controls", *rows), box("mlcourse-presets", *buttons)
        )
        self._own(root, *links)

    def _on_control(self, name: str, change: Any) -> None:
        if not self._is_syncing:
            self._update({name: change.new})

    def _on_button(self, preset: str | None, _button: widgets.Button) -> None:
        if preset is None:
            self.reset()
        else:
            self.choose(preset)

    def _on_gestures(self, change: Any) -> None:
        """The browser sends its last few gestures, so that quick clicks survive a busy kernel."""
        for sent in change.new:
            if sent["id"] <= self._last_finished_gesture:
                continue
            if sent["id"] != self._press[0]:
                self._press = sent["id"], self._settings
            if sent["finished"]:
                self._last_finished_gesture = sent["id"]
            gesture = self._canvas.gesture(sent["start"], sent["now"], not sent["dragged"])
            if gesture is not None and self._spec.pointer is not None:
                self._update(self._spec.pointer(self._press[1], gesture))

    def _update(self, changes: Settings) -> None:
        settings = self._settings_after(changes)
        record = self._spec.compute(**settings)
        if "step" in settings:
            settings["step"] = min(settings["step"], record.last_step)
        self._settings, self._record = settings, record
        numbers, message = self._spec.readout(record)
        with self._screen.hold_sync():
            self._screen.png = self._canvas.png(record)
            self._screen.numbers, self._screen.message = list(numbers.items()), message
        self._sync_controls()

    def _settings_after(self, changes: Settings) -> dict[str, Any]:
        settings = {**self._settings, **changes}
        for name, control in self._spec.controls.items():
            if isinstance(control, Slider):
                settings[name] = min(max(settings[name], control.low), control.high)
            elif isinstance(control, Steps) and name not in changes:
                was_at_end = settings[name] == self._record.last_step
                settings[name] = control.last if was_at_end else settings[name]
        return settings

    def _sync_controls(self) -> None:
        self._is_syncing = True
        try:
            if "step" in self.controls:
                self.controls["step"].max = self._record.last_step
            for name, widget in self.controls.items():
                widget.value = self._settings[name]
        finally:
            self._is_syncing = False

    @property
    def _canvas(self) -> Canvas:
        scene = {name: self._settings[name] for name in self._spec.scene}
        key = tuple(scene.values())
        if key not in self._canvases:
            self._canvases[key] = Canvas(partial(self._spec.view, **scene))
        return self._canvases[key]


def weak(method: Callable[..., None], *first: Any) -> Callable[..., None]:
    """ipywidgets holds every open widget for ever. A plain callback would make it hold the figures too."""
    reference = weakref.WeakMethod(method)

    def call(*event: Any) -> None:
        if (alive := reference()) is not None:
            alive(*first, *event)

    return call


def _close_all(parts: list[widgets.Widget]) -> None:
    for part in parts:
        part.close()
