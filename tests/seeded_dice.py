"""A pytest plugin that seeds every `Random()` and the order of sets, so that no test passes or fails by luck.

`--dice 7` runs the tests with other dice and another order, to find one that leans on the usual ones.
"""

import os
from itertools import count
from random import Random

import pytest

_seed = Random.seed


def pytest_addoption(parser):
    parser.addoption("--dice", type=int, default=0, help="what the dice that a test does not seed are seeded from")


def pytest_configure(config):
    # It is too late for this process, but xdist's workers and all that a test starts are yet to come.
    os.environ["PYTHONHASHSEED"] = str(config.getoption("dice"))


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    # Each fixture has its own, since a shared one is set up by whichever test comes first.
    _seed_from(request.config, fixturedef.argname)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    _seed_from(item.config, item.name)


def _seed_from(config, name):
    dice, made = config.getoption("dice"), count()

    def seed(generator, a=None, version=2):
        _seed(generator, f"{dice} {name} {next(made)}" if a is None else a, version)

    Random.seed = seed
