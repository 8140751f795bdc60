import pytest

from ebbtide import Campaign
from ebbtide.error_log import log_path
from ebbtide_gui.startup.main import main


def test_an_unexpected_error_is_one_line_and_its_traceback_goes_to_the_log(campaign, monkeypatch, capsys):
    monkeypatch.setattr(Campaign, "show", lambda campaign: 1 / 0)
    assert main(["show", str(campaign.path)]) == 1
    assert (
        capsys.readouterr().err == f"Ebbtide met an unexpected error, and stopped. The details are in {log_path()}.\n"
    )
    assert "ZeroDivisionError" in log_path().read_text(encoding="utf-8")


def test_a_mistyped_command_is_wrong_usage_and_not_a_file_to_open(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["shwo", "tides.ebbtide"])
    assert stopped.value.code == 2
    assert "there is no command 'shwo'" in capsys.readouterr().err
