"""Checks and saves by anyone: alone, as a group, or against each other. The game that is on supplies the roll."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from ebbtide.engine.condition import CHECK, SAVE
from ebbtide.engine.d20 import roll_stat
from ebbtide.engine.events import Event
from ebbtide.engine.skills import roll_skill
from ebbtide.model import event as stored
from ebbtide.model.character import Character
from ebbtide.model.event import Rolled
from ebbtide.model.names import caseless, fold, signed
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers, Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Game, Trial
from ebbtide.moves.move import Moves
from ebbtide.moves.odds import chances
from ebbtide.moves.params import Args, Number, Pick
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.clocks import FOR_CHALLENGE, count_check
from ebbtide.rules.common.d20_options import ADVANTAGE, DISADVANTAGE
from ebbtide.rules.common.engine_dice import edges_of
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import COMBATANTS, combatants


def _stats(game: Game, state: State, args: Args) -> list[Option]:
    sheets = [game.stats(state, state.characters[who]) for who in args.get("who", ()) if who in state.characters]
    foes = (foe for foe in state.foes if foe.id in args.get("who", ()))
    enemies = (state.fight.bestiary[foe.enemy] for foe in foes if state.fight)
    sheets += ({stat: signed(bonus) for stat, bonus in enemy.stats.items()} for enemy in enemies if enemy.stats)
    names = sorted({name for sheet in sheets for name in sheet})
    notes = sheets[0] if len(sheets) == 1 else {}
    return [Option("", "No stat"), *(Option(name, name, notes.get(name, "")) for name in names)]


def _rivals(state: State, args: Args) -> list[Option]:
    return [
        replace(option, barred=f"{option.name} cannot be on both sides.")
        if option.value in args.get("who", ())
        else option
        for option in combatants(state, args)
    ]


class _Against(Number, frozen=True, kw_only=True):
    """A check for a challenge starts from the number of that challenge's last one."""

    def ask(self, ask: Ask, state: State, args: Args) -> Any:
        challenge = state.clocks.get(args.get("challenge", 0))
        default = challenge.against if challenge and challenge.against else self.default
        return Number.ask(replace(self, default=default), ask, state, args)


_ROLLING = (
    _Against(
        name="against",
        label="Against what number?",
        most=1_000,
        default="hard",
        named=lambda state: state.rules.tidal.targets,
        applies=lambda state, args: "versus" not in args,
    ),
    Number(name="bonus", keyword="bonus", label="Equipment or other bonus", least=-100, most=100, optional=True),
    ADVANTAGE,
    DISADVANTAGE,
)
_VERSUS = Pick(
    name="versus",
    keyword="versus",
    also=("vs", "vs.", "against"),
    label="Versus",
    options=_rivals,
    noun="combatant",
    optional=True,
    yields=True,
    applies=lambda state, args: len(args.get("who", ())) == 1,
)


def check_moves(game: Game) -> Moves:
    """`game` is the first that is on, whose stats are rolled."""
    stats = partial(_stats, game)
    stat = Pick(
        name="stat",
        label="Which stat?",
        options=stats,
        noun="stat",
        default="",
        # A line that goes on to its number has passed over the stat.
        applies=lambda state, args: "against" not in args and len(stats(state, args)) > 1,
    )
    moves = Moves("Actions")
    moves.add("check", "Check", stat, *_ROLLING, _VERSUS, FOR_CHALLENGE, actor=COMBATANTS, tested=True, key="K")(check)
    moves.add(
        "saving throw", "Save", stat, *_ROLLING, actor=COMBATANTS, tested=True, aliases=("save", "saves"), yields=True
    )(save)
    return moves


def check(table: MoveContext, who: tuple[int, ...], versus: int = 0, challenge: int = 0, **terms: Any) -> None:
    trial = _trial("check", who, **terms)
    if versus and len(who) > 1:
        raise Refusal("An opposed check is one against one.")
    if versus:
        _oppose(table, trial, versus)
    elif len(who) > 1:
        _as_a_group(table, trial, who)
    else:
        table.title = f"{table[who[0]].name}'s {trial.label}"
        _conclude(table, _attempt(table, trial, who[0]))
    count_check(table, challenge, table.ask.verdict == "success", who[0] if len(who) == 1 else 0, trial.against)


def save(table: MoveContext, who: tuple[int, ...], **terms: Any) -> None:
    """Each saves for themselves. It concludes "success" if all do."""
    trial = _trial("save", who, **terms)
    table.title = f"{table[who[0]].name}'s {trial.label}" if len(who) == 1 else f"{trial.label} for {len(who)}"
    _conclude(table, all(table.ask.each(who, partial(_attempt, table, trial))))


