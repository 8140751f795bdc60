"""Putting the engine's decisions to the table as offers and choices."""

from collections import Counter

from ebbtide.engine import rules as offers
from ebbtide.engine.condition import STOPS_REACTIONS
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import can_afford, is_stopped
from ebbtide.engine.power import ON_DAMAGED, ON_STRUCK
from ebbtide.engine.ranks import most_blocked
from ebbtide.engine.readiness import is_on_offer
from ebbtide.loading.powers import use_of
from ebbtide.model.names import signed
from ebbtide.model.power_words import price_in_words, steps_in_words
from ebbtide.moves.ask import Unanswered
from ebbtide.moves.context import MoveContext
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Choice, Offer, Option, Question
from ebbtide.narration.arithmetic import roll_in_words
from ebbtide.narration.audience import UNSEEN
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_dice import Roller
from ebbtide.rules.common.resource_checks import ranks_after
from ebbtide.rules.common.targets import fall_in_words


class Offerer(Roller):
    """The part of the table's host that asks whether something is taken."""

    def __init__(self, table: MoveContext) -> None:
        super().__init__(table)
        # By a fighter's id: the offers that their latest hit may bring, in order, with the damage at stake.
        self._coming: dict[int, tuple[list[Casting | offers.Offer], int]] = {}
        self._hits: Counter[int] = Counter()

    def foresee(self, who: Fighter, stake: int, pierces: bool, is_struck: bool) -> None:
        scene, rules = self.scene, self.scene.rules
        if not who.hp or who.traits & STOPS_REACTIONS:
            return
        for offer in (rules.shrug, rules.block):
            self.ask.pass_over(offer.word, who.id, self._hits[who.id])
        self._hits[who.id] += not is_struck
        triggers = [] if scene.is_muted else [one for one in who.castings if is_on_offer(scene, one)]
        coming: list[Casting | offers.Offer] = [one for one in triggers if is_struck and one.power.when == ON_STRUCK]
        if stake:
            coming += [rules.shrug] * (rules.all_roll and can_afford(scene, who, rules.shrug))
            coming += [rules.block] * (not pierces and most_blocked(rules, who) > 0)
            coming += (one for one in triggers if one.power.when == ON_DAMAGED)
        self._coming[who.id] = coming, stake

    def decide(self, who: Fighter, offer: offers.Offer, stake: int) -> int:
        return self._put(who, offer, stake)

    def _put(self, who: Fighter, offered: Casting | offers.Offer, stake: int) -> int:
        """Ask about it. If nobody has answered, the offers that the same hit will bring go on the card too."""
        try:
            return int(self.ask(self._question(who, offered, stake)))
        except Unanswered as unanswered:
            coming, foreseen = self._coming.get(who.id, ([], 0))
            later = coming[coming.index(offered) + 1 :] if offered in coming else []
            unanswered.questions += self.ask.open_among(self._question(who, one, foreseen) for one in later)
            raise

    def _question(self, who: Fighter, offer: Casting | offers.Offer, stake: int) -> Question:
        if isinstance(offer, Casting):
            return self._trigger(offer)
        if offer.kind == offers.BLOCK:
            return self._block(who, stake)
        if offer.kind == offers.SHAKE_OFF:
            return Offer(label=self.label(who), who=who.id, word=offer.word, detail="Enemies do not roll. Does it end?")
        return Offer(
            label=offer.name,
            who=who.id,
            word=offer.word,
            cost=self._price(offer),
            detail=self._detail(who, offer, stake),
            about=stake or None,
        )

    def withhold(self, who: Fighter, offer: offers.Offer, stake: int) -> None:
        """Refuse a line that takes what cannot be had. A block's `stake` is below 0 for a hit that ignores Armor."""
        if not self.ask.taken:
            return
        name = self.loaded.name(who)
        if offer.kind in (offers.SHRUG, offers.UNBREAKABLE, offers.BLOCK) and not who.hp:
            self.ask.bar(offer.word, who.id, self.fallen(who))
        elif is_stopped(who, offer):
            self.ask.bar(offer.word, who.id, f"{name} cannot react: {who.name_of(STOPS_REACTIONS)}.")
        elif offer.kind == offers.SURGE and who.has_surged:
            self.ask.bar(offer.word, who.id, f"{name} has used {offer.name} in this scene.")
        elif offer.kind != offers.BLOCK:
            self.ask.bar(offer.word, who.id, self.shortfall(who, offer))
        elif not most_blocked(self.scene.rules, who):
            self.ask.bar(offer.word, who.id, f"{name} has no Armor rank to block with.")
        elif stake < 0:
            self.ask.bar(offer.word, who.id, "That hit ignores Armor.")
        else:
            self._check_block(who, self.ask.ahead(offer.word, who.id) or 0)

    def pays_for(self, casting: Casting, other: Fighter) -> bool:
        return bool(self._put(casting.owner, casting, 0))

    def _trigger(self, casting: Casting) -> Offer:
        power, owner = use_of(casting.power).power, casting.owner
        return Offer(
            label=power.name,
            open_label=self.open_name(casting),
            who=owner.id,
            word="trigger",
            topic=f"{owner.id}:trigger {power.name}",
            cost=price_in_words(power.cost, self.table.party.games) if owner.is_character else f"{power.cost.hp} HP",
            detail=steps_in_words(power),
            about=power,
        )

    def open_name(self, casting: Casting) -> str:
        """Return what stands for a power that they have only from a hidden foe, or nothing for any other."""
        return UNSEEN if casting.power.name in self.secrets_on(casting.owner) else ""

    def shortfall(self, who: Fighter, offer: offers.Offer) -> str:
        """Return why they cannot pay, or nothing if they can."""
        if can_afford(self.scene, who, offer):
            return ""
        if offer.raid_only and not self.scene.is_raid:
            return f"{offer.name} is for raids only."
        has = who.pools[offer.pool].now if who.pools else "no pools"
        return f"{offer.name} costs {self._price(offer)}; {self.loaded.name(who)} has {has}."

    def fallen(self, who: Fighter) -> str:
        return fall_in_words(self.loaded.name(who), who.is_character)

    def _price(self, offer: offers.Offer) -> str:
        return f"{offer.cost} {self.scene.rules.pool_names[offer.pool]}"

    def _detail(self, who: Fighter, offer: offers.Offer, stake: int) -> str:
        rules = self.scene.rules
        match offer.kind:
            case offers.SURGE:
                return f"{roll_in_words(self.rolled(who))}. Roll it all again, once a scene"
            case offers.FORGE_REROLL:
                return f"{roll_in_words(self.rolled(who))}. Roll the d20 again; the new one stands"
            case offers.CRITICAL:
                return f"The 19 becomes a natural 20: a hit for {rules.critical_multiplier} × the damage"
            case offers.SHRUG:
                return f"{stake} damage becomes {max(0, stake - offer.amount)}. They have {who.hp} HP"
            case offers.UNBREAKABLE:
                return f"No {'such condition' if self.behind else self.scene.offered.name}, now or for a round"
            case offers.ELEMENTAL:
                return f"+{self.table.rules.tidal.enhancements['elemental'].dice} if it hits"
            case offers.BETTER_STANCE:
                return f"{signed(rules.better_stance.armor)} Armor instead of {signed(rules.stance.armor)}"
        return ""

    def _block(self, who: Fighter, damage: int) -> Choice:
        rules, rank, most = self.table.rules.dwindle, who.ranks[offers.ARMOR].now, most_blocked(self.scene.rules, who)
        name = self.loaded.name(who)

        def fit(points: int) -> int:
            _check_block(name, rank, most, points)
            return min(points, damage)

        def risk(points: int) -> str:
            if not points:
                return "no risk"
            after = ranks_after(rules, rank, points)
            ruin = f", {percent(after[0])} to 0" if rank > 1 and 0 in after else ""
            return f"{percent(1 - after.get(rank, 0))} to dwindle{ruin}"

        return Choice(
            label="Block how much?",
            who=who.id,
            word="block",
            detail=f"{damage} gets through · HP is {who.hp} · one check a point, from a {rules.die_name(rank)}",
            options=tuple(Option(n, f"Block {n}" if n else "None") for n in range(min(most, damage) + 1)),
            default=0,
            about=damage,
            hint=risk,
            fit=fit,
            counts=True,
        )

    def _check_block(self, who: Fighter, points: int) -> None:
        _check_block(self.loaded.name(who), who.ranks[offers.ARMOR].now, most_blocked(self.scene.rules, who), points)


def _check_block(name: str, rank: int, most: int, points: int) -> None:
    if points > most:
        raise Refusal(f"{name} can block at most {most}, with Armor at rank {rank}.")
