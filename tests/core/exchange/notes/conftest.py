import pytest

from ebbtide import Campaign
from ebbtide.cli.main import main
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from tests.playing import changing
from tests.storytelling import note_at


class Desk:
    """A campaign that is worked on through the command line. `said` is what the last import or export printed."""

    def __init__(self, path, capsys):
        self.path, self.said, self._capsys = path, "", capsys

    def _run(self, verb, folder, flags):
        self._capsys.readouterr()
        status = main([verb, str(self.path), "notes", str(folder), *flags])
        self.said = "".join(self._capsys.readouterr())
        assert "unexpected" not in self.said
        return status == 0

    def imports(self, folder):
        return self._run("import", folder, ())

    def exports(self, folder, *flags):
        return self._run("export", folder, flags)

    def do(self, *lines):
        assert main(["do", str(self.path), *lines]) == 0

    def write(self, notes):
        with Campaign.open(self.path) as campaign:
            for path, text in notes.items():
                folder, _, name = path.rpartition("/")
                campaign.play(call("save", entity=Note(0, name, folder, text)))

    def edit(self, path, **fields):
        with Campaign.open(self.path) as campaign:
            campaign.play(changing(note_at(campaign.state, path), **fields))

    def delete(self, path):
        with Campaign.open(self.path) as campaign:
            campaign.play(call("discard", key=note_at(campaign.state, path).id))

    @property
    def state(self):
        with Campaign.open(self.path, read_only=True) as campaign:
            return campaign.state

    @property
    def notes(self):
        texts = {note.path: note.text for note in self.state.notes.values()}
        assert len(texts) == len(self.state.notes)
        return texts


@pytest.fixture
def desk(tmp_path, capsys):
    Campaign.create(path := tmp_path / "Desk.ebbtide").close()
    return Desk(path, capsys)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "Out"
