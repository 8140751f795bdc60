from threading import current_thread

import pytest
from PySide6.QtGui import QTextDocument

from ebbtide import Campaign, Refusal
from ebbtide.model.entry import Entry, LogLine
from ebbtide.moves.move import call
from ebbtide.rules.common.loot import Extra
from ebbtide.storage.history import LogQuery
from ebbtide.views.transcript import transcript
from ebbtide_gui.screens.log import entry_card, model
from ebbtide_gui.screens.log.workspace import LogWorkspace
from tests.gui.driving import choose, click, click_row, fill, press, shown, texts
from tests.playing import named


@pytest.fixture
def log(qtbot, controller):
    return shown(qtbot, LogWorkspace(controller))


def play(controller, *lines):
    def all_of_them(campaign):
        for line in lines:
            campaign.do(line, dice=controller.dice)

    controller.apply(all_of_them)


def labels(log):
    return [entry.label for entry in log.model.rows]


def test_an_empty_log_says_what_it_is_for(log, controller):
    assert "Nothing has happened yet" in texts(log)
    assert not log.export_button.isEnabled()
    play(controller, "Cy aim")
    assert labels(log) == ["Cy uses Aim Carefully"]


def test_by_game_session_fight_kind_and_search(log, controller, qtmodeltester):
    qtmodeltester.check(log.model)
    play(controller, "Cy aim", "new session", "improvise", "Ed shield", "Ed damage 9", "end", "Ana aim")
    assert [item.name for item in log.chapters.items.rows] == [
        "Whole campaign",
        "Game session 2",
        "Unprepared fight",
        "Game session 1",
    ]
    click_row(log.chapters, 3)
    assert labels(log) == ["Cy uses Aim Carefully"]
    click_row(log.chapters, 2)
    assert len(labels(log)) == 4
    choose(log, "Kind of move", "Spends")
    assert labels(log) == ["Ed uses Spiritual Shield"]
    fill(log, "Search the log", "marin")
    assert "No entry matches" in texts(log)
    click(log, "Show all")
    fill(log, "Search the log", "marin aim")
    assert labels(log) == ["Ana Marín uses Aim Carefully"]


def test_an_entry_shows_its_lines_and_dice_as_text(log, controller):
    play(controller, "Di second wind rolled 4", "note <b>bold</b> &amp;")
    assert "<b>bold</b> &amp;" in log.card.body.toPlainText()
    click_row(log.view, 1)
    assert "HP 9 → 16" in log.card.body.toPlainText()
    assert "Di, Healing: Second Wind 1d6+3 4" in log.card.body.toPlainText()


def test_undo_back_to_an_entry_and_redo_up_to_one(log, controller, qtbot):
    play(controller, "Cy aim")
    start = controller.state
    play(controller, *(f"stash set prism {count}" for count in range(1, 31)))
    click_row(log.view, 29)
    click(log, "Undo back to here")
    assert controller.state == start
    assert [entry.undone for entry in log.model.rows] == [True] * 30 + [False]
    click_row(log.view, 1)
    assert "Undone: " in texts(log)
    click(log, "Redo up to here")
    qtbot.waitUntil(lambda: controller.state.party.stash == {"Prism": 29})
    assert [entry.undone for entry in log.model.rows] == [True] + [False] * 30


def test_one_entry_is_reversed_unless_a_later_one_conflicts(log, controller):
    play(controller, "Di heal 2", "Di heal 3", "Cy aim", "Ed shield")
    click_row(log.view, 3)
    click(log, "Reverse only this")
    assert "'Di heals 3' changed the same thing later" in texts(log)
    click_row(log.view, 1)
    click(log, "Reverse only this")
    assert [len(named(controller.state, name).effects) for name in ("Cy", "Ed")] == [0, 1]
    assert labels(log)[0] == "Reverse: Cy uses Aim Carefully"
    click_row(log.view, 2)
    assert log.card.title.text() == "Reversed: Cy uses Aim Carefully"
    assert not log.card.reverse.isVisible()


def test_the_card_shows_the_call_and_what_was_decided(log, controller):
    controller.apply(lambda campaign: campaign.do("Bo damage 9"))
    shown = log.card.body.toPlainText()
    assert "Bo, Shrug It Off declined" in shown
    assert shown.endswith("MOVE\nBo damage 9")


