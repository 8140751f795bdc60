"""Turning a file's bytes into text."""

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


def encoding_of(data: bytes) -> str | None:
    """None where it is not text."""
    import chardet

    return chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]


def decoded(data: bytes, encoding: str, cause: str = "") -> str:
    """A refusal begins with the line's number."""
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = cause or "the text is damaged, or mixes two encodings. Save it again as UTF-8."
        raise Refusal(f"line {line}: {cause}") from None


def is_a_guess(text: str, encoding: str) -> bool:
    return not (text.isascii() or encoding.lower().startswith("utf"))
