"""Sitting at a session as a distant client would: every prompt is read from JSON, and every reply sent as JSON."""

import json

import msgspec
import pytest

from ebbtide import Refusal
from ebbtide.model.value import write
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import call
from ebbtide.rules.registry import Attempt
from ebbtide.session.prompts import GM
from ebbtide.session.session import Listener
from tests.playing import named


class Sitting(Listener):
    """`heard` is what the session has told this owner, and `redraws` how often their prompt was to be drawn."""

    def __init__(self, session, owner=GM):
        self.session, self.owner = session, owner
        self.heard, self.redraws = [], 0
        session.listeners.append(self)

    def __getitem__(self, name):
        return named(self.session.state, name)

    def asked(self, owner):
        self.redraws += owner == self.owner

    def told(self, owner, message, refusal):
        self.heard += [message] * (owner == self.owner)

    def player(self, name):
        return Sitting(self.session, self[name].id)

    @property
    def prompt(self):
        return json.loads(msgspec.json.encode(self.session.prompt(self.owner)))

    @property
    def labels(self):
        return [question["label"] for question in self.prompt["questions"]]

    @property
    def log(self):
        return "\n".join(map(str, self.session.campaign.next_undo().lines))

    def type(self, *lines):
        for line in lines:
            self.session.play_line(line, owner=self.owner)

    def do(self, *lines):
        """Play lines to their end, rolling missing dice and declining offers."""
        for line in lines:
            self.session.apply(lambda campaign, line=line: campaign.do(line, dice=self.session.dice))

    def ambush(self, crabs=2):
        self.do(f"encounter Ambush add {crabs} Reef Crab", "start Ambush level medium rolled 20 18 16 14 12 5")

    def set(self, path, value):
        """Put a value at a path in the state, as any editor might."""
        table = MoveContext(write(self.session.state, path, value), (), Ask())
        self.session.apply(lambda campaign: campaign.commit(call("edit"), Attempt(table, [])))

    def send(self, prompt=None, **parts):
        prompt = prompt or self.prompt
        reply = json.dumps({"move": prompt["move"], "revision": prompt["revision"], **parts})
        return self.session.reply(reply, by=self.owner)

    def answer(self, *answers):
        """Answer the first open question with each in turn. An option is given by its name."""
        for answer in answers:
            question = self.prompt["questions"][0]
            values = {option["name"]: option["value"] for option in question.get("options", ())}
            if values:
                answer = [values[name] for name in answer] if question["many"] else values[answer]
            self.send(answers={question["key"]: answer})

    def finish(self):
        """Roll what is left, decline offers, and take defaults."""
        while self.prompt:
            plain = {one["key"]: one.get("default", False) for one in self.prompt["questions"] if one["kind"] != "roll"}
            self.send(answers=plain, roll=True)

    def refused(self, action, *arguments, **parts):
        """Return the refusal, having checked that it changed nothing."""
        before = self.session.state, self.session.prompts()
        with pytest.raises(Refusal) as refusal:
            action(*arguments, **parts)
        assert (self.session.state, self.session.prompts()) == before
        return str(refusal.value)
