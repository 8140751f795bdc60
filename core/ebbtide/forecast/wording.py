"""A forecast in words, the same in the window and on the command line."""

from ebbtide.forecast.aims import aims
from ebbtide.forecast.past_fights import Learned
from ebbtide.forecast.results import DEFEAT_LIMIT, Cause, Forecast, Phase, Replay
from ebbtide.forecast.story import Story
from ebbtide.forecast.tune import Tuning
from ebbtide.loading.tactics import BLOCK, CAST, ELEMENTAL, SPREADING, STANCE, TOUGHEST, TRIGGER, Habit
from ebbtide.model.fight import Scaling
from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide.rules.tidal.difficulty import enemy_changes

A_MODEL = "This is a model, not a promise: everyone follows one simple plan, and real players are cleverer."
NEVER_PLAYED = "Nobody takes cover, runs away or stops to eat, and no enemy singles out an allied NPC."
SIMULATED_ONLY = "How well it learns was measured on simulated tables only."
# Fewer chances than this say too little to be put in words.
_WORTH_SAYING = 3
_SHARES = {
    0.2: "a fifth of fights",
    0.25: "a quarter of fights",
    1 / 3: "a third of fights",
    0.4: "two fights in five",
    0.5: "half of fights",
    0.6: "three fights in five",
    2 / 3: "two fights in three",
    0.75: "three fights in four",
    0.8: "four fights in five",
    0.9: "nine fights in ten",
    0.97: "nearly every fight",
}
_DEEDS = {
    TOUGHEST: "goes for the toughest enemy",
    SPREADING: "passes over the weakest enemy",
    BLOCK: "blocks with Armor ranks",
    TRIGGER: "pays for a triggered power",
    ELEMENTAL: "makes a Heavy Attack",
    STANCE: "takes a Stance",
    "enhanced": "enhances a Stance",
}


def plus_or_minus(error: float) -> str:
    """A sampling error in percentage points, rounded so that it never reads as nothing."""
    return f"±{max(0.1, error * 100):.1f}"


def feeling(forecast: Forecast) -> str:
    """Name the aim that the danger comes nearest, or what lies between or beyond the aims."""
    easy, hard, finale = (aims()[key].limits for key in ("easy", "hard", "finale"))
    if forecast.stalemate_rate > max(DEFEAT_LIMIT, forecast.defeat_rate):
        return "A stand-off"
    if finale[0].miss(forecast) > 0:
        return "Deadly"
    if not finale[0].miss(forecast):
        return "Dangerous" if aims()["finale"].miss(forecast) else "Finale"
    if hard[0].miss(forecast) >= 0:
        return "Hard"
    return "Fair" if easy[0].miss(forecast) else "Easy"


def lead(forecast: Forecast) -> str:
    """`Hard: the party wins 97%, and Di falls in a third of fights.`"""
    # To name one character would understate a danger that is spread over many, or that takes them all.
    at_risk = [fate for fate in forecast.fates if fate.down_rate > 0.7 * forecast.down_rate]
    who, rate = (at_risk[0].name, at_risk[0].down_rate) if len(at_risk) == 1 else ("someone", forecast.down_rate)
    falls = (
        f"{who} falls in {share_of_fights(rate)}"
        if rate >= 0.005
        else "hardly anyone ever falls"
        if rate
        else "nobody falls"
    )
    return f"{feeling(forecast)}: the party wins {percent(forecast.win_rate)}, and {falls}."


def share_of_fights(rate: float) -> str:
    """Say a rate as it would be said aloud, such as `a third of fights` or `1 fight in 20`."""
    if rate < 0.18:
        one_in = 1 / rate
        return f"1 fight in {round(one_in) if one_in < 12 else 5 * round(one_in / 5)}"
    return "every fight" if rate == 1 else _SHARES[min(_SHARES, key=lambda near: abs(near - rate))]


def in_figures(forecast: Forecast) -> str:
    rates = f"wins {percent(forecast.win_rate)} · someone falls in {percent(forecast.down_rate)}"
    return f"{rates} · {forecast.mean_rounds:.1f} rounds · drain {percent(forecast.mean_drain)}"


def used_up(forecast: Forecast) -> str:
    """Say which of the party's items a fight uses, if any."""
    uses = listed(f"{max(0.01, mean):.2f} × {name}" for name, mean in forecast.used_up.items())
    return uses and f"Used up in a fight, on average: {uses}."


def how_sure(forecast: Forecast) -> str:
    errors = (
        f"win {plus_or_minus(forecast.error(forecast.win_rate))}",
        f"anyone down {plus_or_minus(forecast.error(forecast.down_rate))}",
        f"rounds ±{max(0.01, forecast.rounds_error):.2f}",
        f"drain {plus_or_minus(forecast.drain_error)}",
    )
    return f"From {counted(forecast.fights, 'fight')}. The sampling error, 19 times in 20: {', '.join(errors)}."


