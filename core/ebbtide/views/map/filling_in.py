"""Filling parts of a picture with the colours, the grid and the grain around them. What was there is never read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Corners = tuple[int, int, int, int]
Pixels = NDArray[Any]
# The surroundings of a part reach this share of the picture's longer side.
_REACH = 1 / 30


class _Side(NamedTuple):
    """What lies above or below a part, column by column: its ground colour, the lines on that, and its grain."""

    ground: Pixels
    lines: Pixels
    grain: Pixels
    nearness: Pixels


def fill_in(picture: Image.Image, parts: Sequence[Corners]) -> None:
    pixels, reach = np.asarray(picture), max(8, round(max(picture.size) * _REACH))
    known = np.ones(pixels.shape[:2], bool)
    for left, top, right, bottom in parts:
        known[top:bottom, left:right] = False
    for left, top, right, bottom in parts:
        ends, upright = _above_and_below(pixels, known, (left, top, right, bottom), reach)
        flanks, level = _above_and_below(pixels.swapaxes(0, 1), known.T, (top, left, bottom, right), reach)
        sides = [*ends, *(_Side(*(one.swapaxes(0, 1) for one in side)) for side in flanks)]
        if not sides:
            continue
        level, height, width = level.swapaxes(0, 1), bottom - top, right - left
        ground = sum(one.ground * one.nearness for one in sides) / sum(one.nearness for one in sides)
        grid = np.where(abs(upright).sum(2, keepdims=True) > abs(level).sum(2, keepdims=True), upright, level)
        grain = sorted((one.grain for one in sides), key=lambda one: float(one.std()))[(len(sides) - 1) // 2]
        grain = np.pad(grain, ((0, height), (0, width), (0, 0)), "wrap")[:height, :width]
        picture.paste(Image.fromarray((ground + grid + grain).round().clip(0, 255).astype(np.uint8)), (left, top))


def _above_and_below(pixels: Pixels, known: Pixels, part: Corners, reach: int) -> tuple[list[_Side], Pixels]:
    """Return the sides that a part has there, and the lines that run through both, as a grid's do."""
    left, top, right, bottom = part
    clear = np.flatnonzero(known[:, left:right].all(1))
    depth = np.arange(1, bottom - top + 1, dtype=np.float32)[:, None, None]
    bands = (clear[clear < top][-reach:], depth), (clear[clear >= bottom][:reach], depth[::-1])
    sides = [_side(pixels[rows, left:right], away, reach) for rows, away in bands if len(rows)]
    lines = [np.zeros((1, right - left, 3), np.float32), *(one.lines for one in sides)]
    if len(sides) == 1:
        # At the picture's edge, a line must run down the rest of the picture instead.
        lines.append(_side(pixels[clear[:: 1 + len(clear) // reach], left:right], depth, reach).lines)
    # With 0 among them, the median is the fainter of two that agree, and nothing where they do not.
    return sides, np.median(lines, 0)


def _side(band: Pixels, away: Pixels, reach: int) -> _Side:
    colours = np.median(band.astype(np.float32), 0, keepdims=True)
    padded = np.pad(colours, ((0, 0), (reach // 2, reach // 2), (0, 0)), "symmetric")
    ground = np.median(sliding_window_view(padded, reach // 2 * 2 + 1, 1), 3)
    grain = band - colours
    grain -= np.median(grain, 1, keepdims=True)
    # What stands far out from the grain is something drawn.
    grain[abs(grain) > 5 * np.median(abs(grain))] = 0
    return _Side(ground, colours - ground, grain, away**-2)
