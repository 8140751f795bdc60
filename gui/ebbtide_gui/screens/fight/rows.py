"""The rows of the order. Like enemies who go one after another share a row, and so do the fallen."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.names import listed
from ebbtide.model.state import Combatant, State
from ebbtide.views.chips import chips_of
from ebbtide.views.fight import portrait_of_foe, recharging
from ebbtide.views.lowered_hp import with_lowered_hp
from ebbtide.views.registry import views_of
from ebbtide.views.whereabouts import zone_name
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.screens.fight.remarks import Remark, chip_remark, figure_remark
from ebbtide_gui.services.shortcuts import character_keys
from ebbtide_gui.widgets.portraits import Likeness, character_likeness, enemy_likeness
from ebbtide_gui.widgets.terms import meaning

# The `fold` of the row that holds the fallen. Any other is an enemy's id.
FALLEN = -1
ZONE_ICON = "map-marker"


class Member(Struct, frozen=True):
    """A place in the order, or between fights a character. A boss's later places have an `action` above 1."""

    place: int
    combatant: Combatant
    action: int = 1
    current: bool = False


class OrderRow(Struct, frozen=True):
    """All that its picture depends on. `shown` is whose numbers it shows: for several foes, their sum.

    A row with a `fold` has a button that opens it into a row for each, or if it `is_open`, closes those.
    """

    id: int
    name: str
    members: tuple[Member, ...]
    shown: Combatant
    likeness: Likeness
    remarks: tuple[Remark, ...] = ()
    key: str = ""
    fold: int = 0
    is_open: bool = False

    @property
    def lead(self) -> Member:
        """Whom a click on the row means."""
        return max(self.members, key=lambda member: (member.current, member.combatant.hp > 0))

    @property
    def combatant(self) -> Combatant:
        return self.lead.combatant

    @property
    def ids(self) -> list[int]:
        return [member.combatant.id for member in self.members]

    @property
    def standing(self) -> list[Member]:
        return [member for member in self.members if member.combatant.hp] or [self.lead]

    @property
    def current(self) -> bool:
        return any(member.current for member in self.members)

    @property
    def action(self) -> int:
        return self.members[0].action

    @property
    def is_slim(self) -> bool:
        return self.action > 1 or (self.fold == FALLEN and not self.is_open)


def likeness_of(state: State, combatant: Combatant) -> Likeness:
    if isinstance(combatant, Character):
        return character_likeness(combatant)
    assert state.fight
    enemy = state.fight.bestiary[combatant.enemy]
    return enemy_likeness(enemy.role, combatant.ally, portrait_of_foe(state, combatant))


def order_rows(state: State, opened: Collection[int] = ()) -> list[OrderRow]:
    """`opened` are the folds that the GM has opened."""
    keys, fight = character_keys(state), state.fight
    if fight is None:
        return [_alone(state, Member(one.id, with_lowered_hp(state, one)), keys) for one in state.present]
    members = list(_members(state, fight))
    fallen = [one for one in members if isinstance(one.combatant, Foe) and not one.combatant.hp and not one.current]
    rows = []
    for kind, group in groupby((one for one in members if one not in fallen), lambda one: _kind(fight, one)):
        run = list(group)
        if kind:
            run += [one for one in fallen if _kind(fight, one) == kind]
            fallen = [one for one in fallen if one not in run]
        if kind and len(run) > 1 and kind[0] not in opened:
            rows.append(_together(state, fight, run))
        else:
            rows += _opened([_alone(state, one, keys) for one in run], kind[0] if kind and len(run) > 1 else 0)
    if fallen and FALLEN not in opened:
        return [*rows, _the_fallen(fallen)]
    return rows + _opened([_alone(state, one, keys) for one in fallen], FALLEN)


def _members(state: State, fight: Fight) -> Iterator[Member]:
    actions: Counter[int] = Counter()
    for place in fight.lineup:
        combatant = state.find(place.who)
        assert combatant
        actions[place.who] += 1
        if combatant.hp or actions[place.who] == 1 or place.id == fight.turn:
            yield Member(place.id, with_lowered_hp(state, combatant), actions[place.who], place.id == fight.turn)


def _kind(fight: Fight, member: Member) -> tuple[int, bool, bool] | None:
    """What those who may share a row have in common."""
    foe = member.combatant
    if isinstance(foe, Character) or fight.bestiary[foe.enemy].actions > 1:
        return None
    return foe.enemy, foe.ally, foe.hidden


def _opened(rows: list[OrderRow], fold: int) -> list[OrderRow]:
    return [replace(rows[0], fold=fold, is_open=True), *rows[1:]] if fold and rows else rows


