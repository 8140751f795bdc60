"""What a session hands out and takes back. All of it is plain data, which `msgspec.json` encodes and decodes."""

from typing import Any, Literal

from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.moves.questions import Favour

# Whoever makes a move or answers is the GM, or else a player, by their character's id.
GM = 0
Scalar = int | str


class Asked(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """One open question, about the combatant `who`. The GM can always answer it, in place of its `answerer`.

    Among several it is a row, with a `caption` and a `gist`. `earlier` is an answer to it that no longer fits.
    """

    key: str
    label: str
    who: int
    answerer: int
    detail: str
    caption: str
    gist: str
    earlier: Any = None


class AskedRoll(Asked, frozen=True, kw_only=True, tag="roll"):
    """Answered with a list of faces, a total, or one of the `outcomes`. `chance` is the chance `aim` ("to hit").

    A d20 has a `favour`, which a reply may change.
    """

    dice: Dice
    notation: str
    as_total: bool
    outcomes: tuple[str, ...]
    chance: str
    aim: str
    favour: Favour | None = None


class AskedOffer(Asked, frozen=True, kw_only=True, tag="offer"):
    """Answered with true or false."""

    cost: str


class Alternative(Struct, frozen=True):
    """`hint` is what picking it risks or gains. A combatant has a `side`, and is `barred` if out of range."""

    value: Scalar
    name: str
    note: str = ""
    hint: str = ""
    side: Literal["", "party", "enemy"] = ""
    barred: str = ""


class AskedChoice(Asked, frozen=True, kw_only=True, tag="choice"):
    """Answered with an option's value, or with `many` a list of that least and most.

    `likely` is the option to start on where there is no `default`. The options of one that `counts` are 0, 1, 2…
    Those `beyond` are out of range, and only shown.
    """

    options: tuple[Alternative, ...]
    many: tuple[int, int] | None
    default: Scalar | tuple[Scalar, ...] | None
    likely: int | None
    counts: bool
    beyond: tuple[Alternative, ...] = ()

    @property
    def of_combatants(self) -> bool:
        return all(option.side for option in self.options)


class AskedText(Asked, frozen=True, kw_only=True, tag="text"):
    """Answered with text, which need not be one of the `suggestions`."""

    default: str
    suggestions: tuple[str, ...]
    is_a_person: bool = False


class Giver(Struct, frozen=True):
    who: int
    name: str
    most: int
    default: int


class AskedShare(Asked, frozen=True, kw_only=True, tag="share"):
    """Answered with the points that each giver gives, by their id."""

    total: int
    givers: tuple[Giver, ...]


AnyAsked = AskedRoll | AskedOffer | AskedChoice | AskedText | AskedShare


class Setting(Struct, frozen=True):
    """An optional argument that can still be changed: Aim, the weapon, a duration. None leaves it out.

    Text that is `wordy` is a phrase, and not a number or dice.
    """

    name: str
    label: str
    kind: Literal["flag", "choice", "text"]
    value: bool | Scalar | None
    options: tuple[Alternative, ...] = ()
    wordy: bool = False


class Prompt(Struct, frozen=True, kw_only=True):
    """A waiting move, by its id, as it stands. `revision` rises whenever anything else here changes.

    It is the GM's view, and may name what is hidden from the players. With no `questions`, an empty reply ends it.
    If its only roll goes well, the rolls `to_come` are asked next, so their dice may be thrown with it.
    """

    move: int
    owner: int
    revision: int
    title: str
    so_far: tuple[str, ...]
    heading: str
    questions: tuple[AnyAsked, ...]
    odds: str
    settings: tuple[Setting, ...]
    target: int
    can_go_back: bool
    to_come: tuple[AskedRoll, ...] = ()


class Reply(Struct, frozen=True, forbid_unknown_fields=True):
    """Either `answers` to any of a prompt's questions, by their keys, or changes to its `settings`, by their names.

    With `roll`, the dice that are not answered are rolled. The `favours` of d20s, by their keys, are changed as
    settings are.
    """

    move: int
    revision: int
    answers: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    roll: bool = False
    favours: dict[str, Favour] = {}
