"""Every rule that a campaign can change, set out as the grids that the editor shows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from msgspec import Struct

from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS
from ebbtide.model.house_rules import ruleset_with, tables_of
from ebbtide.model.ruleset import Deed, ForgeFailure
from ebbtide.model.ruleset_checks import ROLLED_EFFECTS
from ebbtide.model.state import State
from ebbtide.model.value import Path
from ebbtide.views.rulebook.house_values import Kind, Setting

SWITCHES = {
    "tidal.attack_meets_evasion": "An attack that equals Evasion hits",
    "tidal.round_half_up": "A share of a pool rounds up when it is refilled",
    "tidal.forge.keep_better_save": "Forge Recovery keeps the better of its two d100 rolls",
    "tidal.difficulty.party_wide": "Difficulty reads the party's four totals, not each character's pools",
    "dwindle.repair_all_at_once": "One repair restores every Armor rank",
    "dwindle.refresh_each_session": "Bought ranks come back at the start of each game session",
    "dwindle.pay_rolls_afresh": "Paying after a count rolls the Wealth checks afresh",
}
EFFECTS = {
    "advantage": "Advantage on the next attack",
    "armor": "Armor until their next turn",
    "boost": "Bonus to a Forge or spell roll",
    "critical": "A natural 19 becomes 20",
    "damage": "Extra damage on the next attack",
    "heal": "Healing, plus Tier",
    "help": "Bonus to the next check",
    "insight": "Learn a weakness",
    "note": "Paid and logged only",
    "pierce": "The next attack ignores Armor",
    "push": "Dice added to a Strength check",
    "recover": "Reroll the Forge's d100",
    "shrug": "Less damage from a hit",
    "steadfast": "No Stun or Prone for a round",
    "strike": "Joint attack, with extra damage",
    "surge": "A second try at a d20",
}
SIZED_EFFECTS = ("armor", "boost", "help", "shrug")
_CHOICES = {
    "pool": tuple((pool, pool.title()) for pool in POOLS),
    "effect": tuple((deed, EFFECTS[deed]) for deed in get_args(Deed)),
    "result": tuple((failure, failure.title()) for failure in get_args(ForgeFailure)),
    "infusion": (("never", "Never"), ("elites", "Elites and bosses"), ("always", "Always")),
    "teamwork": (("never", "Never"), ("bosses", "Bosses"), ("always", "Always")),
}
_KINDS: dict[str, Kind] = {"dice": "dice", "recovers": "dice", "advice": "text"}
_NO_REFILL = {"percent": 0, "points": 0}
_STYLE = {
    "floor_points": "points that a pool keeps",
    "floor_percent": "share that a pool keeps (%)",
    "aim_below": "Aim below this hit chance (%)",
    "assist_below": "Assist below this hit chance (%)",
    "infusion": "Elemental Infusion",
    "precision_armor": "Precision Strike from this Armor",
    "teamwork": "Coordinated Strike and Raid Boost",
    "reactions": "Willpower Surge and Critical Analysis",
    "shrug_from": "Shrug It Off from this damage",
    "mend_below": "Second Wind and Shield below this HP (%)",
    "abilities": "damage abilities",
}


class Line(Struct, frozen=True):
    """A cell that is only text cannot be edited. A line with a `path` can be removed."""

    name: str
    cells: tuple[Setting | str, ...]
    path: Path = ()


class Grid(Struct, frozen=True):
    """With a `noun`, one more of that can be added to the table at `path`. A `banded` table's rows cover a range."""

    topic: str
    title: str
    columns: tuple[str, ...]
    lines: tuple[Line, ...]
    note: str = ""
    path: Path = ()
    noun: str = ""
    banded: bool = False

    @property
    def settings(self) -> list[Setting]:
        return [cell for line in self.lines for cell in line.cells if isinstance(cell, Setting)]

    @property
    def changed(self) -> bool:
        return any(setting.value != setting.default for setting in self.settings)


