"""Folders as people keep them, in and out through the command line."""

import codecs
import sys
import unicodedata
from hashlib import sha256

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.cli.main import main
from ebbtide.model.note import Note
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import tags
from ebbtide.model.story.links import links_in
from ebbtide.moves.move import call
from tests.playing import changing
from tests.storytelling import PICTURE, files_in, make_folder, note_at

HOME = """---
aliases: [Start here]
tags:
  - hub/main
cssclasses: wide
rules: Rules.pdf
---
[[Bell]] [[Things/Bell|the other]] [[the quay#Tides]] [[Dr. Peña v1.2]]
![[map 1.png|300]] [old](Places/Limpet%20Quay.md)

```dataview
LIST FROM [[Not a link]]
```
$$e^{i\\pi}$$ <% tp.date.now() %> ==lit==[^1] ^block-1\t
[^1]: No newline follows."""
VAULT = {
    "Home.md": HOME,
    "Bell.md": "",
    "Things/Bell.md": codecs.BOM_UTF8 + b"Saved in Notepad.\r\n[[Bell]]\r\n",
    "Things/Mixed.md": "One\r\ntwo\nthree\r",
    "Places/Limpet Quay.md": "---\nalias: The Quay\nbroken: {{date}}\n---\n## Tides\n",
    "00 ✨ People & (Gods)/Dr. Peña v1.2.md": "海 \U0001f41a\u00a0",
    "z_assets/map 1.png": PICTURE,
    "z_assets/Rules.pdf": b"%PDF-1.4",
    "Board.canvas": '{"nodes": []}',
}
CLUTTER = {".obsidian/app.json": "{}", ".trash/Old.md": "Gone", "Things/.DS_Store": b"\0", "Things/Thumbs.db": b"\0"}


@pytest.fixture
def path(tmp_path):
    Campaign.create(path := tmp_path / "Story.ebbtide").close()
    return path


@pytest.fixture
def vault(tmp_path):
    return make_folder(tmp_path / "Vault", VAULT | CLUTTER)


def run(verb, path, folder, *flags):
    return main([verb, str(path), "notes", str(folder), *flags])


def state_of(path):
    with Campaign.open(path, read_only=True) as campaign:
        return campaign.state


def play(path, make):
    with Campaign.open(path) as campaign:
        campaign.play(make(campaign.state))


def test_the_round_trip_loses_no_byte(path, vault, tmp_path):
    assert (run("import", path, vault), run("export", path, tmp_path / "Out")) == (0, 0)
    assert files_in(tmp_path / "Out") == files_in(make_folder(tmp_path / "Expected", VAULT))


def test_links_lead_where_obsidian_takes_them(path, vault):
    run("import", path, vault)
    state = state_of(path)

    def followed(origin):
        note = note_at(state, origin)
        return [(one.path, at) for one, at in (Directory(state).follow(link, note) for link in links_in(note.text))]

    assert followed("Home") == [
        ("Bell", ""),
        ("Things/Bell", ""),
        ("Places/Limpet Quay", "Tides"),
        ("00 ✨ People & (Gods)/Dr. Peña v1.2", ""),
        ("z_assets/map 1.png", ""),
        ("Places/Limpet Quay", ""),
    ]
    assert followed("Things/Bell") == [("Things/Bell", "")]
    assert tags(note_at(state, "Home")) == ["hub/main"]


def test_a_name_that_macos_spelled_apart_is_the_same_name(path, tmp_path):
    make_folder(tmp_path / "Mac", {unicodedata.normalize("NFD", "Peña.md"): "Hola"})
    make_folder(tmp_path / "Linux", {"Peña.md": "Hola\nAdiós"})
    for name in ("Mac", "Linux"):
        run("import", path, tmp_path / name)
        assert Directory(state_of(path)).find("Peña")
    assert [note.text for note in state_of(path).notes.values()] == ["Hola\nAdiós"]


