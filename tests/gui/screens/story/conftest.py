import pytest

from ebbtide.session.transfer import create_sample


@pytest.fixture
def campaign(tmp_path):
    """The sample, for its notes."""
    with create_sample(tmp_path / "Sample.ebbtide") as campaign:
        yield campaign


@pytest.fixture
def story(window):
    return window.go("Story")
