"""Turning a file's bytes into text."""

import codecs
import re
from collections.abc import Iterable
from itertools import islice

from ebbtide.model.names import caseless
from ebbtide.refusal import Refusal

# What spreadsheets and editors save, and so what is guessed among and what the GM may choose. Each with its script.
ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"), "Unicode"),
    **dict.fromkeys(("windows-1252", "macintosh", "cp850"), "Western"),
    **dict.fromkeys(("windows-1250", "iso-8859-2"), "Central European"),
    **dict.fromkeys(("windows-1251", "koi8-r", "koi8-u"), "Cyrillic"),
    **dict.fromkeys(("windows-1253", "iso-8859-7"), "Greek"),
    **{"windows-1254": "Turkish", "windows-1255": "Hebrew", "windows-1256": "Arabic", "windows-1257": "Baltic"},
    **{"windows-1258": "Vietnamese", "cp874": "Thai", "cp949": "Korean", "gb18030": "Chinese", "big5": "Chinese"},
    **dict.fromkeys(("shift_jis", "cp932", "euc-jp"), "Japanese"),
}
# A few accented letters say little. Most older files are in this encoding, so another must be twice as likely.
_USUAL = "cp1252"
_WORD = re.compile(r"\w+")
_TELLING_LINES = 500


def likely_encodings(data: bytes, names: Iterable[str] = ()) -> list[str]:
    """Return the likeliest encoding, and the usual one if that is a close second. None, where it is not text.

    An encoding that spells `names`, which the text is expected to hold, beats any that does not.
    """
    import chardet

    found = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=ENCODINGS, max_bytes=len(data) or 1, prefer_superset=True
    )
    odds = {encoding: one["confidence"] for one in found if (encoding := one["encoding"])}
    if not odds or data.isascii() or next(iter(odds)).lower().startswith("utf"):
        return [*odds][:1]
    sample = b"\n".join(islice((line[:2_000] for line in data.splitlines() if not line.isascii()), _TELLING_LINES))
    texts = {encoding: sample.decode(encoding, "replace") for encoding in odds}
    expected = {word for name in names for word in _WORD.findall(caseless(name)) if not word.isascii()}
    spelled = {encoding: len(expected & {*_WORD.findall(text.lower())}) for encoding, text in texts.items()}
    best, *others = (encoding for encoding in odds if spelled[encoding] == max(spelled.values()))
    usual = sample.decode(_USUAL, "replace")
    close = (one for one in others if texts[one] == usual != texts[best] and 2 * odds[one] > odds[best])
    return [best, *islice(close, 1)]


def first_difference(data: bytes, one: str, other: str) -> tuple[str, str]:
    """Return the first word that two encodings read differently, as each reads it."""
    words = (found[0] for found in re.finditer(rb"[^\s,;|\"]+", data))
    readings = ((word.decode(one, "replace"), word.decode(other, "replace")) for word in words)
    return next((pair for pair in readings if pair[0] != pair[1]), ("", ""))


def check_encoding(name: str) -> None:
    try:
        "a".encode(codecs.lookup(name).name)
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding called '{name[:40]}'. Try utf-8 or windows-1252.") from None


def decoded(data: bytes, encoding: str, cause: str = "") -> str:
    """A refusal begins with the line's number."""
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = cause or "the text is damaged, or mixes two encodings. Save it again as UTF-8."
        raise Refusal(f"line {line}: {cause}") from None


def is_a_guess(text: str, encoding: str) -> bool:
    return not (text.isascii() or encoding.lower().startswith("utf"))
