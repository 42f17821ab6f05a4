"""What must hold for any lab. Each lab's own lesson is tested in its chapter's folder."""

import gc
import re
import weakref

import ipywidgets as widgets
import matplotlib.style
import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from mlcourse import plots
from mlcourse.labs import LABS
from tests.labs import probe
from tests.labs.probe import values

# Widths in pixels of 15-pixel DejaVu Sans, which is wider than the fonts that most browsers choose.
ROOM_FOR = {"instruction": 770, "label": 160, "message": 1620}


# The controls of your_data depend on a file, so it has no Spec. Its tests are in own_file/.
@pytest.fixture(scope="module", params=[name for name in LABS if name != "your_data"])
def built(request):
    return LABS[request.param]()


@pytest.fixture
def lab(built):
    built.reset()
    return built


def width(text):
    font = FontProperties(family="DejaVu Sans", size=15)
    return TextToPath().get_text_width_height_descent(text, font, ismath=False)[0]


def assert_readable(lab):
    text = " ".join([probe.message(lab), *probe.numbers(lab).values()])
    assert not re.search(r"\b(nan|inf|None)\b", text), text
    assert probe.numbers(lab) and 0 < len(probe.message(lab)) <= 205, "The readout has room for two lines."


def test_it_is_labelled_and_its_words_fit(lab):
    spec = lab._spec
    assert LABS[spec.name].__name__ == spec.name
    assert 2 <= len(lab.presets) <= 4 and 1 <= len(lab.controls) <= 6
    assert len(spec.alt) > 40
    assert width(spec.instruction) <= ROOM_FOR["instruction"]
    for control in lab.controls.values():
        assert isinstance(control, widgets.Checkbox) or 0 < width(control.description) <= ROOM_FOR["label"]
    for ax in probe.panels(lab):
        if ax.axison and ax.get_label() != "<colorbar>":
            assert any(sibling.get_xlabel() for sibling in ax.get_shared_x_axes().get_siblings(ax))
            assert any(sibling.get_ylabel() for sibling in ax.get_shared_y_axes().get_siblings(ax))


def test_every_control_changes_the_frame_at_both_ends_and_every_option(lab):
    for name, control in lab.controls.items():
        for preset in [None, *lab.presets]:  # A control may matter only in some states.
            lab.choose(preset) if preset else lab.reset()
            every = values(control)
            frames = {lab.png}
            for value in every if isinstance(control, widgets.Dropdown) else [every[0], every[-1]]:
                control.value = value
                assert_readable(lab)
                frames.add(lab.png)
            if len(frames) > 1 or name == "adding":  # That one only says what the next click does.
                break
        else:
            pytest.fail(f"{name} never changes the picture")


def test_presets_differ_and_show_their_values_and_reset_undoes_them(lab):
    opening, frames = lab.png, set()
    for preset, settings in lab._spec.presets.items():
        lab.choose(preset)
        assert_readable(lab)
        assert width(probe.message(lab)) <= ROOM_FOR["message"]
        frames.add(lab.png)
        assert settings.keys() <= lab._spec.opening.keys()
        for name in settings.keys() & lab.controls.keys() - {"step"}:
            assert lab.controls[name].value == settings[name]
    assert len(frames) == len(lab.presets)
    lab.reset()
    assert lab.png == opening


def test_random_use_never_raises_or_moves_the_axes(lab):
    rng = np.random.default_rng(0)
    for _ in range(25):
        for control in rng.choice(list(lab.controls.values()), size=2):
            control.value = values(control)[rng.integers(len(values(control)))]
        if lab._spec.pointer:
            start, end = rng.uniform(size=(2, 2)).tolist()
            dragged = bool(rng.integers(2))
            lab._screen.gestures = [probe.gesture(start, end if dragged else start, dragged)]
        assert_readable(lab)
    for canvas in lab._canvases.values():
        with matplotlib.style.context(["default", plots.STYLE]):
            canvas._agg.draw()
        assert np.array_equal(canvas._agg.buffer_rgba(), canvas._background), "draw changed a still artist"


def test_a_second_copy_is_independent_and_is_freed(lab):
    opening, other = lab.png, LABS[lab._spec.name](lab.presets[0])
    for preset in other.presets:
        other.choose(preset)
    lab.reset()
    assert lab.png == opening and not set(lab.controls.values()) & set(other.controls.values())

    figure, control = weakref.ref(other._canvas.figure), next(iter(other.controls.values()))
    del other
    gc.collect()
    assert figure() is None and control.comm is None
