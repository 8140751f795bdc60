import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.phoning import Phone

RUN = "import sys; from ebbtide.cli.main import main; sys.exit(main(sys.argv[1:]))"


@pytest.fixture
def path(campaign):
    campaign.close()
    return campaign.path


@contextmanager
def serving(path):
    command = [sys.executable, "-c", RUN, "serve", path, "--port", "0", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as process:

        def say(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            yield {name: Phone(link) for name, link in json.loads(process.stdout.readline())["seats"].items()}, say
            assert (*process.communicate(timeout=60), process.returncode) == ("", "", 0)
        finally:
            process.kill()


def test_it_takes_the_gms_lines_and_the_seats_moves_until_input_ends(path):
    with serving(path) as (phones, say):
        bo = phones["Bo"]
        hp = bo.view["me"]["hp"]
        assert "Ana Marín" in say("Ana Marín damage 1")["log"][0]
        assert list(say("Bo dance")) == list(say("")) == ["refusal"]
        say("Bo damage 4 piercing")
        assert (bo.view["me"]["hp"], bo.prompt) == (hp - 4, None)
        assert bo.move("Bo aim")[0] == 200
        assert say("undo") == {"log": ["Undone: Bo uses Aim Carefully"]}

        assert say("? Bo damage 4 piercing") == {"log": ["Waiting for Bo."]}
        assert bo.answer(True)[0] == 200
        assert bo.view["me"]["hp"] == hp - 5
        say("? Bo damage 4 piercing")
        say("!")
        assert (bo.view["me"]["hp"], bo.prompt) == (hp - 9, None)
    with serving(path) as (again, _):
        assert again["Bo"].path == bo.path


def test_a_hit_that_still_waits_when_input_ends_is_reported(path):
    command = [sys.executable, "-c", RUN, "serve", path, "--port", "0", "--json"]
    ended = subprocess.run(command, input="? Bo damage 4 piercing\n", capture_output=True, encoding="utf-8", timeout=60)
    assert ended.stderr == "Still waiting when the table closed, and so not made: Bo takes 4.\n"
    assert (len(ended.stdout.splitlines()), ended.returncode) == (2, 0)
