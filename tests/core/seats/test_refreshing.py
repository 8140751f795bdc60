"""The seats' views after a move that changes every sheet."""

import pytest

from ebbtide.exchange.sample import sample_state
from ebbtide.seats import views
from tests.phoning import Served


@pytest.fixture
def full_table(tmp_path):
    served = Served(tmp_path / "Full.ebbtide", sample_state())
    served.do("Fen, Gil and Hana present")
    yield served
    served.close()


def test_eight_sheets_are_made_one_at_a_time_and_all_arrive(full_table, monkeypatch):
    phones = [full_table.phone(one.name) for one in full_table.session.state.present]
    before = [phone.view["revision"] for phone in phones]
    jobs, made, own_sheet = [], [], views.own_sheet
    monkeypatch.setattr(full_table.hosting, "_later", jobs.append)
    monkeypatch.setattr(views, "own_sheet", lambda *arguments: (made.append(len(jobs)), own_sheet(*arguments))[1])

    full_table.thread.submit(full_table.session.apply, lambda campaign: campaign.do("start Undertow")).result()
    for job in jobs:
        full_table.thread.submit(job).result()

    assert made == [1, 2, 3, 4, 5, 6, 7, 8]
    assert not full_table.hosting.is_behind()
    assert all(phone.view["revision"] > was for phone, was in zip(phones, before, strict=True))
