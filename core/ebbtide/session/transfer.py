"""The sample, share files and whole campaigns, into and out of a campaign's file."""

import sys
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from traceback import clear_frames

from msgspec.structs import replace

from ebbtide.campaign import Campaign, games_named
from ebbtide.exchange.intake import Intake
from ebbtide.exchange.notes.folder import Folder
from ebbtide.exchange.notes.notes_export import Export, plan_export
from ebbtide.exchange.notes.notes_import import plan_folder, to_store
from ebbtide.exchange.notes.records import Records
from ebbtide.exchange.sample import sample_state
from ebbtide.exchange.sharing.share_file import (
    VERSION,
    Shared,
    SharedHouseRules,
    WholeCampaign,
    portraits_used,
)
from ebbtide.model.entry import Entry, RecordedCall
from ebbtide.refusal import Refusal
from ebbtide.storage import history
from ebbtide.storage.atomic_copy import new_campaign
from ebbtide.storage.checks import check_everything
from ebbtide.storage.database import transaction
from ebbtide.storage.digests import digests_in
from ebbtide.storage.faults import Unsound
from ebbtide.storage.rows import write_rows
from ebbtide.storage.write_campaign import write_campaign

Aside = Callable[[Callable[[object], object]], object]


def create_sample(path: str | PathLike[str], *, rules: str = "both", tier: int | None = None) -> Campaign:
    state = sample_state(games_named(rules))
    party = replace(state.party, tier=tier or state.party.tier)
    return Campaign.create_from(path, replace(state, party=party))


def take_in(campaign: Campaign, intake: Intake, file: Shared | None = None, aside: Aside | None = None) -> None:
    """Play an import, as one move. One that would change nothing leaves no entry.

    `aside` runs work on another thread and waits for it, so that storing many rows does not hold the window.
    """
    if not intake.changes_anything:
        return
    if file and not isinstance(file, SharedHouseRules):
        for digest in portraits_used(file):
            campaign.add_portrait(file.portraits[digest])
        campaign.add_attachments([file.portraits[one.digest] for one in file.attachments])
    tried = intake.tried if intake.planned_on is campaign.state else None

    def store(_: object = None) -> object:
        return campaign.commit(intake.move, tried) if tried else campaign.play(intake.move)

    if aside:
        with campaign.lent():
            aside(store)
    else:
        store()


def notes_intake(campaign: Campaign, folder: Folder) -> Intake:
    """Plan a folder's import, and give the campaign the files that its move will store."""
    intake = plan_folder(campaign.state, folder, export_records(campaign), campaign.portrait)
    campaign.add_attachments(to_store(folder, intake))
    return intake


def notes_export(campaign: Campaign, players: bool) -> Export:
    """Gather the story for `write_folder`, which needs no campaign and so can run in the background."""
    return plan_export(campaign.state, export_records(campaign), campaign.portrait, players)


def export_records(campaign: Campaign) -> Records:
    last = campaign.log(history.LogQuery(limit=1))
    return Records(campaign.identity, campaign.path, last[0].at if last else 0)


def whole_campaign(campaign: Campaign) -> WholeCampaign:
    """The state, the history with what is undone, and every picture that either of them shows."""
    entries = campaign.log(history.LogQuery(limit=sys.maxsize))[::-1]
    if any(entry.move == history.DAMAGED for entry in entries):
        raise Refusal("Part of this campaign's history is damaged. Save a copy without the history, and export that.")
    digests = digests_in([campaign.state, [entry.changes for entry in entries]])
    portraits = {digest: image for digest in digests if (image := campaign.portrait(digest)) is not None}
    return WholeCampaign("ebbtide", VERSION, campaign.state, tuple(entries), portraits)


def create_whole(path: Path, whole: WholeCampaign) -> None:
    """Make a new campaign file. It appears only once every step of its undo and redo has been checked."""
    with new_campaign(path) as connection:
        write_campaign(connection, whole.campaign, whole.portraits)
        with transaction(connection):
            history.write_all(connection, entries := _renumbered(whole.history))
            cursor = max((entry.id for entry in entries if not entry.undone), default=0)
            write_rows(connection, whole.campaign, (), cursor)
            try:
                check_everything(connection)
            except Unsound as unsound:
                # The check's half-read queries must end while the database is still open.
                clear_frames(unsound.__traceback__)
                raise Refusal(f"The exported campaign is damaged: {unsound}. No campaign was made.") from None


def _renumbered(entries: Sequence[Entry]) -> list[Entry]:
    """Number them from 1, with each reversal still naming the entry that it reverses."""
    keys: dict[int, int] = {}
    renumbered = []
    for key, entry in enumerate(entries, 1):
        call = RecordedCall(args={"entry": keys.get(entry.reverses, 0)}) if entry.reverses else entry.call
        keys[entry.id] = key
        renumbered.append(replace(entry, id=key, call=call))
    return renumbered