def grids_of(state: State) -> list[Grid]:
    """The grids of the games that are on, topic by topic."""
    tables = _Tables(state)
    on = {path: label for path, label in SWITCHES.items() if path.partition(".")[0] in state.party.games}
    note = "Each of these can be read two ways. Tick a box to play the other reading."
    conditions = {"loses_turn": "losing the turn"} | (
        {"preventable": "Unbreakable stops it"} if state.plays("tidal") else {}
    )
    return [
        tables.listing("Switches", "★ Rulings that are switches", "", on, note),
        *(_tidal(tables) if state.plays("tidal") else ()),
        *(_dwindle(tables) if state.plays("dwindle") else ()),
        tables.named("Conditions", "Conditions on offer", ("common", "conditions"), conditions, "condition"),
    ]


def _path(dotted: str) -> Path:
    return tuple(int(step) if step.isdigit() else step for step in dotted.split(".") if step)


class _Tables:
    def __init__(self, state: State) -> None:
        self.ours, self.shipped = tables_of(state.rules), tables_of(ruleset_with({}))

    def at(self, path: Path) -> tuple[Any, Any]:
        """Ours and the shipped value. Once a table has more or fewer rows, no row of it has a default."""
        ours: Any = self.ours
        shipped: Any = self.shipped
        for step in path:
            if isinstance(step, int):
                ours, shipped = ours[step], shipped[step] if len(shipped) == len(ours) else None
            else:
                missing = _NO_REFILL if step in POOLS else None
                ours, shipped = ours.get(step, missing), None if shipped is None else shipped.get(step, missing)
        return ours, shipped

    def setting(self, path: Path, label: str) -> Setting:
        ours, shipped = self.at(path)
        field = str(path[-1])
        kind: Kind
        if isinstance(ours, dict):
            kind = "refill" if field in POOLS else "goods"
        elif isinstance(ours, str):
            kind = _KINDS.get(field, "choice")
        else:
            kind = "switch" if isinstance(ours, bool) else "number"
        return Setting(path, label, kind, ours, shipped, _CHOICES[field] if kind == "choice" else ())

    def cells(self, path: Path, name: str, columns: dict[str, str]) -> tuple[Setting, ...]:
        return tuple(self.setting((*path, *_path(field)), f"{name}: {label}") for field, label in columns.items())

    def listing(self, topic: str, title: str, under: str, labels: dict[str, str], note: str = "") -> Grid:
        lines = (Line(label, (self.setting(_path(f"{under}.{path}"), label),)) for path, label in labels.items())
        return Grid(topic, title, (), tuple(lines), note)

    def named(self, topic: str, title: str, path: Path, columns: dict[str, str], noun: str, note: str = "") -> Grid:
        ours, shipped = self.at(path)
        lines = (
            Line(row["name"], self.cells((*path, key), row["name"], columns), () if key in shipped else (*path, key))
            for key, row in ours.items()
            if noun or key in shipped
        )
        return Grid(topic, title, _headings(columns.values()), tuple(lines), note, path, noun)

    def bands(self, topic: str, title: str, path: Path, columns: dict[str, str], top: bool, note: str = "") -> Grid:
        """The first row starts at 1. Where a die sets the `top`, the last row ends there."""
        rows = self.at(path)[0]
        columns = {"low": "from", "high": "to"} | columns
        lines = []
        for index, row in enumerate(rows):
            cells: list[Setting | str] = [*self.cells((*path, index), f"{title}, row {index + 1}", columns)]
            if index == 0:
                cells[0] = "1"
            if top and index == len(rows) - 1:
                cells[1] = str(row["high"])
            lines.append(Line("", tuple(cells), (*path, index) if len(rows) > 1 else ()))
        note = f"Move an edge and the next row follows it. {note}".strip()
        return Grid(topic, title, _headings(columns.values()), tuple(lines), note, path, "row", banded=True)

    def series(self, topic: str, title: str, path: str, name: str, columns: Sequence[str]) -> Grid:
        cells = self.cells(_path(path), name, {str(index): column for index, column in enumerate(columns)})
        return Grid(topic, title, _headings(columns), (Line("", cells),))


