"""Importing a folder again, after changes in the folder, in the campaign, or in both."""

import shutil
from hashlib import sha256

import pytest

from ebbtide import Campaign
from ebbtide.exchange.notes import file_names
from ebbtide.model.note import Source
from tests.storytelling import PICTURE, SHARED, files_in, make_folder

COVE = "# Cove\n\nSmugglers land here on moonless nights.\n\nThe watch is paid to look away.\n"
NOTHING = "There is nothing new to import."


@pytest.fixture(params=["exported", "imported"])
def cove(request, desk, out):
    """A note and its file, which agree, whichever came first."""
    if request.param == "exported":
        desk.write({"Cove": COVE})
        assert desk.exports(out)
    else:
        assert desk.imports(make_folder(out, {"Cove.md": COVE}))
    return out / "Cove.md"


def save(file, text):
    file.write_bytes(text.encode())


def test_an_untouched_folder_changes_nothing(desk, out, cove):
    desk.edit("Cove", text="All new.", name="Gull Cove", folder="Places")
    before = desk.state
    assert desk.imports(out)
    assert (desk.state, NOTHING in desk.said) == (before, True)


@pytest.mark.parametrize("edited", ["", "Gulls.\n"])
@pytest.mark.parametrize("forgotten", [False, True])
def test_a_note_that_was_taken_back_is_not_shared_again(desk, out, tmp_path, edited, forgotten):
    desk.write({"Cove": SHARED + COVE})
    desk.exports(out)
    desk.do("unshare Cove")
    save(out / "Cove.md", SHARED + COVE + edited)
    if forgotten:
        shutil.rmtree(tmp_path / "home" / "exports")
    desk.imports(out)
    assert desk.notes == {"Cove": COVE + edited}


def test_a_deleted_note_comes_back_unshared(desk, out):
    desk.write({"Cove": SHARED + COVE})
    desk.exports(out)
    desk.delete("Cove")
    desk.imports(out)
    assert desk.notes == {"Cove": COVE}


def test_a_note_can_be_shared_from_its_file(desk, out, cove):
    save(cove, SHARED + COVE)
    desk.imports(out)
    assert desk.notes == {"Cove": SHARED + COVE}


def test_changes_to_different_lines_are_merged_and_can_be_exported(desk, out, cove):
    desk.edit("Cove", text=COVE.replace("moonless", "foggy") + "Mine.\n")
    desk.do("handout Cove")
    save(cove, COVE.replace("# Cove", "# The cove") + "Theirs.\n")
    desk.imports(out)
    merged = SHARED + COVE.replace("moonless", "foggy").replace("# Cove", "# The cove") + "Mine.\nTheirs.\n"
    assert desk.notes == {"Cove": merged}
    desk.imports(out)
    assert NOTHING in desk.said
    assert (desk.exports(out), files_in(out)) == (True, {"Cove.md": merged.encode()})


def test_changes_to_one_line_keep_both_texts_once(desk, out, cove):
    desk.edit("Cove", text=(mine := COVE.replace("moonless", "foggy")))
    save(cove, SHARED + (theirs := COVE.replace("moonless", "stormy")))
    for _ in range(2):
        desk.imports(out)
        assert desk.notes == {"Cove": mine, "Cove (Out)": theirs}


def test_a_merge_never_opens_a_secret(desk, out):
    desk.write({"Cove": (text := SHARED + "> [!secret]\n> A wreck.\n")})
    desk.exports(out)
    desk.edit("Cove", text=SHARED + "> A wreck.\n")
    save(out / "Cove.md", text + "> The mayor sank it.\n")
    desk.imports(out)
    assert desk.notes == {
        "Cove": SHARED + "> A wreck.\n",
        "Cove (Out)": "> [!secret]\n> A wreck.\n> The mayor sank it.\n",
    }


def test_an_import_that_was_undone_can_be_made_again(desk, out, cove):
    save(cove, "Rewritten.")
    desk.imports(out)
    desk.do("undo")
    desk.imports(out)
    assert desk.notes == {"Cove": "Rewritten."}


def test_the_later_of_export_and_import_is_what_changes_are_measured_from(desk, out, cove):
    for number in range(3):
        desk.edit("Cove", text=f"Typed {number}")
        assert desk.exports(out)
        save(cove, COVE)
        desk.imports(out)
        assert desk.notes == {"Cove": COVE}


def test_a_second_folder_keeps_its_own_notes_pictures_and_links(desk, tmp_path):
    def module(name):
        files = {"Overview.md": f"# Overview\n\nAll about {name}. ![[map.png]]", "map.png": PICTURE + name.encode()}
        return make_folder(tmp_path / name, files | {f"{name} inn.md": "See [[Overview]]."})

    first, second = module("Reef"), module("Marsh")
    for folder in (first, second, first, second):
        desk.imports(folder)
    assert desk.notes == {
        "Overview": "# Overview\n\nAll about Reef. ![[map.png]]",
        "Reef inn": "See [[Overview]].",
        "Overview (Marsh)": "# Overview\n\nAll about Marsh. ![[map (Marsh).png]]",
        "Marsh inn": "See [[Overview (Marsh)]].",
    }
    assert sorted(one.name for one in desk.state.attachments.values()) == ["map (Marsh).png", "map.png"]
    desk.imports(make_folder(second, {"Overview.md": "Drained."}))
    assert (desk.notes["Overview (Marsh)"], "Reef" in desk.notes["Overview"]) == ("Drained.", True)


def test_a_file_does_not_replace_a_note_that_was_typed_here(desk, out):
    desk.write({"Overview": "Mine"})
    desk.imports(make_folder(out, {"Overview.md": "Theirs"}))
    assert desk.notes == {"Overview": "Mine", "Overview (Out)": "Theirs"}


