"""Random moves of every registered kind. Arguments come from each move's params, so a new typed move needs nothing."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.dice.notation import parse_dice
from ebbtide.model.changes import differences
from ebbtide.model.character import POOLS, RESOURCES, Ability, Character, Debt, Points, Rank
from ebbtide.model.encounter import DayStep
from ebbtide.model.item import Find, Holding, Item, ItemPrice, own_weapon
from ebbtide.model.note import Note
from ebbtide.model.power import Known, Power, Step, Uses
from ebbtide.model.zone import Zone, without_zone
from ebbtide.moves.editing import bringing_in, editing
from ebbtide.moves.move import Call
from ebbtide.moves.params import Amount, Flag, Number, Pick, Text
from ebbtide.moves.questions import Choice, Offer, Roll, Share, Typed
from ebbtide.rules.common.paper import cells_of
from ebbtide.rules.registry import attempt, registry_of

SENTENCES = (
    "One enemy. 1d4 damage, then Soaked for 1 round.",
    "Always. Shaken.",
    "-1 to checks.",
    "Spel 11",
    "Costs 2 Loot. Used up. Use: Self. Heal 2.",
    "Gives Shaken.",
)
TEXTS = ("Kelp", "Old Maren", "Tom & Jo", "<img src=x>", "{{7*7}}", "'; DROP TABLE history", "Żółć 海", '"\\')
HOUSE_RULES = {
    "tidal.spends.aim.cost": 2,
    "tidal.critical_multiplier": 3,
    "dwindle.repair_all_at_once": True,
    "common.conditions.dazed": {"name": "Dazed", "loses_turn": True},
    "tidal.spends.brace": {"name": "Brace", "pool": "resilience", "cost": 1, "effect": "armor", "amount": 1},
}


class RandomPlay:
    """`choose` finds a move that can be made, favouring the kinds played least. `played` counts them."""

    def __init__(self, seed, played=None):
        self.random = Random(seed)
        self.played = Counter() if played is None else played

    def choose(self, state):
        """Return a call, its answers, and the state that it leaves."""
        moves = sorted(registry_of(state).moves.values(), key=lambda move: self._turn(move.name))
        for move in moves:
            for _ in range(2 if self.played[move.name] else 12):
                try:
                    call = Call(move.name, self._arguments(state, move))
                    answers, table = self.answered(state, call)
                except Refusal:
                    continue
                if table.lines or table.state != state:
                    self.played[move.name] += 1
                    return call, answers, table.state
        raise AssertionError("No move can be made.")

    def _turn(self, name):
        # Many moves need a fight, so it is ended less often than it is begun.
        return self.played[name] + self.random.uniform(0, 1.5) + (name == "end")

    def _arguments(self, state, move):
        if not move.typed:
            # A new move that takes whole values from an editor needs a method below.
            return getattr(self, f"_for_{move.name.replace(' ', '_')}")(state)
        args = {}
        for param in (*([move.actor] if move.actor else []), *move.params):
            if not param.optional or self.random.random() < 0.3:
                args[param.name] = self._value(param, state, args)
        return args

    def _value(self, param, state, args):
        match param:
            case Flag():
                return True
            case Number():
                return min(param.most, max(param.least, self.random.choice([0, 1, 1, 2, 3, 4, 5, 9, 14])))
            case Amount():
                return parse_dice(self.random.choice(["1", "4", "9", "1d6", "2d6+3", "30"]))
            case Pick():
                return self._picked(param.allowed(state, args), param.many)
            case Text(name="price"):
                return self.random.choice(("1 Common", "2 Loot", "1 Wealth", "nothing"))
            case Text(name="written"):
                return f"{self.random.choice(TEXTS)}: {self.random.choice(SENTENCES)}"
            case Text():
                known = [option.name for option in param.suggestions(state, args)] if param.suggestions else []
                return self.random.choice(known if known and self.random.random() < 0.7 else TEXTS)
        raise AssertionError(f"Random play cannot make a {type(param).__name__}.")

    def _picked(self, options, many):
        values = [option.value for option in options]
        least, most = many or (1, 1)
        if len(values) < least:
            raise Refusal("There are too few to pick from.")
        picked = self.random.sample(values, self.random.randint(least, max(least, min(most, len(values), 8))))
        return tuple(picked) if many else picked[0]

    def answered(self, state, call):
        answers = {}
        for _ in range(300):
            tried = attempt(state, call, answers)
            if not tried.questions:
                return answers, tried.table
            answers |= {question.key: self._answer(question) for question in tried.questions}
        raise Refusal("No answer was accepted.")

    def _answer(self, question):
        match question:
            case Roll():
                if question.read and self.random.random() < 0.2:
                    return self.random.choice(sorted(question.chances()))
                return question.dice.roll(self.random)
            case Offer():
                return self.random.random() < 0.5
            case Choice():
                return self._picked(question.options, question.many)
            case Typed():
                if question.default and self.random.random() < 0.7:
                    return question.default
                return self.random.choice([*question.suggestions, "1", "3", "1d4", *TEXTS[:2]])
            case Share():
                return question.default
        raise AssertionError(f"Random play cannot answer a {type(question).__name__}.")

    def _entity(self, state):
        collections = [
            collection
            for collection in (
                state.characters,
                state.enemies,
                state.encounters,
                state.contacts,
                state.powers,
                state.conditions,
                state.notes,
                state.clocks,
                state.items,
                state.shops,
            )
            if collection
        ]
        if not collections:
            raise Refusal("The campaign is empty.")
        collection = self.random.choice(collections)
        return collection[self.random.choice(sorted(collection))]

    def _for_edit_map(self, state):
        if not state.fight:
            raise Refusal("No fight is running.")
        before = state.fight.encounter
        zones = without_zone(before.zones, 1) if len(before.zones) > 2 else (Zone(1, "Quay"), Zone(2, "Pier", (1,)))
        return {"changes": tuple(differences(before, replace(before, zones=zones)))}

    def _for_save(self, state):
        return {"entity": replace(self._entity(state), id=0, name=f"New {state.last_id}")}

    def _for_edit(self, state):
        entity = self._entity(state)
        field = self.random.choice(["name", "notes" if hasattr(entity, "notes") else "text"])
        return editing(entity, replace(entity, **{field: self.random.choice(TEXTS)})).args

    def _for_from_paper(self, state):
        cells = list(cells_of(state, registry_of(state).games))
        written = ("+1", "-1", "0", "2", "d4", "+2 Rope", "-Rope", "+1 Common", "Pell: a song", *TEXTS)
        return {"typed": {self.random.choice(cells).key: self.random.choice(written)}}

    def _for_copy(self, state):
        return {"key": self._entity(state).id}

    _for_discard = _for_copy

    def _for_bring_in(self, state):
        """Everyone comes back well supplied, with one more beside them, so that no kind of move dries up."""
        everyone = [*state.roster, Character(state.last_id + 1, f"Recruit {state.last_id}")]
        entities = tuple(_supplied(state, character) for character in everyone)
        spark = Power(state.last_id + 2, f"Spark {state.last_id}", steps=(Step("damage", "1d4"),))
        entities = (*(replace(one, powers=(*one.powers[:3], Known(spark.name))) for one in entities), spark)
        entities += (Note(state.last_id + 3, f"Rumour {state.last_id}", "Town", f"Ask [[{everyone[0].name}]]."),)
        key = max(one.id for one in entities) + 1
        wand = Item(key, f"Wand {key}", price=ItemPrice(common=2, loot=1), powers=(spark.name,), charges=Uses(2))
        party = replace(state.party, team_xp=100, spoils=(Find(wand.name), Find("Common", "1d6")))
        return bringing_in(state, (*entities, wand), "Import", party=party).args

    def _for_teach_new(self, state):
        power = Power(state.last_id + 1, f"Trick {state.last_id}", steps=(Step("damage", "1d4"),))
        learner = self.random.choice([*state.characters, *state.enemies])
        return {"name": power.name, "learner": learner, **bringing_in(state, [power], "Add").args}

    def _for_level_up_together(self, state):
        chosen = [one for one in state.roster if self.random.random() < 0.4] or state.roster[:1]
        return {"maxima": {one.id: {"hp": one.max_hp + 2} for one in chosen}, "learn": {}, "arriving": {}}

    def _for_set_reaction(self, state):
        known = [(one.id, power.name) for one in state.roster for power in one.powers]
        learner, power = self.random.choice(known or [(0, "Nothing")])
        return {"power": power, "learner": learner, "reaction": self.random.choice(("ask", "always", "never"))}

    def _for_open_day(self, state):
        return {"name": f"Day {state.last_id % 3}"}

    _for_name_day = _for_open_day

    def _for_drop_day(self, state):
        return {}

    def _for_plan_day(self, state):
        steps = [DayStep("short rest"), *(DayStep("encounter", key) for key in sorted(state.encounters))]
        return {"steps": tuple(self.random.choices(steps, k=self.random.randint(0, 4)))}

    def _for_house_rules(self, state):
        return {"house_rules": HOUSE_RULES, "dropped": [path for path in HOUSE_RULES if self.random.random() >= 0.6]}

    def _for_move_folder(self, state):
        folders = sorted({note.folder for note in state.notes.values()} - {""}) or ["Nowhere"]
        return {"folder": self.random.choice(folders), "to": self.random.choice(("", "Coast/Inns", *TEXTS))}

    def _for_tick_box(self, state):
        note = self.random.choice([*state.notes.values()] or [Note(0, "Gone")])
        return {"seen": note, "text": f"{note.text}\n- [x] A clue\n", "words": "A clue", "done": True}

    def _for_roll_table(self, state):
        return {
            "title": "Weather",
            "dice": parse_dice("1d6"),
            "rows": ((1, 2, "Fog"), (3, 5, self.random.choice(TEXTS))),
        }

    def _for_reorder(self, state):
        places = state.fight.order if state.fight else (0,)
        place, other = self.random.choices(places, k=2)
        return {"place": place, "other": other, "after": self.random.random() < 0.5}


def _supplied(state, character):
    weapons = (own_weapon("Pike", "1d8"), own_weapon("Sling", jammed=True), own_weapon("Net", shattered=True))
    tidal = replace(character.tidal, pools=dict.fromkeys(POOLS, Points(9, 11)))
    ranks = dict.fromkeys(RESOURCES, Rank(2, 2)) | {"armor": Rank(1, 2), "contacts": Rank(1, 1)}
    dwindle = replace(
        character.dwindle,
        ranks=ranks,
        abilities=(Ability("Riptide", "damage"), Ability("Mend", "restore")),
        skills={"Swimming": 2},
        xp=30,
        debts=(Debt("The ferryman", 3),),
        trauma=(1,),
    )
    purse = dict.fromkeys(("Common", "Prism", "Glimmer", "Spice", "Loot"), 40)
    items = (
        *weapons,
        Holding("Rope"),
        Holding("Lamp", prepared=True),
        Holding("Golden Fig", quantity=40, in_purse=True),
    )
    return replace(character, attendance="present", purse=purse, items=items, tidal=tidal, dwindle=dwindle)
