"""What is to be printed, and the sheets that it comes to. Nothing here needs Qt."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct

from ebbtide import Campaign, Refusal
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.library import powers_known
from ebbtide.model.names import fold, listed
from ebbtide.model.note import Filed, Note
from ebbtide.model.state import State
from ebbtide.views.common.blocks import Sheet
from ebbtide.views.rulebook.house import changes_in_words
from ebbtide.views.sheets.encounter import Outlook, encounter_sheet
from ebbtide.views.sheets.evening import parts_of
from ebbtide.views.sheets.maps import has_players_map, players_map_sheet
from ebbtide.views.sheets.next_session import refilled
from ebbtide.views.sheets.packet import packet
from ebbtide.views.sheets.party import party_sheet
from ebbtide.views.sheets.powers import cards_sheet, item_cards_sheet, without_enemies_powers
from ebbtide.views.sheets.reference import reference_sheet
from ebbtide.views.sheets.seat_code import with_seat_code
from ebbtide.views.sheets.standees import standees_sheet
from ebbtide.views.sheets.story import gms_text, note_sheet, recap_sheet
from ebbtide.views.sheets.summary import Size, blank_summary, character_summary

KINDS = {
    "summaries": "Character summaries",
    "party": "Party sheet",
    "encounter": "Encounter sheet",
    "map": "Players' map",
    "standees": "Standees",
    "cards": "Power cards",
    "items": "Item cards",
    "library": "Cards of the whole library",
    "reference": "Table reference",
    "blank": "Blank character sheet",
}
STORY_KINDS = {"evening": "The whole evening", "note": "Notes and handouts", "recap": "Recap"}
SIZES: dict[Size, str] = {"page": "A full page each", "half": "A half page each", "tent": "A table tent each"}
LAYOUTS = {"single": "One side", "double": "Both sides", "booklet": "Folded booklet"}
PAPERS = {"a4": "A4", "letter": "Letter"}
# A crowded encounter is forecast from fewer fights, so that the preview never hangs on it.
_MOST_FIGHTS, _FEWEST_FIGHTS, _COMBATANT_FIGHTS = 2_000, 100, 40_000


class Order(Struct, frozen=True):
    """With no `characters` it is all who are not retired, with no `encounter` all, and with no `paper` the locale's.

    `note` is the id of a note, a picture or an evening's plan; without one, a whole `folder` is printed. A recap with
    no `session` is of the last. Only notes and recaps are for `players`. `codes` puts each seat's QR code on its
    summary. What the next game session refills is printed full, unless it is wanted as it is `now`. An evening has a
    `layout`, and is printed `without` the parts that have these keys.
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
    size: Size = "page"
    now: bool = False
    folder: str = ""
    layout: str = "single"
    without: frozenset[str] = frozenset()

    @property
    def kind(self) -> str:
        return (KINDS | STORY_KINDS)[self.what]


Maker = Callable[[], Sheet]


def sheets_for(campaign: Campaign, order: Order, watch: Watch = unwatched) -> list[Maker]:
    """Each is made only when called, so that a long run can be cancelled between them. `watch` can stop a forecast."""
    state = campaign.state
    if order.what == "recap":
        from ebbtide.session.recap import recap_of

        return [partial(recap_sheet, state, recap_of(campaign, order.session, players=order.players))]
    return sheets_of(state, order, _seat_links(campaign) if order.codes else {}, watch)


def sheets_of(
    state: State, order: Order, links: Mapping[int, str] | None = None, watch: Watch = unwatched
) -> list[Maker]:
    """`links` are those of the characters' seats, where their codes are wanted."""
    if order.what in ("summaries", "party", "evening") and not order.now:
        state = refilled(state)
    match order.what:
        case "summaries":
            return [partial(_summary, state, one, order, links or {}) for one in _characters(state, order)]
        case "party":
            return [partial(party_sheet, state, _characters(state, order), order.blank)]
        case "encounter":
            return [partial(_forecast_sheet, state, watch, one, {}) for one in _encounters(state, order)]
        case "map":
            if not (mapped := list(filter(has_players_map, _encounters(state, order)))):
                raise Refusal("There is no map to print. Give the encounter a zone that is not hidden, in Prep.")
            return [partial(players_map_sheet, state, one) for one in mapped]
        case "standees":
            return _standees(state, order)
        case "evening":
            return _evening(state, order, links or {}, watch)
        case "note":
            return [partial(note_sheet, state, key, order.players) for key in _notes(state, order)]
        case "cards":
            owners = _characters(state, order) if state.characters else []
            if any(powers_known(state, one) for one in owners):
                return [partial(cards_sheet, state, owners)]
            if any(powers_known(state, one) for one in state.roster):
                raise Refusal("None of these characters knows a power. Choose others, or print the whole library.")
            open_to_players = without_enemies_powers(state)
            if state.powers and not (open_to_players.powers or open_to_players.conditions):
                raise Refusal("Only enemies know the library's powers. Teach a character one, or print the library.")
            return sheets_of(open_to_players, Order("library"))
        case "items":
            if not state.items:
                raise Refusal("The library has no items to print. Add some from its catalogue.")
            return [partial(item_cards_sheet, state, sorted(state.items.values(), key=lambda one: fold(one.name)))]
        case "library":
            if not state.powers and not state.conditions:
                raise Refusal("The library has no powers or conditions to print. Add some from its catalogue.")
            return [partial(cards_sheet, state)]
        case "reference":
            return [partial(reference_sheet, state, changes_in_words(state))]
        case "blank":
            return [partial(blank_summary, state)]
    raise Refusal(f"What can be printed is {listed(KINDS | STORY_KINDS, 'or')}, not '{order.what}'.")


