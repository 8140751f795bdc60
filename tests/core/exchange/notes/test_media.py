"""Notes always come in. Media that no note shows, or that there is no room for, stays in the folder."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ebbtide import Refusal, limits
from ebbtide.exchange.notes.folder import read_folder
from tests.storytelling import DRAWING, SHARED, captioned, files_in, make_folder


def attached(desk):
    return {one.path for one in desk.state.attachments.values()}


@pytest.mark.parametrize(
    "text",
    [
        "![[Peña map.PNG|200]]",
        "[x](art/Pen%CC%83a%20map.png)",
        '<img src="art/Pe&ntilde;a map.png">',
        "---\nbanner: art/Peña map.png\n---\n",
        "```leaflet\nimage: [[Peña map.png]]\n```",
    ],
)
def test_media_comes_in_however_a_note_shows_it_and_the_rest_is_named(desk, tmp_path, text):
    files = {"A.md": text, "art/Peña map.png": b"1", "art/ap.png": b"2", "Song.mp3": b"3", "Board.canvas": "{}"}
    assert desk.imports(make_folder(tmp_path / "Vault", files))
    assert attached(desk) == {"art/Peña map.png", "Board.canvas"}
    assert "because no note shows them: Song.mp3 and art/ap.png." in desk.said


def test_a_vault_of_any_size_comes_in_and_an_export_leaves_its_media(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FOLDER_BYTES", 100)
    shown = {"a.mp3": bytes(30), "b.png": bytes(40), "c.png": bytes(50), "huge.png": b""}
    vault = make_folder(tmp_path / "Vault", {"A.md": " ".join(shown), "spare.png": bytes(500)} | shown)
    os.truncate(vault / "huge.png", limits.PORTRAIT_BYTES + 1)
    before = files_in(vault)
    assert (desk.imports(vault), attached(desk)) == (True, {"b.png", "c.png"})
    assert all(f": {name}." in desk.said for name in ("a.mp3", "huge.png", "spare.png"))
    desk.edit("A", text="Nothing")
    assert desk.exports(vault, "--replace")
    assert files_in(vault) == before | {"A.md": b"Nothing"}


def test_a_note_that_is_too_long_does_not_keep_the_others_out(desk, tmp_path):
    assert desk.imports(make_folder(tmp_path / "Vault", {"A.md": "A", "Sketch.md": "x" * (limits.NOTE_TEXT + 1)}))
    assert desk.notes == {"A": "A"}
    assert "a note is limited to 1,000,000 characters: Sketch.md." in desk.said


def test_media_comes_in_once_a_note_here_shows_it_and_is_then_kept_up(desk, tmp_path):
    desk.imports(vault := make_folder(tmp_path / "Vault", {"A.md": "A", "map.png": b"1"}))
    desk.write({"Mine": "![[map.png]]"})
    assert (desk.imports(vault), attached(desk)) == (True, {"map.png"})
    desk.delete("Mine")
    desk.imports(make_folder(vault, {"map.png": b"2"}))
    assert "Updated: map.png" in desk.said


def test_a_drawing_is_exported_whole_for_the_gm_and_as_drawn_for_the_players(desk, tmp_path):
    desk.imports(make_folder(tmp_path / "Vault", {"A.md": f"{SHARED}![[map.svg]]", "map.svg": DRAWING}))
    assert desk.exports(tmp_path / "GM") and desk.exports(tmp_path / "Players", "--players")
    assert files_in(tmp_path / "GM")["map.svg"] == DRAWING
    (theirs,) = (data for name, data in files_in(tmp_path / "Players").items() if name.endswith(".svg"))
    assert (b"#00ff00" in theirs, b"hush" in theirs) == (True, False)


def test_a_photograph_keeps_its_metadata_for_the_gm_alone(desk, tmp_path):
    desk.imports(make_folder(tmp_path / "Vault", {"A.md": f"{SHARED}![[cove.jpg]]", "cove.jpg": captioned("JPEG")}))
    assert desk.exports(tmp_path / "GM") and desk.exports(tmp_path / "Players", "--players")
    assert files_in(tmp_path / "GM")["cove.jpg"] == captioned("JPEG")
    (theirs,) = (data for name, data in files_in(tmp_path / "Players").items() if name.endswith(".jpg"))
    assert theirs.startswith(b"\xff\xd8") and b"hush" not in theirs


NAMES = st.tuples(st.sampled_from(["", "d/", "é b/c/"]), st.sampled_from(["A", "a b", "[1]", "%20", "İ", "#"]))
ENDINGS = st.sampled_from([".md", ".MD", ".png", ".svg", ".pdf", ".zip", ""])
CONTENTS = st.sampled_from([b"", b"![[A.png]] a%20b.svg", "İ.pdf".encode("utf-16"), b"\0\1\2", b"caf\xe9", DRAWING])


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.tuples(NAMES.map("".join), ENDINGS).map("".join), CONTENTS, min_size=1, max_size=6))
def test_fuzz_every_file_of_a_folder_comes_in_or_is_named(tmp_path_factory, files):
    root = make_folder(tmp_path_factory.mktemp("vault"), files)
    there = files_in(root)
    try:
        folder = read_folder(root)
    except Refusal as refusal:
        assert "holds no notes" in str(refusal) or any(f"{path}: it is not text" in str(refusal) for path in there)
        return
    came = {path.lower() for path in folder.files}
    assert all(path.lower() in came or path in " ".join(folder.remarks) for path in there)
