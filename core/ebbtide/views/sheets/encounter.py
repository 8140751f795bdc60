"""The encounter sheet: all that the GM needs to run a prepared fight on paper. It is not for the players' eyes."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.carrying import attacks_of
from ebbtide.model.encounter import Encounter, Objective, Squad
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.item_words import treasure_in_words
from ebbtide.model.names import counted, signed
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.tweaks import tweaked_enemy, tweaked_power
from ebbtide.model.visible import visible_goods
from ebbtide.moves.odds import percent
from ebbtide.views.common.blocks import (
    REST,
    Badge,
    Block,
    Boxes,
    Card,
    Heading,
    Lines,
    Portrait,
    Row,
    Sheet,
    Stack,
    Text,
    Ticks,
    Tile,
)
from ebbtide.views.common.game import EncounterPart
from ebbtide.views.common.page_parts import d20, dotted, grid, in_columns, masthead, notes, portrait_of, section
from ebbtide.views.fight import hazards_in_words
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.belongings import item_lines
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.maps import map_blocks
from ebbtide.views.sheets.powers import guard_lines, hazard_remarks, power_lines, with_auras
from ebbtide.views.stat_block import saves_in_words

_MOST_BOXES = 400


class Outlook(Struct, frozen=True):
    """What the forecast says of an encounter. The rates are from 0 to 1."""

    fights: int
    win_rate: float
    mean_rounds: float
    mean_drain: float


def encounter_sheet(
    state: State, encounter: Encounter, outlook: Outlook | None = None, written: Block | None = None
) -> Sheet:
    """`written` is its notes, where they are set as more than plain text."""
    state = _as_tweaked(state, encounter)
    blocks = (*_blocks(state, encounter, outlook), notes(written or encounter.notes))
    return sheet(state, encounter.name, blocks, most_zoom=1.12)


def encounter_card(state: State, encounter: Encounter) -> Card:
    """Return the encounter in a few lines, for a note that embeds it."""
    state = _as_tweaked(state, encounter)
    parts = [game.encounter() for game in views_of(state)]
    lines: list[Block] = [Heading(encounter.name, "Encounter", style="heading", motif="weapons")]
    for squad in encounter.squads:
        enemy = with_auras(state, state.enemies[squad.enemy])
        lines += (_squad_name(enemy, squad), *_stat_lines(parts, enemy, scaled=False))
    lines += (Text(does, lead=name, motif="hazards") for name, does in hazards_in_words(state, encounter))
    lines += (Text(_reward(state, parts, one), lead=one.name, motif="objectives") for one in encounter.objectives)
    if encounter.treasure:
        lines.append(Text(treasure_in_words(encounter.treasure), lead="Treasure", motif="loot"))
    return Card(tuple(lines))


def _as_tweaked(state: State, encounter: Encounter) -> State:
    """Return the campaign with the numbers that its enemies and their powers have in this encounter."""
    if not encounter.tweaks:
        return state
    enemies = {key: tweaked_enemy(one, encounter.tweaks) for key, one in state.enemies.items()}
    powers = {key: tweaked_power(one, encounter.tweaks) for key, one in state.powers.items()}
    return replace(state, enemies=enemies, powers=powers)


def _blocks(state: State, encounter: Encounter, outlook: Outlook | None) -> Iterator[Block]:
    parts = [game.encounter() for game in views_of(state)]
    enemies = counted(sum(squad.count for squad in encounter.squads if not squad.ally), "enemy", "enemies")
    tags = (tag for part in parts for tag in part.tags(encounter))
    head = masthead(state, encounter.name, "For the GM", *tags, enemies)
    yield _with_forecast(head, outlook, len(state.present)) if outlook else head
    for part in parts:
        yield from part.opening()
    yield from map_blocks(state, encounter)
    yield Stack(tuple(squad_card(state, squad) for squad in encounter.squads), gap=5)
    of_the_library = {one.name for one in encounter.hazards if one.from_library}
    hazards = [
        (name, Stack((Text(does), *(hazard_remarks(state, name) if name in of_the_library else ())), gap=1))
        for name, does in hazards_in_words(state, encounter)
    ]
    objectives = [(Ticks((("", one.awarded),)), one.name, _reward(state, parts, one)) for one in encounter.objectives]
    if hazards:
        yield section("Hazards", grid(hazards, (0.2, REST), styles=("strong",)))
    if objectives:
        yield section("Objectives", grid(objectives, (12, 0.3, REST), styles=("body", "strong")))
    ways = {"A chance to rest:": encounter.rest, "A way round:": encounter.way_round}
    ways["Treasure:"] = treasure_in_words(encounter.treasure)
    if any(ways.values()):
        yield Stack(tuple(Text(text, lead=lead) for lead, text in ways.items() if text))
    yield _turn_order(state, parts, encounter)


def _with_forecast(head: Block, outlook: Outlook, present: int) -> Row:
    tiles = [Tile("Party wins", percent(outlook.win_rate)), Tile("Rounds", f"{outlook.mean_rounds:.1f}")]
    tiles.append(Tile("Drain", percent(outlook.mean_drain)))
    caption = Text(f"Forecast: {counted(outlook.fights, 'fight')}, with the {present} present", "tiny", align="centre")
    return Row((head, Stack((Row(tuple(tiles), gap=5), caption))), (REST, 56 * len(tiles)))


def squad_card(state: State, squad: Squad) -> Card:
    parts, enemy = [game.encounter() for game in views_of(state)], with_auras(state, state.enemies[squad.enemy])
    scaled = None if squad.ally else next(filter(None, (part.scaled(enemy) for part in parts)), None)
    lines = (_squad_name(enemy, squad), *_stat_lines(parts, enemy, scaled is not None), *guard_lines(state, enemy))
    top = Stack(lines, gap=1)
    does = (*power_lines(state, enemy), *item_lines(state, enemy.items))
    powers = [Stack(does, gap=1)] if does else []
    if scaled is None:
        return Card((top, *powers, *_hp_tracks(squad.count, enemy.hp, enemy.hp)), gap=3)
    return Card(
        (Row((top, scaled.table), (REST, 166)), *powers, *_hp_tracks(squad.count, scaled.hp, scaled.most_hp)), gap=3
    )


def _squad_name(enemy: Enemy, squad: Squad) -> Row:
    about = dotted(
        enemy.role.title() + " (HP is its head count)" * (enemy.role == "swarm"),
        "on the party's side" * squad.ally,
        "starts hidden" * squad.hidden,
        f"arrives in round {squad.round}" * (squad.round > 1),
    )
    name = Text(style="heading", lead=enemy.name + f" × {squad.how_many}" * (squad.how_many != "1"), aside=about)
    return Row((_emblem(enemy, squad), name), (15, REST), gap=4, middle=True)


def _emblem(enemy: Enemy, squad: Squad) -> Block:
    return Portrait(enemy.portrait) if enemy.portrait else Badge(enemy.role, squad.ally)


def _stat_lines(parts: list[EncounterPart], enemy: Enemy, scaled: bool) -> Iterator[Text]:
    yield Text(
        dotted(
            f"HP {enemy.hp}" * (not scaled),
            *(figure for part in parts for figure in part.enemy_figures(enemy, scaled)),
            f"Initiative {signed(enemy.initiative)}",
            f"Saves: {saves_in_words(enemy)}" if enemy.stats else "",
            f"Speed {enemy.speed}" * (enemy.speed != 1),
            f"{enemy.actions} actions a round" * (enemy.actions > 1),
        )
    )
    if attacks := attacks_of(enemy, enemy.items):
        yield Text(dotted(*map(_attack_in_words, attacks)), lead="Attacks")
    for part in parts:
        yield from part.enemy_lines(enemy)
    if enemy.items:
        yield Text(dotted(*(one.in_words for one in enemy.items)), lead="Carries")
    if enemy.vulnerabilities:
        weak = (weakness + " (known)" * (weakness in enemy.revealed) for weakness in enemy.vulnerabilities)
        yield Text(dotted(*weak), lead="Weak to")
    if enemy.notes:
        yield Text(enemy.notes, "small")


def _attack_in_words(attack: Attack) -> str:
    words = f"{attack.name} {attack.damage} {attack.damage_type}".strip()
    return f"{words}, range {attack.range}" if attack.range else words


def _hp_tracks(count: int, hp: int, most: int) -> Iterator[Block]:
    """Firm boxes for today's level, and faint ones up to the toughest. Short tracks share a line."""
    boxes = Boxes(hp, spare=most - hp, size=7) if most <= _MOST_BOXES else Lines()
    tracks: list[Block] = [
        Row((Text(str(number) if count > 1 else "HP", "label"), boxes), (14, REST), gap=2)
        for number in range(1, count + 1)
    ]
    across = min(count, 3 if most <= 15 else 2 if most <= 20 else 1)
    tracks += [Text()] * (-count % across)
    return (Row(tuple(tracks[first : first + across]), gap=6) for first in range(0, count, across))


