import pytest


@pytest.fixture
def played(campaign):
    """The path of a closed campaign with three moves in its history, which leave Bo on 5 HP."""
    for line in ("Bo set hp 12", "Ana aim", "Bo set hp 5"):
        campaign.do(line)
    campaign.close()
    return campaign.path
