"""A secret in any free text reaches no phone, summary, card or share file, and survives the file's return."""

import json
from contextlib import closing

import pytest
from msgspec.structs import replace

from ebbtide.exchange.sharing.packing import has_secrets, packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.exchange.spreadsheets.table_export import players_table
from ebbtide.model.character import Ability
from ebbtide.model.contact import Contact
from ebbtide.model.enemy import Enemy
from ebbtide.model.power import Condition, Known, Power, Step, Tick
from ebbtide.views.sheets.powers import cards_sheet
from ebbtide.views.sheets.summary import character_summary
from tests.party import party_state
from tests.phoning import Served
from tests.playing import Playing


@pytest.fixture
def state():
    state = party_state()
    ana = state.characters[1]
    ana = replace(
        ana,
        notes="Open notes\n> [!gm]\n> hush\n\n%%hush%% <!-- hush --> [[Hush]]",
        powers=(Known("Spark"),),
        dwindle=replace(ana.dwindle, abilities=(Ability("Sing", text="Open ability %%hush%%"),)),
    )
    steps = (Step("apply", condition="Glow"), Step("summon", "1", enemy="Wisp"), Step("say", text="%%hush%%"))
    tick = Tick(steps=(Step("say", text="It fades %%hush%%"),))
    return replace(
        state,
        characters=state.characters | {1: ana},
        contacts={50: Contact(50, "Pell", known_by=1, notes="Open contact\n\n> [!secret] hush")},
        powers={51: Power(51, "Spark", "Open power %%hush%%", steps=steps)},
        conditions={52: Condition(52, "Glow", "Open condition %%hush%%", tick=tick)},
        enemies=state.enemies | {53: Enemy(53, "Wisp", notes="hush")},
        last_id=53,
    )


def share_file(state, **options):
    return encoded(packed(state, state.characters[1], lambda digest: None, **options)).decode()


def test_a_characters_share_file_has_the_open_words_and_no_secret_unless_asked(state):
    file = share_file(state)
    assert "hush" not in file.lower()
    assert all(f"Open {text}" in file for text in ("notes", "ability", "contact", "power", "condition"))
    assert share_file(state, secrets=True).count("hush") == 10
    assert [has_secrets(state, state.characters[who]) for who in (1, 2)] == [True, False]


def test_the_file_comes_into_another_campaign(state):
    other = Playing(party_state())
    other.do(plan_share(other.state, decoded("ana.json", share_file(state).encode()), replacing=True).intake.move)
    assert other["Ana"].notes == "Open notes\n\n…"


@pytest.mark.parametrize("replacing", [False, True])
def test_the_file_brought_back_untouched_changes_nothing(state, replacing):
    file = decoded("ana.json", share_file(state).encode())
    assert not plan_share(state, file, replacing).intake.changes_anything


def test_the_file_brought_back_rewritten_keeps_the_new_words_and_the_old_secrets(state):
    table = Playing(state)
    file = decoded("ana.json", share_file(state).replace("Open", "New").encode())
    table.do(plan_share(state, file, replacing=True).intake.move)
    assert share_file(table.state, secrets=True).count("hush") == 10
    assert share_file(table.state) == share_file(state).replace("Open", "New")


def test_the_players_paper_and_spreadsheet_have_no_secret(state):
    ana = state.characters[1]
    pages = character_summary(state, ana), cards_sheet(state, [ana]), cards_sheet(state)
    for output in map(repr, (*pages, players_table(state, "characters", {}))):
        assert "Open" in output
        assert "hush" not in output.lower()


def test_a_phone_has_no_secret(state, tmp_path):
    with closing(Served(tmp_path / "Test.ebbtide", state)) as served:
        served.do("Ana condition Glow")
        sent = json.dumps(served.phone("Ana").view)
    assert "Open notes" in sent
    assert "Open condition" in sent
    assert "hush" not in sent.lower()
