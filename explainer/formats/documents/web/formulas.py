"""Formulas on a page as LaTeX: MathML, and what MathJax and KaTeX read or leave behind."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml.html import HtmlElement

from howcome.explainer.formats.documents import latex
from howcome.explainer.formats.documents.blocks import Kind, Span

FORMULA = "formula"  # the tag that each formula is given

# These hold a formula twice: as its source, and drawn with spans or a picture.
_WRAPPERS = {"katex", "katex-display", "mwe-math-element"}
_DRAWN = {"MathJax", "MathJax_Preview", "MathJax_Display", "MathJax_SVG", "MathJax_CHTML"}
_DELIMITED = (
    r"\\\((?P<inline>(?:(?!\\\().)+?)\\\)|\\\[(?P<display>(?:(?!\\\[).)+?)\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,4000}?\\end\{(?P=name)\})"
)
_IN_DOLLARS = r"|\$\$(?P<display2>[^$]+)\$\$|\$(?P<inline2>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)"
_SOURCES = {False: re.compile(_DELIMITED), True: re.compile(_DELIMITED + _IN_DOLLARS)}


def mark_formulas(page: HtmlElement) -> bool:
    """Turn each formula into one element. Tells whether the page has a script for typesetting."""
    scripts = " ".join(page.xpath("//script/@src | //script/text()")).lower()
    for element in page.xpath("//math | //script[starts-with(@type, 'math/tex')] | //img[@alt]"):
        if element.tag == "math":
            source = element.findtext(".//annotation[@encoding='application/x-tex']")
            text = source or element.get("alttext") or _latex(element)
            _mark(_outermost(element), text, element.get("display") == "block")
        elif element.tag == "script":
            _mark(element, element.text or "", "display" in element.get("type"))
        elif {"math", "latex", "tex"} & set(element.classes):
            _mark(element, element.get("alt"), False)
    for element in page.xpath("//*[contains(@class, 'MathJax')]"):
        if _DRAWN & set(element.classes):
            element.drop_tree()
    return "mathjax" in scripts or "katex" in scripts


def text_spans(text: str | None, style: Span, with_dollars: bool) -> Iterator[Span]:
    """Cut a text into spans of plain text and of the formulas that are typed in it."""
    text, end = re.sub(r"\s+", " ", text or ""), 0
    for found in _SOURCES[with_dollars].finditer(text) if style.kind == Kind.TEXT else ():
        yield replace(style, text=text[end : found.start()])
        name = found.lastgroup or ""
        yield Span(found[name], Kind.FORMULA if "inline" in name else Kind.DISPLAY_FORMULA)
        end = found.end()
    if text[end:]:
        yield replace(style, text=text[end:])


def _outermost(formula: HtmlElement) -> HtmlElement:
    wrappers = [
        ancestor
        for ancestor in formula.iterancestors()
        if ancestor.tag == "mjx-container" or (_WRAPPERS | _DRAWN) & set(ancestor.classes)
    ]
    is_drawn = (
        wrappers and wrappers[-1].tag != "mjx-container" and _DRAWN & set(wrappers[-1].classes)
    )
    # MathJax 2 keeps the source in a script beside what it has drawn.
    return wrappers[-1] if wrappers and not is_drawn else formula


def _mark(element: HtmlElement, text: str, is_display: bool) -> None:
    element.clear(keep_tail=True)
    element.tag = FORMULA
    element.text = re.sub(r"^\{\\(?:display|text)style (.*)\}$", r"\1", text.strip(), flags=re.S)
    element.set("kind", (Kind.DISPLAY_FORMULA if is_display else Kind.FORMULA).name)


def _latex(element: HtmlElement) -> str:
    """Presentation MathML."""
    text = (element.text or "").strip()
    if element.tag == "mtable":
        return latex.matrix(map(_latex, row) for row in element)
    parts = [_latex(child) for child in element]
    match element.tag, parts:
        case (("mi" | "mn" | "mo"), _):
            return latex.symbols(text)
        case (("mtext" | "ms"), _):
            return latex.words(element.text or "")
        case "mfrac", [above, below]:
            return latex.command("frac", above, below)
        case "msqrt", _:
            return latex.root("".join(parts))
        case "mroot", [radicand, degree]:
            return latex.root(radicand, degree)
        case (("msub" | "munder"), [base, below]):
            return latex.scripted(base, below)
        case (("msup" | "mover"), [base, above]):
            sign = element[1].text_content().strip() if element.tag == "mover" else ""
            return latex.accented(base, sign) or latex.scripted(base, above=above)
        case (("msubsup" | "munderover"), [base, below, above]):
            return latex.scripted(base, below, above)
        case "mfenced", _:
            ends = element.get("open", "("), element.get("close", ")")
            return latex.delimited(",".join(parts), *ends)
        case (("annotation" | "annotation-xml" | "mphantom"), _):
            return ""
        case _:
            return "".join(parts)
