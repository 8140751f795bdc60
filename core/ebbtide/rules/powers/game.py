"""What the library adds to the common ground. It joins play through the same hooks as a game, and is always on."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.engine import rests, ties, triggers
from ebbtide.engine.power import PER_SESSION
from ebbtide.model.carrying import recharged
from ebbtide.model.library import anyone_knows, library_of
from ebbtide.model.power import Period, Usage
from ebbtide.model.ruleset import Ruleset
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import HURTING, Game, Rest
from ebbtide.moves.move import Move
from ebbtide.moves.params import flag
from ebbtide.rules.common.aiming import MODE, ONTO, TOWARD
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.powers import cast, item_use, teaching


class Powers(Game):
    offers = (
        flag("trigger", "Each triggered power that has a cost", (*HURTING, "improvise", "set")),
        ONTO,
        TOWARD,
        MODE,
    )

    def moves(self, rules: Ruleset) -> Iterable[Move]:
        return [*cast.MOVES, *item_use.MOVES, *teaching.MOVES]

    def settle(self, table: MoveContext) -> None:
        # A move that never needed the engine may still have set someone's HP by hand, or sent them away.
        hangs = any(one.windups or any(effect.tie for effect in one.effects) for one in table.state.combatants)
        hangs = hangs or bool(table.state.fight and table.state.fight.terrain)
        if table.host or hangs or anyone_knows(table.state, "below") or anyone_knows(table.state, "down"):
            with playing(table) as host:
                ties.drop_loose_ends(host.scene)
                triggers.settle(host.scene)

    def after_rest(self, table: MoveContext, who: int, rest: Rest) -> None:
        _renew_in_paused_fights(table, who)
        _recharge_the_stash(table, "long rest" if rest == "long" else "short rest")

    def scene_ends(self, table: MoveContext) -> None:
        _recharge_the_stash(table, "scene")
        # The engine has readied all that they know. A power that was deleted while spent may be made again.
        for one in table.state.roster:
            if any(usage.spent for usage in one.used.values()):
                table.edit(one.id, used={name: Usage(usage.times) for name, usage in one.used.items() if usage.times})

    def session_starts(self, table: MoveContext) -> None:
        _recharge_the_stash(table, "session")
        with playing(table) as host:
            for who in host.scene.everyone:
                if who.is_character:
                    rests.renew(host.scene, who, PER_SESSION, False)
        for character in table.state.roster if table.party.paused else ():
            _renew_in_paused_fights(table, character.id)


def _recharge_the_stash(table: MoveContext, period: Period) -> None:
    if (items := recharged(library_of(table.state), table.party.items, period)) is not table.party.items:
        table.edit_party(items=items)


def _renew_in_paused_fights(table: MoveContext, who: int) -> None:
    """Give back a scene's uses in each paused fight too. Recharges and phases stay as the fight left them."""
    for key, paused in table.party.paused.items():
        if who in paused.used:
            spent = {name: Usage(0, True) for name, usage in paused.used[who].items() if usage.spent}
            table.edit_party(paused=table.party.paused | {key: replace(paused, used=paused.used | {who: spent})})
