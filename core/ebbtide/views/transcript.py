"""The whole log as Markdown, for the GM."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ebbtide.model.entry import Entry, LogLine

# Whatever could open markup, a link or an entity anywhere in a line, and what could open a list at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_ROUND = re.compile(r"Round \d+\.")
_PASSING_THE_TURN = ("next", "delay", "start", "improvise")


def transcript(title: str, entries: Iterable[Entry]) -> str:
    """`entries` are oldest first. What is undone or reversed is left out, and so is each plain passing of the turn."""
    blocks = [f"# {escaped(title)}"]
    standing = (entry for entry in entries if not (entry.undone or entry.reversed or entry.reverses))
    for session, played in groupby(standing, lambda entry: entry.session):
        blocks.append(f"## Game session {session}")
        for index, ((fight, name), moves) in enumerate(groupby(played, lambda one: (one.fight, one.fight_name))):
            if fight or index:
                blocks.append(f"### {escaped(name) if fight else 'After the fight'}")
            blocks += _blocks(moves)
    return "\n\n".join(blocks) + "\n"


def _blocks(entries: Iterable[Entry]) -> Iterator[str]:
    bullets: list[str] = []
    for entry in entries:
        passing = entry.move in _PASSING_THE_TURN
        for line in entry.lines:
            if passing and _ROUND.fullmatch(str(line)):
                yield from filter(None, ("\n".join(bullets), f"#### {line.text.rstrip('.')}"))
                bullets = []
            elif not (passing and line.text == "is up."):
                bullets.append(_bullet(line))
    if bullets:
        yield "\n".join(bullets)


def _bullet(line: LogLine) -> str:
    who, text, detail = map(escaped, (line.who, line.text, line.detail))
    return " ".join(filter(None, ("-", who and f"**{who}**", text, detail and f"({detail})")))


def escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
