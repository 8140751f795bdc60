import os
import subprocess
import sys

import pytest

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide_gui.startup.main import main
from tests.paper import pdf_pages


@pytest.fixture
def printing(campaign, tmp_path):
    """Returns the exit status, and the first word of each page."""

    def printed(*options):
        out = tmp_path / "out.pdf"
        status = main(["print", str(campaign.path), str(out), *options])
        return status, [page.split()[0] for page in pdf_pages(out)] if out.exists() else None

    return printed


def test_it_prints_quietly_with_no_display_while_the_campaign_is_open(campaign, tmp_path):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    if sys.platform == "linux":
        environment["QT_QPA_PLATFORM"] = "xcb"
    command = [sys.executable, "-m", "ebbtide_gui", "print", campaign.path, "out.pdf"]
    run = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "Wrote 5 pages to out.pdf.\n", "")
    assert len(pdf_pages(tmp_path / "out.pdf")) == 5


def test_characters_are_chosen_as_in_a_move_line(printing):
    assert printing("--character", "ed", "--character", "ana marin", "--paper", "A4", "--blank") == (0, ["Ed", "Ana"])


def test_every_encounter_is_printed_unless_one_is_named(printing, campaign):
    campaign.do('encounter Ambush add 6 "Reef Crab"')
    campaign.do('encounter Hunt add 1 "Brine Stalker"')
    assert printing("--what", "encounter") == (0, ["Ambush", "Hunt"])
    assert printing("--encounter", "hu") == (0, ["Hunt"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--character", "Anna"], "There is no character called 'Anna'. Did you mean 'Ana Marín'?"),
        (["--character", ""], "There is no character called ''."),
        (["--what", "encounter"], "There is no prepared encounter to print. Prepare one first."),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(printing, capsys, options, cause):
    assert printing(*options) == (1, None)
    assert capsys.readouterr().err == f"{cause}\n"


def test_an_option_that_would_be_ignored_is_wrong_usage(printing):
    with pytest.raises(SystemExit) as exit:
        printing("--what", "reference", "--character", "Bo")
    assert exit.value.code == 2


def test_it_prints_a_note_and_the_recap(printing, campaign, tmp_path):
    campaign.play(call("save", entity=Note(0, "Bell", "Things", "Dong %%and a secret%%")))
    assert printing("--note", "Things/Bell", "--players") == (0, ["Bell"])
    assert "secret" not in pdf_pages(tmp_path / "out.pdf")[0]
    assert printing("--what", "recap")[0] == 0
    assert "Game session 1" in pdf_pages(tmp_path / "out.pdf")[0]


def test_it_prints_an_evening_or_a_folder(printing, campaign, capsys):
    for name, text in (("Plan", "Find [[Bell]]."), ("Bell", "It rings.")):
        campaign.play(call("save", entity=Note(0, name, "Things", text)))
    evening = "--what", "evening", "--note", "plan"
    assert printing(*evening, "--without", "summaries", "--without", "table ref") == (0, ["Plan", "Plan", "The"])
    assert printing("--folder", "things/") == (0, ["Bell", "Plan"])
    assert printing(*evening, "--without", "Dragon")[0] == 1
    assert "no part of this evening called 'Dragon'" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        printing("--what", "evening")
