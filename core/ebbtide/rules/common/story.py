"""Handing notes and pictures to the players, and filing them."""

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.model.names import counted
from ebbtide.model.note import Attachment, Filed, Note, Showing
from ebbtide.model.state import State
from ebbtide.model.story.front_matter import is_shared, with_shared
from ebbtide.moves.context import MoveContext
from ebbtide.moves.filed_options import filed_options
from ebbtide.moves.listing import Listing
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick, flag, kept_while
from ebbtide.refusal import Refusal

MOVES = Moves("Story")
# Each row is the least and the most total that it stands for, and what it says: words, and inner tables by number.
Rows = tuple[tuple[int, int, tuple[str | int, ...]], ...]
# Tables may call each other without end.
_MOST_THROWS = 40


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
    if isinstance(filed, Note) and not is_shared(filed):
        table.put(replace(filed, text=with_shared(filed, True)))
    if not quietly:
        table.edit_party(showing=Showing(key, table.party.session, table.party.scene))
    table.say(0, f"Handout: {filed.name}.")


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
    inner: tuple[tuple[str, Dice, Rows], ...] = (),
    times: int = 1,
) -> None:
    """`inner` are the tables that rows call for, each with its title. One without rows says its total."""
    table.title = f"Roll on {title[: limits.NAME]}"
    throws: list[str] = []

    def result(title: str, dice: Dice, rows: Rows) -> str:
        if len(throws) == _MOST_THROWS:
            return "…"
        total = table.ask.roll(dice, title[: limits.NAME])
        throws.append(f"{dice} rolls {total}")
        if not rows:
            return str(total)
        said = next((said for least, most, said in rows if least <= total <= most), ("no row has that number.",))
        return "".join(piece if isinstance(piece, str) else result(*inner[piece]) for piece in said)

    for _ in range(times):
        throws.clear()
        said = result(title, dice, rows)
        table.say(0, f"{title}: {said}"[: limits.LINE], f"({', '.join(throws)})"[: limits.LINE])
