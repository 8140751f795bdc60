"""Each seat's token and what it may do, and the address that the table was last served on.

They are kept among this user's settings, under the campaign's key in the register, so that no copy, backup or export
holds one.
"""

from hmac import compare_digest
from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ebbtide.exchange.disk import write_bytes
from ebbtide.folders import data_folder
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.storage.register import look_up

Mode = Literal["watch", "ask", "act"]
# Other seats go by their character's id.
TELEVISION = -1
USUAL_PORT = 8417


class Seat(Struct, frozen=True):
    """One that is revoked has no token."""

    token: Annotated[str, Meta(pattern=r"^([A-Za-z0-9_-]{32})?\Z")] = ""
    mode: Mode = "act"


class _Kept(Struct, frozen=True):
    seats: dict[int, Seat] = {}
    host: str = ""
    port: Annotated[int, Meta(ge=1, le=65535)] = USUAL_PORT


class Keys:
    """A change is saved before it counts. What is kept is replaced whole, so the server's thread may read it."""

    def __init__(self, campaign: Path) -> None:
        self.path = data_folder() / "Seats" / f"{look_up(campaign).key}.json"
        try:
            self._kept = msgspec.json.decode(self.path.read_bytes(), type=_Kept)
        except (OSError, ValueError):
            # Everyone then scans a new code.
            self._kept = _Kept()

    @property
    def host(self) -> str:
        return self._kept.host

    @property
    def port(self) -> int:
        return self._kept.port

    def __getitem__(self, who: int) -> Seat:
        return self._kept.seats.get(who, Seat())

    def holder(self, token: str) -> int | None:
        """Every token is compared, each in constant time."""
        given, seats = token.encode(errors="replace"), self._kept.seats
        fitting = [who for who, seat in seats.items() if compare_digest(seat.token.encode(), given) and seat.token]
        return fitting[0] if fitting else None

    def link(self, who: int, host: str = "", port: int = 0) -> str:
        """Nothing if the seat is revoked, or no address has been chosen."""
        host, token = host or self.host, self[who].token
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{port or self.port}/s/{token}/" if host and token else ""

    def seat_everyone(self, state: State) -> None:
        new = [who for who in (TELEVISION, *state.characters) if who not in self._kept.seats]
        if new:
            self._change({who: Seat(token_urlsafe(24)) for who in new})

    def renew(self, who: int) -> None:
        self._change({who: replace(self[who], token=token_urlsafe(24))})

    def revoke(self, who: int) -> None:
        self._change({who: replace(self[who], token="")})

    def set_mode(self, who: int, mode: Mode) -> None:
        self._change({who: replace(self[who], mode=mode)})

    def remember(self, host: str, port: int) -> None:
        self._save(replace(self._kept, host=host, port=port))

    def _change(self, seats: dict[int, Seat]) -> None:
        self._save(replace(self._kept, seats=self._kept.seats | seats))

    def _save(self, kept: _Kept) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"The seats could not be saved in {self.path.parent}: {error.strerror}.") from None
        write_bytes(self.path, msgspec.json.encode(kept))
        self._kept = kept