def filed_in(state: State, folder: str) -> list[Filed]:
    """Return the notes of a folder and of those inside it, by path. A folder with no note gives its pictures."""
    everything: list[Filed] = [*state.notes.values(), *(one for one in state.attachments.values() if one.is_picture)]
    inside = [one for one in everything if f"{one.folder}/".startswith(f"{folder}/")]
    return sorted([one for one in inside if isinstance(one, Note)] or inside, key=lambda one: fold(one.path))


def _notes(state: State, order: Order) -> list[int]:
    if order.note:
        return [order.note]
    if not (order.folder and (inside := filed_in(state, order.folder))):
        raise Refusal("There is no note to print. Write one in the story first.")
    return [one.id for one in inside]


def _seat_links(campaign: Campaign) -> dict[int, str]:
    from ebbtide.seats.keys import Keys

    keys = Keys(campaign.path)
    if not keys.host:
        raise Refusal("A phone's code holds this computer's address. Turn the players' phones on once, to choose it.")
    keys.seat_everyone(campaign.state)
    return {key: keys.link(key) for key in campaign.state.characters}


def _summary(state: State, character: Character, order: Order, links: Mapping[int, str]) -> Sheet:
    return with_seat_code(character_summary(state, character, order.blank, order.size), links.get(character.id, ""))


def _evening(state: State, order: Order, links: Mapping[int, str], watch: Watch) -> list[Maker]:
    if (plan := state.notes.get(order.note)) is None:
        raise Refusal("An evening is printed from its plan, which is a note. Write one in the story, and choose it.")
    parts = [part for part in parts_of(state, plan) if part.key not in order.without]
    if not parts:
        raise Refusal("Tick at least one part of the evening to print.")
    summary = partial(_summary, state, order=order, links=links)
    booklet = order.layout == "booklet"
    return packet(state, plan, parts, summary, partial(_forecast_sheet, state, watch), order.blank, booklet)


def _standees(state: State, order: Order) -> list[Maker]:
    """The characters are on the first encounter's sheet. Nobody need be ticked, for the enemies alone."""
    party = _characters(state, order) if state.characters and order.characters != () else []
    encounters = [one for one in _encounters(state, order) if one.squads] if state.encounters else []
    if not (party or encounters):
        raise Refusal("There is nobody to make a standee of. Choose a character, or an encounter with enemies.")
    first, rest = next(iter(encounters), None), encounters[1:]
    return [partial(standees_sheet, state, party, first), *(partial(standees_sheet, state, (), one) for one in rest)]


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


def _forecast_sheet(state: State, watch: Watch, encounter: Encounter, cited: Mapping[int, str]) -> Sheet:
    """An encounter that cannot be forecast, as with nobody present, is still printed."""
    from ebbtide.forecast.run import forecast_encounter

    written = gms_text(state, encounter, cited, "body") if encounter.notes.strip() else None
    crowd = len(state.present) + sum(squad.count for squad in encounter.squads)
    fights = max(_FEWEST_FIGHTS, min(_MOST_FIGHTS, round(_COMBATANT_FIGHTS // max(1, crowd), -2)))
    try:
        # Seeded, so that the paper agrees with its preview.
        found = forecast_encounter(state, encounter.id, fights=fights, seed=0, watch=watch)
    except Refusal:
        return encounter_sheet(state, encounter, written=written)
    outlook = Outlook(found.fights, found.win_rate, found.mean_rounds, found.mean_drain)
    return encounter_sheet(state, encounter, outlook, written)
