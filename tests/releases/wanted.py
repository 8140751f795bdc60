"""The differences from release 1.1 that are meant. Each is recognised narrowly, so that it hides no other."""

import re
from math import inf

import msgspec

from ebbtide.dice.distribution import mean
from ebbtide.dice.notation import parse_dice
from tests.releases.differences import plain, replay, state_from, upgraded

_LINK = re.compile(r"\[\[.*?\]\]|\]\(.*?\)")


def why_wanted(difference, record, now):
    """Return the name of the change that explains this difference, or nothing."""
    return next((name for name, explains in WANTED.items() if explains(difference, record, now)), "")


def _replaced(difference, record):
    """Return (old, new) for each time that 1.1 applied again the condition at the difference's path."""
    if "effects" not in difference.path[:-1]:
        return []
    at = difference.path.index("effects")
    return [
        (upgraded("Effect", had), upgraded("Effect", given))
        for who, had, given in record.replaced
        if (str(who), had["key"]) == (difference.path[at - 1], difference.path[at + 1])
    ]


def _rounds(until, fight):
    """Return the first and the last round in which this timer could end."""
    moment, round = until["moment"], fight.round if fight else 0
    if moment == "round":
        return (max([until["round"], *(last for _, last in until["last"])]),) * 2
    if moment == "rounds":
        return (round + until["round"],) * 2
    # The turn of someone outside the fight never comes.
    comes = fight is None or any(place.who == until["anchor"] for place in fight.places.values())
    return (round - 1, round + 1) if moment in ("start", "end", "next end") and comes else (inf, inf)


def _keeps_the_later_end(difference, record, now):
    field, fight = difference.path[-1], now.left.fight
    for had, given in _replaced(difference, record):
        if field in ("until", "fight"):
            kept = difference.new == had[field]
        else:
            # In 1.1 the shorter time ran out within this very move.
            kept = (
                difference.old is None and isinstance(difference.new, dict) and difference.new["until"] == had["until"]
            )
        if kept and _rounds(had["until"], fight)[1] >= _rounds(given["until"], fight)[0]:
            return True
    return False


def _keeps_the_larger_tick(difference, record, now):
    if record.move != "condition" or difference.path[-1] != "own" or not difference.new:
        return False
    for had, given in _replaced(difference, record):
        old, new = had["own"], given["own"]
        if old and new:
            if old["tick"] and new["tick"] and old["tick"] != new["tick"]:
                return difference.new == old and _mean_tick(old) > _mean_tick(new)
            return difference.new == old | {part: new[part] or old[part] for part in ("tick", "save")}
    return False


def _mean_tick(condition):
    return sum(mean(parse_dice(step["amount"])) for step in condition["tick"]["steps"] if step["do"] == "damage")


def _keeps_links(difference, record, now):
    texts = difference.old, difference.new
    if difference.path[-1] not in ("text", "notes") or not all(isinstance(text, str) for text in texts):
        return False
    return _LINK.sub("", texts[0]) == _LINK.sub("", texts[1]) and _names(state_from(record.before)) != _names(now.left)


def _names(state):
    collections = (rows for name, rows in plain(state).items() if name not in ("party", "fight", "last_id"))
    return {key: (row.get("folder"), row.get("name")) for rows in collections for key, row in rows.items()}


def _merges_vulnerabilities(difference, record, now):
    """Whether the move agrees with 1.1 once enemies lose one of the two lists that are now one."""
    for fields in (("vulnerabilities", "revealed"), ("vulnerable",)):
        before, after = (_enemies_without(fields, stored) for stored in (record.before, record.after))
        again = replay(state_from(before), record._replace(before=before, after=after))
        if all(_remembers_the_source(one, record, again) for one in again.differences):
            return True
    return False


def _enemies_without(fields, stored):
    state = msgspec.json.decode(stored)
    fights = [state["fight"], *(paused["fight"] for paused in state["party"]["paused"].values())]
    for enemies in (state["enemies"], *(fight["bestiary"] for fight in fights if fight)):
        for enemy in enemies.values():
            enemy.update({field: [] for field in fields})
    return msgspec.json.encode(state)


def _stops_at_the_last_enemy(difference, record, now):
    old, new, questions = now.state, now.left, now.outcome.questions
    if record.move != "next" or now.outcome.refusal or not (old.fight and new.fight):
        return False
    return (
        new.fight.round < old.fight.round
        and questions == record.outcome.questions[: len(questions)]
        and _has_enemies(state_from(record.before))
        and not _has_enemies(new)
        and not any(old.fight.foes[foe.id].hp for foe in new.foes if not foe.ally)
    )


