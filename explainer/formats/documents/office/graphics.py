"""Charts and SmartArt, which Word and PowerPoint store alike."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.formats.documents.blocks import BULLET, Block, Paragraph, Span, Table
from howcome.explainer.formats.documents.office.package import RELATIONSHIP
from howcome.explainer.formats.documents.office.shown import graphic_text, text_in
from howcome.explainer.formats.number_formats import shown
from howcome.explainer.formats.source import MAX_DEPTH

MAX_POINTS = 200  # of a series; more are a curve, whose values nobody reads


class _Series(NamedTuple):
    name: str
    categories: dict[int, str]
    values: dict[int, str]


def graphic_blocks(
    frame: Element, content_of: Callable[[str], bytes], ledger: Ledger, place: Place
) -> list[Block]:
    """Read the chart or the diagram in a frame. `content_of` gives a related part by its id."""
    for path, attribute, read in (("{*}chart", "id", _chart), ("{*}relIds", "dm", _diagram)):
        if (reference := frame.find(f".//{{*}}graphicData/{path}")) is not None:
            content = content_of(reference.get(RELATIONSHIP + attribute, ""))
            root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
            for line in graphic_text(root).split("\n"):
                ledger.show(place, line)
            return read(root)
    return []


def _diagram(data: Element) -> list[Block]:
    """Its texts as a list, nested and ordered as its points are connected."""
    texts = {point.get("modelId"): text_in(point).strip() for point in data.iter("{*}pt")}
    links = [link for link in data.iter("{*}cxn") if link.get("type", "parOf") == "parOf"]
    children: dict[str | None, list[str | None]] = {}
    for link in sorted(links, key=lambda link: int(link.get("srcOrd", 0))):
        children.setdefault(link.get("srcId"), []).append(link.get("destId"))

    def items(name: str | None, depth: int, level: int) -> Iterator[Block]:
        if name in texts and level < MAX_DEPTH:
            if text := texts.pop(name):
                yield Paragraph([Span(text)], depth, BULLET)
            for child in children.get(name, ()):
                yield from items(child, depth + bool(text), level + 1)

    below = {link.get("destId") for link in links}
    names = sorted(texts, key=below.__contains__)
    return [item for name in names for item in items(name, 1, 0)]


def _chart(chart: Element) -> list[Block]:
    """Its values as tables, with a column to each series that has the same categories."""
    title = _title(chart.find("{*}chart"))
    axes = list(chart.iter("{*}catAx", "{*}dateAx", "{*}valAx"))
    series = [_series(element, axes, chart) for element in chart.iter("{*}ser")]
    first = chart.xpath("string(//*[local-name() = 'ser']/../*[local-name() = 'axId']/@val)")
    axes.sort(key=lambda axis: _name(axis) != first)
    across, *upwards = list(map(_title, axes)) or [""]
    caption = ": ".join(filter(None, (title if across else "", " / ".join(filter(None, upwards)))))
    blocks: list[Block] = []
    for categories, run in groupby(series, key=lambda one: one.categories):
        columns = list(run)
        if 0 < len(categories) <= MAX_POINTS:
            rows = [[across or title, *(column.name for column in columns)]]
            for at, category in sorted(categories.items()):
                rows.append([category, *(column.values.get(at, "") for column in columns)])
            blocks.append(Table([[[Span(cell)] for cell in row] for row in rows]))
    if not blocks:
        names = (title, across, *upwards, *(one.name for one in series))
        caption = "; ".join(filter(None, names))
    return [Paragraph([Span(caption)], is_caption=True), *blocks] if caption else blocks


def _title(owner: Element | None) -> str:
    title = None if owner is None else owner.find("{*}title")
    if title is None:
        return ""
    return " ".join((text_in(title) or title.findtext(".//{*}v", "")).split())


def _series(series: Element, axes: list[Element], chart: Element) -> _Series:
    names = series.xpath("../*[local-name() = 'axId']/@val")
    by_name = {_name(axis): axis for axis in axes}
    across, upwards, *_ = [*(by_name.get(name) for name in names), None, None]
    counts_from_1904 = chart.xpath(
        "boolean(*[local-name() = 'date1904'][not(@val = '0' or @val = 'false')])"
    )

    def points(paths: tuple[str, ...], own: str = "") -> dict[int, str]:
        data = next(series.iterchildren(*paths), None)
        return {} if data is None else _points(data, own, counts_from_1904)

    # An axis of shares does not show the values, and any other rounds them to its ticks.
    is_scale = series.find("../{*}grouping[@val='percentStacked']") is None
    scale = _own_format(upwards) if is_scale else ""
    exact = re.sub(r"(?<![.0#])([#,]*0)(?![.0#,])", r"\1.###", scale, count=1)
    values = points(("{*}val", "{*}yVal"), _own_format(series.find("{*}dLbls")) or exact)
    for at, size in points(("{*}bubbleSize",)).items():
        values[at] = f"{values.get(at, '')} ({size})"
    categories = points(("{*}cat", "{*}xVal"), _own_format(across)) or {
        at: str(at + 1) for at in values
    }
    name = " ".join(it.text or "" for it in series.iterfind("{*}tx//{*}v"))
    return _Series(name, categories, values)


def _name(axis: Element) -> str:
    return str(axis.xpath("string(*[local-name() = 'axId']/@val)"))


def _own_format(owner: Element | None) -> str:
    """Return the format of an axis or of labels, unless they take that of the cells."""
    found = None if owner is None else owner.find("{*}numFmt")
    is_own = found is not None and found.get("sourceLinked") not in ("1", "true")
    return found.get("formatCode", "") if found is not None and is_own else ""


def _points(data: Element, own_format: str, counts_from_1904: bool) -> dict[int, str]:
    """Read values or categories. An outer category holds until the next one of its level."""
    is_numeric = next(data.iter("{*}numCache", "{*}numLit"), None) is not None
    levels: list[dict[int, str]] = []
    for level in data.findall(".//{*}lvl") or [data]:
        levels.append({})
        for point in level.iter("{*}pt"):
            text = point.findtext("{*}v", "")
            if is_numeric:
                code = point.get("formatCode") or data.findtext(".//{*}formatCode", "General")
                text = _formatted(text, own_format, code, counts_from_1904)
            levels[-1][int(point.get("idx", 0))] = text
    points, held = {}, [""] * len(levels)
    for at in sorted({at for level in levels for at in level}):
        held = [level.get(at, text) for level, text in zip(levels, held, strict=True)]
        points[at] = " ".join(filter(None, reversed(held)))
    return points


def _formatted(text: str, own_format: str, code: str, counts_from_1904: bool) -> str:
    with suppress(ValueError, OverflowError):
        number = float(text)
        if is_date_format(own_format or code):
            epoch = MAC_EPOCH if counts_from_1904 else WINDOWS_EPOCH
            return shown(from_excel(number, epoch), own_format or code)
        return shown(float(f"{number:.10g}"), own_format or code)
    return text
