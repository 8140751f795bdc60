"""What a heading means, in any of its usual spellings."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations

from ebbtide import limits
from ebbtide.exchange.spreadsheets.cells import Defence, OnAD20
from ebbtide.exchange.spreadsheets.columns import COLUMNS_OF, KINDS, Column, Kind, skill_column, stat_column
from ebbtide.exchange.spreadsheets.grid import COLUMNS
from ebbtide.exchange.spreadsheets.lists import Types
from ebbtide.model.names import fold

_SPELLINGS = {
    "maximum": "max",
    "armour": "armor",
    "defence": "defense",
    "hitpoints": "hp",
    "hitpoint": "hp",
    "health": "hp",
    "mhp": "maxhp",
    "remaining": "left",
    "modifier": "bonus",
    "mod": "bonus",
    "atk": "attack",
    "resistances": "resistance",
    "ities": "ity",
    **dict.fromkeys(("current", "curr", "cur", "now", "points", "pts"), ""),
}
# The commonest headings in German, French, Spanish, Portuguese, Italian, Polish, Russian and Japanese.
_TRANSLATIONS = {
    fold(word): english
    for english, words in {
        "name": "nom nombre nome imię nazwa имя 名前",
        "player": "spieler joueur jugador jogador giocatore gracz игрок",
        "hp": "lp lep tp lebenspunkte trefferpunkte pv pdv vida pf pż pw хп пз оз здоровье",
        "max": "maximal maximale máximo máxima massimo massimi maks макс 最大",
        "current": "aktuell aktuelle actuel actuels actual actuales atual attuali aktualne",
        "armor": "rüstung armure armadura armatura pancerz броня",
        "evasion": "ausweichen esquive esquiva evasión schivata unik уклонение",
        "ac": "ca rk kp кд",
        "weapon": "waffe arme arma broń оружие 武器",
        "damage": "schaden dégâts daño dano danno danni obrażenia урон ダメージ",
        "tier": "stufe niveau nivel livello poziom уровень レベル",
        "notes": "notizen notas notatki заметки メモ",
    }.items()
    for word in words.split()
}
_WORD = re.compile(r"[a-z]+|[^\W\d_a-z]+")
_NOW_AND_MOST = re.compile(r"\b(curr?(ent)?|now)\.? ?/ ?(max(imum)?|total)\b")
_SPELLED = re.compile("|".join(word if word != "cur" else "^cur|cur$" for word in _SPELLINGS))
_ASIDE = re.compile(r"\([^()]*\)")
# Words that add nothing to the name of a number: `Initiative Bonus`, `Evasion Score`.
_FILLER = re.compile(r"(bonus|score|value)$")
_ABILITY_SCORE = re.compile(
    r"(str(ength)?|dex(terity)?|con(stitution)?|int(elligence)?|wis(dom)?|cha(risma)?)", re.IGNORECASE
)
_OWN_NAME = re.compile(r"(stat|skill) ?: ?(\S.*)", re.IGNORECASE)
SAYS_CURRENT = re.compile(r"\b(curr?(ent)?|now|left|remaining)|^cur", re.IGNORECASE)
_SAYS_MOST = re.compile(r"\b(max|total|full)|^mhp$|max$", re.IGNORECASE)
# Alone, each of these is about the column before it. A program may have numbered the repeats: `Max.1`.
_BARE_MOST = re.compile(r"\(?(max(imum)?|total|full|(out )?of|/ ?(max)?)\)?[._ ]*\d*", re.IGNORECASE)
_BARE_CURRENT = re.compile(r"\(?(curr?(ent)?|now|left|remaining)\)?[._ ]*\d*", re.IGNORECASE)


def headings_known(cells: Sequence[str], kinds: Sequence[Kind] = KINDS) -> int:
    """How many different columns these cells would name, as headings."""
    cells = [cell for cell in cells[:COLUMNS] if 0 < len(cell) <= limits.NAME]
    return max(len({column.path for cell in cells if (column := meaning(kind, cell))}) for kind in kinds)


def says_most(heading: str) -> bool:
    return bool(_SAYS_MOST.search(heading))


def in_context(headings: Sequence[str]) -> list[str]:
    """`HP, Max, Focus, Max` as `HP, Max HP, Focus, Max Focus`."""
    whole = list(headings)
    for index, heading in enumerate(headings[1:], 1):
        about = SAYS_CURRENT.sub("", _SAYS_MOST.sub("", whole[index - 1].replace("imum", ""))).strip()
        if about and meaning("characters", f"Max {about}"):
            if _BARE_MOST.fullmatch(heading):
                whole[index] = f"Max {about}"
            elif _BARE_CURRENT.fullmatch(heading):
                whole[index] = f"Current {about}"
    return whole


def bare_points(heading: str) -> str:
    """What `Current` or `Max` would be, if it is about HP."""
    if heading.lower().startswith("max") and _BARE_MOST.fullmatch(heading):
        return "Max HP"
    return "HP" if _BARE_CURRENT.fullmatch(heading) else ""


def from_two_rows(kind: Kind, upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """`HP` over `Now, Max`. An upper heading reaches over the empty cells to its right."""
    headings, group = [], ""
    for top, below in zip(upper, lower, strict=True):
        group = top or group
        ways = (f"{group} {below}", below, top) if below and below != top else (top,)
        headings.append(next((way for way in ways if meaning(kind, way)), ways[0]).strip())
    return headings


def heading_key(heading: str) -> str:
    english = _WORD.sub(lambda word: _TRANSLATIONS.get(word[0], word[0]), _NOW_AND_MOST.sub("", fold(heading)))
    return _SPELLED.sub(lambda word: _SPELLINGS[word[0]], re.sub(r"[\W_]", "", english))


@cache
def _known(kind: Kind) -> dict[str, Column]:
    known: dict[str, Column] = {}
    for column in COLUMNS_OF[kind]:
        also = column.also + f", {column.title} pool" * ("pools" in column.path)
        if column.title.startswith("Max "):
            also += "".join(f", {word} {column.title[4:]}" for word in ("full", "base", "starting", "cap"))
        for heading in filter(None, also.split(", ")):
            known |= {heading_key(" ".join(words)): column for words in permutations(heading.split())}
    for column in COLUMNS_OF[kind]:
        known |= {heading_key(" ".join(words)): column for words in permutations(column.title.split())}
    return known


@lru_cache(maxsize=4096)
def meaning(kind: Kind, heading: str) -> Column | None:
    if kind == "characters" and (own := _OWN_NAME.fullmatch(heading)):
        return stat_column(own[2]) if own[1].lower() == "stat" else skill_column(own[2])
    key = heading_key(heading)
    if numbered := re.fullmatch(r"(\D*)([1-9][0-9]{0,2})(\D*)", key):
        column = _known(kind).get(numbered[1] + numbered[3])
        return column.numbered(int(numbered[2])) if column and column.record else None
    if column := _known(kind).get(key):
        return column
    if kind == "characters" and _ABILITY_SCORE.fullmatch(score := re.sub("(?i)^stats? | score$", "", heading)):
        return stat_column(score)
    column = _known(kind).get(_FILLER.sub("", heading_key(_ASIDE.sub("", heading))))
    if column and isinstance(column.form, Defence) and key.endswith("bonus"):
        return None
    # `HP Bonus` and `HP (temp)` are not HP, but a bonus or a list is the same whatever is said of it.
    return column if column and isinstance(column.form, OnAD20 | Defence | Types) else None
