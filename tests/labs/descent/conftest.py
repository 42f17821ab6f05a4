import pytest

from mlcourse.labs import LABS


@pytest.fixture(scope="module")
def built(request):
    """The lab that the test module is named after. Building one costs more than most tests do."""
    return LABS[request.path.stem.removeprefix("test_")]()


@pytest.fixture
def lab(built):
    built.reset()
    return built
