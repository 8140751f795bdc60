"""Mangled files give a result or a clear refusal. `EBBTIDE_FUZZ=20000` runs that many cases of each kind."""

import json
import os
import re
import time
import tracemalloc
from random import Random

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import WholeCampaign, decoded, encoded
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.table_export import table_of
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.exchange.stat_blocks.own_text import enemy_as_text
from ebbtide.model.changes import changes_between
from ebbtide.model.state import Party, State
from ebbtide.rules.registry import attempt
from ebbtide.session.transfer import create_whole, whole_campaign
from tests.exchanging import parts_of, workbook, zipped
from tests.party import DATA, party_state

# Far above what any case needs: they catch a runaway, not a slow machine.
SECONDS, MEMORY = 10, 64 * 2**20
CELLS = [
    *("", "-", "0", "-1", "3", "7/11", "11/7", "/", "1/2/3", "d8", "d0", "1e99", "1e-9", "9" * 5_000, "²", "٣", "１２"),
    *(
        "NaN",
        "1,000",
        "3,5",
        "11-Jul",
        "=A1",
        "'=",
        '"',
        "\0",
        "\u0301",
        "\u2028",
        "a;b",
        "\\",
        ":",
        "a: 1; a: 2",
        "x" * 201,
    ),
    *(
        "Name",
        "HP",
        "Stat: x",
        "Skill: \u0301",
        "Weapon 999",
        "Damage 0",
        "Purse",
        "Class",
        "Loot",
        "1000d1000*9",
        "boss",
    ),
    *("bite +4 (1d6), 2 claws (d4)", "1-4/1-4", "Min", "AC", "HP/AC", "7 [12]", "a, b, and c d e", "Hit:", "+4 to hit"),
    *("9 hp", "9 (max 14)", "2-12", "T2", "Spear (1d8+1)", "7 (2d6) fire", "3d6!", "Total", "Max", "PV", "Attack", "|"),
]
BYTES = [
    b'"',
    b",",
    b";",
    b"\t",
    b"\r",
    b"\n",
    b"\0",
    b"\xff\xfe",
    b"\xe9",
    b"sep=",
    b"<",
    b"[",
    b"{",
    b"\\",
    b"9" * 30,
]
VALUES = [None, True, 0, -1, 1, 2, 2**63, 10**30, 1.5, "", "x" * 201, "\0", "\ud800", "1d0", [], [[]], {}, {"": {}}]


def mangled_bytes(dice, data):
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(data) + 1)
        piece = dice.choice([b"", dice.choice(BYTES), dice.randbytes(2), data[at : at + 40] * 2])
        data = data[:at] + piece + data[at + dice.choice([0, 0, 1, 1, 20, len(data)]) :]
    return data


def mangled_rows(dice, rows):
    rows = [list(row) for row in [rows[0], *dice.sample(rows[1:], 2)]]
    for _ in range(dice.randint(1, 3)):
        row = dice.choice(rows)
        row[dice.randrange(len(row))] = dice.choice([*CELLS, *dice.choice(rows)[:9]])
    kept = [0, *(index for index in range(1, len(rows[0])) if dice.random() < 0.7)]
    return [[row[index] for index in kept] for row in rows]


def mangled_json(dice, data):
    if dice.random() < 0.2:
        return mangled_bytes(dice, data)
    node = tree = json.loads(data)
    while True:
        key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and dice.random() < 0.9):
            if node is not tree or dice.random() < 0.1:
                break
        else:
            node = node[key]
    if dice.random() < 0.2:
        del node[key]
    else:
        node[key] = dice.choice(VALUES)
    return json.dumps(tree).encode()


def fuzz(quick, make, read):
    """Each case has its own seed, so a failure can be run again by its number."""
    outcomes = set()
    for case in range(int(os.environ.get("EBBTIDE_FUZZ") or 0) or quick):
        data, started = make(Random(case)), time.process_time()
        tracemalloc.start()
        try:
            read(data, case)
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add("refused")
            assert 10 < len(str(refusal).encode()) < 3_000, case
        except Exception as error:
            error.add_note(f"in case {case}")
            raise
        finally:
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        assert peak < MEMORY, case
        assert time.process_time() - started < SECONDS, case
    assert outcomes == {"read", "refused"}


