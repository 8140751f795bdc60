"""Ebbtide's core: the two games, and the campaign file. What `__all__` lists is public; all else is internal."""

from typing import TYPE_CHECKING

from ebbtide.compiled import use_checkout_build

use_checkout_build()

from ebbtide.refusal import Refusal
from ebbtide.version import __version__

__all__ = ["Campaign", "Refusal", "__version__"]

if TYPE_CHECKING:
    from ebbtide.campaign import Campaign
else:

    def __getattr__(name: str) -> object:
        """Load `Campaign` when it is asked for, since `ebbtide odds` and a forecast's processes open no file."""
        if name != "Campaign":
            raise AttributeError(f"module 'ebbtide' has no attribute '{name}'")
        from ebbtide.campaign import Campaign

        return Campaign
