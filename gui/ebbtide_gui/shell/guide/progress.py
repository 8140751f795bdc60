"""How far the GM has come in a campaign's guide. It is no part of the game, so it is kept with the preferences."""

from ebbtide import Campaign
from ebbtide_gui.services.preferences import Preferences


class Progress:
    """`kind` is `checklist`, `tour`, or empty for none. `mark` is the guide's own note of its place."""

    def __init__(self, campaign: Campaign) -> None:
        self._key = f"guides/{campaign.identity}"
        self.kind, _, self.mark = Preferences().text(self._key).partition(" ")

    def keep(self, kind: str, mark: str = "") -> None:
        self.kind, self.mark = kind, mark
        if kind:
            Preferences().keep(self._key, f"{kind} {mark}")
        else:
            Preferences().forget(self._key)
