"""Nothing that is meant for the players holds a word that was planted in a secret."""

import json
from hashlib import sha256
from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import Campaign
from ebbtide.cli.main import main
from ebbtide.exchange.notes.file_names import filed_in, with_filed
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import DayStep, Encounter, Hazard, Objective, Squad, Tweak
from ebbtide.model.enemy import Drain, Enemy
from ebbtide.model.item import Find, Holding, Item, Shop, Ware, WeaponDice
from ebbtide.model.note import Source
from ebbtide.model.power import (
    Condition,
    Known,
    Modifiers,
    Power,
    PowerRoll,
    SaveToEnd,
    Step,
    StepTest,
    TargetTest,
    Uses,
)
from ebbtide.model.story.front_matter import is_shared
from ebbtide.model.zone import Zone
from ebbtide.rules.registry import registry_of
from ebbtide.views.sheets.evening import parts_of
from ebbtide_gui.dialogs.recap import RecapDialog
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout
from ebbtide_gui.printing.pdf import save_pdf
from ebbtide_gui.screens.player.window import PlayerScreen
from ebbtide_gui.services.controller import Controller
from tests.gui.driving import shown
from tests.paper import pdf_pages
from tests.phoning import Served
from tests.planting import NOT_WORDS, OPEN, WORD, planted, text_fields, word_for, words_in
from tests.spoiling import sql
from tests.storytelling import PICTURE, files_in, with_notes

CRAB, LURKER, LATE, AMBUSH, OTHER, PELL, VENOM, SPIT, SPARK = range(50, 59)
SPARK_POWER = Power(SPARK, "Spark", "A small flash.", steps=(Step("damage", "1d4"),))


def name(text):
    return f"{text} {word_for(text)}"


BELL = f"""---
shared: true
aliases: [{name("alias")}]
tags: [{word_for("tag")}]
---
It rings at low tide. %%{name("comment")}%% <!-- {name("html")} -->

> [!secret] {name("title")}
> {name("body")} [[{name("Plot")}]]

![[{name("Plot")}]] [[{name("Plot")}]] [[{name("Lurker")}]] [[{name("Ambush")}|a fight]] ![[{name("Gone")}]]

[[{name("Spit")}]] [[The Bell#{name("heading")}]] %%![[{word_for("map.png")}]]%%
"""
OWN_NOTES = f"Fond of limes. %%{name('remark')}%%\n\n> [!secret]\n> {name('aside')}"


