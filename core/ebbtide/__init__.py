"""Ebbtide's core: the two games, and the campaign file. What `__all__` lists is public; all else is internal."""

from ebbtide.compiled import use_checkout_build

use_checkout_build()

from ebbtide.campaign import Campaign
from ebbtide.refusal import Refusal
from ebbtide.version import __version__

__all__ = ["Campaign", "Refusal", "__version__"]
