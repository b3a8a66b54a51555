"""The text of a card's field, which may hold HTML, bold type and Anki's own markup."""

import html
import re

from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.formats.markdown.inline import Image, chat_text, has_tags, without_bold
from howcome.explainer.formats.markdown.shown import TAG
from howcome.explainer.formats.markdown.syntax import html_parser

_UNSHOWN = re.compile(
    r"\[sound:[^\[\]]*\]|\[\[type:[^\[\]]*\]\]|\[/?anki:[^\[\]]*\]|<style\b[^<]*</style>"
)
_FORMULA_ENDS = {r"\(": "$", "[$]": "$", r"\[": "$$", "[$$]": "$$"}
_FORMULA = re.compile(r"(\\[(\[]|\[\$\$?\])\s*(.{1,1000}?)\s*(\\[)\]]|\[/\$\$?\])", re.DOTALL)
_LATEX = re.compile(r"\[latex\](.{1,4000}?)\[/latex\]", re.DOTALL | re.IGNORECASE)
_MATH_ENVIRONMENT = re.compile(r"\s*\\(?:begin|end)\{(math|displaymath|equation\*?)\}\s*")
_MARKUP = re.compile(
    rf"{_UNSHOWN.pattern}|{TAG}|\{{\{{c[\d,]+::|\[/?latex\]|{_MATH_ENVIRONMENT.pattern}"
)


def field_text(field: str, is_html: bool | None, ledger: Ledger) -> tuple[str, list[Image]]:
    """Return the text and the images. If nothing says whether it is HTML, its tags do."""
    text = _FORMULA.sub(_with_dollars, _LATEX.sub(_latex, _UNSHOWN.sub("", field))).strip()
    images: list[Image] = []
    if has_tags(text) if is_html is None else is_html:
        lines = text.replace("\n", "<br>") if is_html is None else text
        text, images = chat_text(html_parser().parseInline(lines)[0].children or [], ledger)
    return without_bold(text), images


def shown_words(field: str) -> str:
    """Strip a field of its markup in the plainest way, to check the reading against."""
    return html.unescape(_MARKUP.sub(" ", field))


def _with_dollars(formula: re.Match[str]) -> str:
    return _FORMULA_ENDS[formula[1]] + formula[2] + _FORMULA_ENDS[formula[1]]


def _latex(found: re.Match[str]) -> str:
    """Anki sets this as LaTeX's text, in which a formula has marks of its own."""
    source = found[1].strip()
    if opening := _MATH_ENVIRONMENT.match(source):
        sign = "$" if opening[1] == "math" else "$$"
        return sign + _MATH_ENVIRONMENT.sub("", source) + sign
    is_bare_formula = "\\" in source and not re.search(r"\$|\\[(\[]", source)
    return f"${source}$" if is_bare_formula else source
