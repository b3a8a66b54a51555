"""The labels of Word's numbered paragraphs (ECMA-376, part 1, section 17.9)."""

import re

from lxml.etree import _Element as Element

from howcome.explainer.formats.documents.blocks import BULLET
from howcome.explainer.formats.documents.numerals import numeral
from howcome.explainer.formats.documents.office.word_styles import W, value

_SERIES = {
    **{"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"},
    "decimalZero": "01",
}


class Numbering:
    """Counts the items as they come. Lists that share a definition share their counters."""

    def __init__(self, numbering: Element | None) -> None:
        elements = [] if numbering is None else list(numbering)
        definitions = {element.get(f"{W}abstractNumId"): element for element in elements}
        by_style = {value(element, "styleLink"): element for element in elements}
        self._lists: dict[str | None, tuple[Element, Element]] = {}
        for element in elements:
            if (name := value(element, "abstractNumId")) and name in definitions:
                style = value(definitions[name], "numStyleLink") or ""
                self._lists[element.get(f"{W}numId")] = (
                    element,
                    by_style.get(style, definitions[name]),
                )
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next_item(self, name: str | None, level: int) -> tuple[str, int] | None:
        """Return the item's label, such as "(b)" or a bullet, and its indent, if it has one."""
        if name is None or name not in self._lists:
            return None
        own, counts = self._level(name, level), self._count(name, level)
        kind, pattern = value(own, "numFmt"), value(own, "lvlText")
        if pattern in ("", " ") or (kind == "none" and "%" in (pattern or "%")):
            return None

        def filled(reference: re.Match[str]) -> str:
            at = int(reference[1]) - 1
            is_decimal = value(own, "isLgl") in ("", "1", "true")
            series = (
                "1"
                if is_decimal
                else _SERIES.get(value(self._level(name, at), "numFmt") or "", "1")
            )
            return numeral(counts.setdefault(at, self._start(name, at)), series)

        label = re.sub(r"%([1-9])", filled, (pattern or f"%{level + 1}.")[:100]).strip()
        indent = value(own, "pPr/ind", "left") or value(own, "pPr/ind", "start") or ""
        return BULLET if kind in ("bullet", None) else label, int(
            indent
        ) if indent.isdecimal() else 0

    def _count(self, name: str, level: int) -> dict[int, int]:
        """Advance the counter of a level, and restart the deeper ones that ask for it."""
        counts = self._counts.setdefault(self._lists[name][1], {})
        if (name, level) not in self._begun and value(
            self._override(name, level), "startOverride"
        ):
            counts.pop(level, None)
        self._begun.add((name, level))
        counts[level] = counts[level] + 1 if level in counts else self._start(name, level)
        for deeper in [at for at in counts if at > level]:
            if level < int(value(self._level(name, deeper), "lvlRestart") or deeper):
                del counts[deeper]
        return counts

    def _start(self, name: str, level: int) -> int:
        override = value(self._override(name, level), "startOverride")
        return int(override or value(self._level(name, level), "start") or 1)

    def _override(self, name: str, level: int) -> Element | None:
        return self._lists[name][0].find(f"*[@{W}ilvl='{level}']")

    def _level(self, name: str, level: int) -> Element | None:
        instance, definition = self._lists[name]
        own = instance.find(f"*[@{W}ilvl='{level}']/{W}lvl")
        return definition.find(f"*[@{W}ilvl='{level}']") if own is None else own
