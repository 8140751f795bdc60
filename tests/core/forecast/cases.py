"""Small fights that between them use every rule that the forecast models."""

from typing import NamedTuple

from msgspec.structs import replace

from ebbtide.exchange.sample import sample_state
from ebbtide.model.character import Ability
from ebbtide.model.encounter import Encounter, Hazard, Squad, Tweak
from ebbtide.model.enemy import Attack, Drain, Enemy
from ebbtide.model.item import own_weapon
from ebbtide.model.state import State
from ebbtide.moves.move import call
from tests.inventing import apply, damage, new_condition, new_power
from tests.party import party_state
from tests.playing import Playing, writing


class Case(NamedTuple):
    """With no encounter, it is the running fight."""

    state: State
    encounter: int | None
    style: str = "typical"
    level: str | None = None


def party(*names, games=("tidal", "dwindle"), house_rules=None):
    table = Playing(party_state(games))
    table.do(*(f"{one.name} absent" for one in table.state.roster if one.name.split()[0] not in names))
    table.do(call("house rules", house_rules=house_rules or {}))
    return table


def edit(table, name, path, value):
    table.do(writing(table[name], path, value))


def enemy(table, name, damage="1d6", **fields):
    table.do(call("save", entity=Enemy(0, name, **{"attacks": (Attack("", damage),), **fields})))
    return table[name].id


def prepare(table, *squads, name="Test", **fields):
    table.do(call("save", entity=Encounter(0, name, squads, **fields)))
    return table[name].id


def with_house_rules(state, rules):
    return replace(state, party=replace(state.party, house_rules=state.party.house_rules | rules))


def crabs():
    table = party("Cy", "Di", "Ed")
    encounter = prepare(table, Squad(table["Reef Crab"].id, 3))
    return Case(table.state, encounter)


def raid():
    table = party("Ana", "Cy", "Ed")
    drains = (Drain("Hum", "focus", "1d4", "everyone", 14, "spirit", True), Drain("Sip", "highest", "3", "chosen"))
    boss = enemy(table, "Boss", "2d6+2", role="boss", hp=36, armor=4, evasion=14, accuracy=7, actions=2, drains=drains)
    encounter = prepare(table, Squad(boss), raid=True)
    return Case(table.state, encounter, "lavish", "high")


def thrift():
    table = party("Bo", "Di", "Ed")
    brute = enemy(table, "Brute", "1d10+5", role="elite", hp=14, evasion=16, accuracy=8, initiative=6)
    encounter = prepare(table, Squad(brute), Squad(enemy(table, "Fry", "1d4+3", role="swarm", hp=6, accuracy=6)))
    return Case(table.state, encounter, "thrifty")


def abilities():
    table = party("Ana", "Bo", "Di")
    table.do("Ana set class 1")
    edit(table, "Ana", ("dwindle", "abilities"), (Ability("Jab", "damage", 2), Ability("Cut", "damage", 9)))
    edit(table, "Bo", ("dwindle", "abilities"), (Ability("Tide", "restore", 1), Ability("Poke", "damage", 3)))
    edit(table, "Di", ("weapons",), (own_weapon("Staff", "4d6", jammed=True), own_weapon("Oar", shattered=True)))
    witch = enemy(table, "Witch", role="elite", hp=34, armor=1, drains=(Drain("Leech", "all", "1", heals=True),))
    encounter = prepare(table, Squad(witch))
    return Case(table.state, encounter, level="medium")


def waves():
    table = party("Cy", "Ed", games=("tidal",))
    imp = enemy(table, "Imp", hp=6, accuracy=6, attacks=(Attack("", "1d4"), Attack("", "6d6kh2")))
    friend = enemy(table, "Friend", "1d4+2", accuracy=6)
    hazards = (
        Hazard("Surf", amount="1d4+1"),
        Hazard("Rock", amount="9", targets="one", round=2, repeats=False),
        Hazard("Cold", "spirit", "1d2", "one", round=2),
    )
    encounter = prepare(table, Squad(imp, 2, round=3), Squad(imp), Squad(friend, ally=True), hazards=hazards)
    return Case(table.state, encounter, level="low")


