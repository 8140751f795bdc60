"""The party sheet: a card for each character, eight to a page."""

from collections.abc import Iterator, Sequence

from ebbtide.model.character import POOLS, RESOURCES, Character
from ebbtide.model.names import counted, signed
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.views.sheets.blocks import REST, Block, Card, Ladder, Row, Sheet, Stack, Text
from ebbtide.views.sheets.parts import conditions_of, dotted, masthead, notes, out_of, sheet, tally
from ebbtide.views.sheets.summary_dwindle import owned_rank

_MOST_BOXES = 40


def party_sheet(state: State, characters: Sequence[Character], blank: bool = False) -> Sheet:
    party = state.party
    growth = f"group Tier {party.tier} · {party.team_xp} team XP" if state.plays("dwindle") else ""
    stash = Text("" if blank else described(visible_goods(state, party.stash), " · "), lead="Stash")
    cards: list[Block] = [Card(tuple(_card(state, character, blank)), gap=1.5) for character in characters]
    cards += [Text()] * (len(cards) % 2)
    rows = Stack(tuple(Row(pair, gap=6) for pair in zip(cards[::2], cards[1::2], strict=True)), gap=6)
    head = masthead(state, "The party", counted(len(characters), "character"), growth)
    return sheet(state, "The party", (Stack((head, stash)), rows, notes()), most_zoom=1.06)


def _card(state: State, character: Character, blank: bool) -> Iterator[Block]:
    away = character.attendance if character.attendance != "present" else ""
    about = dotted(character.player, character.species, f"Tier {character.tier}", away)
    yield Text(style="heading", lead=character.name, aside=about)
    initiative = f"Initiative {signed(character.initiative)}"
    tracks = {"HP": (character.hp, character.max_hp)}
    if state.plays("tidal"):
        own = character.tidal
        to_hit = signed(own.accuracy + own.species_accuracy)
        yield Text(dotted(f"Evasion {own.evasion}", f"Armor {own.armor}", f"Attack {to_hit}", initiative))
        weapons = (
            f"{one.name} {one.deals}{' (Jammed)' * one.jammed}{' (Shattered)' * one.shattered}" for one in own.weapons
        )
        yield Text(dotted(*weapons) or "Unarmed", "small")
        tracks |= {pool.title(): (own.pools[pool].now, own.pools[pool].most) for pool in POOLS}
    else:
        yield Text(
            dotted(
                initiative, f"{character.dwindle.xp} XP", f"{character.slots_used} of {character.dwindle.slots} slots"
            )
        )
    for name, (now, most) in tracks.items():
        cells = (Text(name), Text(out_of(now, most, blank), "strong"), tally(now, most, blank, _MOST_BOXES, size=6))
        yield Row(cells, (42, 33, REST), gap=2, middle=True)
    if state.plays("dwindle"):
        yield from _ranks(state, character, blank)
    if not blank and (conditions := conditions_of(state, character)):
        yield Text(conditions, "small", lead="Now:")


def _ranks(state: State, character: Character, blank: bool) -> Iterator[Block]:
    rules, own = state.rules.dwindle, character.dwindle
    owned = {resource: owned_rank(state, character, resource) for resource in RESOURCES}
    now = {resource: character.rank(resource, state.party.tier) for resource in RESOURCES}
    marks = dotted(
        f"Trauma in box {', '.join(map(str, own.trauma))}" if own.trauma and not blank else "",
        f"owes {counted(owed, 'check')}" if (owed := sum(debt.owed for debt in own.debts)) else "",
    )
    if state.plays("tidal"):
        dice = {one: rules.die_name((owned if blank else now)[one]) if owned[one] else "–" for one in RESOURCES}
        cells = (Stack((Text(one.title(), "label"), Text(die, "strong")), gap=0) for one, die in dice.items())
        yield Row(tuple(cells), gap=2)
    else:
        ladders = [(one.title(), Ladder(rules.rank_dice, owned[one], None if blank else now[one])) for one in RESOURCES]
        skills = [f"{skill} {rules.die_name(rank)}" for skill, rank in sorted(own.skills.items()) if rank]
        knacks = Text("\n".join([*skills, *(ability.name for ability in own.abilities)]), "small")
        table = Stack(tuple(Row((Text(name), ladder), (46, REST), gap=2, middle=True) for name, ladder in ladders), 0.5)
        yield Row((table, knacks), (148, REST), gap=8)
    if marks:
        yield Text(marks[0].upper() + marks[1:], "small")