def test_pages_are_read_as_the_list_is_scrolled(log, controller, monkeypatch):
    monkeypatch.setattr(model, "PAGE", 30)
    play(controller, *(f"note {number}" for number in range(75)))
    assert log.model.rowCount() == 30
    log.view.setFocus()
    press("Ctrl+End")
    assert log.model.rowCount() == 60
    chosen = log.card.entry
    play(controller, "note More")
    assert (log.model.rowCount(), log.card.entry) == (61, chosen)
    press("Ctrl+End", "Ctrl+End")
    assert log.model.rowCount() == 76


@pytest.mark.parametrize("undone", [1, 4, 9])
@pytest.mark.parametrize("then", [0, 1, 4, 7])
def test_what_was_read_stays_true_through_undo_and_new_moves(controller, monkeypatch, undone, then):
    monkeypatch.setattr(model, "PAGE", 4)
    play(controller, *(f"note {number}" for number in range(14)))
    rows = model.LogModel(controller, controller)
    rows.look_for(LogQuery())
    rows.fetchMore(model.ROOT)
    rows.fetchMore(model.ROOT)
    play(controller, *["undo"] * undone, *["note new"] * then)
    rows.catch_up()
    while rows.canFetchMore(model.ROOT):
        rows.fetchMore(model.ROOT)
    assert rows.rows == controller.campaign.log(LogQuery())


def test_a_recap_of_what_is_shown_is_exported(log, controller, choose_file, tmp_path):
    play(controller, "note First", "new session", "note Second", "note Third")
    click_row(log.chapters, 1)
    choose_file(tmp_path / "recap.md")
    click(log, "Export…")
    text = (tmp_path / "recap.md").read_text(encoding="utf-8")
    assert text.endswith("- Second\n- Third\n")
    assert "First" not in text
    choose_file(tmp_path / "missing" / "recap.md")
    click(log, "Export…")
    assert "could not be written" in controller.notices[-1]


@pytest.mark.parametrize(
    "text",
    [
        "*a* _b_ `c` ~~d~~ \\e",
        "# one",
        "1. one",
        "2) two",
        "- three",
        "---",
        "> four | five",
        "[ ] six",
        "![seven](seven.png) <img src=eight.png> &amp;",
        "see https://example.invalid or www.example.invalid or a@example.invalid",
        "one\n\n## two",
    ],
)
def test_a_users_words_stay_words_when_the_recap_is_rendered(text):
    lines = LogLine("", text), LogLine(text, "acts.", text)
    document = QTextDocument()
    document.setMarkdown(transcript(text, [Entry(1, 0, "note", "Note", 1, 1, text, lines, (), ())]))
    words = " ".join(text.split())
    assert document.toPlainText().splitlines() == [words, "Game session 1", words, words, f"{words} acts. ({words})"]
    assert "<a " not in document.toHtml()


def test_a_long_way_back_is_found_on_another_thread_and_refused_if_play_went_on(log, controller, monkeypatch):
    play(controller, "Cy aim")
    start, threads, way_back = controller.state, [], Campaign.way_back
    play(controller, *(f"stash set prism {count}" for count in range(1, 12)))
    monkeypatch.setattr(entry_card, "_UNDO_AT_ONCE", 5)
    monkeypatch.setattr("ebbtide.timeline._STRETCH", 4)
    monkeypatch.setattr(Campaign, "way_back", lambda *given: threads.append(current_thread()) or way_back(*given))
    click_row(log.view, 10)
    stale = way_back(controller.campaign, log.card.entry.id)
    click(log, "Undo back to here")
    assert controller.state == start
    assert len(threads) == 1
    assert threads[0] is not current_thread()
    with pytest.raises(Refusal, match="meanwhile"):
        controller.campaign.go_back(stale)


def test_loot_that_the_gm_added_to_can_be_looked_at(log, controller):
    play(controller, "improvise", "add Reef Crab", "Reef Crab damage 99", "end")
    loot = call("loot", extras=(Extra("Rope", 2),))
    controller.apply(lambda campaign: campaign.play(loot, generator=controller.dice))
    play(controller, "Ana aim")
    click_row(log.view, 1)
    assert texts(log.card).startswith("Loot")
