"""What stands on a slide: text, pictures, tables, charts and SmartArt, each with its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lxml.etree import _Element as Element
from pptx.opc.package import Part
from pptx.oxml import parse_xml
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.shapes.shapetree import SlideShapeFactory
from pptx.slide import Slide

from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Paragraph,
    Span,
    Table,
    plain,
    spans_of,
)
from howcome.explainer.formats.documents.office.package import RELATIONSHIP, name_of
from howcome.explainer.formats.documents.office.slide_text import text_blocks
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.tables import table_blocks

_SHAPES = ("sp", "pic", "graphicFrame", "grpSp")
_MARGINS = ("dt", "ftr", "hdr", "sldNum")


@dataclass(frozen=True)
class Shape:
    blocks: list[Block]
    left: int
    top: int
    right: int
    bottom: int
    is_title: bool

    @cached_property
    def text(self) -> str:
        """Empty unless the shape has only paragraphs."""
        is_text = all(isinstance(block, Paragraph) for block in self.blocks)
        return plain(spans_of(self.blocks)) if is_text else ""


def shapes_of(slide: Slide, pictures: Pictures) -> Iterator[Shape]:
    return _within(slide.shapes.element, slide, pictures)


def _within(parent: Element, slide: Slide, pictures: Pictures) -> Iterator[Shape]:
    for element in parent:
        # python-pptx passes over these, which hold every shape that has an equation.
        if name_of(element) == "AlternateContent":
            yield from _within(element[0], slide, pictures)
        if name_of(element) not in _SHAPES or element.find("*/{*}cNvPr[@hidden='1']") is not None:
            continue
        shape = SlideShapeFactory(element, slide.shapes)  # type: ignore[arg-type]
        if isinstance(shape, GroupShape):
            yield from _within(element, slide, pictures)
            continue
        placeholder = element.find("*/*/{*}ph")
        role = "" if placeholder is None else placeholder.get("type", "obj")
        if role not in _MARGINS and (blocks := _content(shape, role, slide.part, pictures)):
            left, top = shape.left or 0, shape.top or 0
            right, bottom = left + (shape.width or 0), top + (shape.height or 0)
            yield Shape(blocks, left, top, right, bottom, role in ("title", "ctrTitle"))


def _content(shape: BaseShape, role: str, part: Part, pictures: Pictures) -> list[Block]:
    element = shape.element
    if isinstance(shape, GraphicFrame) and shape.has_chart:
        return _chart(shape.chart_part.chart.element)
    if (table := element.find(".//{*}tbl")) is not None:
        rows = [row.findall("{*}tc") for row in table.iterfind("{*}tr")]
        has_header = table.find("{*}tblPr[@firstRow='1']") is not None
        return table_blocks(
            [[text_blocks(cell, part) for cell in row] for row in rows], has_header
        )
    if (diagram := element.find(".//{*}relIds")) is not None:
        data = parse_xml(part.related_part(diagram.get(f"{RELATIONSHIP}dm", "")).blob)
        points = (spans_of(text_blocks(point, part)) for point in data.iter("{*}pt"))
        return [Paragraph(spans, 1, BULLET) for spans in points if spans]
    if name_of(element) != "sp" and (blip := element.find(".//{*}blip")) is not None:
        name = blip.get(f"{RELATIONSHIP}embed")
        description = "".join(element.xpath("*/p:cNvPr/@descr"))
        spans = (
            pictures.embedded(part.related_part(name).blob, description)
            if name
            else pictures.linked()
        )
        return [Paragraph(spans)] if spans else []
    return text_blocks(element, part, is_list=role in ("obj", "body"))


def _chart(chart: Element) -> list[Block]:
    """Its title, and its values as a table with a column to each series."""
    title = "".join(text.text or "" for text in chart.iterfind("{*}chart/{*}title//{*}t"))
    series = list(chart.iter("{*}ser"))
    names = [" ".join(_points(each, "tx").values()) for each in series]
    values = [_points(each, "val") for each in series]
    rows = [[title, *names]] + [
        [category, *(_rounded(column.get(at, "")) for column in values)]
        for each in series[:1]
        for at, category in _points(each, "cat").items()
    ]
    return [Table([[[Span(cell)] for cell in row] for row in rows])] if rows[1:] else []


def _points(series: Element, name: str) -> dict[str | None, str]:
    points = series.iterfind(f"{{*}}{name}//{{*}}pt")
    return {point.get("idx"): point.findtext("{*}v", "") for point in points}


def _rounded(value: str) -> str:
    try:
        return f"{float(value):.10g}"
    except ValueError:
        return value
