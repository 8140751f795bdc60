"""`ebbtide tune FILE ENCOUNTER [--aim level|easy|hard|finale] [--seed N] [--apply] [--json]`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from ebbtide import Campaign
from ebbtide.cli.forecast_command import encounter_named
from ebbtide.forecast import wording
from ebbtide.forecast.aims import DEFAULT_AIM, aims
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.tune import Tuning, auto_tune

_FIGURES = ("win_rate", "defeat_rate", "down_rate", "mean_rounds", "mean_drain", "fights")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("encounter", metavar="ENCOUNTER", help="its name, or any unambiguous start of it")
    parser.add_argument(
        "--aim",
        type=str.lower,
        choices=aims(),
        default=DEFAULT_AIM,
        help=f"how it should feel; {DEFAULT_AIM} if left out",
    )
    parser.add_argument("--seed", metavar="N", type=int, help="makes the result repeatable")
    parser.add_argument("--apply", action="store_true", help="make the first proposal, as one move")
    parser.add_argument("--json", action="store_true", help="for programs")


def run(options: Namespace) -> None:
    with Campaign.open(options.file, read_only=not options.apply) as campaign:
        state = campaign.state
        tuning = auto_tune(
            state, encounter_named(state, options.encounter).id, aim=aims()[options.aim], seed=options.seed
        )
        is_applied = options.apply and any(one.fits for one in tuning.proposals)
        if is_applied:
            campaign.play(tuning.applying(tuning.proposals[0], state))
    if options.json:
        print(json.dumps({"aim": options.aim, **_fields(tuning), "applied": is_applied}, indent=2))
        return
    print("\n".join(_lines(tuning)))
    if options.apply:
        print("The first is applied. Undo takes it back." if is_applied else "Nothing was changed.")


def _figures(forecast: Forecast) -> dict[str, Any]:
    return {name: getattr(forecast, name) for name in _FIGURES}


def _fields(tuning: Tuning) -> dict[str, Any]:
    fitting, nearest = (
        [{"changes": one.changes, **_figures(one.forecast)} for one in tuning.proposals if one.fits == fits]
        for fits in (True, False)
    )
    return {
        "encounter": tuning.encounter.name,
        "verdict": wording.tuning_verdict(tuning),
        "fits": tuning.fits,
        "now": _figures(tuning.forecast),
        "proposals": fitting,
        "nearest": nearest[0] if nearest else None,
    }


def _lines(tuning: Tuning) -> Iterator[str]:
    yield wording.tuning_verdict(tuning)
    yield f"As it is: {wording.in_figures(tuning.forecast)}"
    for number, proposal in enumerate(tuning.proposals, 1):
        yield f"{number}. {'; '.join(proposal.changes)}"
        yield f"   {wording.in_figures(proposal.forecast)}"
    if tuning.proposals and (note := wording.scaling_note(tuning.forecast.scaling)):
        yield note
