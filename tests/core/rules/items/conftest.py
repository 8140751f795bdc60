import pytest

from tests.outfitting import outfitted


@pytest.fixture
def table():
    return outfitted()
