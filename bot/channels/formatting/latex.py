"""LaTeX as a tree of MathML, from which every channel's form of a formula is made."""

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring
from math_core import LatexError, LatexToMathML

MAX_CHARACTERS = 4000
MAX_DEPTH = 60
MAX_ELEMENTS = 5000
MAX_EXPANSIONS = 200

_MACROS = {
    **dict.fromkeys(("dotsc", "dotso", "hdots"), r"\ldots"),
    **dict.fromkeys(("dotsb", "dotsi", "dotsm"), r"\cdots"),
    **dict.fromkeys(("hbox", "mbox", "textnormal"), r"\text{#1}"),
    **dict.fromkeys(("mathbbm", "mathds"), r"\mathbb{#1}"),
    **dict.fromkeys(("nicefrac", "sfrac"), r"\frac{#1}{#2}"),
    **dict.fromkeys(("ensuremath", "mathclap", "smash"), "{#1}"),
    "abs": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
    "pmb": r"\boldsymbol{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "tag": r"\qquad\text{(#1)}",
}
_REWRITES: Sequence[tuple[str, str | Callable[[re.Match[str]], str]]] = (
    # Numbered environments would count from 1 in each message, unlike in their document.
    (r"\\(begin|end)\{(?:align|eqnarray|equation|flalign|split)\*?\}", r"\\\1{aligned}"),
    (r"\\(begin|end)\{(?:gather|multline)\*?\}", r"\\\1{gathered}"),
    (r"\\label\{[^{}]*\}|\\nonumber\b|\\notag\b|(?<=\\\\)\[[-\d.]+[a-z]{2}\]", ""),
    # TeX would set 1,000 like a list of two numbers.
    (r"(?<=\d),(?=\d{3}(?!\d))", "{,}"),
    # Dollars within a formula can only stand in a text, as in `\text{if $x$ is odd}`.
    (r"(?<!\\)\$([^$]+)\$", r"}\1\\text{"),
    # MathJax, for which most notes are written, takes `\alpha*x` and `\text{step_size}`.
    (r"(\\(?!operatorname)[A-Za-z]+)\*", r"\1 *"),
    (r"(\\text[a-z]*\{[^{}]*)", lambda text: re.sub(r"(?<!\\)_", r"\\_", text[0])),
    (r"(?<!\\)\\\n", r"\\ "),
    # No comment starts on the last line, where TeX would lose the closing dollar to it. And
    # without `#` no macro has parameters, by which a few calls could double a text many times.
    (r"(?<!\\)(%(?=[^\n]*\Z)|#)", r"\\\1"),
)


def parse_latex(latex: str, *, display: bool) -> Element | None:
    """The `math` element, or None if the formula is faulty, empty or past a limit."""
    if len(latex) > MAX_CHARACTERS:
        return None
    converter = LatexToMathML(
        macros=_MACROS, allow_unreliable_rendering=True, max_expansions=MAX_EXPANSIONS
    )
    try:
        mathml = converter.convert_with_local_state(_rewritten(latex), displaystyle=display)
        math: Element = fromstring(mathml.replace("&ApplyFunction;", "\N{FUNCTION APPLICATION}"))
    except (LatexError, ParseError, UnicodeError):
        return None
    if not _is_within_limits(math) or not "".join(math.itertext()).strip():
        return None
    _unwrap_single_cell(math)
    return math


def _rewritten(latex: str) -> str:
    latex = latex.strip()
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    if r"\\" not in latex and "&" not in latex:
        return latex
    # Outside an environment, the converter would join the lines of `a \\ b` into a product.
    environment = "aligned" if "&" in latex else "gathered"
    return rf"\begin{{{environment}}}{latex}\end{{{environment}}}"


def _is_within_limits(math: Element) -> bool:
    level = [math]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    return not level and len(list(math.iter())) <= MAX_ELEMENTS


def _unwrap_single_cell(math: Element) -> None:
    while len(math) == 1 and math[0].tag == "mtable":
        cells = math[0].findall("mtr/mtd")
        if len(cells) != 1:
            return
        math[:] = cells[0]