def tuning_verdict(tuning: Tuning) -> str:
    aim, name = tuning.aim, tuning.encounter.name
    band = ""
    if aim.limits[0].figure == "mean_drain":
        band = f" of {tuning.forecast.band}, with defeat at {aim.limits[1].high:.0%} or less"
    goal = f"{aim.name} ({aim.means[0].lower()}{aim.means[1:]}{band})"
    if tuning.fits:
        return f"Nothing needs changing: {name} already meets the aim {goal}."
    if tuning.proposals and tuning.proposals[0].fits:
        said = (
            f"{'Each of these' if len(tuning.proposals) > 1 else 'This'} meets the aim {goal}, checked on fresh dice."
        )
        if len(tuning.proposals[0].encounter.hazards) > len(tuning.encounter.hazards):
            said += " Changing its own numbers was not enough, so a hazard is added."
        return said
    advice = "This comes nearest." if tuning.proposals else "Try other enemies."
    return f"The aim {goal} cannot be reached without making {name} another fight. {advice}"


def scaling_note(scaling: Scaling) -> str:
    """Say why an enemy's numbers at the table are not those that tuning names, or nothing if they are."""
    if not (scaling.level and (scaling.hp_percent or scaling.accuracy)):
        return ""
    return f"These are the numbers before difficulty. At {scaling.level.title()}, enemies get {enemy_changes(scaling)}."


def against_band(forecast: Forecast) -> str:
    if forecast.is_deadly():
        return (
            f"too hard for the target of {forecast.band} drain: the party wins {percent(forecast.win_rate)} of fights"
        )
    miss = forecast.band.miss(forecast.mean_drain)
    # A drain that rounds to the band's edge would otherwise seem to contradict the verdict.
    just = "just " if 0 < abs(miss) < 0.01 else ""
    return f"{just}{'above' if miss > 0 else 'below' if miss else 'within'} the target of {forecast.band}"


def stalemates(forecast: Forecast) -> str:
    """Nothing, if every fight had a winner."""
    if not forecast.stalemate_rate:
        return ""
    cap = counted(forecast.round_cap, "round")
    return f"In {percent(forecast.stalemate_rate)} of fights neither side had won at the cap of {cap}."


def left_out(forecast: Forecast) -> str:
    """Nothing, if all of this encounter is played."""
    return f"Left out of this one: {'; '.join(forecast.left_out)}." if forecast.left_out else ""


def cause_name(cause: Cause) -> str:
    return f"{cause.enemy}'s {cause.power or 'attacks'}" if cause.enemy else cause.power


def most_at_risk(forecast: Forecast) -> str:
    fate = max(forecast.fates, key=lambda fate: fate.down_rate)
    if not fate.down_rate:
        return "Nobody went down in any of these fights."
    return f"{fate.name} is most at risk: down in {percent(fate.down_rate)}, most often in round {fate.worst_round}."


def phase_reached(phase: Phase) -> str:
    if not phase.rate:
        return f"{phase.enemy} never reaches {phase.power}."
    return f"{phase.enemy} reaches {phase.power} in {percent(phase.rate)} of fights, around round {phase.round:.0f}."


def ending(replay: Replay) -> str:
    how = {"win": "won in", "defeat": "lost in", "stalemate": "still undecided after"}[replay.outcome]
    down = [name for name, hp in replay.hp.items() if not hp and replay.outcome != "defeat"]
    return f"{how} {counted(replay.rounds, 'round')}" + f", with {listed(down)} down" * bool(down)


def how_typical(story: Story) -> str:
    """Say how many fights end as a typical one does. It claims no more than that."""
    ends = {"win": "won", "defeat": "lost", "stalemate": "undecided"}[story.replay.outcome]
    return f"It is a middling one of the {percent(story.alike)} of fights that are {ends}."


def learned_from_fights(learned: Learned) -> str:
    if not learned.fights:
        return "No finished fight is in the log yet, so everyone spends as Typical does."
    return f"Learned from {counted(learned.fights, 'fight')}. Where there is little to go on, it leans on Typical."


def habits_in_words(state: State, learned: Learned) -> list[tuple[str, str]]:
    """`("Bo", "takes Shrug It Off 9 times in 10; never takes Aim Carefully")`, for each who is present."""
    spends, said = state.rules.tidal.spends, []
    for character in state.present:
        theirs = [(word, habit) for (who, word), habit in learned.habits.items() if who == character.id]
        theirs = [pair for pair in theirs if pair[1].chances >= _WORTH_SAYING and _deed(state, pair[0])]
        theirs.sort(key=lambda pair: -pair[1].taken / pair[1].chances)
        deeds = [(_deed(state, word), habit) for word, habit in theirs]
        phrases = [_how_often(deed, habit) for deed, habit in deeds if habit.taken]
        if never := [spends[word].name for word, habit in theirs if not habit.taken and word in spends]:
            phrases.append(f"never takes {listed(never, 'or')}")
        if never := [word.removeprefix(CAST) for word, habit in theirs if not habit.taken and word.startswith(CAST)]:
            phrases.append(f"never casts {listed(never, 'or')}")
        if phrases:
            said.append((character.name, "; ".join(phrases)))
    return said


def _deed(state: State, word: str) -> str:
    if word in state.rules.tidal.spends:
        return f"takes {state.rules.tidal.spends[word].name}"
    return f"casts {word.removeprefix(CAST)}" if word.startswith(CAST) else _DEEDS.get(word, "")


def _how_often(deed: str, habit: Habit) -> str:
    if habit.taken == habit.chances:
        return f"always {deed}"
    times, of = (habit.taken, habit.chances) if habit.chances < 10 else (round(10 * habit.taken / habit.chances), 10)
    return {0: f"hardly ever {deed}", 10: f"nearly always {deed}"}.get(
        times, f"{deed} {counted(times, 'time')} in {of}"
    )