def chance_together(state: State, games: Sequence[Game], args: Args, answers: Answers) -> Fraction:
    """That a group's check succeeds, or that whoever began an opposed one wins.

    Each roll's odds are worked out alone and then combined: the whole move has too many outcomes to walk.
    """

    def odds_of(part: Callable[[MoveContext], Hashable]) -> dict[Any, Fraction]:
        def once(ask: Ask) -> Hashable:
            with MoveContext(state, games, ask) as table:
                return part(table)

        return chances(once, answers)

    def totals(side: Trial) -> dict[int, Fraction]:
        return odds_of(lambda table: _roll(table, side).total)

    trial = _trial("check", **{name: value for name, value in args.items() if name not in ("versus", "challenge")})
    if rival := args.get("versus"):
        mine, theirs = map(totals, _sides(trial, rival))
        return sum((mine[ours] * theirs[other] for ours in mine for other in theirs if ours > other), Fraction())
    rolling = _standing(state, args["who"])
    (trial,) = odds_of(partial(_with_group_bonus, trial=trial, rolling=rolling))
    # The chance of each number of passes so far.
    passes, never = [Fraction(1)], Fraction()
    for one in rolling:
        chance = odds_of(partial(_attempt, trial=trial, who=one)).get(True, never)
        passes = [
            same * (1 - chance) + fewer * chance for same, fewer in zip([*passes, never], [never, *passes], strict=True)
        ]
    return sum((chance for passed, chance in enumerate(passes) if _is_enough(passed, rolling)), Fraction())


def _trial(
    kind: Literal["check", "save"],
    who: tuple[int, ...],
    stat: str = "",
    against: int | None = None,
    bonus: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
) -> Trial:
    return Trial(kind, who[0], f"{stat} {kind.title()}".strip(), against or 0, stat, bonus, advantage, disadvantage)


def _standing(state: State, who: tuple[int, ...]) -> list[int]:
    """Those who are down do not roll, and so do not count."""
    return [key for key in who if (one := state.find(key)) and one.hp]


def _with_group_bonus(table: MoveContext, trial: Trial, rolling: list[int]) -> Trial:
    return replace(trial, bonus=trial.bonus + sum(game.group_bonus(table, rolling) for game in table.games))


def _is_enough(passed: int, rolling: list[int]) -> bool:
    return passed * 2 >= len(rolling)


def _sides(trial: Trial, rival: int) -> tuple[Trial, Trial]:
    """The bonus and the Advantage are for whoever began it."""
    return replace(trial, opposed=True), replace(
        trial, opposed=True, who=rival, bonus=0, advantage=False, disadvantage=False
    )


def _as_a_group(table: MoveContext, trial: Trial, who: tuple[int, ...]) -> None:
    rolling = _standing(table.state, who)
    if not rolling:
        raise Refusal("All of them are down, so nobody can roll.")
    table.title = f"Group {trial.label}"
    trial = _with_group_bonus(table, trial, rolling)
    passed = sum(table.ask.each(rolling, partial(_attempt, table, trial)))
    succeeds = _is_enough(passed, rolling)
    _conclude(table, succeeds)
    table.announce(
        0, f"The group {'succeeds' if succeeds else 'fails'}.", f"{passed} of {len(rolling)} passed, and half must"
    )


def _oppose(table: MoveContext, trial: Trial, rival: int) -> None:
    table.title = f"{table[trial.who].name}'s {trial.label} versus {table[rival].name}"
    sides = _sides(trial, rival)
    mine, theirs = table.ask.each(sides, partial(_roll, table))
    _conclude(table, mine.total > theirs.total)
    if mine.total == theirs.total:
        table.announce(0, "It is a tie, and things stay as they are.")
    else:
        winner, loser = (trial.who, rival) if mine.total > theirs.total else (rival, trial.who)
        table.tell(stored.Event("won", table.actor(winner), table.actor(loser), amount=abs(mine.total - theirs.total)))


def _attempt(table: MoveContext, trial: Trial, who: int) -> bool:
    return _roll(table, replace(trial, who=who)).outcome != "failure"


def _roll(table: MoveContext, trial: Trial) -> Rolled:
    """Roll it as a d20 where everyone rolls, and otherwise as a character's skill check."""
    roller = table[trial.who]
    with playing(table) as host:
        scene, who = host.scene, host[trial.who]
        made = who.trial
        made.begin(SAVE if trial.kind == "save" else CHECK, trial.label, trial.against, scene.nobody)
        made.stat = caseless(trial.stat)
        made.is_opposed, made.edges = trial.opposed, edges_of(trial.advantage, trial.disadvantage)
        if scene.rules.all_roll:
            roll_stat(scene, who, trial.stat, is_strength(trial.stat), trial.bonus)
        elif isinstance(roller, Character):
            made.add("bonus", trial.bonus)
            roll_skill(scene, who, roller.dwindle.skills.get(trial.stat, 0))
        else:
            raise Refusal(
                f"Enemies do not roll in this game. Set a number for {roller.name}, for a character to reach."
            )
        host.tell(Event("check", who, what=trial.label, trial=made))
        return host.rolled(who)


def is_strength(stat: str) -> bool:
    return fold(stat) in ("strength", "str")


def _conclude(table: MoveContext, succeeds: bool) -> None:
    table.ask.conclude("success" if succeeds else "failure")
