"""Backups, checks and what can be wrong with a file, for the window. Most of it needs no open campaign."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from ebbtide.campaign import Campaign
from ebbtide.folders import campaigns_folder
from ebbtide.model.names import listed
from ebbtide.refusal import Refusal
from ebbtide.storage.atomic_copy import SUFFIX, check_writable
from ebbtide.storage.backup_folder import Backup, Reason, backups_in, is_backup
from ebbtide.storage.backups import back_up, backups_of, is_due, newest_good, restore
from ebbtide.storage.conflicts import conflicted_copies
from ebbtide.storage.faults import Damaged, Foreign, InUse, Missing, Unwritable, plain_errors
from ebbtide.storage.inspection import Summary, check_file, summarise
from ebbtide.storage.reading import admit, brought_up_to_date, is_outdated, located
from ebbtide.storage.register import Registered, backed_up_campaigns, hand_over, look_up

__all__ = [
    "Backup",
    "Damaged",
    "Foreign",
    "InUse",
    "Missing",
    "Reason",
    "Registered",
    "Summary",
    "Unwritable",
    "back_up",
    "backed_up_campaigns",
    "backups_in",
    "backups_of",
    "check_file",
    "free_path",
    "is_due",
    "look_up",
    "make_folder_for",
    "needs_upgrade",
    "newest_good",
    "rehearse_upgrade",
    "rescue",
    "restore",
    "summarise",
]


def free_path(campaign: Path, word: str) -> Path:
    """A name that is not taken, such as `Tides (restored).ebbtide`: beside the campaign, if it can be written there."""
    folder = campaign.absolute().parent
    try:
        with plain_errors(campaign):
            check_writable(campaign, folder)
    except Refusal:
        folder = campaigns_folder()
    if is_backup(campaign):
        folder = campaigns_folder()
    notes = (word if number == 1 else f"{word} {number}" for number in count(1))
    paths = (folder / f"{campaign.stem[:50]} ({note}){SUFFIX}" for note in notes)
    return next(path for path in paths if not os.path.lexists(path))


def make_folder_for(path: Path) -> None:
    with plain_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)


def rescue(damaged: Path, target: Path) -> None:
    """Copy the present state of a campaign whose log is damaged to a new file, which takes its backups and codes."""
    with Campaign.open(damaged, read_only=True) as campaign:
        campaign.save_copy(target, with_history=False)
    hand_over(look_up(damaged), target)


def needs_upgrade(campaign: Path) -> bool:
    """Whether opening it will first bring it up to date, which takes as long as its history is."""
    with suppress(Refusal), plain_errors(campaign), admit(located(campaign)) as source:
        return is_outdated(source)
    return False


def rehearse_upgrade(campaign: Path) -> None:
    """Upgrade a private copy, or refuse. A packaged Ebbtide shows by this that it has all that an upgrade loads."""
    with plain_errors(campaign), admit(campaign) as source:
        brought_up_to_date(campaign, source).close()


def conflict_notice(campaign: Path) -> str:
    """What to tell the GM on opening, or nothing."""
    copies = [copy.name for copy in conflicted_copies(campaign)[:3]]
    advice = "It may hold moves made elsewhere. Open both, compare their logs, and move one out of the folder."
    return f"A sync service seems to have kept another version of this campaign: {listed(copies)}. {advice}" * bool(
        copies
    )
