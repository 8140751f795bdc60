from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.model.state import State
from ebbtide.moves.editing import editing
from ebbtide.session.transfer import create_sample, take_in, whole_campaign
from ebbtide.views.map.picture import kept_picture
from tests.playing import named

RAID = "Undertow's Wake"


@pytest.fixture
def mapped(tmp_path):
    """The sample, and the picture that its raid is drawn on."""
    Image.new("RGB", (40, 30), "teal").save(file := BytesIO(), "PNG")
    picture = kept_picture("sea.png", file.getvalue())
    with create_sample(tmp_path / "a.ebbtide") as campaign:
        raid = named(campaign.state, RAID)
        campaign.play(editing(raid, replace(raid, picture=campaign.add_portrait(picture))))
        yield campaign, picture


def test_a_map_is_shared_with_its_picture_terrain_and_traps(mapped, tmp_path):
    campaign, picture = mapped
    raid = named(campaign.state, RAID)
    file = decoded("a.json", encoded(packed(campaign.state, raid, campaign.portrait)))
    with Campaign.create_from(tmp_path / "b.ebbtide", State()) as other:
        take_in(other, plan_share(other.state, file).intake, file)
    with Campaign.open(tmp_path / "b.ebbtide") as other:
        theirs = named(other.state, RAID)
        assert theirs.zones == raid.zones and other.portrait(theirs.picture) == picture
        assert "Net Trap" in [one.name for one in other.state.powers.values()]
    assert whole_campaign(campaign).portraits == {raid.picture: picture}


def test_a_shared_map_names_only_what_the_file_or_the_campaign_has(mapped):
    campaign, _ = mapped
    file = packed(campaign.state, named(campaign.state, RAID), campaign.portrait)
    with pytest.raises(Refusal, match="picture of Undertow's Wake is not in the file"):
        decoded("a.json", encoded(replace(file, portraits={})))
    trapless = replace(file, powers=tuple(one for one in file.powers if one.name != "Net Trap"))
    with pytest.raises(Refusal, match="Hold: the library has no power called 'Net Trap'"):
        plan_share(State(), trapless)
    assert not plan_share(campaign.state, trapless).intake.changes_anything
