"""Everything that a seat is offered is tapped: each button, each option of what it asks, and each setting."""

from contextlib import closing

import pytest

from ebbtide.model.character import Ability
from ebbtide.seats.stand_in import stand_in
from tests.inventing import with_library
from tests.party import party_state
from tests.phoning import Served
from tests.playing import Playing, writing

TIDAL = {"Attack", "Heavy Attack", "Check", "Spirit Check", "Aim Carefully", "Eat a fruit", "Tidal Lance"}
DWINDLE = {"Attack", "Check", "Skill check", "Thump", "Large purchase", "Repay a debt", "Buy a rank", "Repair Armor"}


def equipped(games, fighting):
    table = Playing(with_library(party_state(games)))
    table.do("teach Tidal Lance to Bo", "Bo gets Rope", "Bo set hp 9")
    if "tidal" in games:
        table.do(
            *(f"stash set {good} 20" for good in ("common", "prism", "glimmer", "Golden Fig")), "stash set spice 2"
        )
        table.do(*(f"Bo regain {pool} 9" for pool in ("spirit", "focus", "synergy")))
    if "dwindle" in games:
        abilities = (Ability("Thump", "damage", 2), Ability("Mend", "healing"), Ability("Charm", text="They like you"))
        table.do(writing(table["Bo"], ("dwindle", "abilities"), abilities))
        table.do(writing(table["Bo"], ("dwindle", "backgrounds"), ("Sailor", "Thief")))
        table.do(*(f"Bo set {resource} rank 2" for resource in ("class", "armor", "wealth", "contacts", "preparation")))
        table.do("Bo set armor rank 1", "Bo xp 30", "Bo owes Pell 2", "stash set loot 20")
    if fighting:
        table.do("encounter Ambush add 2 Reef Crab", "start Ambush", "Bo initiative 99")
    return table.state


class Thumb:
    def __init__(self, served):
        self.served, self.phone, self.who = served, served.phone("Bo"), served["Bo"].id

    def ways(self, line):
        """Each way to answer the first question, or to change a setting before it."""
        self.begin(line)
        prompt = self.phone.prompt
        self.put_back()
        yield {}
        for question in prompt["questions"][:1] if prompt else ():
            if question["least"] == 1:
                picks = (at for at, option in enumerate(question["options"]) if not option["barred"])
                yield from ({"answers": {0: [at]}} for at in picks)
            if question["kind"] == "offer":
                yield {"answers": {0: True}}

    def latest(self):
        return self.served.thread.submit(self.served.campaign.next_undo).result()

    def begin(self, line):
        self.last = self.latest()
        status, reply = self.phone.move(line)
        assert status == 200, (line, reply)

    def send(self, prompt, **parts):
        status, reply = self.phone.post("answer", prompt=prompt["id"], **parts)
        assert status == 200, (prompt, parts, reply)

    def finish(self, settings_tried):
        """Each setting is given each of its values, and then left as it was."""
        while prompt := self.phone.prompt:
            if not prompt["questions"]:
                self.served.gm(stand_in, self.served.session, self.who, [self.who])
                continue
            for setting in (one for one in prompt["settings"] if one["name"] not in settings_tried):
                settings_tried.add(setting["name"])
                for value in [*([value for value, _ in setting["options"]] or [True]), setting["value"]]:
                    self.send(self.phone.prompt, settings={setting["name"]: value})
            question, prompt = prompt["questions"][0], self.phone.prompt
            if question["run"]:
                self.send(prompt, run=[3], roll=True)
            elif question["kind"] == "roll":
                self.send(prompt, answers={0: [size - 1 for size in question["sides"]]})
            else:
                picks = [at for at, option in enumerate(question["options"]) if not option["barred"]]
                text = question["default"] or ("2" if question["is_number"] else "Pell")
                answers = {"offer": False, "choice": picks[: max(1, question["least"])], "text": text}
                self.send(prompt, answers={0: answers[question["kind"]]})

    def put_back(self):
        self.served.gm(self.served.session.cancel, self.who)
        if self.latest() != self.last:
            self.served.gm(self.served.session.undo)


@pytest.mark.parametrize("fighting", [True, False], ids=["in a fight", "between fights"])
@pytest.mark.parametrize("games", [("tidal",), ("dwindle",), ("tidal", "dwindle")], ids="+".join)
def test_everything_that_a_seat_is_offered_works(tmp_path, games, fighting):
    with closing(Served(tmp_path / "Test.ebbtide", equipped(games, fighting))) as served:
        thumb, made, settings = Thumb(served), set(), set()
        me = thumb.phone.view["me"]
        for button in (one for group in (me["powers"], *me["moves"].values()) for one in group if one["line"]):
            if button["barred"]:
                assert thumb.phone.move(button["line"])[0] == 409, button
                continue
            tried = set()
            for way in thumb.ways(button["line"]):
                thumb.begin(button["line"])
                if way:
                    thumb.send(thumb.phone.prompt, **way)
                thumb.finish(tried)
                assert thumb.latest() != thumb.last, (button, way)
                thumb.put_back()
            made.add(button["title"])
            settings |= tried
        assert served.noticed == []
    if fighting:
        assert made >= (TIDAL if "tidal" in games else {"Attack and Break"}) | (
            DWINDLE if "dwindle" in games else set()
        )
        assert settings >= ({"aim", "spice"} if "tidal" in games else {"skill", "backgrounds", "item", "breaks"})
    assert "Check" in made