def _reward(state: State, parts: list[EncounterPart], objective: Objective) -> str:
    goods = visible_goods(state, objective.goods)
    rewards = (reward for part in parts for reward in part.rewards(objective))
    return dotted(*rewards, f"{described(goods)} for the stash" if goods else "")


def _turn_order(state: State, parts: list[EncounterPart], encounter: Encounter) -> Stack:
    """Everyone who rolls initiative, with a box to write it on for each of their turns."""
    figures = {
        one.id: [figure for part in parts for figure in part.character_figures(with_auras(state, one))]
        for one in state.present
    }
    rows: list[tuple[Block | str, ...]] = [
        (Boxes(1, size=12), portrait_of(one), one.name, dotted(f"HP {one.hp}", *figures[one.id]))
        for one in state.present
    ]
    for squad in encounter.squads:
        enemy = state.enemies[squad.enemy]
        badge = _emblem(enemy, squad)
        turns = [f"action {turn}" * (enemy.actions > 1) for turn in range(1, enemy.actions + 1)]
        rows += [(Boxes(1, size=12), badge, enemy.name, dotted(d20(enemy.initiative), turn)) for turn in turns]
    widths = (14, 12, REST, 104 if any(figures.values()) else 64)
    table = grid(rows, widths, styles=("body", "body", "body", "small"), padding=0.4)
    rounds = Row((Text("Round", "label"), Boxes(20)), (26, REST), gap=2, middle=True)
    return Stack((section("Initiative", in_columns(table)), rounds), gap=5)
