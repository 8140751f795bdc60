import json
import shutil
import subprocess
import sys

import pytest

from tests.crashes.ledger import Ledger, digest


def test_nothing_is_lost_in_a_few_seeded_kills(pytestconfig):
    # In a process of its own, because it forks, and this one has Qt's threads.
    command = [sys.executable, "-m", "tests.crashes.harness", "6", "--seed", "1"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    tally = json.loads(done.stdout)
    assert (tally["kills"], tally["losses"]) == (6, 0)


def test_the_harness_notices_a_lost_move(campaign, tmp_path):
    ledger = Ledger(campaign.state)
    stale = shutil.copy(campaign.path, tmp_path / "Stale.ebbtide")
    campaign.do("Bo damage 9")
    ledger.record(digest(campaign.state))
    with pytest.raises(AssertionError, match="is gone"):
        ledger.settle(stale, None)
    with pytest.raises(AssertionError, match="is gone"):
        ledger.settle(stale, "another move")
