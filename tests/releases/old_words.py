"""A random library, cut down to the words that release 1.1 had."""

from msgspec.structs import replace

from ebbtide.model.power import PLAY_WORD, Modifiers

STEPS = ("damage", "heal", "drain", "restore", "apply", "clear", "summon", "say")
WHENS = ("action", "free", "always", "fight start", "turn start", "turn end", "hit", "damaged", "below", "down")


def with_old_words(state):
    powers = {key: _power(one) for key, one in state.powers.items()}
    return replace(state, powers=powers, conditions={key: _condition(one) for key, one in state.conditions.items()})


def _steps(steps):
    plain = (replace(step, on="success", test=None, tie="") for step in steps if step.do in STEPS)
    return tuple(replace(step, amount=PLAY_WORD.sub("3", step.amount)) for step in plain)


def _power(power):
    steps = _steps(power.steps)
    return replace(
        power,
        when=power.when if power.when in WHENS else "hit",
        targets="enemies" if power.targets == "everyone" else power.targets,
        steps=steps,
        boost=power.boost if any(step.amount for step in steps) else None,
        **{"most": 0, "only": None, "unless": "", "windup": 0, "broken_by": 0},
    )


def _condition(condition):
    numbers = {name: condition.modifies.flat(name) for name in Modifiers.__struct_fields__ if name != "taken"}
    return replace(
        condition,
        modifies=Modifiers(**numbers),
        tick=condition.tick and replace(condition.tick, steps=_steps(condition.steps)),
        resist=tuple(word for word in condition.resist if word != "all"),
        **{"scope": "", "saving": "", "stops": (), "ends_on": (), "expiry": (), "powers": ()},
    )
