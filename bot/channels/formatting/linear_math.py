"""MathML as one line of Unicode, with brackets wherever the layout did the grouping."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from howcome.bot.channels.formatting.scripts import (
    END_OF_SCRIPT,
    SCRIPT_SIGNS,
    SUPERSCRIPT_SIGNS,
    accented,
    scripted,
)

WIDE_SPACE = "\N{NO-BREAK SPACE}" * 3
"""What parts two statements on one line. Unlike plain spaces, it is not collapsed."""

_MINUS = "\N{MINUS SIGN}"
_FUNCTION = "\N{FUNCTION APPLICATION}"
_NO_FENCE = "\N{INVISIBLE SEPARATOR}"
_OPENING, _CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
_LARGE_OPERATORS = "∑∏∐∫∬∭∮⋂⋀⨁⨂\N{N-ARY UNION}\N{N-ARY LOGICAL OR}"
_UNSPACED = f"|¬∀∃∄∂∇{_LARGE_OPERATORS}"
_PRODUCTS = "⋅÷∘⊗⊙\N{MULTIPLICATION SIGN}\N{ASTERISK OPERATOR}"
_SIGNS = ("+", _MINUS, "±", "∓")
_RADICALS = {"2": "√", "3": "∛", "4": "∜"}
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_GROUP = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]+\||‖[^‖]+‖")
_SPARE_SPACE = re.compile(rf"(?<=[{re.escape(_OPENING)}]) | (?=[{re.escape(_CLOSING)},;])")
_FACTOR = rf"(?:[0-9]+(?:\.[0-9]+)?|[^\W\d_]|[□∞])[{SCRIPT_SIGNS}]*"


def linear(elements: Iterable[Element]) -> str:
    row = list(flattened(elements))
    text = "".join(_in_row(row, place) for place in range(len(row)))
    text = re.sub(rf"{END_OF_SCRIPT}(?=[\w√∛∜∂∞{re.escape(_OPENING)}])", " ", text)
    text = re.sub(" +", " ", text.replace(END_OF_SCRIPT, ""))
    return _SPARE_SPACE.sub("", text).strip()


def flattened(elements: Iterable[Element]) -> Iterator[Element]:
    """What is seen, from left to right. Braces in LaTeX group nothing for the eye."""
    for element in elements:
        if element.tag in ("mrow", "mstyle", "mpadded"):
            yield from flattened(element)
        elif element.tag == "mspace" and element.get("width", "-").startswith("-"):
            continue
        elif element.tag != "mphantom" and element.text != _NO_FENCE:
            yield element


def _in_row(row: Sequence[Element], place: int) -> str:
    """An element's text, with the brackets or spaces that its neighbours call for."""
    element, text = row[place], _text(row[place])
    before, after = _first_seen(reversed(row[:place])), _first_seen(row[place + 1 :])
    match element.tag:
        case "mfrac" if element.get("linethickness") != "0":
            if not _separates(after, _CLOSING):
                return f"({text})"
            if before is not None and {part.tag for part in (before, *element)} == {"mn"}:
                return f" {text}"  # a mixed number
            return text if _separates(before, _OPENING) else f"({text})"
        case "msqrt" | "mroot" if not _separates(after, _CLOSING + _PRODUCTS):
            return f"({text})"
        case "mtable" if len(row) > 1 and (before is None or before.tag != "mo"):
            return f"[{text}]"
        case "mo" if before is None and element.text in _SIGNS:
            return text.strip()
        case "mi" if len(text) > 1 and text.isalpha() and before is not None:
            return text if before.text == "/" else f" {text}"  # the name of a function
    return text


def _first_seen(elements: Iterable[Element]) -> Element | None:
    """The next one in the same statement."""
    for element in elements:
        if element.tag != "mspace":
            return element
        if _text(element) == WIDE_SPACE:
            break
    return None


def _separates(neighbour: Element | None, fences: str) -> bool:
    """Whether it binds less tightly than a division does."""
    if neighbour is None:
        return True
    sign = (neighbour.text or "")[:1]
    if neighbour.tag in ("mo", "mi") and sign and sign in f"{fences},;.":
        return True
    return neighbour.tag == "mo" and _is_infix(sign) and sign not in _PRODUCTS


def _is_infix(sign: str) -> bool:
    return bool(sign) and sign not in _UNSPACED and unicodedata.category(sign) == "Sm"


