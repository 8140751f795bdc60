"""What is to be printed, and the sheets that it comes to. Nothing here needs Qt."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from ebbtide import Campaign, Refusal
from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.views.common.blocks import Sheet
from ebbtide.views.rulebook.house import changes_in_words
from ebbtide.views.sheets.encounter import Outlook, encounter_sheet
from ebbtide.views.sheets.party import party_sheet
from ebbtide.views.sheets.powers import cards_sheet, without_enemies_powers
from ebbtide.views.sheets.reference import reference_sheet
from ebbtide.views.sheets.seat_code import with_seat_code
from ebbtide.views.sheets.summary import blank_summary, character_summary

KINDS = {
    "summaries": "Character summaries",
    "party": "Party sheet",
    "encounter": "Encounter sheet",
    "cards": "Power cards",
    "library": "Cards of the whole library",
    "reference": "Table reference",
    "blank": "Blank character sheet",
}
STORY_KINDS = {"note": "Note", "recap": "Recap"}
PAPERS = {"a4": "A4", "letter": "Letter"}
# A crowded encounter is forecast from fewer fights, so that the preview never hangs on it.
_MOST_FIGHTS, _FEWEST_FIGHTS, _COMBATANT_FIGHTS = 2_000, 100, 40_000


class Order(Struct, frozen=True):
    """With no `characters` it is all who are not retired, with no `encounter` all, and with no `paper` the locale's.

    `note` is a note's or a picture's id. A recap with no `session` is of the last. Only those two are for `players`.
    `codes` puts each seat's QR code on its summary.
    """

    what: str = "summaries"
    characters: tuple[int, ...] | None = None
    encounter: int | None = None
    blank: bool = False
    paper: str = ""
    note: int = 0
    session: int | None = None
    players: bool = False
    codes: bool = False

    @property
    def kind(self) -> str:
        return (KINDS | STORY_KINDS)[self.what]


def sheets_of(state: State, order: Order) -> list[Callable[[], Sheet]]:
    """Each is made only when called, so that a long run can show progress and be cancelled."""
    match order.what:
        case "summaries":
            return [partial(character_summary, state, one, order.blank) for one in _characters(state, order)]
        case "party":
            return [partial(party_sheet, state, _characters(state, order), order.blank)]
        case "encounter":
            return [partial(_forecast_sheet, state, one) for one in _encounters(state, order)]
        case "cards":
            owners = _characters(state, order) if state.characters else []
            if any(one.powers for one in owners):
                return [partial(cards_sheet, state, owners)]
            if any(one.powers for one in state.roster):
                raise Refusal("None of these characters knows a power. Choose others, or print the whole library.")
            open_to_players = without_enemies_powers(state)
            if state.powers and not (open_to_players.powers or open_to_players.conditions):
                raise Refusal("Only enemies know the library's powers. Teach a character one, or print the library.")
            return sheets_of(open_to_players, Order("library"))
        case "library":
            if not state.powers and not state.conditions:
                raise Refusal("The library has no powers or conditions to print. Add some from its catalogue.")
            return [partial(cards_sheet, state)]
        case "reference":
            return [partial(reference_sheet, state, changes_in_words(state))]
        case "blank":
            return [partial(blank_summary, state)]
    raise Refusal(f"What can be printed is {listed(KINDS, 'or')}, not '{order.what}'.")


def coded_summaries(campaign: Campaign, order: Order) -> list[Callable[[], Sheet]]:
    from ebbtide.seats.keys import Keys

    state, keys = campaign.state, Keys(campaign.path)
    if not keys.host:
        raise Refusal("A phone's code holds this computer's address. Turn the players' phones on once, to choose it.")
    keys.seat_everyone(state)

    def summary(character: Character) -> Sheet:
        return with_seat_code(character_summary(state, character, order.blank), keys.link(character.id))

    return [partial(summary, one) for one in _characters(state, order)]


def story_sheets(campaign: Campaign, order: Order) -> list[Callable[[], Sheet]]:
    from ebbtide.session.recap import recap_of
    from ebbtide.views.sheets.story import note_sheet, recap_sheet

    if order.what == "recap":
        return [partial(recap_sheet, campaign.state, recap_of(campaign, order.session, players=order.players))]
    return [partial(note_sheet, campaign.state, order.note, order.players)]


def _characters(state: State, order: Order) -> list[Character]:
    if not state.characters:
        raise Refusal("There are no characters to print. Add or import some, or print the blank character sheet.")
    if order.characters is None:
        active = [one for one in state.roster if one.attendance != "retired"]
        if not active:
            raise Refusal("Every character is retired. Choose the ones to print.")
        return active
    chosen = [state.characters[key] for key in dict.fromkeys(order.characters) if key in state.characters]
    if not chosen:
        raise Refusal("Choose at least one character to print.")
    return chosen


def _encounters(state: State, order: Order) -> list[Encounter]:
    chosen = [one for key, one in sorted(state.encounters.items()) if order.encounter in (None, key)]
    if not chosen:
        raise Refusal("There is no prepared encounter to print. Prepare one first.")
    return chosen


def _forecast_sheet(state: State, encounter: Encounter) -> Sheet:
    """An encounter that cannot be forecast, as with nobody present, is still printed."""
    from ebbtide.forecast.run import forecast_encounter

    crowd = len(state.present) + sum(squad.count for squad in encounter.squads)
    fights = max(_FEWEST_FIGHTS, min(_MOST_FIGHTS, round(_COMBATANT_FIGHTS // max(1, crowd), -2)))
    try:
        # Seeded, so that the paper agrees with its preview.
        found = forecast_encounter(state, encounter.id, fights=fights, seed=0)
    except Refusal:
        return encounter_sheet(state, encounter)
    return encounter_sheet(state, encounter, Outlook(found.fights, found.win_rate, found.mean_rounds, found.mean_drain))