def prepared():
    state = with_notes({"Plans/Plot": "The bell is a cage.", "Plans/map.png": PICTURE, "Plans/The Bell": BELL})
    sources = {name("Vault"): Source("Plans/File", "digest", "stamp")}
    state = with_filed(state, [replace(one, sources=sources) for one in filed_in(state)])
    steps = (
        *(Step("damage", "1d4", type="acid"), Step("apply", condition="Venom")),
        *(Step("summon", "1", enemy="Late"), Step("say", text="It gloats"), Step("tick", "1", clock="Alarm")),
    )
    spit = Power(SPIT, "Spit", roll=PowerRoll("save", against=9, stat="Wits"), steps=steps, needs="Venom")
    tests = {"has": "Venom", "lacks": "Numb", "tag": "prey", "untagged": "kin"}
    uses = Step("use", power="Spit", test=StepTest(**tests)), Step("one of", powers=("Spit", "Brood"))
    lunge = Power(61, "Lunge", steps=uses, only=TargetTest(**tests), unless="Numb")
    sheet = {"drains": (Drain("Leech"), Drain("Sap")), "powers": (Known("Spit"), Known("Brood")), "hp": 60}
    sheet |= {"items": (Holding(name("Gland")),), "treasure": (Find("Hoard", is_table=True),)}
    sheet["stats"] = {name("Might"): 2}
    enemies = [Enemy(key, kind, **sheet) for key, kind in ((CRAB, "Crab"), (LURKER, "Lurker"), (LATE, "Late"))]
    # The players see the portrait of an enemy who is in sight, and no other.
    enemies[0] = replace(enemies[0], portrait="claws")
    enemies[1] = replace(enemies[1], powers=(*enemies[1].powers, Known("Stir")))
    stir = Power(63, "Stir", when="fight start", uses=Uses(), targets="self", steps=(Step("heal", "1"),))
    squads = (Squad(CRAB, 2, hidden=True), Squad(CRAB, 2), Squad(LURKER, hidden=True), Squad(LATE, round=5))
    plans = {"hazards": (Hazard("Rockfall", round=4),), "objectives": (Objective("Hold on", points=1),)}
    plans["zones"] = (
        Zone(1, "Vault", (2,), True, ("Numb",), ("Snare",)),
        Zone(2, "Quay", holds=("Gleam",), powers=("Snare",)),
    )
    state = replace(
        state,
        characters={one.id: replace(one, notes=OWN_NOTES, powers=(Known("Spark"),)) for one in state.roster},
        enemies={one.id: one for one in enemies},
        encounters={
            AMBUSH: Encounter(AMBUSH, "Ambush", squads, True, party_zone=2, picture="chart", **plans),
            OTHER: Encounter(OTHER, "Other", tweaks=(Tweak("save", 1, power="Spit"),), squads=squads),
        },
        clocks={49: Clock(49, "Alarm", 2, each="scene"), 48: Clock(48, "Chase", lost_at=3)},
        contacts={PELL: Contact(PELL, "Pell", known_by=state.roster[0].id)},
        conditions={VENOM: Condition(VENOM, "Venom", save=SaveToEnd(10)), 62: Condition(62, "Numb", powers=("Lunge",))},
        powers={
            SPIT: spit,
            61: lunge,
            63: stir,
            47: Power(47, "Snare", when="enters", uses=Uses(), targets="other", steps=(Step("damage", "1"),)),
            SPARK: SPARK_POWER,
            60: Power(60, "Brood", uses=Uses(), targets="self", steps=(Step("say", text="It waits"),)),
        },
        items={
            64: Item(64, "Gland", conditions=("Gleam",), powers=("Spit",)),
            65: Item(65, "Fang", conditions=("Numb",), weapon=WeaponDice()),
        },
        shops={66: Shop(66, "Fence", wares=(Ware("Fang"),))},
        party=replace(state.party, other_days={name("Dawn"): (DayStep("long rest"),)}),
        last_id=67,
    )
    # What an enemy wears shows by what it does, and never by its name.
    gleam = Condition(67, "Gleam", modifies=Modifiers(accuracy=1, armor=1, damage=1), attacked="advantage")
    state = replace(state, conditions=state.conditions | {67: gleam})
    # They hear the name of what an enemy in sight uses.
    return planted(
        state,
        known=(
            "Leech",
            "Brood",
            "Crab",
            "claws",
            "Quay",
            "The Bell",
            BELL,
            OWN_NOTES,
            SPARK_POWER,
            Known("Spark"),
            gleam,
            "Gleam",
        ),
    )


# The players have 20 to 16 for initiative, the crabs in sight 15, and whatever is hidden never comes up.
EVENING = (
    f'start "{name("Other")}" level medium rolled 20 19 18 17 16 1 15 1',
    "pause",
    f'start "{name("Ambush")}" level medium rolled 20 19 18 17 16 1 15 1',
    "handout The Bell",
    f"note {name('log')}",
    "Crab 1 attack Bo rolled 19 4",
    "Crab 2 drain Leech from Cy",
    "Crab 2 cast Brood",
    "Cy attack Lurker rolled 19 19 4",
    "Di strike Ed on Lurker",
    "Ed check strength versus Lurker",
    "Ed check 9 for Chase",
    "Lurker condition Venom",
    "Ana cast Spark on Lurker",
    "Ana attack Crab 1 rolled 19 19 4",
    f"Crab 3 rename {name('Pinchy')}",
    f"add new {name('Eel')} hidden initiative 1",
    "Lurker move Vault",
    "award Hold on",
    "Bo damage 17 piercing",
    "next",
)
AFTER = ("end", "loot rolled 9")


def tried_from_a_phone(phone, state):
    """Every move alone, and each that takes a name with the start of each secret one, as a curious player might."""
    starts = ("Lurk", "Late", "Ambush", "Spit", "Venom", "Plot", "Eel", "Pinchy", "Crab 4", "Chas", "Lurkr", "Spti")
    moves = ("attack", "insight", "cast", "cast Spark on", "clear", "handout", "help", "check 9 for")
    lines = [move.name for move in registry_of(state).moves.values() if move.actor]
    return {line: phone(f"Ana {line}") for line in (*lines, *(f"{move} {one}" for move in moves for one in starts))}


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """The campaign's path, the field that each word stood in, and all that the phones were sent."""
    path = tmp_path_factory.mktemp("planted") / "planted.ebbtide"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EBBTIDE_HOME", str(path.parent))
        patch.setattr("ebbtide.limits.SEAT_MOVES_A_SECOND", 10_000)
        table, fields, sent = Served(path, prepared()), set(), {}
        phones = {one: table.phone(one) for one in ("Ana", "Bo")}
        for line in (*EVENING, None, *AFTER):
            if line:
                table.do(line)
            else:
                sent |= tried_from_a_phone(
                    lambda typed: (phones["Ana"].move(typed), phones["Ana"].view), table.session.state
                )
            fields |= set(words_in(table.session.state))
            sent[f"after {line}"] = [(one.view, one.request("story")[1].decode()) for one in phones.values()]
        table.close()
    return path, fields, sent


