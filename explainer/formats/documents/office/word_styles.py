"""The formatting that a Word paragraph or run ends up with."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lxml.etree import _Element as Element

from howcome.explainer.formats.documents.blocks import TYPEWRITTEN, Look, is_monospaced
from howcome.explainer.formats.source import MAX_DEPTH

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
BODY_TEXT = 9  # the outline level of what is no heading
FIRST_ROW = 0x20  # among the bits of a table's look

_ADDRESS = re.compile(r"@|://|www\.")
_OFF = ("0", "false", "off")


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """An attribute of the element at a path such as "pPr/pStyle". Empty if it has none."""
    for name in path.split("/"):  # several times as fast as find()
        element = None if element is None else next(element.iterchildren(W + name), None)
    return None if element is None else element.get(W + attribute, "")


def _first(owners: Iterable[Element], path: str, attribute: str) -> str | None:
    values = (value(owner, path, attribute) for owner in owners)
    return next((found for found in values if found is not None), None)


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._defaults = list(styles.iter(f"{W}rPrDefault"))
        normal = styles.find(f"{W}style[@{W}type='paragraph'][@{W}default='1']")
        self._normal = None if normal is None else normal.get(f"{W}styleId")
        self._inherited: dict[tuple[object, str, str], str | None] = {}

    def names(self, paragraph: Element) -> list[str]:
        """Of its style and those that it is based on. Word keeps these in English."""
        return [(value(style, "name") or "").lower() for style in self._of_paragraph(paragraph)]

    def of_paragraph(self, paragraph: Element, path: str, attribute: str = "val") -> str | None:
        return _first((paragraph, *self._of_paragraph(paragraph)), f"pPr/{path}", attribute)

    def of_run(self, run: Element, name: str, attribute: str = "val") -> str | None:
        if (own := value(run, f"rPr/{name}", attribute)) is not None:
            return own
        paragraph = next(run.iterancestors(f"{W}p"), run)
        styles = value(run, "rPr/rStyle"), value(paragraph, "pPr/pStyle") or self._normal
        if (key := (styles, name, attribute)) not in self._inherited:
            owners = (*self._chain(styles[0]), *self._chain(styles[1]), *self._defaults)
            self._inherited[key] = _first(owners, f"rPr/{name}", attribute)
        return self._inherited[key]

    def is_on(self, run: Element, name: str) -> bool:
        return self.of_run(run, name) not in (None, *_OFF)

    def look(self, run: Element, *, is_linked: bool) -> Look:
        """Underlining counts as bold type, unless it marks a link."""
        half_points = (self.of_run(run, "sz") or "").partition(".")[0]
        size = int(half_points) / 2 if half_points.isdecimal() else 10
        is_underlined = value(run, "rPr/u") not in (None, "none")
        is_link = is_underlined and _ADDRESS.search("".join(run.itertext())) is not None
        if self.is_on(run, "b"):
            return Look(size, is_bold=True)
        is_underlined &= not (is_link or is_linked)
        return Look(size, is_underlined, is_underlined)

    def marks_first_row(self, table: Element) -> bool:
        """Tell whether a table has turned on what its style says of a header row."""
        bits = value(table, "tblPr/tblLook") or ""
        has_bit = re.fullmatch("[0-9A-Fa-f]{4}", bits) and int(bits, 16) & FIRST_ROW
        switch = value(table, "tblPr/tblLook", "firstRow")
        styles = self._chain(value(table, "tblPr/tblStyle"))
        parts = (it.get(f"{W}type") for style in styles for it in style.iter(f"{W}tblStylePr"))
        return bool(switch not in _OFF if switch else has_bit) and "firstRow" in parts

    def finish(self, paragraph: Element) -> tuple[str | None, ...]:
        """Return what ranks a heading besides its size and weight. Its colour may be chance."""
        run = next((it for it in paragraph.iter(f"{W}r") if it.findtext(f"{W}t")), paragraph)
        switches = (name for name in ("i", "caps", "smallCaps") if self.is_on(run, name))
        return self.of_paragraph(paragraph, "jc"), *switches

    def is_typewritten(self, body: Element) -> bool:
        """Whether nearly all is monospaced, which then marks no code."""
        runs = islice(body.iter(f"{W}r"), 500)
        fonts = [is_monospaced(self.of_run(run, "rFonts", "ascii") or "") for run in runs]
        return sum(fonts) > TYPEWRITTEN * len(fonts)

    def heading_level(self, paragraph: Element) -> int | None:
        name = next(iter(self.names(paragraph)), "")
        if name == "title":
            return 0
        if name.removeprefix("heading ").isdecimal():
            return int(name.removeprefix("heading "))
        level = int(self.of_paragraph(paragraph, "outlineLvl") or BODY_TEXT)
        return level + 1 if level < BODY_TEXT else None

    def _of_paragraph(self, paragraph: Element) -> Iterator[Element]:
        return self._chain(value(paragraph, "pPr/pStyle") or self._normal)

    def _chain(self, name: str | None) -> Iterator[Element]:
        def bases(name: str | None) -> Iterator[Element]:
            while name and name in self._styles:
                yield self._styles[name]
                name = value(self._styles[name], "basedOn")

        return islice(bases(name), MAX_DEPTH)  # a damaged file may have a cycle