def _headings(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(label[0].upper() + label[1:] for label in labels)


def _spends(tables: _Tables) -> Grid:
    path = ("tidal", "spends")
    ours, shipped = tables.at(path)
    lines = []
    for key, spend in sorted(ours.items(), key=lambda pair: pair[0] not in shipped):
        own, effect = key not in shipped, spend["effect"]
        size = "dice" if effect in ROLLED_EFFECTS else "amount"
        columns = {"pool": "pool", "cost": "cost", "effect": "effect", size: "size", "allies": "allies"}
        columns["raid_only"] = "raids only"
        pool, cost, kind, sized, allies, raid = tables.cells((*path, key), spend["name"], columns)
        cells: tuple[Setting | str, ...] = (
            pool,
            cost,
            kind if own else EFFECTS[effect],
            sized if effect in (*ROLLED_EFFECTS, *SIZED_EFFECTS) else "",
            allies if (own and effect != "insight") or (not own and shipped[key]["allies"]) else "",
            raid if effect in get_args(Deed) else "",
        )
        lines.append(Line(spend["name"], cells, (*path, key) if own else ()))
    headings = ("Pool", "Cost", "Effect", "Size", "Allies", "Raids only")
    note = "A spend with allies acts on that many of them; with none, on the spender."
    return Grid("Spends", "Spends", headings, tuple(lines), note, path, "spend")


def _enhancements(tables: _Tables, topic: str, title: str, keys: Sequence[str]) -> Grid:
    lines = []
    for key in keys:
        path = ("tidal", "enhancements", key)
        ours, shipped = tables.at(path)
        size = {"dice": "size"} if shipped["dice"] else {"amount": "size"} if shipped["amount"] else {}
        cells = tables.cells(path, ours["name"], {"pool": "pool", "cost": "cost"} | size)
        lines.append(Line(ours["name"], cells if size else (*cells, "")))
    return Grid(topic, title, ("Pool", "Cost", "Size"), tuple(lines))


def _tidal(tables: _Tables) -> Iterator[Grid]:
    yield _spends(tables)
    topic = "Rolls and actions"
    rolls = {f"targets.{name}": f"The {name} target number" for name in tables.shipped["tidal"]["targets"]} | {
        "critical_multiplier": "The multiplier of a critical hit",
        "heavy_penalty": "The Heavy Attack penalty",
        "stance_armor": "The Armor from Defensive Stance",
        "help_bonus": "The bonus from the Assist action",
        "spice_bonus": "The bonus from each Spice Fragment",
    }
    yield tables.listing(topic, "Rolls", "tidal", rolls)
    yield _enhancements(tables, topic, "Enhancements", ("elemental", "stance", "help"))
    topic = "Pools, rests and fruit"
    refills = {f"refills.{pool}": pool.title() for pool in POOLS}
    note = "Type full, a share such as 50%, points such as 2, or nothing."
    yield tables.named(topic, "Rests", ("tidal", "rests"), refills, "", note)
    yield tables.named(topic, "Fruit", ("tidal", "fruits"), refills, "fruit")
    yield tables.listing(topic, "Pools", "tidal", {"starting_pool": "A new character's maximum in each pool"})
    yield tables.series(topic, "Usual ceilings", "tidal.pool_ceilings", "Pool ceiling", ("Tier 1", "Tier 2", "Tier 3"))
    forge = {
        "target": "The Forge's target number",
        "tier_2": "The price of Tier 2",
        "tier_3": "The price of Tier 3",
        "jump_tax": "The Jump Tax",
        "ultra_penalty": "The Ultra-Jump penalty",
        "tax_refund_percent": "The tax that the Unstable save returns (%)",
        "miracle_spirit": "The Spirit from a Miracle",
    }
    yield tables.listing("Forge", "The Omni-Forge", "tidal.forge", forge)
    yield tables.bands("Forge", "Failure Matrix", ("tidal", "forge", "matrix"), {"result": "result"}, top=True)
    yield _enhancements(tables, "Forge", "Options and saves", ("allies", "reroll", "unstable", "collapse", "shattered"))
    yield from _difficulty(tables)
    loot = {"goods": "goods", "recovers": "recovery", "chooses": "choice of pool"}
    note = "Recovery is dice, or full. Without a choice of pool, it goes to the lowest."
    yield tables.bands("Loot", "Loot table", ("tidal", "loot"), loot, top=True, note=note)
    styles = tables.ours["forecast"]["styles"]
    lines = (
        Line(
            heading, tuple(tables.cells(("forecast", "styles", one), one.title(), {field: label})[0] for one in styles)
        )
        for (field, label), heading in zip(_STYLE.items(), _headings(_STYLE.values()), strict=True)
    )
    note = "0 is never and 101% is always, except that Shrug It Off at 0 waits for a hit that would down them."
    yield Grid("Forecast", "Spending styles", tuple(one.title() for one in styles), tuple(lines), note)
    yield tables.listing("Forecast", "Long fights", "forecast", {"round_cap": "The forecast's last round"})


def _difficulty(tables: _Tables) -> Iterator[Grid]:
    topic = "Difficulty"
    thresholds = {
        "difficulty.high_above": "The share above which pools are High (%)",
        "difficulty.low_below": "The share below which pools are Low (%)",
        "raid_players": "The number of players that suggests a raid",
    }
    yield tables.listing(topic, "Reading the party", "tidal", thresholds)
    columns = {
        "hp_percent": "enemy HP (%)",
        "accuracy": "Accuracy",
        "drain_low": "drain from (%)",
        "drain_high": "drain to (%)",
        "advice": "advice",
    }
    lines = (
        Line(level.title(), tables.cells(("tidal", "difficulty", "levels", level), level.title(), columns))
        for level in LEVELS
    )
    yield Grid(topic, "Levels", _headings(columns.values()), tuple(lines))
    presets = {"swarm": "swarm", "elite_hp": "elite HP", "elite_armor": "elite Armor", "boss_hp": "boss HP"}
    presets |= {"boss_armor": "boss Armor", "boss_actions": "boss actions"}
    yield tables.bands(topic, "Enemies by party size", ("tidal", "presets"), presets, top=False)


def _dwindle(tables: _Tables) -> Iterator[Grid]:
    topic = "Dwindle resources"
    ranks = [f"rank {rank}" for rank in range(1, 6)]
    yield tables.series(topic, "Sides of each rank's die", "dwindle.rank_dice", "Die sides", ranks)
    resources = {
        "dwindles_on": "The highest face that dwindles",
        "block_per_rank": "The damage that each Armor rank can block",
        "repair_cost": "The loot that a repair costs",
        "item_slots": "A new character's number of item slots",
    }
    yield tables.listing(topic, "Resources", "dwindle", resources)
    topic = "Skills, Trauma and XP"
    numbers = {
        "skill_target": "The skill check's target number",
        "healing_fills_at": "The healing progress that mends Trauma",
        "rank_xp": "The XP that a rank costs",
    }
    yield tables.listing(topic, "Numbers", "dwindle", numbers)
    boxes = [f"box {box}" for box in range(1, 7)]
    yield tables.series(topic, "Tier of each Trauma box", "dwindle.trauma_tiers", "Trauma tier", boxes)
    tiers = [f"Tier {tier}" for tier in range(2, 6)]
    yield tables.series(topic, "Team XP for each Tier", "dwindle.tier_xp", "Team XP", tiers)
