"""A seat's QR code at the head of its character's summary."""

from msgspec.structs import replace

from ebbtide.views.common.blocks import REST, Code, Row, Sheet, Stack, Text


def with_seat_code(summary: Sheet, link: str) -> Sheet:
    """A seat that is revoked has no link, and gets no code."""
    if not link:
        return summary
    head, *rest = summary.blocks
    code = Stack((Code(link), Text("Scan for your sheet", "small", align="centre")), gap=0)
    return replace(summary, blocks=(Row((head, code), (REST, 82), gap=4), *rest))