def play(state, intake):
    """What a preview accepts, the move must accept too."""
    try:
        json.dumps([intake.title, intake.notes], ensure_ascii=False).encode()
        changes_between(state, attempt(state, intake.move).table.state)
    except Refusal as refusal:
        pytest.fail(f"Planned, and then refused: {refusal}")


def importer(kind):
    states = State(), sample_state()

    def read(data, case):
        play(states[case % 2], plan_sheets(states[case % 2], sheets_in("fuzz", data), kind).intake())

    return read


@pytest.mark.parametrize("ending", ["txt", "md", "json", "own"])
def test_mangled_stat_blocks(ending):
    samples = [path.read_bytes() for path in sorted((DATA / "stat-blocks").glob(f"*.{ending}"))]
    samples = samples or [enemy_as_text(sample_state(), one).encode() for one in sample_state().enemies.values()]

    def make(dice):
        data = dice.choice(samples)
        if ending == "json":
            return mangled_json(dice, data)
        words = re.split(rb"(\s)", data)
        for _ in range(dice.randint(1, 4)):
            word = dice.choice([dice.choice(CELLS).encode(), dice.choice(words), b"", b"\n"])
            words[dice.randrange(len(words))] = word * dice.choice([1, 1, 1, 40])
        return mangled_bytes(dice, b"".join(words)) if dice.random() < 0.4 else b"".join(words)

    fuzz(60, make, importer("enemies"))


@pytest.mark.parametrize("kind", ["characters", "enemies"])
def test_mangled_text(kind):
    rows = table_of(sample_state(), kind)

    def make(dice):
        data = delimited_bytes(mangled_rows(dice, rows), dice.choice(",;\t"))
        data = data.decode().encode(dice.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace")
        return mangled_bytes(dice, data) if dice.random() < 0.4 else data

    fuzz(60, make, importer(kind))


def test_mangled_workbooks():
    whole = workbook(table_of(party_state(), "enemies")[:3], [["=1+2"]])
    parts = parts_of(whole)

    def make(dice):
        if dice.random() < 0.2:
            return mangled_bytes(dice, whole)
        name = dice.choice([*parts, *["xl/worksheets/sheet1.xml"] * 9])
        return zipped(parts | {name: mangled_bytes(dice, parts[name])})

    fuzz(30, make, importer("enemies"))


def test_mangled_real_sheets():
    """XLS, ODS, Markdown, merged cells and tables on their side."""
    files = [path.read_bytes() for path in sorted((DATA / "sheets").iterdir()) if path.suffix != ".json"]

    def make(dice):
        data = dice.choice(files)
        if not data.startswith(b"PK"):
            return mangled_bytes(dice, data)
        name = dice.choice([name for name in parts_of(data) if name.endswith(("sheet1.xml", "content.xml"))])
        return zipped(parts_of(data) | {name: mangled_bytes(dice, parts_of(data)[name])})

    fuzz(80, make, importer("characters"))


def test_mangled_share_files():
    state = sample_state()
    rules = State(Party(house_rules={"tidal.spends.aim.cost": 2, "dwindle.rank_dice": [4, 6, 8, 10, 20]}))
    shares = [(state, state.roster[0]), (state, next(iter(state.encounters.values()))), (party_state(), "bestiary")]
    files = [encoded(packed(source, what, lambda digest: None)) for source, what in [*shares, (rules, "house rules")]]

    def read(data, case):
        target = state if case % 2 else State()
        play(target, plan_share(target, decoded("fuzz", data), case % 3 == 0, case % 5 > 0).intake)

    fuzz(100, lambda dice: mangled_json(dice, dice.choice(files)), read)


def test_mangled_campaigns(campaign, tmp_path):
    for line in ('encounter Ambush add 2 "Reef Crab"', "start Ambush", "Ana aim", "Bo damage 4", "undo"):
        campaign.do(line, dice=Random(1))
    whole, path = encoded(whole_campaign(campaign)), tmp_path / "Fuzz.ebbtide"

    def read(data, case):
        file = decoded("fuzz", data)
        assert isinstance(file, WholeCampaign)
        create_whole(path, file)
        try:
            with Campaign.open(path, read_only=True) as made:
                assert made.state == file.campaign
                made.show()
        except Refusal as refusal:
            pytest.fail(f"Made, and then would not open: {refusal}")
        path.unlink()

    fuzz(30, lambda dice: mangled_json(dice, whole), read)