def leaks(evening, output):
    text = output if isinstance(output, str) else json.dumps(output)
    return {word: sorted(field for one, field in evening[1] if one == word) for word in WORD.findall(text.lower())}


def test_every_text_in_the_model_is_planted_or_is_listed_as_open(evening):
    assert text_fields() - OPEN - NOT_WORDS == {field for _, field in evening[1]} - OPEN
    assert text_fields() >= OPEN | NOT_WORDS


def test_phones_are_sent_no_secret_in_a_view_a_prompt_or_a_refusal(evening):
    sent = evening[2]
    assert {line: found for line, reply in sent.items() if (found := leaks(evening, reply))} == {}
    assert "It rings at low tide" in str(sent["after next"])
    assert {reply[0][0] for line, reply in sent.items() if not line.startswith("after")} >= {200, 403, 409}


def test_the_player_screen_shows_no_secret(qtbot, tmp_path, evening):
    with Campaign.create_from(tmp_path / "again.ebbtide", prepared()) as campaign:
        controller = Controller(campaign)
        screen = shown(qtbot, PlayerScreen(controller))
        for line in (*EVENING, *AFTER):
            controller.apply(lambda campaign, line=line: campaign.do(line, dice=Random(1)))
            seen = msgspec.json.encode(screen.view).decode() + screen.accessibleDescription() + screen.windowTitle()
            assert leaks(evening, seen) == {}, line
        assert "low tide" in seen
        screen.close()
        controller.deleteLater()


@pytest.mark.parametrize("what", ["recap", "notes", "characters", "enemies"])
def test_an_export_for_players_holds_no_secret_and_the_gms_does(evening, tmp_path, what):
    sql(evening[0], f"INSERT OR IGNORE INTO portraits VALUES ('{sha256(PICTURE).hexdigest()}', x'{PICTURE.hex()}')")
    for whose, flags in (("players", ["--players"]), ("gm", [])):
        (tmp_path / whose).mkdir()
        assert main(["export", str(evening[0]), what, str(tmp_path / whose / "out"), *flags]) == 0
    assert leaks(evening, repr(files_in(tmp_path / "players"))) == {}
    assert leaks(evening, repr(files_in(tmp_path / "gm")))


def test_the_players_paper_holds_no_secret_and_the_gms_does(evening, tmp_path):
    with Campaign.open(evening[0], read_only=True) as campaign:
        bell = next(note.id for note in campaign.state.notes.values() if is_shared(note))

        def printed(order):
            save_pdf(campaign, Printout(campaign, order), path := tmp_path / "out.pdf")
            return leaks(evening, "".join(pdf_pages(path)))

        for what in ("summaries", "party", "cards", "reference", "blank", "note", "recap"):
            assert printed(Order(what, note=bell, players=True)) == {}, what
        for what in ("note", "recap"):
            assert printed(Order(what, note=bell)), what
        for plan in campaign.state.notes.values():
            gms = frozenset(part.key for part in parts_of(campaign.state, plan) if not part.for_players)
            assert printed(Order("evening", note=plan.id, without=gms, size="tent")) == {}, plan.name
            # An item's card is handed over when it is found. It tells what the item does, and nothing of who had it.
            for fields in printed(Order("evening", note=plan.id, without=gms - {"item cards"}, size="tent")).values():
                assert any(
                    field.startswith(("Item.", "Power.", "PowerRoll.", "Price.", "Step.")) for field in fields
                ), fields


def test_the_recap_opens_without_secrets(qtbot, evening):
    with Campaign.open(evening[0], read_only=True) as campaign:
        controller = Controller(campaign)
        parent = shown(qtbot, QWidget())
        dialog = RecapDialog(controller, parent)
        assert "The party fought 2 × Crab" in dialog.view.toPlainText()
        assert leaks(evening, dialog.view.toPlainText()) == {}
        controller.deleteLater()
