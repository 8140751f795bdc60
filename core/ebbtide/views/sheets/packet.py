"""The sheets of an evening's packet: its contents, and then one for each part."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.item import Shop
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Block, PageOf, Pile, Row, Sheet, Stack, Text
from ebbtide.views.common.page_parts import grid, masthead, section
from ebbtide.views.rulebook.house import changes_in_words
from ebbtide.views.sheets.clocks import clocks_sheet
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.entity_cards import entity_card
from ebbtide.views.sheets.evening import Part, items_to_hand_over, parts_of
from ebbtide.views.sheets.maps import players_map_sheet
from ebbtide.views.sheets.party import party_sheet
from ebbtide.views.sheets.powers import cards_sheet, item_cards_sheet
from ebbtide.views.sheets.prose import PAGE_NUMBER
from ebbtide.views.sheets.reference import reference_sheet
from ebbtide.views.sheets.standees import standees_sheet
from ebbtide.views.sheets.story import note_sheet, running_sheet
from ebbtide.views.story.cards import record_of


def packet(
    state: State,
    plan: Note,
    parts: Sequence[Part],
    summary: Callable[[Character], Sheet],
    encounter: Callable[[Encounter, Mapping[int, str]], Sheet],
    blank: bool = False,
    booklet: bool = False,
) -> list[Callable[[], Sheet]]:
    """Return what makes each sheet. The caller makes each `summary` and `encounter`, for codes and forecasts."""
    cited = _cited(state, [part for part in parts if part.pile == "gm" or not booklet])
    party = [part.entity for part in parts if isinstance(part.entity, Character)]
    party = party or [one for one in state.roster if one.attendance != "retired"]

    def plain(part: Part) -> Sheet:
        match entity := part.entity:
            case Character():
                return summary(entity)
            case Encounter() if part.group == "Maps":
                return players_map_sheet(state, entity)
            case Encounter() if part.group == "Standees":
                is_first = part is next(one for one in parts if one.group == "Standees")
                return standees_sheet(state, party if is_first else (), entity)
            case Encounter():
                return encounter(entity, cited)
            case Note() | Contact() | Shop() if entity is not plan and not part.for_players:
                return running_sheet(state, entity, cited)
            case Note() | Attachment():
                return note_sheet(state, entity.id, part.for_players, cited)
            case None if part.key == "clocks":
                return clocks_sheet(state, [clock for _, clock in sorted(state.clocks.items())])
            case None if part.key == "party":
                return party_sheet(state, party, blank)
            case None if part.key == "reference":
                return reference_sheet(state, changes_in_words(state))
            case None if part.key == "item cards":
                return item_cards_sheet(state, items_to_hand_over(state, parts_of(state, plan)))
            case None:
                return cards_sheet(state, party)
        return replace(sheet(state, part.title, filter(None, [entity_card(state, entity)]), 1), runs_on=True)

    def made(part: Part) -> Sheet:
        return replace(plain(part), part=part.key, pile=part.pile)

    sheets: list[Callable[[], Sheet]] = [partial(made, part) for part in parts]
    if all(part.pile != "gm" for part in parts):
        return sheets
    return [partial(_contents, state, plan, parts, not booklet), *sheets]


def _cited(state: State, parts: Sequence[Part]) -> dict[int, str]:
    """Return the part that a link to each id leads to. A handout's is the GM's own copy, which comes first."""
    cited = {part.entity.id: part.key for part in reversed(parts) if part.entity}
    records = {key: record_of(state, contact).id for key, contact in state.contacts.items()}
    cited |= {key: cited[record] for key, record in records.items() if record in cited}
    return cited | {key: part.key for part in parts if part.key == "clocks" for key in state.clocks}


def _contents(state: State, plan: Note, parts: Sequence[Part], loose_are_numbered: bool) -> Sheet:
    """A booklet's loose sheets are not among its pages, and so have no numbers."""

    def entry(part: Part) -> tuple[Block | str, str]:
        if part.pile != "gm" and not loose_are_numbered:
            return "", part.title
        return Text(PAGE_NUMBER, "strong", stresses=((0, len(PAGE_NUMBER), PageOf(part.key)),)), part.title

    def listing(title: str, pile: Pile) -> Stack:
        own = [part for part in parts if part.pile == pile]
        groups = groupby(own, lambda part: part.group)
        sections = (section(group, grid(map(entry, run), (18, REST)), motif="") for group, run in groups)
        return Stack((Text(lead=title, style="heading"), *sections), gap=5) if own else Stack(())

    loose = listing("To cut out and keep back", "kept back"), listing("To hand out", "players")
    lists = Row((listing("For you", "gm"), Stack(tuple(one for one in loose if one.blocks), gap=12)))
    head = masthead(state, plan.name, "Contents", "For the GM")
    return replace(sheet(state, plan.name, (head, lists), most_zoom=1.18), part="contents")
