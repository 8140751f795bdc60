"""An encounter whose every secret has a name that begins with Z."""

from ebbtide.exchange.sharing.packing import plan_share
from ebbtide.exchange.sharing.share_file import decoded
from tests.party import DATA
from tests.playing import Playing

# The hidden enemy comes last in the order.
START = 'start "ZENC Ambush" level medium rolled 20 18 16 14 12 5 1'
SECRETS = (
    *("ZENC", "ZHIDDEN", "ZKNIFE", "ZAURA", "ZDREAD", "ZWHISPER", "ZOPENER", "ZMARKED", "ZMARKTEXT", "ZCALL"),
    *("ZLATE", "ZMINION", "ZCRABNOTE", "ZVULN", "ZUNUSED", "ZPHASE"),
)


def hidden_enemy(state):
    """The move that brings the encounter in."""
    return plan_share(state, decoded("hidden-enemy.json", (DATA / "hidden-enemy.json").read_bytes())).intake.move


def with_hidden_enemy(state):
    table = Playing(state)
    table.do(hidden_enemy(state))
    return table.state
