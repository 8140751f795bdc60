"""Beside a note: its tags, its headings, and what links to it."""

import re
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.note import Note
from ebbtide.model.state import Entity
from ebbtide.model.story.front_matter import tags
from ebbtide.session.story import Story
from ebbtide.views.story.cards import prose_of
from ebbtide_gui.screens.story.rows import Row, RowList, found_row
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import clear, column, frame
from ebbtide_gui.widgets.text import Label, heading, shortened
from ebbtide_gui.widgets.theme import px

_HEADING = re.compile(r"^(#{1,3}) +(.+?)\s*$", re.MULTILINE)
_MOST_TAGS, _MOST_HEADINGS = 12, 7


class Related(QWidget):
    tag_wanted = Signal(str)

    def __init__(self, story: Story) -> None:
        super().__init__()
        self.story = story
        self.tags, self.contents, self.backlinks = Flow(), RowList("Headings"), RowList("Links here", lines=2)
        self.none = Label("Nothing yet. Type [[ in another note to link to this one.", "small", wrap=True)
        self._tagged = frame(column(heading("Tags"), self.tags, spacing=6))
        self._headed = frame(column(heading("In this note"), self.contents, spacing=4))
        self._linked = frame(column(heading("Links here"), self.none, (self.backlinks, 1), spacing=4))
        self.setLayout(column(self._tagged, self._headed, (self._linked, 1), spacing=16, margins=(0, 8, 0, 0)))
        self._tags: list[str] = []

    def show_entity(self, entity: Entity | None, indexed: bool) -> None:
        """The backlinks wait until the notes are `indexed`."""
        own = tags(entity)[:_MOST_TAGS] if isinstance(entity, Note) else []
        if own != self._tags:
            self._tags = own
            clear(self.tags)
            for tag in own:
                self.tags.addWidget(Button(f"#{shortened(tag, 22)}", partial(self.tag_wanted.emit, f"#{tag}"), "small"))
        self._tagged.setVisible(bool(own))
        found = _HEADING.findall(prose_of(entity)) if entity else []
        top = min((len(marks) for marks, _ in found), default=0)
        headings = [Row(at, text, "pound", depth=len(marks) - top) for at, (marks, text) in enumerate(found)]
        self.contents.rows.show(headings)
        self.contents.setFixedHeight(px(27) * min(len(headings), _MOST_HEADINGS) + 2)
        self._headed.setVisible(len(headings) > 1)
        links = self.story.backlinks(entity) if entity and indexed else []
        self.backlinks.rows.show([found_row(one)._replace(note="") for one in links])
        self._linked.setVisible(entity is not None)
        self.none.setVisible(indexed and not links)