def _alone(state: State, member: Member, keys: dict[int, str]) -> OrderRow:
    one, likeness = member.combatant, likeness_of(state, member.combatant)
    if member.action > 1:
        return OrderRow(member.place, f"{one.name} · action {member.action}", (member,), one, likeness)
    remarks = [chip_remark(chip) for chip in chips_of(state, one)]
    if isinstance(one, Character):
        remarks[:0] = [Remark("chip", "Down", "skull", "danger_chip", "At 0 HP")] * (not one.hp)
    elif one.hp:
        remarks = [*_figures(state, one), *remarks, *_about(state, one)]
    else:
        remarks = [Remark("note", "defeated")]
    remarks += [Remark("note", text, "refresh", tip=f"Recharges: {text}") for text in recharging(state, one) if one.hp]
    remarks += _zones(state, [one])
    return OrderRow(member.place, one.name, (member,), one, likeness, tuple(remarks), keys.get(one.id, ""))


def _together(state: State, fight: Fight, run: list[Member]) -> OrderRow:
    foes = [member.combatant for member in run if isinstance(member.combatant, Foe)]
    standing, name = [foe for foe in foes if foe.hp] or foes[:1], fight.bestiary[foes[0].enemy].name
    labels = {foe.id: _label(foe.name.removeprefix(name).strip() or "1") for foe in foes}
    figures = [_figures(state, foe) for foe in standing]
    # A figure is shown only where it is true of them all.
    remarks = [figure for figure in figures[0] if all(figure in theirs for theirs in figures)]
    remarks += [
        Remark("member", str(foe.hp), tip=f"{foe.name}: {foe.hp} of {foe.max_hp} HP", label=labels[foe.id], who=foe.id)
        for foe in standing
    ]
    bearers: dict[Remark, list[Foe]] = {}
    for foe in standing:
        for chip in chips_of(state, foe):
            bearers.setdefault(chip_remark(chip), []).append(foe)
    for remark, some in bearers.items():
        whose = "" if some == standing else f" on {', '.join(labels[foe.id] for foe in some)}"
        remarks.append(
            replace(remark, text=remark.text + whose, tip=f"{listed(one.name for one in some)}: {remark.tip}")
        )
    remarks += _zones(state, standing) + _about(state, standing[0], counts=False)
    if down := [foe.name for foe in foes if foe not in standing]:
        remarks.append(Remark("note", f"and {len(down)} defeated", tip=f"Defeated: {listed(down)}"))
    total = replace(standing[0], hp=sum(foe.hp for foe in standing), max_hp=sum(foe.max_hp for foe in standing))
    title = f"{name} ×{len(standing)}" if len(standing) > 1 else standing[0].name
    return OrderRow(run[0].place, title, tuple(run), total, likeness_of(state, total), tuple(remarks), fold=total.enemy)


def _the_fallen(fallen: list[Member]) -> OrderRow:
    name = f"Defeated: {listed(member.combatant.name for member in fallen)}"
    return OrderRow(FALLEN, name, tuple(fallen), fallen[0].combatant, Likeness("track", icon="skull"), fold=FALLEN)


def _label(own_name: str) -> str:
    return f"#{own_name}" if own_name.isdigit() else own_name[:8]


def _zones(state: State, some: Iterable[Combatant]) -> list[Remark]:
    names = ", ".join(dict.fromkeys(filter(None, (zone_name(state, one.id) for one in some))))
    return [Remark("note", names, ZONE_ICON, tip=f"In {names}")] if names else []


def _figures(state: State, foe: Foe) -> list[Remark]:
    return [figure_remark(figure) for game in views_of(state) for figure in game.defences(foe)]


def _about(state: State, foe: Foe, counts: bool = True) -> list[Remark]:
    assert state.fight
    enemy = state.fight.bestiary[foe.enemy]
    remarks = [Remark("chip", "Hidden from players", "incognito", "chip", "Until it acts, or is revealed")] * foe.hidden
    remarks += [Remark("chip", "Ally", "handshake", "chip", "On the party's side")] * foe.ally
    remarks += [Remark("chip", f"Weak: {one}", "target", "chip", f"Known weakness: {one}") for one in enemy.revealed]
    remarks += [Remark("note", f"{foe.hp} left", tip=meaning("swarm"))] * (counts and enemy.role == "swarm")
    notes = [fact for game in panels_of(state) for fact in game.foe_facts(enemy)]
    return remarks + [Remark("note", note, tip=note) for note in notes]
