import os
import subprocess
import sys

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.storage.faults import InUse
from ebbtide.storage.file import CampaignFile
from tests.playing import named
from tests.spoiling import files_in, sql


def test_one_writer_and_any_number_of_readers(campaign):
    campaign.do("Bo set hp 5")
    for _ in range(2):  # A refused writer must not take the lock file away with it.
        with pytest.raises(InUse, match="is open in another Ebbtide"):
            Campaign.open(campaign.path)
    with Campaign.open(campaign.path, read_only=True) as reader:
        assert named(reader.state, "Bo").hp == 5
        with pytest.raises(Refusal, match="for reading only"):
            reader.do("Bo set hp 4")
        campaign.do("Bo set hp 3")


def test_the_command_line_cannot_write_to_an_open_campaign(campaign):
    before = campaign.path.read_bytes()
    command = [sys.executable, "-m", "ebbtide_gui", "do", campaign.path, "Bo set hp 5"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is open in another Ebbtide" in done.stderr
    assert campaign.path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_shares_the_lock(campaign, tmp_path):
    (tmp_path / "Link.ebbtide").symlink_to(campaign.path)
    (tmp_path / "folder").symlink_to(tmp_path)
    for path in (tmp_path / "Link.ebbtide", tmp_path / "folder" / campaign.path.name):
        with pytest.raises(InUse):
            Campaign.open(path)


def test_a_second_writer_that_gets_past_the_lock_is_never_written_over(campaign, tmp_path):
    (tmp_path / "Hard.ebbtide").hardlink_to(campaign.path)
    with Campaign.open(tmp_path / "Hard.ebbtide") as other:
        other.do("Bo set hp 5")
    with pytest.raises(Refusal, match="changed by another program"):
        campaign.do("Bo heal 1")


def test_a_stale_lock_is_no_obstacle_and_none_is_left(played):
    script = "import os, sys, ebbtide; campaign = ebbtide.Campaign.open(sys.argv[1]); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, played], check=True)
    assert set(files_in(played.parent)) == {"Test.ebbtide", ".Test.ebbtide.lock"}
    Campaign.open(played).close()
    assert set(files_in(played.parent)) == {"Test.ebbtide"}


def test_a_write_that_the_files_time_does_not_show_is_never_written_over(campaign):
    campaign.do("Bo set hp 5")
    before = campaign.path.stat()
    sql(campaign.path, "UPDATE characters SET hp = 7 WHERE name = 'Bo'")
    os.utime(campaign.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (campaign.path.stat().st_size, campaign.displaced) == (before.st_size, True)


def test_a_write_that_slips_in_after_the_file_was_looked_at_is_never_written_over(campaign, monkeypatch):
    look = CampaignFile.check_in_place

    def look_and_be_overtaken(file):
        look(file)
        sql(campaign.path, "UPDATE characters SET hp = 7 WHERE name = 'Bo'")

    monkeypatch.setattr(CampaignFile, "check_in_place", look_and_be_overtaken)
    with pytest.raises(Refusal, match="changed by another program"):
        campaign.do("Bo set hp 5")
    assert sql(campaign.path, "SELECT hp FROM characters WHERE name = 'Bo'") == [(7,)]