def house_rules():
    rules = {
        "tidal.attack_meets_evasion": True,
        "tidal.critical_multiplier": 4,
        "tidal.spends.aim.cost": 2,
        "tidal.spends.aim.pool": "spirit",
        "tidal.spends.assist.cost": 0,
        "tidal.spends.shrug.amount": 1,
        "tidal.spends.strike.dice": "2d4",
        "dwindle.dwindles_on": 1,
        "dwindle.block_per_rank": 2,
        "forecast.round_cap": 3,
    }
    table = party("Bo", "Cy", "Ed", house_rules=rules)
    boss = enemy(table, "Boss", "2d6+3", role="boss", hp=55, armor=3, evasion=13, accuracy=9)
    encounter = prepare(table, Squad(boss))
    return Case(table.state, encounter)


def under_way():
    table = party("Ana", "Cy", "Di")
    stalker = enemy(table, "Stalker", "1d8+4", role="elite", hp=24, armor=3, evasion=13, accuracy=8, actions=2)
    crab = table["Reef Crab"].id
    prepare(table, Squad(stalker), Squad(crab), Squad(crab, round=2), hazards=(Hazard("Surf", amount="3"),))
    table.do("start Test level medium rolled 15 12 3 18 8 10", "next", "next")
    table.do(
        "Reef Crab leave", "Cy aim", "Cy infusion", "Ana precision", "Ana strike Di Stalker", "Ana help Di enhanced"
    )
    table.do("Di shield", "Ana stance", "Stalker stance", "Stalker stun for 1", "Ana stun end Ana")
    return Case(table.state, None)


def rout():
    table = party("Bo", "Cy", "Di", "Ed")
    table.do("Bo set hp 0", "Cy set hp 7", "Ed set hp 10", "Cy aim")
    ogre = enemy(table, "Ogre", "2d6+5", role="elite", hp=16, accuracy=8, initiative=4)
    encounter = prepare(table, Squad(ogre, 2))
    return Case(table.state, encounter, level="depleted")


def overclocked():
    table = party("Bo", "Di")
    table.do(
        "preset heritage on", "stash set prism 9", "stash set glimmer 1", "Di forge rolled 20", "Bo forge rolled 20"
    )
    assert [len(table[name].effects) for name in ("Bo", "Di")] == [1, 1]
    encounter = prepare(table, Squad(table["Brine Stalker"].id))
    return Case(table.state, encounter)


def opening_spell():
    """What is given as the fight starts ends at the top of a round."""
    table = party("Cy", "Ed")
    encounter = prepare(table, Squad(enemy(table, "Hag", "0", hp=40)))
    table.do(new_condition("Cursed", tick={"at": "turn end", "steps": [damage("1d4")]}))
    table.do(new_power("Hex", apply("Cursed", rounds=1), when="fight start", targets="enemies"), "teach Hex to Hag")
    return Case(table.state, encounter)


def meddled():
    """A boss has begun one turn and delayed it, and a Strike waits for someone who is no enemy."""
    table = party("Ana", "Cy", "Ed")
    prepare(table, Squad(enemy(table, "Boss", "2", role="boss", hp=40, actions=2)))
    table.do(new_condition("Cursed", tick={"at": "turn start", "steps": [damage("1d4")]}))
    table.do("start Test level medium rolled 3 2 1 20 19", "Boss condition Cursed", "Boss delay after Cy")
    table.do("Boss initiative 30 action 2", "Cy strike Ed on Ana")
    return Case(table.state, None)


def all_stunned():
    """Ed is up but has been put last, so `next` meets the Ogre a second time before it comes back to him.

    It never stops at the seat of the Imp, who is still to come.
    """
    table = party("Ed")
    prepare(table, Squad(enemy(table, "Ogre", hp=40)), Squad(enemy(table, "Imp", initiative=50), round=4))
    table.do("start Test level medium rolled 20 1", "Ed attack Ogre rolled 1", "Ed after Ogre")
    table.do(new_condition("Numb", skips_turn=True, tick={"at": "turn end", "steps": [damage("1d4")]}))
    table.do("Ed condition Numb for 3 rounds", "Ogre condition Numb for 3 rounds")
    return Case(table.state, None)


