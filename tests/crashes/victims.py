"""The process that is killed. It says what it is about to do, and says so again once it is done."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event

from ebbtide import Campaign, Refusal
from ebbtide.exchange.notes.folder import read_folder
from ebbtide.exchange.notes.notes_import import plan_folder
from ebbtide.exchange.sources import read_sheets
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.rules.registry import attempt
from ebbtide.seats.hosting import Hosting
from ebbtide.seats.keys import Keys
from ebbtide.seats.lines import read_seat_line
from ebbtide.session.session import Session
from ebbtide.session.transfer import export_records, notes_intake
from ebbtide.storage.backups import back_up
from tests.crashes.ledger import digest
from tests.phoning import LOOPBACK, Phone
from tests.random_play import RandomPlay

_PHONE_LINES = ("spend spirit 1", "spend focus 1", "drop 1 Common", "check against 10 rolled 14", "stance")


class Victim:
    def __init__(self, path, seed, pipe):
        self.path, self.pipe = path, pipe
        self.moves = RandomPlay(seed)
        self.random = self.moves.random

    def report(self, deed, action, *arguments):
        self.pipe.send(deed)
        action(*arguments)
        self.pipe.send(None)

    def play(self):
        campaign = Campaign.open(self.path)
        while True:
            self._move(campaign)

    def backup(self):
        campaign = Campaign.open(self.path)
        while True:
            if self.random.random() < 0.7:
                self.report("backup", back_up, self.path)
            else:
                self._move(campaign)

    def spreadsheet(self):
        campaign, table, random = Campaign.open(self.path), self.path.with_suffix(".csv"), self.random
        while True:
            rows = (
                f"Drifter {number},{random.randint(1, 500)},{random.randbytes(200).hex()}\n" for number in range(40)
            )
            table.write_text("Name,HP,Notes\n" + "".join(rows), encoding="utf-8")
            call = plan_sheets(campaign.state, read_sheets(table), "enemies").intake().move
            self.report(_after(campaign.state, call), campaign.play, call)

    def notes(self):
        """Long notes, each changed in one line, and a picture that is stored outside the history."""
        campaign, vault, random = Campaign.open(self.path), self.path.with_name("Vault"), self.random
        vault.mkdir(exist_ok=True)
        while True:
            for number in range(12):
                text = "The tide goes out.\n" * 30 + f"{random.randbytes(20).hex()}\n![[Map.png]] [[Cove {number + 1}]]"
                (vault / f"Cove {number}.md").write_text(text, encoding="utf-8")
            (vault / "Map.png").write_bytes(random.randbytes(50_000))
            folder = read_folder(vault)
            planned = plan_folder(campaign.state, folder, export_records(campaign), campaign.portrait)
            deed = _after(campaign.state, planned.move)
            self.report(deed, lambda folder: campaign.play(notes_intake(campaign, folder).move), folder)

    def phone(self):
        """A move is done once the phone has been told so, over real HTTP on loopback."""
        thread = ThreadPoolExecutor(1)
        campaign = thread.submit(Campaign.open, self.path).result()
        session = Session(campaign)
        hosting = Hosting(session, Keys(self.path), LOOPBACK, 0, thread.submit)
        for key in count():
            if found := self._seat_move(campaign.state):
                who, line, deed = found
                thread.submit(int).result()
                self.report(deed, _send, Phone(hosting.link(who)), line, key)
            else:
                thread.submit(session.apply, self._move).result()

    def upgrade(self):
        self.report("upgrade", Campaign.open, self.path)
        Event().wait()

    def _move(self, campaign):
        luck = self.random.random()
        if luck < 0.15 and campaign.next_undo():
            self.report("undo", campaign.undo)
        elif luck < 0.4 and campaign.next_redo():
            self.report("redo", campaign.redo)
        else:
            call, answers, state = self.moves.choose(campaign.state)
            self.report(digest(state), campaign.play, call, answers)

    def _seat_move(self, state):
        choices = [(one.id, line) for one in state.present for line in _PHONE_LINES]
        self.random.shuffle(choices)
        for who, line in choices:
            with suppress(Refusal):
                tried = attempt(state, *read_seat_line(state, who, line))
                if not tried.questions and tried.table.lines:
                    return who, line, digest(tried.table.state)
        return None


def _after(state, call):
    return digest(attempt(state, call).table.state)


def _send(phone, line, key):
    reply = phone.move(line, id=str(key))
    assert reply == (200, {"waiting": False}), f"{line}: {reply}"
