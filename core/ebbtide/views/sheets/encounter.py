"""The encounter sheet: all that the GM needs to run a prepared fight on paper. It is not for the players' eyes."""

from collections.abc import Iterator

from msgspec import Struct

from ebbtide.model.encounter import Encounter, Objective, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import LEVELS, Scaling
from ebbtide.model.names import counted, signed
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.moves.odds import percent
from ebbtide.rules.common.rounds import hazard_in_words
from ebbtide.rules.tidal.difficulty import enemy_changes, read_party, scaling_at
from ebbtide.rules.tidal.drains import drain_in_words
from ebbtide.views.sheets.blocks import REST, Block, Boxes, Card, Lines, Row, Sheet, Stack, Style, Text, Ticks, Tile
from ebbtide.views.sheets.parts import d20, dotted, grid, in_columns, masthead, notes, section, sheet

_MOST_BOXES = 400


class Outlook(Struct, frozen=True):
    """What the forecast says of an encounter. The rates are from 0 to 1."""

    fights: int
    win_rate: float
    mean_rounds: float
    mean_drain: float


def encounter_sheet(state: State, encounter: Encounter, outlook: Outlook | None = None) -> Sheet:
    return sheet(state, encounter.name, _blocks(state, encounter, outlook), most_zoom=1.12)


def _blocks(state: State, encounter: Encounter, outlook: Outlook | None) -> Iterator[Block]:
    tidal = state.plays("tidal")
    live = read_party(state) if tidal else Scaling()
    enemies = counted(sum(squad.count for squad in encounter.squads if not squad.ally), "enemy", "enemies")
    head = masthead(state, encounter.name, "For the GM", "Raid" * (encounter.raid and tidal), enemies)
    yield _with_forecast(head, outlook, len(state.present)) if outlook else head
    if tidal:
        yield _levels(state, live)
    cards = (_squad(state, squad, state.enemies[squad.enemy], live) for squad in encounter.squads)
    yield Stack(tuple(cards), gap=5)
    hazards = [(one.name, hazard_in_words(one)) for one in encounter.hazards if tidal or one.harms == "hp"]
    objectives = [(Ticks((("", one.awarded),)), one.name, _reward(state, one)) for one in encounter.objectives]
    if hazards:
        yield section("Hazards", grid(hazards, (0.33, REST), styles=("strong",)))
    if objectives:
        yield section("Objectives", grid(objectives, (12, 0.3, REST), styles=("body", "strong")))
    ways = {"A chance to rest:": encounter.rest, "A way round:": encounter.way_round}
    if any(ways.values()):
        yield Stack(tuple(Text(text, lead=lead) for lead, text in ways.items() if text))
    yield _turn_order(state, encounter)
    yield notes(encounter.notes)


def _with_forecast(head: Block, outlook: Outlook, present: int) -> Row:
    tiles = [Tile("Party wins", percent(outlook.win_rate)), Tile("Rounds", f"{outlook.mean_rounds:.1f}")]
    tiles.append(Tile("Drain", percent(outlook.mean_drain)))
    caption = Text(f"Forecast: {counted(outlook.fights, 'fight')}, with the {present} present", "tiny", align="centre")
    return Row((head, Stack((Row(tuple(tiles), gap=5), caption))), (REST, 56 * len(tiles)))


def _levels(state: State, live: Scaling) -> Stack:
    rows = [
        (
            Ticks((("", level == live.level),)),
            level.title(),
            enemy_changes(scaling_at(state, level)),
            f"{rules.drain_low}–{rules.drain_high}%",
            rules.advice,
        )
        for level in LEVELS
        for rules in [state.rules.tidal.difficulty.levels[level]]
    ]
    table = grid(rows, (12, 46, 104, 46, REST), ("", "Level", "Enemies", "Drain", ""), ("body", "strong"), padding=0.8)
    return section("Difficulty", table, aside=f"Now {str(live.level).title()}: {live.cause}")


