"""Dwindle's tables in the rule book, made from a campaign's numbers."""

from collections.abc import Iterator

from ebbtide.model.character import TOP_RANK
from ebbtide.model.ruleset import Ruleset
from ebbtide.views.common.game import Cells


def _ranks(rules: Ruleset) -> Iterator[Cells]:
    ranks = range(1, TOP_RANK + 1)
    yield ("Rank", *map(str, ranks))
    yield ("Die", *map(rules.dwindle.die_name, ranks))


def _trauma(rules: Ruleset) -> Iterator[Cells]:
    tiers = rules.dwindle.trauma_tiers
    yield ("Box", *(str(box) for box, _ in enumerate(tiers, 1)))
    yield ("Tier", *map(str, tiers))


TABLES = {"ranks": _ranks, "trauma": _trauma}
