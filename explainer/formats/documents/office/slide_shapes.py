"""What stands on a slide: text, pictures, tables, charts and SmartArt, each with its place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from lxml.etree import _Element as Element
from pptx.shapes.shapetree import SlideShapeFactory
from pptx.slide import Slide

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import Block, Paragraph, plain, spans_of
from howcome.explainer.formats.documents.office.graphics import graphic_blocks
from howcome.explainer.formats.documents.office.package import RELATIONSHIP, name_of
from howcome.explainer.formats.documents.office.shown import text_in
from howcome.explainer.formats.documents.office.slide_text import text_blocks
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.tables import table_blocks

MARGINS = ("dt", "ftr", "hdr", "sldNum")  # the roles of placeholders at the edge
LEVELS = 9  # of a list

_SHAPES = ("sp", "pic", "graphicFrame", "grpSp")
_ON = ("1", "true")


@dataclass(frozen=True)
class Shape:
    blocks: list[Block]
    left: int
    top: int
    right: int
    bottom: int
    role: str

    @property
    def is_title(self) -> bool:
        return self.role in ("title", "ctrTitle")

    @cached_property
    def text(self) -> str:
        """Empty unless the shape has only paragraphs."""
        is_text = all(isinstance(block, Paragraph) for block in self.blocks)
        return plain(spans_of(self.blocks)) if is_text else ""


def role_of(shape: Element) -> str:
    """Return the type of a placeholder, and nothing for another shape."""
    placeholder = shape.find("*/*/{*}ph")
    return "" if placeholder is None else placeholder.get("type", "obj")


@dataclass(frozen=True)
class SlideShapes:
    """Reads the shapes of one slide."""

    slide: Slide
    place: Place
    pictures: Pictures
    ledger: Ledger

    def within(self, parent: Element) -> Iterator[Shape]:
        """Yield the shapes where they are shown, those of groups too. A panel has no blocks."""
        for element in parent:
            # python-pptx passes over these, which hold every shape that has an equation.
            if name_of(element) == "AlternateContent":
                yield from self.within(element[0])
            if name_of(element) not in _SHAPES:
                continue
            role = role_of(element)
            if any(it.get("hidden") in _ON for it in element.iterfind("*/{*}cNvPr")):
                self.ledger.leave_out(Rule.HIDDEN, text_in(element))
            elif role in MARGINS:
                self.ledger.leave_out(Rule.RUNNING_HEADS, text_in(element))
            elif name_of(element) == "grpSp":
                yield from (_moved(shape, element) for shape in self.within(element))
            elif (blocks := self._content(element, role)) or _is_panel(element, role):
                shape = SlideShapeFactory(element, self.slide.shapes)  # type: ignore[arg-type]
                left, top = shape.left or 0, shape.top or 0
                right, bottom = left + (shape.width or 0), top + (shape.height or 0)
                yield Shape(blocks, left, top, right, bottom, role)

    def _content(self, element: Element, role: str) -> list[Block]:
        part = self.slide.part
        if (table := element.find(".//{*}tbl")) is not None:
            return self._table(table)
        if graphic := graphic_blocks(
            element, lambda name: part.related_part(name).blob, self.ledger, self.place
        ):
            return graphic
        if name_of(element) != "sp" and (blip := element.find(".//{*}blip")) is not None:
            name = blip.get(f"{RELATIONSHIP}embed")
            description = "".join(element.xpath("*/p:cNvPr/@descr"))
            spans = (
                self.pictures.embedded(part.related_part(name).blob, description)
                if name
                else self.pictures.linked()
            )
            return [Paragraph(spans)] if spans else []
        bulleted = self._bulleted_levels(element) if role in ("obj", "body") else ()
        return text_blocks(element, part, self.ledger, bulleted)

    def _bulleted_levels(self, placeholder: Element) -> set[int]:
        """Find the levels of a placeholder at which its layout does not turn the bullets off."""
        index = int("".join(placeholder.xpath("*/*/p:ph/@idx")) or 0)
        model = self.slide.slide_layout.placeholders.get(index)
        owners = [placeholder] if model is None else [placeholder, model.element]
        bare = (it for owner in owners for it in owner.iterfind("*/{*}lstStyle/*[{*}buNone]"))
        names = set(map(name_of, bare))
        return {level for level in range(LEVELS) if f"lvl{level + 1}pPr" not in names}

    def _table(self, table: Element) -> list[Block]:
        rows: list[list[list[Block]]] = []
        for row in table.iterfind("{*}tr"):
            cells: list[list[Block]] = []
            for cell in row.iterfind("{*}tc"):
                if cell.get("hMerge") in _ON and cells:
                    cells.append(cells[-1])
                elif cell.get("vMerge") in _ON and rows and len(rows[-1]) > len(cells):
                    cells.append(rows[-1][len(cells)])
                else:
                    cells.append(text_blocks(cell, self.slide.part, self.ledger))
                    continue
                self.ledger.leave_out(Rule.HIDDEN, text_in(cell))
            rows.append(cells)
        return table_blocks(rows, table.find("{*}tblPr[@firstRow='1']") is not None)


def _is_panel(element: Element, role: str) -> bool:
    """Tell whether a shape without text is drawn, so that others may stand on it."""
    return name_of(element) == "sp" and not role and element.find("*/{*}cNvSpPr[@txBox]") is None


def _moved(shape: Shape, group: Element) -> Shape:
    """Take a shape from the coordinates within its group to those around it."""

    def setting(name: str, attribute: str) -> int:
        found = group.find(f"{{*}}grpSpPr/{{*}}xfrm/{{*}}{name}")
        return 0 if found is None else int(found.get(attribute, 0))

    def outside(value: int, axis: str) -> int:
        inner = setting("chExt", f"c{axis}")
        scale = setting("ext", f"c{axis}") / inner if inner else 1
        return setting("off", axis) + round((value - setting("chOff", axis)) * scale)

    left, right = outside(shape.left, "x"), outside(shape.right, "x")
    top, bottom = outside(shape.top, "y"), outside(shape.bottom, "y")
    return replace(shape, left=left, top=top, right=right, bottom=bottom)