def _has_enemies(state):
    return any(foe.hp and not foe.ally for foe in state.foes)


def _trades_numbers(difference, record, now):
    """The name that 1.1 gave is another's of the same kind, and one of that kind still hides."""
    if difference.place != "fight.foes.*.name":
        return False
    kind = difference.old.rpartition(" ")[0]
    alike = [foe for foe in now.left.fight.foes.values() if foe.name.rpartition(" ")[0] == kind]
    return {difference.old, difference.new} <= {foe.name for foe in alike} and any(foe.hidden for foe in alike)


def _remembers_the_source(difference, record, now):
    return difference.place.endswith(("effects.*.source", "effects.*.unseen_giver")) and not difference.old


def _counts_ranks_as_drain(difference, record, now):
    is_drain = difference.path[-1:] in (("drained",), ("capacity",))
    return is_drain and now.left.party.games == ("dwindle",)


def _edits_a_holding(difference, record, now):
    """An editor's call names fields, and those of weapons and goods have moved. Users never see such a call."""
    if record.move not in ("edit", "bring in"):
        return False
    changes = msgspec.json.decode(record.outcome.changes or b"[[]]")[0]
    return any({"weapons", "items", "purse", "stash"} & set(change[0]) for change in changes)


def _words_an_overclock(difference, record, now):
    old, new = difference.old, difference.new
    is_one = difference.path[-1] == "own" and old and new and old["name"].startswith("Overclock")
    return bool(is_one) and old | {"text": ""} == new | {"text": ""}


def _uses_the_groups_tier(difference, record, now):
    """Whether it is about a roll or a number, with Dwindle alone, and a power names a Tier that is not the group's."""
    state = now.left
    is_named = any("tier" in str(plain(one)).lower() for one in (*state.powers.values(), *state.conditions.values()))
    is_a_number = difference.path[0] == "questions" or difference.path[-1] in ("hp", "temp_hp", "now", "trauma")
    if state.party.games != ("dwindle",) or not (is_named and is_a_number):
        return False
    return any(one.tier != state.party.tier for one in state.roster)


def _asks_no_skill(difference, record, now):
    if difference.place != "questions.Choice skill.Roll":
        return False
    return not any(state_from(record.before).characters[difference.old.who].dwindle.skills.values())


def _says_what_a_handout_loses(difference, record, now):
    return record.move == "handout" and difference.place == "questions.none.Choice"


def _knows_a_contact_once(difference, record, now):
    before = state_from(record.before).contacts
    return record.move == "contact" and len(now.state.contacts) > len(now.left.contacts) == len(before)


def _is_not_their_own_target(difference, record, now):
    return difference.path == ("refused",) and difference.new.endswith("cannot be their own target.")


def _offers_no_enemys_power(difference, record, now):
    return record.move == "level up" and difference.path[0] in ("questions", "refused")


def _stashes_a_weapon(difference, record, now):
    return difference.path == ("refused",) and difference.old.startswith("The stash cannot hold a weapon")


def _names_the_lowest_pool(difference, record, now):
    return difference.path[-2:] == ("scaling", "cause") and all(
        "'s " in one for one in (difference.old, difference.new)
    )


WANTED = {
    "the party's level names the lowest pool as its cause, and not the first": _names_the_lowest_pool,
    "the stash can hold a weapon": _stashes_a_weapon,
    "an editor names weapons and goods as items": _edits_a_holding,
    "an Overclock says its speed or range": _words_an_overclock,
    "with Dwindle alone, `tier` is the group's": _uses_the_groups_tier,
    "a handout asks first, if something will be cut from it": _says_what_a_handout_loses,
    "a contact who is named again is the same person": _knows_a_contact_once,
    "an ally who takes part in a spend cannot be its target": _is_not_their_own_target,
    "level up does not offer powers that only enemies know": _offers_no_enemys_power,
    "with Dwindle alone, ranks lost are a fight's drain": _counts_ranks_as_drain,
    "a condition remembers its source": _remembers_the_source,
    "an enemy that comes into sight takes the lowest number of the hidden": _trades_numbers,
    "a condition applied again keeps the later end": _keeps_the_later_end,
    "an improvised condition keeps the larger tick, and its save": _keeps_the_larger_tick,
    "a rename keeps links": _keeps_links,
    "`next` begins no round once a tick has felled the last enemy": _stops_at_the_last_enemy,
    "someone with no skill is not asked for one": _asks_no_skill,
    # It plays the move again, so it comes last.
    "an enemy has one list of vulnerabilities": _merges_vulnerabilities,
}