def _text(element: Element) -> str:
    match element.tag, list(element):
        case "mo", _:
            return _operator(element)
        case "mi" | "mn" | "mtext", _:
            return "".join(element.itertext()).replace("\N{NO-BREAK SPACE}", " ")
        case "mspace", _:
            return " " if element.get("width", "0").startswith("0") else WIDE_SPACE
        case "mfrac", [above, below] if element.get("linethickness") == "0":
            return f"{_numerator(linear([above]))} choose {_numerator(linear([below]))}"
        case "mfrac", [above, below]:
            return _fraction(linear([above]), linear([below]))
        case "msqrt", parts:
            return _root(linear(parts), "2")
        case "mroot", [radicand, index]:
            return _root(linear([radicand]), linear([index]))
        case tag, [base, *scripts] if tag in _SCRIPTED:
            return _scripts(element, base, [linear([script]) for script in scripts])
        case "mmultiscripts", [base, marker, below, above] if marker.tag == "mprescripts":
            return " " + scripted("", linear([below]), linear([above])) + linear([base])
        case "mtable", rows:
            return "; ".join(filter(None, (_table_row(row) for row in rows)))
        case "menclose", parts if "strike" in element.get("notation", ""):
            return "".join(f"{sign}\N{COMBINING LONG STROKE OVERLAY}" for sign in linear(parts))
        case _, parts:
            return linear(parts)


def _operator(element: Element) -> str:
    text = element.text or ""
    if text == _FUNCTION:
        return " " if "lspace" in element.attrib else ""
    left, right = ("" if element.get(side) == "0" else " " for side in ("lspace", "rspace"))
    if text in (",", ";"):
        return text + right
    if text and text in _LARGE_OPERATORS:
        return f" {text} "
    return left + text + right if _is_infix(text[:1]) or text == ":" else text


def _fraction(above: str, below: str) -> str:
    is_derivative = above[:1] in ("d", "∂") and below[:1] == above[:1] and _is_factor(below[1:])
    return f"{_numerator(above)}/{below if is_derivative else _operand(below)}"


def _root(radicand: str, index: str) -> str:
    if index not in _RADICALS:  # a raised index would read as a power of what stands before it
        return f"{_base(radicand)}^(1/{_operand(index)})"
    return _RADICALS[index] + _base(radicand)


def _scripts(element: Element, base: Element, scripts: Sequence[str]) -> str:
    text = linear([base])
    if "true" in (element.get("accent"), element.get("accentunder")):
        return accented(text, scripts[0], is_below=element.tag == "munder")
    parts = list(flattened([base]))
    if parts and parts[-1].tag in ("mfrac", "msqrt", "mroot", "msup", "msubsup"):
        text = f"({text})"
    below, above = ("", *scripts) if element.tag in ("msup", "mover") else (*scripts, "")[:2]
    whole = scripted(text, below, above)
    if not text:
        return f" {whole}"  # as in ¹⁴C, which must not join what stands before it
    is_operator = len(parts) == 1 and (_is_infix(text[0]) or text in _LARGE_OPERATORS)
    return f" {whole} " if is_operator and parts[0].tag == "mo" else whole


def _table_row(row: Element) -> str:
    """Cells that only align an equation are joined again."""
    text = ""
    for cell in row:
        if content := linear(cell):
            is_joined = "padding-left: 0" in cell.get("style", "") or text.endswith((",", "="))
            text += (" " if is_joined else ", ") + content if text else content
    return text


def _numerator(text: str) -> str:
    is_product = re.fullmatch(rf"[{_MINUS}∂√]?(?:[\w□.!{SCRIPT_SIGNS}])+", _collapsed(text))
    return text if is_product else f"({text})"


def _operand(text: str) -> str:
    return text if _is_factor(text.removeprefix("√").removesuffix("!")) else f"({text})"


def _base(text: str) -> str:
    """Unlike an operand, it may have no power, which would seem to apply to the whole root."""
    return text if _is_factor(text) and text[-1] not in SUPERSCRIPT_SIGNS else f"({text})"


def _is_factor(text: str) -> bool:
    return bool(re.fullmatch(_FACTOR, _collapsed(text)))


def _collapsed(text: str) -> str:
    """With one sign in place of each bracketed group."""
    while _GROUP.search(text):
        text = _GROUP.sub("□", text)
    return text
