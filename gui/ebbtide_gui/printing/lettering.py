"""Breaking text into lines of type, and finding the letters that no font on this system has."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QGlyphRun,
    QPainter,
    QPainterPath,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
    QTransform,
)

from ebbtide.views.common.blocks import PageOf, Stress
from ebbtide_gui.printing.look import Face
from ebbtide_gui.widgets.text import qt_length
from ebbtide_gui.widgets.theme import load_font

# Qt sizes type in whole pixels, so it is set this many times too large and scaled down. No device changes its measure.
FINE = 10
_WIDE = 1e5
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Inter's alternate forms of + - ( ) and x have no code point, so they could not be copied or found in a PDF.
_FEATURES_OFF = ("calt", "liga")


def _is_drawn(letter: str) -> bool:
    """Spaces, joiners and variation selectors need no glyph."""
    return unicodedata.category(letter) not in ("Cf", "Zs") and "VARIATION" not in unicodedata.name(letter, "")


def stresses_within(stresses: Sequence[Stress], start: int, length: int) -> list[Stress]:
    """Return those that touch a stretch of the text, counted from its start."""
    within = (one for one in stresses if one[1] > start and one[0] < start + length)
    return [(max(0, first - start), last - start, emphasis) for first, last, emphasis in within]


class Line:
    __slots__ = ("_layout", "_line", "width")

    def __init__(self, layout: QTextLayout, line: QTextLine) -> None:
        # The line only points into its layout.
        self._layout, self._line = layout, line
        self.width = line.naturalTextWidth() / FINE

    def draw(self, painter: QPainter) -> None:
        """From the left end of its baseline."""
        self._line.draw(painter, QPointF(-self._line.naturalTextRect().left(), -self._line.ascent()))


class _CitingLine(Line):
    """A line with page numbers in it. It was broken with room for the widest, and is set again as it is drawn."""

    __slots__ = ("_numbered",)

    def __init__(self, layout: QTextLayout, line: QTextLine, numbered: Callable[[], Line]) -> None:
        super().__init__(layout, line)
        self._numbered = numbered

    def draw(self, painter: QPainter) -> None:
        self._numbered().draw(painter)


class Lettering:
    """Remembers what it has set, since most words are the same on every sheet. `letters` are those beyond ASCII.

    `page_numbers` are by the part of a packet, and are read when a line is drawn.
    """

    def __init__(self) -> None:
        self.page_numbers: dict[str, int] = {}
        self.letters: set[str] = set()
        self._fonts: dict[Face, QFont] = {}
        self._unbroken: dict[tuple[str, Face], Line] = {}

    def line(self, text: str, face: Face) -> Line:
        """The text on one line, however long."""
        if (text, face) not in self._unbroken:
            self._unbroken[text, face] = self._break(text, face, _WIDE, _WIDE)[0]
        return self._unbroken[text, face]

    def lines(self, text: str, face: Face, width: float, first: float, stresses: Sequence[Stress] = ()) -> list[Line]:
        """One paragraph, with room for `first` on its first line. A word too long for any line is broken, never cut."""
        if len(text) < 200 and not stresses and (whole := self.line(text, face)).width <= first:
            return [whole]
        return self._break(text, face, width, first, stresses)

    def outline(self, text: str, face: Face) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        path.addText(0, 0, self._font(face), text)
        return QTransform.fromScale(1 / FINE, 1 / FINE).map(path)

    def missing(self) -> list[str]:
        return [letter for letter in sorted(self.letters) if any(0 in run.glyphIndexes() for run in self._runs(letter))]

    def twins(self, candidates: Iterable[str]) -> dict[str, str]:
        """For each candidate that its font draws with the glyph of a letter that was printed, that letter."""
        others = "".join(candidate for candidate in candidates if candidate not in self.letters)
        twins: dict[str, str] = {}
        glyphs: dict[str, list[tuple[str, int]]] = {}
        for letter in (letter for letter in self.letters if letter > others[-1]):
            for run in self._runs(letter):
                font = run.rawFont()
                if font.familyName() not in glyphs:
                    glyphs[font.familyName()] = list(zip(others, font.glyphIndexesForString(others), strict=False))
                drawn = run.glyphIndexes()
                twins |= {twin: letter for twin, glyph in glyphs[font.familyName()] if glyph and [glyph] == drawn}
        return twins

    def _runs(self, letter: str) -> list[QGlyphRun]:
        layout = QTextLayout(letter, self._font(Face(10, 400)))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return layout.glyphRuns()

    def _break(self, text: str, face: Face, width: float, first: float, stresses: Sequence[Stress] = ()) -> list[Line]:
        text = _CONTROLS.sub(" ", text)
        if not text.isascii():
            self.letters.update(letter for letter in set(text) if not letter.isascii() and _is_drawn(letter))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout = QTextLayout(text, self._font(face))
        layout.setTextOption(option)
        layout.setFormats([self._stressed(text, face, stress) for stress in stresses])
        layout.setCacheEnabled(True)
        lines: list[QTextLine] = []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth((width if lines else first) * FINE)
            lines.append(line)
        layout.endLayout()
        if not any(isinstance(stress[2], PageOf) for stress in stresses):
            return [Line(layout, line) for line in lines]
        units, start, citing = text.encode("utf-16-le"), 0, list[Line]()
        for line in lines:
            words = units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le")
            own = stresses_within(stresses, start, len(words))
            citing.append(_CitingLine(layout, line, partial(self._numbered, words, face, own)))
            start += len(words)
        return citing

    def _numbered(self, text: str, face: Face, stresses: Sequence[Stress]) -> Line:
        """Set a line with its page numbers in. A part that is not set yet has dots."""
        kept = [stress for stress in stresses if not isinstance(stress[2], PageOf)]
        for first, last, cited in sorted(stresses, key=lambda stress: -stress[0]):
            if isinstance(cited, PageOf):
                number = str(self.page_numbers.get(cited.part, "…"))
                text, shift = text[:first] + number + text[last:], len(number) - (last - first)
                kept = [(a + shift * (a >= last), b + shift * (b >= last), emphasis) for a, b, emphasis in kept]
        return self._break(text, face, _WIDE, _WIDE, kept)[0]

    def _stressed(self, text: str, face: Face, stress: Stress) -> QTextLayout.FormatRange:
        first, last, emphasis = stress
        form, stretch = QTextCharFormat(), QTextLayout.FormatRange()
        match emphasis:
            case "bold":
                form.setFont(
                    self._font(replace(face, weight=700)),
                    form.FontPropertiesInheritanceBehavior.FontPropertiesSpecifiedOnly,
                )
            case "italic":
                form.setFontItalic(True)
            case "struck":
                form.setFontStrikeOut(True)
            case "underlined":
                form.setFontUnderline(True)
            case "raised":
                form.setVerticalAlignment(form.VerticalAlignment.AlignSuperScript)
            case "lowered":
                form.setVerticalAlignment(form.VerticalAlignment.AlignSubScript)
        stretch.start, stretch.length = qt_length(text[:first]), qt_length(text[first:last])
        stretch.format = form
        return stretch

    def _font(self, face: Face) -> QFont:
        if face not in self._fonts:
            font = self._fonts[face] = QFont(load_font())
            font.setPixelSize(round(face.size * FINE))
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            # Inter kerns its space almost shut after a 1.
            font.setWordSpacing(face.size * FINE * 0.04)
            if face.weight > QFont.Weight.Normal:
                # The axis is Inter's real bold. DemiBold reaches fallback fonts without smearing Inter on top of it.
                font.setWeight(QFont.Weight.DemiBold)
                font.setVariableAxis(QFont.Tag("wght"), face.weight)
            for feature in _FEATURES_OFF:
                font.setFeature(QFont.Tag(feature), 0)
        return self._fonts[face]
