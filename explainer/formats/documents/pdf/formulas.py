"""Formulas that are set on several levels. Read as text, a fraction would become a product."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from howcome.explainer.formats.documents.pdf.lines import Box, Line, Page

MAX_WORDED = 0.4  # the share of a formula's letters that lie in words
MAX_LINE_WORDS = 2

_WORD = re.compile(r"[^\W\d_]{4,}")
_RELATION = re.compile("[=≠≤≥≈≡∝\N{TILDE OPERATOR}]")


def find_formulas(page: Page) -> None:
    """Each becomes a figure, and is taken out of the text."""
    kept: list[Line] = []
    for is_candidate, run in groupby(page.lines, key=_is_terse):
        lines = list(run)
        if is_candidate and _is_formula(lines):
            page.figures.append(_around(lines))
        else:
            kept += lines
    page.lines = kept


def _is_terse(line: Line) -> bool:
    words = len(_WORD.findall(line.text))
    if words and (line.text[0] == "•" or line.look.is_bold):
        return False
    has_signs = re.search(r"[^\w .,:;'•-]", line.text) is not None
    return words <= (MAX_LINE_WORDS if has_signs else 0) and not line.words[0].font.is_monospaced


def _is_formula(lines: Sequence[Line]) -> bool:
    text = "".join(line.text for line in lines)
    is_stacked = any(
        0 < upper.baseline - lower.baseline < 3 * upper.size for upper, lower in pairwise(lines)
    )
    is_worded = sum(map(len, _WORD.findall(text))) > MAX_WORDED * len(text)
    return is_stacked and not is_worded and _RELATION.search(text) is not None


def _around(lines: Sequence[Line]) -> Box:
    words = [word for line in lines for word in line.words]
    return Box(
        min(word.left - word.size / 2 for word in words),
        min(word.baseline - word.size for word in words),
        max(word.right + word.size / 2 for word in words),
        max(word.baseline + word.size / 2 for word in words),
    )
