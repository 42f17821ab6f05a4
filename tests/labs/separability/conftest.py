import pytest

from mlcourse.labs import LABS


@pytest.fixture(scope="module")
def built(request):
    """The lab that the test module names in LAB. Building it costs more than any of its tests."""
    return LABS[request.module.LAB]()


@pytest.fixture
def lab(built):
    built.reset()
    return built