def test_importing_again_updates_and_is_one_undo(path, vault, capsys):
    run("import", path, vault)
    play(path, lambda state: changing(note_at(state, "Things/Mixed"), text="Edited here"))
    first = state_of(path)
    run("import", path, vault)
    assert "There is nothing new to import." in capsys.readouterr().out
    (vault / "Places/Limpet Quay.md").rename(vault / "Limpet Quay.md")
    run("import", path, make_folder(vault, {"Bell.md": "Dong", "New.md": "New"}))
    second = state_of(path)
    assert len(second.notes) == len(first.notes) + 1
    assert (note_at(second, "Bell").text, note_at(second, "Things/Mixed").text) == ("Dong", "Edited here")
    assert note_at(second, "Limpet Quay").id == note_at(first, "Places/Limpet Quay").id
    main(["do", str(path), "undo"])
    assert state_of(path).notes == first.notes


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_note_in_another_encoding_reads_right(path, tmp_path, encoding):
    text = "Señora Peña’s café is déjà vu to the naïve “visitor” — à la façon du port.\n"
    run("import", path, make_folder(tmp_path / "Old", {"Café.md": text.encode(encoding)}))
    assert note_at(state_of(path), "Café").text == text


def test_a_note_that_cannot_be_read_is_named_and_nothing_is_imported(path, vault, capsys):
    assert run("import", path, make_folder(vault, {"Things/Bad.md": bytes(range(256)) * 4})) == 1
    assert "Things/Bad.md" in capsys.readouterr().err
    assert (state_of(path).notes, state_of(path).attachments) == ({}, {})


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs a privilege")
def test_nothing_is_read_or_written_through_a_link_that_leaves_the_folder(path, tmp_path, capsys):
    outside = make_folder(tmp_path / "Outside", {"private.png": PICTURE})
    vault = make_folder(tmp_path / "Vault", {"Inner/Note.md": "![[../Outside/private.png]] ![[link.png]]"})
    (vault / "link.png").symlink_to(outside / "private.png")
    run("import", path, vault)
    assert "lead outside the folder: link.png" in capsys.readouterr().out
    assert state_of(path).attachments == {}
    (tmp_path / "Out").mkdir()
    (tmp_path / "Out" / "Inner").symlink_to(outside)
    assert run("export", path, tmp_path / "Out") == 1
    assert list(files_in(outside)) == ["private.png"]


def test_no_title_or_folder_leads_an_export_outside(path, tmp_path):
    titles = (("..", ""), ("../Up", ""), ("Up", ".."), ("Up", "/tmp"), ("a\\..\\..\\Up", ""), ("海" * 190, ""))
    with Campaign.open(path) as campaign:
        for title, folder in titles:
            try:
                campaign.play(call("save", entity=Note(0, title, folder)))
            except Refusal:
                continue
        kept = len(campaign.state.notes)
    assert run("export", path, tmp_path / "A" / "B" / "Out") == 0
    assert [name.rpartition("/")[0] for name in files_in(tmp_path / "A")] == ["B/Out"] * kept == ["B/Out"] * 2


def test_an_export_replaces_only_its_own_files_unless_told(path, vault, tmp_path, capsys):
    run("import", path, vault)
    run("export", path, out := tmp_path / "Out")
    play(path, lambda state: changing(note_at(state, "Bell"), text="Dong"))
    assert (run("export", path, out), files_in(out)["Bell.md"]) == (0, b"Dong")
    before = files_in(make_folder(out, {"Home.md": "Edited in Obsidian"}))
    play(path, lambda state: changing(note_at(state, "Bell"), text="Ding"))
    assert (run("export", path, out), files_in(out)) == (1, before)
    assert "Home.md" in capsys.readouterr().err
    assert (run("export", path, out, "--replace"), files_in(out)["Home.md"]) == (0, HOME.encode())


def test_a_note_that_is_taken_back_leaves_the_players_folder(path, vault, tmp_path):
    run("import", path, vault)
    main(["do", str(path), "handout Home", "handout Mixed"])
    run("export", path, out := tmp_path / "Out", "--players")
    assert files_in(out).keys() == {"Home.md", "Mixed.md", f"picture-{sha256(PICTURE).hexdigest()[:12]}.png"}
    main(["do", str(path), "unshare Home"])
    run("export", path, out, "--players")
    assert files_in(out).keys() == {"Mixed.md"}


@pytest.mark.parametrize(("name", "encoding"), [("Peña", "cp1252"), ("Peńa", "cp1250"), ("Søren", "cp1252")])
def test_an_older_encoding_is_told_by_the_campaigns_names(path, tmp_path, name, encoding):
    with Campaign.open(path) as campaign:
        campaign.do(f"new character {name}")
    run("import", path, make_folder(tmp_path / "Old", {"Inn.md": f"Ask [[{name}]].".encode(encoding)}))
    assert note_at(state_of(path), "Inn").text == f"Ask [[{name}]]."
