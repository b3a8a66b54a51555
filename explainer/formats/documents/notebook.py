"""Jupyter notebooks, opened by nbformat. Nothing is run."""

import base64
import re
from collections.abc import Iterator
from urllib.parse import unquote

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from howcome.explainer.authoring.outline import Place, UnreadableError, excerpt
from howcome.explainer.authoring.passages import Heading
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import Span
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.writing import fenced, inline, place_mark
from howcome.explainer.formats.markdown.shown import shown_lines
from howcome.explainer.formats.markdown.templates import without_code
from howcome.explainer.formats.source import Source
from howcome.explainer.key_points.genres import Part, part_of

MAX_OUTPUT_LINES = 12
MAX_OUTPUT_WIDTH = 120

_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_INNER_PICTURE = re.compile(r"(?<=[(\"'])(attachment:|data:image/)[^)\"']+")
# Such as "<Figure size 640x480 with 1 Axes>", which says only what type a value has.
_OBJECT = re.compile(r"[\[(]?<[^\n]*>[\])]?")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_HEADING = re.compile(r"^(#{1,6}) (.*)", re.MULTILINE)
_CONTROL = re.compile(r"\x1b\[[\d;]*[A-Za-z]|\x00")  # such as a terminal's colours
# nbformat checks a notebook's shape only by validating, which refuses many that Jupyter opens.
_DAMAGE = (
    *(nbformat.ValidationError, RecursionError),
    *(AttributeError, LookupError, TypeError, ValueError),
)


def markdown_of(source: Source, pictures: Pictures) -> str:
    """Convert the cells of a notebook and their outputs to Markdown."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(source.text()), 4)  # type: ignore[no-untyped-call]
        language = notebook.metadata.get("language_info", {}).get("name") or (
            notebook.metadata.get("kernelspec", {}).get("language", "")
        )
        passages: list[str] = []
        title, has_ended = source.title, False
        for number, cell in enumerate(notebook.cells, start=1):
            _show(cell, Place(part=f"cell {number}"), source.ledger)
            if content := list(filter(str.strip, _cell(cell, language, pictures))):
                if has_ended and not content[0].lstrip().startswith("#"):
                    passages.append(f"## {title}")
                passages += [place_mark(f"cell {number}"), *content]
                headings = _headings(cell)
                tops = (heading.text for heading in headings if heading.level == 1)
                title = next((top for top in tops if part_of(top) is not Part.APPARATUS), title)
                has_ended = bool(headings) and _is_whole_apparatus(headings[-1], cell)
    except _DAMAGE as error:
        line = getattr(error.__cause__, "lineno", 0)  # of what is not JSON, such as a conflict
        raise UnreadableError("this is not a Jupyter notebook, or it is damaged", line) from error
    return _CONTROL.sub("", "\n\n".join(passages)) + "\n"


def _headings(cell: NotebookNode) -> list[Heading]:
    prose = without_code(cell.source) if cell.cell_type == "markdown" else ""
    return [Heading(0, text.strip(), len(signs)) for signs, text in _HEADING.findall(prose)]


def _is_whole_apparatus(heading: Heading, cell: NotebookNode) -> bool:
    """Tell whether a cell ends in credits or the like, to which the next cell does not belong."""
    has_text = not _HEADING.match(cell.source.rstrip().rpartition("\n")[2])
    return has_text and part_of(heading.text) is Part.APPARATUS


def _show(cell: NotebookNode, place: Place, ledger: Ledger) -> None:
    """Note the words of a cell, and the rules by which some of them may be left out."""
    tags = {tag.replace("_", "-") for tag in cell.metadata.get("tags", [])}
    is_markdown = cell.cell_type == "markdown"
    lines = [line for _, line in shown_lines(cell.source)] if is_markdown else [cell.source]
    for line in lines:
        ledger.show(place, line)
    for comment in _COMMENT.findall("\n".join(lines)) if is_markdown else ():
        ledger.leave_out(Rule.COMMENTS, comment)
    if cell.cell_type == "raw" or tags & {"remove-cell", "remove-input"}:
        ledger.leave_out(Rule.HIDDEN, "\n".join(lines))
    for output in cell.get("outputs", []):
        text = _CONTROL.sub("", output.get("text") or output.get("data", {}).get("text/plain", ""))
        ledger.show(place, text)
        ledger.leave_out(Rule.OUTPUTS, text)


def _cell(cell: NotebookNode, language: str, pictures: Pictures) -> Iterator[str]:
    """Tags that keep a part out of a published book keep it out here too."""
    tags = {tag.replace("_", "-") for tag in cell.metadata.get("tags", [])}
    if "remove-cell" in tags:
        return
    if cell.cell_type == "markdown":
        yield _closed(_INNER_PICTURE.sub(lambda m: _unpacked(m[0], cell, pictures), cell.source))
    elif cell.cell_type == "code":
        if "remove-input" not in tags:
            yield fenced(cell.source, language)
        if "remove-output" not in tags:
            yield from _outputs(cell.get("outputs", []), pictures)
    elif cell.cell_type != "raw":
        raise UnreadableError(f"a cell has the unknown type {excerpt(cell.cell_type)}")


def _closed(text: str) -> str:
    """A fence or a comment that a cell leaves open ends with the cell."""
    *_, last = MarkdownIt("commonmark").disable("inline").parse(f"{text}\n\n.")
    return text + {"fence": f"\n{last.markup}", "html_block": "\n-->"}.get(last.type, "")


def _unpacked(address: str, cell: NotebookNode, pictures: Pictures) -> str:
    if address.startswith("data:"):
        spans = pictures.addressed(address)
    else:
        name = unquote(address.removeprefix("attachment:"))
        spans = _picture(cell.get("attachments", {}).get(name, {}), pictures)
    return spans[0].target if spans else address


def _outputs(outputs: list[NotebookNode], pictures: Pictures) -> Iterator[str]:
    """All pictures and formulas, and the start of what was printed. Warnings are left out."""
    printed: list[str] = []
    shown: list[str] = []
    for output in outputs:
        data = output.get("data", {})
        if output.output_type == "error":
            printed.append(f"{output.ename}: {output.evalue}\n")
        elif output.output_type == "stream" and output.get("name") != "stderr":
            printed.append(output.text)
        elif picture := _picture(data, pictures):
            shown.append(inline(picture))
        elif marked_up := data.get("text/markdown") or data.get("text/latex"):
            shown.append(_closed(marked_up))
        elif (text := data.get("text/plain")) and not _OBJECT.fullmatch(text.strip()):
            printed.append(f"{text}\n")
    yield fenced(_shortened("".join(printed)), "output")
    yield from shown


def _picture(data: dict[str, str], pictures: Pictures) -> list[Span]:
    kind = next((kind for kind in _IMAGES if kind in data), None)
    if kind is None:
        return []
    return pictures.embedded(
        data[kind].encode() if "svg" in kind else base64.b64decode(data[kind])
    )


def _shortened(text: str) -> str:
    """A progress bar writes its line again and again, of which the last is kept."""
    written = _CONTROL.sub("", text).strip("\n").split("\n")
    lines = [line.rstrip().rpartition("\r")[2][:MAX_OUTPUT_WIDTH] for line in written]
    return "\n".join(lines[:MAX_OUTPUT_LINES] + ["..."] * (len(lines) > MAX_OUTPUT_LINES))