@pytest.mark.parametrize("added", ["", "Gulls nest above.\n"])
def test_a_renamed_file_is_the_same_note_and_links_follow(desk, out, cove, added):
    desk.write({"Plan": "Go to [[Cove]]."})
    desk.edit("Cove", text="Typed.\n" + COVE)
    cove.unlink()
    desk.imports(make_folder(out, {"Places/Gull Cove.md": COVE + added}))
    assert desk.notes == {"Places/Gull Cove": "Typed.\n" + COVE + added, "Plan": "Go to [[Gull Cove]]."}


def test_a_renamed_file_is_known_in_another_folder_though_its_links_changed(desk, tmp_path):
    desk.imports(make_folder(tmp_path / "before", {"Cove.md": COVE + "[[Cove#Cove]]"}))
    desk.imports(make_folder(tmp_path / "after", {"Gull Cove.md": COVE + "[[Gull Cove#Cove]]"}))
    assert desk.notes == {"Gull Cove": COVE + "[[Gull Cove#Cove]]"}


def test_a_new_note_from_the_same_template_is_not_a_deleted_one_renamed(desk, out):
    template = (
        "What do they want most of all, and who stands in their way?\nHow do they speak, and what do they wear?\n"
    )
    desk.imports(make_folder(out, {"Template.md": template, "Oda.md": template + "A pilot."}))
    (out / "Oda.md").unlink()
    desk.imports(make_folder(out, {"Brin.md": template + "A smith."}))
    assert desk.notes.keys() == {"Template", "Oda", "Brin"}


def test_a_note_renamed_here_still_follows_its_file_and_then_renames_it(desk, out, cove):
    desk.edit("Cove", name="Gull Cove")
    desk.imports(make_folder(out, {"Cove.md": "Silted up.", "Plan.md": "[[Cove]]"}))
    assert desk.notes == {"Gull Cove": "Silted up.", "Plan": "[[Gull Cove]]"}
    assert (desk.exports(out), files_in(out).keys()) == (True, {"Gull Cove.md", "Plan.md"})


def test_a_folder_that_was_moved_is_the_same_folder(desk, out, cove, tmp_path):
    save(cove, edited := COVE.replace("paid", "made"))
    (tmp_path / "Elsewhere").mkdir()
    desk.imports(out.rename(tmp_path / "Elsewhere" / "Out"))
    assert desk.notes == {"Cove": edited}


def test_an_old_copy_of_a_folder_does_not_take_back_later_work(desk, out, tmp_path):
    desk.write({"Cove": COVE, "Inn": "Shut.", "Quay": "Wet."})
    desk.exports(out)
    old = shutil.copytree(out, tmp_path / "Old")
    desk.edit("Cove", text=COVE + "Later work.\n")
    desk.exports(out)
    desk.imports(old)
    assert desk.notes["Cove"] == COVE + "Later work.\n"


def test_a_campaign_put_back_from_an_old_copy_takes_in_what_its_folder_has_since(desk, out, tmp_path, monkeypatch):
    desk.write({"Cove": COVE})
    old = shutil.copyfile(desk.path, tmp_path / "Old.ebbtide")
    with monkeypatch.context() as later:
        later.setattr("time.time", lambda: 4e9)
        desk.edit("Cove", text=COVE + "Later work.\n")
    desk.exports(out)
    desk.path = old
    desk.imports(out)
    assert desk.notes == {"Cove": COVE + "Later work.\n"}


def test_a_note_imported_by_release_1_1_is_still_updated(desk, out, tmp_path):
    desk.write({"Cove": COVE})
    desk.edit("Cove", sources={"": Source("Cove.md", sha256(COVE.encode()).hexdigest())})
    desk.exports(other := tmp_path / "Other")
    desk.imports(make_folder(other, {"Inn.md": "Shut."}))
    desk.imports(make_folder(out, {"Cove.md": (edited := COVE.replace("paid", "made"))}))
    assert desk.notes == {"Cove": edited, "Inn": "Shut."}


def test_a_name_that_windows_cannot_hold_keeps_its_links_and_comes_back(desk, out, monkeypatch):
    monkeypatch.setattr(file_names, "sys", type("Windows", (), {"platform": "win32"}))
    notes = {"Why?/Act 1: The Bell": "It rings.", "Con": "A trick.", "Plan": "[[Act 1: The Bell]], then [[Con]]."}
    desk.write(notes)
    desk.exports(out)
    assert files_in(out) == {
        "Why-/Act 1- The Bell.md": b"It rings.",
        "Con_.md": b"A trick.",
        "Plan.md": b"[[Act 1- The Bell]], then [[Con_]].",
    }
    desk.imports(out)
    assert (desk.notes, NOTHING in desk.said) == (notes, True)
    desk.imports(make_folder(out, {"Why-/Act 1- The Bell.md": "It cracks.", "Plan.md": "Just [[Act 1- The Bell]]."}))
    assert desk.notes == notes | {"Why?/Act 1: The Bell": "It cracks.", "Plan": "Just [[Act 1: The Bell]]."}


def test_a_picture_that_changed_in_the_folder_is_updated(desk, out):
    desk.imports(make_folder(out, {"Cove.md": "![[map.png]]", "map.png": PICTURE}))
    desk.imports(make_folder(out, {"map.png": PICTURE + b"again"}))
    with Campaign.open(desk.path) as campaign:
        assert [campaign.portrait(one.digest) for one in campaign.state.attachments.values()] == [PICTURE + b"again"]