def odd_rank_dice():
    """They have no small common multiple."""
    rules = {"dwindle.rank_dice": [29, 31, 37, 97, 99], "dwindle.dwindles_on": 9, "dwindle.block_per_rank": 3}
    table = party("Bo", "Ed", house_rules=rules)
    encounter = prepare(table, Squad(enemy(table, "Ogre", "2d6+6", hp=40, accuracy=9)))
    return Case(table.state, encounter)


def last_seat_empty():
    """The Fly dies first and has the last seat. Then a tick at the end of Ed's turn fells everyone else."""
    table = party("Ed")
    hag, fly = enemy(table, "Hag", "0", hp=99, initiative=50), enemy(table, "Fly", "0", hp=1, initiative=-50)
    encounter = prepare(table, Squad(hag), Squad(fly))
    table.do(new_condition("Doomed", tick={"at": "turn end", "steps": [damage("999")]}))
    table.do(new_power("Doom", apply("Doomed"), when="below", percent=60, targets="enemies"), "teach Doom to Hag")
    table.do(new_power("Last Word", damage("999"), when="down", targets="enemies"), "teach Last Word to Ed")
    return Case(table.state, encounter)


def two_ambushes():
    """Like enemies trade numbers as they come into sight."""
    table = party("Bo", "Ed")
    sentry = enemy(table, "Sentry", hp=8)
    encounter = prepare(table, Squad(sentry, 2, hidden=True), Squad(sentry, 2, hidden=True))
    return Case(table.state, encounter)


def dwindle_alone():
    """Only characters roll: Bo attacks with a skill, and Di casts with her best."""
    table = party("Ana", "Bo", "Di", games=("dwindle",))
    edit(table, "Bo", ("dwindle", "skills"), {"Skirmisher": 2})
    edit(table, "Di", ("dwindle", "skills"), {"Healer": 1, "Thief": 3})
    table.do(new_condition("Burning", tick={"steps": [damage("1")]}, save={"against": 12}))
    table.do(new_power("Spark", damage("3d6"), apply("Burning"), roll={"kind": "spell", "against": 10}))
    table.do(new_power("Howl", damage("2"), targets="enemies", recharge=5, roll={"kind": "save", "against": 12}))
    wolf = enemy(table, "Wolf", hp=20, attacks=(Attack("", "1d4"), Attack("", "2")))
    table.do("teach Spark to Di", "teach Howl to Wolf")
    encounter = prepare(table, Squad(wolf, 2))
    return Case(table.state, encounter)


def tweaked():
    """The Hag calls up Imps, who have this encounter's numbers too."""
    table = party("Cy", "Ed")
    hag, imp = enemy(table, "Hag", hp=20), enemy(table, "Imp", hp=4)
    table.do(new_power("Call", {"do": "summon", "amount": "1", "enemy": "Imp"}, damage("1d4"), recharge=6))
    table.do("teach Call to Hag")
    tweaks = Tweak("hp", 6, hag), Tweak("hp", 2, imp), Tweak("damage", -1, imp), Tweak("damage", 1, power="Call")
    encounter = prepare(table, Squad(hag), Squad(imp), tweaks=tweaks)
    return Case(table.state, encounter)


def sample_raid():
    table = Playing(sample_state())
    table.do("Fen, Gil and Hana present")
    return Case(table.state, table["Undertow's Wake"].id)


_PREPARED = (crabs, raid, thrift, abilities, waves, house_rules, rout, overclocked, opening_spell, sample_raid)
_ODD = (dwindle_alone, tweaked, odd_rank_dice, last_seat_empty, two_ambushes, under_way, meddled, all_stunned)
CASES = {case.__name__: case for case in (*_PREPARED, *_ODD)}
