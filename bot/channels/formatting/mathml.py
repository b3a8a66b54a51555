"""A formula as MathML that is safe to put into any page.

It is written anew from listed elements and attributes, so no LaTeX gives a link or a style.
"""

import re
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

from howcome.bot.channels.formatting.latex import parse_latex

_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUTS = {"menclose", "mfrac", "mphantom", "mroot", "mspace", "msqrt", "mtable", "mtd", "mtr"}
_SCRIPTS = {"mmultiscripts", "mprescripts", "msub", "msubsup", "msup"}
_LIMITS = {"mover", "munder", "munderover"}
_ELEMENTS = _TOKENS | _LAYOUTS | _SCRIPTS | _LIMITS
_FLAGS = ("accent", "accentunder", "displaystyle", "largeop", "movablelimits", "stretchy")
_LENGTHS = ("linethickness", "lspace", "maxsize", "minsize", "rspace", "width")
_ATTRIBUTES = {
    **dict.fromkeys((*_FLAGS, "symmetric"), "true|false"),
    **dict.fromkeys(_LENGTHS, r"0|[0-3](\.\d+)?em"),
    "form": "prefix|infix|postfix",
    "mathvariant": "normal",
    "notation": "[a-z ]+",
    "scriptlevel": "[0-2]",
}
# A page's Content Security Policy may forbid the `style` by which the converter lays out a table.
_CELL_CLASSES = {
    "text-align: left": "left",
    "text-align: right": "right",
    "padding-left: 0": "joined-left",
    "padding-right: 0": "joined-right",
    "border-right": "rule-right",
    "border-top": "rule-top",
}
_BREAK_AFTER = set("=≠≈≡<>≤≥⇒⟹⇔⟺+\N{MINUS SIGN}")


def to_mathml(latex: str, *, display: bool) -> str | None:
    """None if the LaTeX cannot be read."""
    math = parse_latex(latex, display=display)
    if math is None:
        return None
    opening = '<math display="block">' if display else "<math>"
    return f"{opening}{''.join(map(_markup, _unbreakable_rows(math)))}</math>"


def _unbreakable_rows(math: Element) -> Iterator[Element]:
    """Browsers break no formula into lines, but a style sheet can wrap between these rows."""
    row = Element("mrow")
    for element in math:
        row.append(element)
        if element.tag == "mo" and element.text in _BREAK_AFTER and element.get("rspace") != "0":
            element.set("form", "infix")  # which keeps its spacing at the end of a row
            yield row
            row = Element("mrow")
    yield row


def _markup(element: Element) -> str:
    tag = element.tag if element.tag in _ELEMENTS else "mrow"
    attributes = "".join(f' {name}="{value}"' for name, value in _attributes(element))
    is_token = tag in _TOKENS
    content = escape("".join(element.itertext())) if is_token else "".join(map(_markup, element))
    return f"<{tag}{attributes}>{content}</{tag}>"


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    for name, value in element.items():
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value):
            yield name, value
    style = element.get("style", "") if element.tag == "mtd" else ""
    if classes := [name for declaration, name in _CELL_CLASSES.items() if declaration in style]:
        yield "class", " ".join(classes)
