"""Handing notes and pictures to the players, telling them things, and using notes in play."""

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.model.names import counted
from ebbtide.model.note import Attachment, Filed, Note, Showing
from ebbtide.model.state import State
from ebbtide.model.story.cuts import cuts_from, unnamed_links, with_links_named
from ebbtide.model.story.front_matter import is_shared, with_shared
from ebbtide.model.story.random_tables import Rows, Table, roll_on
from ebbtide.moves.context import MoveContext
from ebbtide.moves.filed_options import filed_options
from ebbtide.moves.listing import Listing
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick, Text, flag, kept_while
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal

MOVES = Moves("Story")
TICKED, UNTICKED = "Ticked: ", "Unticked: "


@kept_while("notes", "attachments")
def _showable(state: State, args: Args) -> Listing:
    return filed_options([*state.notes.values(), *(one for one in state.attachments.values() if one.is_picture)])


def _shared(state: State, args: Args) -> Listing:
    return filed_options(note for note in state.notes.values() if is_shared(note))


@MOVES.add(
    "handout",
    "Hand out a note",
    Pick(name="key", label="Which note?", options=_showable, noun="note", none="The story has no notes yet."),
    flag("quietly", "Not on the player screen"),
    yields=True,
)
def handout(table: MoveContext, key: int, quietly: bool = False) -> None:
    """A note is shared from here on. A picture is only shown."""
    filed = table.state.notes.get(key) or table.state.attachments[key]
    if isinstance(filed, Attachment) and quietly:
        raise Refusal("A picture is only shown. To let the players keep it, embed it in a shared note.")
    table.title = f"Hand out {filed.name}"
    cuts = []
    if isinstance(filed, Note):
        filed = _as_agreed(table, filed)
        cuts = cuts_from(table.state, filed)
        table.put(filed if is_shared(filed) else replace(filed, text=with_shared(filed, True)))
    if not quietly:
        table.edit_party(showing=Showing(key, table.party.session, table.party.scene))
    table.say(0, f"Handout: {filed.name}.", " ".join(cuts)[: limits.LINE])


def _as_agreed(table: MoveContext, note: Note) -> Note:
    """Say what will be cut from a note, and return it as the GM then wants it handed out."""
    if not (cuts := cuts_from(table.state, note)):
        return note
    options = [Option("cut", "Go ahead without it")]
    if unnamed_links(table.state, note):
        options.append(Option("named", "Let them read the names"))
    label = "The players will not get all of it"
    choice = Choice(label=label, options=tuple(options), default="cut", detail="\n".join(cuts))
    return replace(note, text=with_links_named(table.state, note)) if table.ask(choice) == "named" else note


@MOVES.add(
    "tell", "Tell the players", Text(name="text", label="Tell them what?", most=limits.LINE, verbatim=True), yields=True
)
def tell(table: MoveContext, text: str) -> None:
    """Log a line that is meant for the players. Their screens show it, and the recap keeps it."""
    table.title = "Tell the players"
    table.announce(0, _as_agreed(table, Note(0, "", text=text)).text)


@MOVES.add("tick box", "Tick a box", typed=False, yields=True)
def tick_box(table: MoveContext, seen: Note, text: str, words: str, done: bool) -> None:
    """`text` is that of the note `seen` with one box changed, and `words` are those beside the box."""
    if table.state.notes.get(seen.id) != seen:
        raise Refusal(f"{seen.name} has changed meanwhile. Tick the box again.")
    table.put(replace(seen, text=text))
    table.say(0, ((TICKED if done else UNTICKED) + words)[: limits.LINE], seen.name)
    table.title = table.label[: limits.NAME]


@MOVES.add(
    "unshare",
    "Take back a handout",
    Pick(name="key", label="Which note?", options=_shared, noun="shared note", none="No note is shared."),
    yields=True,
)
def unshare(table: MoveContext, key: int) -> None:
    note = table.state.notes[key]
    table.put(replace(note, text=with_shared(note, False)))
    if table.party.showing and table.party.showing.key == key:
        table.edit_party(showing=None)
    table.say(0, f"{note.name} is no longer shared.")


def _something_shows(table: MoveContext) -> None:
    if table.state.shown is None:
        raise Refusal("No handout is on the player screen.")


@MOVES.add("put away", "Put the handout away", ready=_something_shows, yields=True)
def put_away(table: MoveContext) -> None:
    table.edit_party(showing=None)
    table.say(0, "The handout leaves the player screen.")


@MOVES.add("move folder", "Rename a folder", typed=False)
def move_folder(table: MoveContext, folder: str, to: str) -> None:
    files: list[Filed] = [*table.state.notes.values(), *table.state.attachments.values()]
    inside = [one for one in files if f"{one.folder}/".startswith(f"{folder}/")]
    if not inside:
        raise Refusal(f"There is no folder called {folder}.")
    table.put(*(replace(one, folder=(to + one.folder[len(folder) :]).strip("/")) for one in inside))
    table.title = f"Rename {folder}"
    table.say(0, f"{counted(len(inside), 'file')} moved from {folder} to {to or 'the top'}.")


@MOVES.add("roll table", "Roll on a table", typed=False)
def roll_table(
    table: MoveContext,
    title: str,
    dice: Dice,
    rows: Rows,
    inner: tuple[Table, ...] = (),
    times: int = 1,
) -> None:
    """`inner` are the tables that rows call for."""
    table.title = f"Roll on {title[: limits.NAME]}"
    for _ in range(times):
        result = roll_on((title, dice, rows), inner, lambda dice, name: table.ask.roll(dice, name[: limits.NAME]))
        throws = ", ".join(f"{dice} rolls {total}" for dice, total in result.totals if dice.terms)
        # Columns that are rolled separately each say their own heading.
        is_headed = result.words.startswith(f"{title.partition(' · ')[0]}: ")
        words = result.words if is_headed else f"{title}: {result.words}"
        table.say(0, words[: limits.LINE], f"({throws})"[: limits.LINE])