def _squad(state: State, squad: Squad, enemy: Enemy, live: Scaling) -> Card:
    scaled = state.plays("tidal") and not squad.ally
    scalings = [scaling_at(state, level) for level in LEVELS] if scaled else []
    about = dotted(
        enemy.role.title(),
        "on the party's side" * squad.ally,
        "starts hidden" * squad.hidden,
        f"arrives in round {squad.round}" * (squad.round > 1),
    )
    name = Text(style="heading", lead=enemy.name + f" × {squad.count}" * (squad.count > 1), aside=about)
    top: Block = Stack((name, *_stat_lines(state, enemy, scaled)), gap=1)
    if scaled:
        rows = [
            ("HP", *(str(scaling.hp(enemy.hp)) for scaling in scalings)),
            ("Accuracy", *(signed(enemy.accuracy + scaling.accuracy) for scaling in scalings)),
        ]
        titles = ("", *(level.title() for level in LEVELS))
        styles: list[Style] = ["strong" if level == live.level else "body" for level in LEVELS]
        top = Row((top, grid(rows, (36, 24, 32, 22, 36), titles, ("label", *styles), padding=0.8)), (REST, 166))
    hp = live.hp(enemy.hp) if scaled else enemy.hp
    most = max([hp, *(scaling.hp(enemy.hp) for scaling in scalings)])
    return Card((top, *_hp_tracks(squad.count, hp, most)), gap=3)


def _stat_lines(state: State, enemy: Enemy, scaled: bool) -> Iterator[Text]:
    tidal = state.plays("tidal")
    yield Text(
        dotted(
            f"HP {enemy.hp}" * (not scaled),
            f"Accuracy {signed(enemy.accuracy)}" * (tidal and not scaled),
            f"Evasion {enemy.evasion}" * tidal,
            f"Armor {enemy.armor}" * tidal,
            f"Initiative {signed(enemy.initiative)}",
            f"{enemy.actions} actions a round" * (enemy.actions > 1),
        )
    )
    if enemy.attacks:
        yield Text(dotted(*(f"{one.name} {one.damage}".strip() for one in enemy.attacks)), lead="Attacks")
    for drain in enemy.drains if tidal else ():
        yield Text(drain_in_words(drain), lead=drain.name)
    if enemy.vulnerabilities:
        weak = (weakness + " (known)" * (weakness in enemy.revealed) for weakness in enemy.vulnerabilities)
        yield Text(dotted(*weak), lead="Weak to")
    if enemy.notes:
        yield Text(enemy.notes, "small")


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


def _reward(state: State, objective: Objective) -> str:
    pool = {"lowest": "in their lowest pool", "all": "in every pool"}.get(objective.pool, objective.pool.title())
    goods = visible_goods(state, objective.goods)
    return dotted(
        f"Each regains {objective.points} {pool}" if objective.points and state.plays("tidal") else "",
        f"{described(goods)} for the stash" if goods else "",
    )


def _turn_order(state: State, encounter: Encounter) -> Stack:
    """Everyone who rolls initiative, with a box to write it on for each of their turns."""
    tidal = state.plays("tidal")
    rows: list[tuple[Block | str, ...]] = [
        (
            Boxes(1, size=12),
            one.name,
            dotted(f"HP {one.hp}", *[f"Evasion {one.tidal.evasion}", f"Armor {one.tidal.armor}"] * tidal),
        )
        for one in state.present
    ]
    for enemy in (state.enemies[squad.enemy] for squad in encounter.squads):
        turns = [f"action {turn}" * (enemy.actions > 1) for turn in range(1, enemy.actions + 1)]
        rows += [(Boxes(1, size=12), enemy.name, dotted(d20(enemy.initiative), turn)) for turn in turns]
    table = grid(rows, (15, REST, 104 if tidal else 64), styles=("body", "body", "small"), padding=0.4)
    rounds = Row((Text("Round", "label"), Boxes(20)), (26, REST), gap=2, middle=True)
    return Stack((section("Initiative", in_columns(table)), rounds), gap=5)
