"""`ebbtide show FILE [--json]`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from ebbtide import Campaign
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.tiers import with_group_tier
from ebbtide.model.visible import visible_goods


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="for programs")


def run(options: Namespace) -> None:
    with Campaign.open(options.file, read_only=True) as campaign:
        shown, state = campaign.show(), campaign.state
    if options.json:
        print(json.dumps(shown, indent=2))
    else:
        print("\n".join(_lines(shown, state)))


def _lines(shown: dict[str, Any], state: State) -> Iterator[str]:
    party = state.party
    when = with_group_tier(party, f"game session {party.session}", f"scene {party.scene}")
    yield f"{party.name} · {when}"
    yield f"Stash: {described(visible_goods(state, party.goods))}"
    for character in shown["characters"]:
        pools = [f"{pool.title()} {has['points']}/{has['max']}" for pool, has in character.get("pools", {}).items()]
        ranks = [f"{resource.title()} {rank}" for resource, rank in character.get("ranks", {}).items()]
        away = [character["attendance"]] * (character["attendance"] != "present")
        yield _row(character, *pools, *([f"ranks: {', '.join(ranks)}"] if ranks else []), *away)
    if shown["encounters"]:
        yield f"Encounters: {', '.join(shown['encounters'])}"
    for clock in shown["clocks"]:
        yield f"Clock: {clock['name']} · {clock['filled']} of {clock['size']}"
    for one in shown["challenges"]:
        yield f"Challenge: {one['name']} · {one['successes']} passed, {one['failures']} failed · {one['outcome']}"
    if shown["paused"]:
        yield f"Paused: {', '.join(shown['paused'])}"
    if fight := shown["fight"]:
        yield " · ".join(filter(None, [f"Fight: {fight['name']}", fight["level"], f"round {fight['round']}"]))
        for combatant in fight["combatants"]:
            yield f"{'▶' if combatant['name'] == fight['turn'] else ' '} {_row(combatant)}"


def _row(combatant: dict[str, Any], *more: str) -> str:
    return " · ".join(
        [f"{combatant['name']}: HP {combatant['hp']}/{combatant['max_hp']}", *more, *combatant["effects"]]
    )
