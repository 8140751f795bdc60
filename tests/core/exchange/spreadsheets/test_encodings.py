"""A text file in an older encoding never brings in a misread name on a close call."""

import pytest

TWO = "Name,HP\nPeña,9\nJosé,8\n"


def names(table):
    return {one.name: one.hp for one in table.state.roster}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Peña", "cp1252"),
        ("Hélène", "cp1252"),
        ("Toruń", "cp1250"),
        ("Marín", "cp850"),
        ("Ana Marín", "macintosh"),
        ("Ян", "koi8-r"),
    ],
)
def test_a_name_that_the_campaign_has_tells_the_encoding(importing, name, encoding):
    table = importing().take(f"Name,HP\n{name},20").take(f"Name,HP\n{name},9".encode(encoding))
    assert names(table) == {name: 9}


@pytest.mark.parametrize("known", ["Bo", "José", "Peña\nPeńa"])
def test_a_close_call_is_refused_with_both_readings(importing, known):
    refusal = importing().take(f"Name\n{known}").rejects(TWO.encode("cp1252"))
    assert all(part in refusal for part in ("'Peña' as Windows-1252", "'Peńa' as Windows-1250", "--encoding"))


def test_encodings_that_read_alike_are_no_close_call(importing):
    assert names(importing().take("Name,HP\nJörg Müller,9".encode("cp1252"))) == {"Jörg Müller": 9}


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Peña"), ("Latin-1", "Peña"), ("windows-1250", "Peńa")])
def test_an_encoding_that_is_given_is_used(importing, encoding, name):
    assert names(importing().take(TWO.encode("cp1252"), encoding=encoding)) == {name: 9, "José": 8}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("on", "off"), [("\x1b[31m", "\x1b[0m"), ("\x1b[01;31m\x1b[K", "\x1b[m\x1b[K"), ("\x1b[1m", "\x1b(B\x1b[m")]
)
def test_a_terminals_colour_codes_change_nothing(importing, on, off, encoding):
    sheet = '<Name>,<HP>\n<"Peña, the Eel">,<9>\n'.replace("<", on).replace(">", off)
    assert importing().take(sheet.encode(encoding), "enemies")["Peña, the Eel"].hp == 9
