import json

import pytest

from ebbtide.cli.main import main


def test_json_has_exact_fractions(capsys):
    assert main(["odds", "1d20", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "mean": "21/2",
        "chances": {str(face): "1/20" for face in range(1, 21)},
    }


@pytest.mark.parametrize(
    ("arguments", "mean"),
    [
        (["-1d4", "--json"], "-5/2"),
        (["--json", "-d4+3"], "1/2"),
        (["-(d4+1)", "--json"], "-7/2"),
        (["2d6", "-", "1", "--json"], "6"),
        (["4d6kh3", "--json"], "15869/1296"),
    ],
)
def test_an_expression_may_start_with_a_minus_or_come_in_pieces(capsys, arguments, mean):
    assert main(["odds", *arguments]) == 0
    assert json.loads(capsys.readouterr().out)["mean"] == mean


def test_the_table_has_each_total_and_the_chance_of_at_least_that(capsys):
    main(["odds", "2d6"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "2d6: 2 to 12, mean 7.00"
    assert lines[7].split() == ["7", "16.67%", "58.33%", "#" * 30]


@pytest.mark.parametrize(("text", "said"), [("2d6+x", "2d6+▸x"), ("1000d1000", "limit for exact odds")])
def test_a_refusal_is_one_line(capsys, text, said):
    assert main(["odds", text]) == 1
    out, err = capsys.readouterr()
    assert (out, said in err, len(err.splitlines())) == ("", True, 1)
