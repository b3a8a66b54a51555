"""Where a message has formulas: `$x$` and `$$x$$`, by Pandoc's rule."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

INLINE, DISPLAY = "math_inline", "math_display"
"""The types of the tokens. A formula on lines of its own is a `DISPLAY` outside any paragraph."""

_FORMULA = re.compile(
    r"\$\$(?P<display>(?:\\.|[^\\`])+?)\$\$|\$(?!\s)(?P<inline>(?:\\.|[^\\`$])+)(?<!\s)\$(?!\d)",
    re.DOTALL,
)
# The second dollar opens a variable, and what stands before it is a name or ends in a separator.
_TWO_VARIABLES = re.compile(r"\$(?:(?:[A-Za-z]{2}|\{)[^$\\^]*|[^$\\^]*[^\w\s$)\]}|])\$[A-Za-z_{(]")


def formulas_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("escape", "escaped_dollar", _escaped_dollar)
    parser.block.ruler.before("table", "formula", _formula_block, {"alt": ["paragraph"]})


def _formula(state: StateInline, only_asked: bool) -> bool:
    """Pandoc's rule alone would take `$HOME/$USER` for a formula."""
    formula = _FORMULA.match(state.src, state.pos, state.posMax)
    if not formula or _TWO_VARIABLES.match(state.src, state.pos):
        return False
    if not only_asked:
        token = state.push(DISPLAY if formula["display"] else INLINE, "math", 0)
        token.content = formula["display"] or formula["inline"]
        token.markup = "$$" if formula["display"] else "$"
    state.pos = formula.end()
    return True


def _escaped_dollar(state: StateInline, only_asked: bool) -> bool:
    if not state.src.startswith(r"\$", state.pos):
        return False
    if not only_asked:
        state.pending += "$"
    state.pos += 2
    return True


def _formula_block(state: StateBlock, first: int, end: int, only_asked: bool) -> bool:
    """A formula of several lines, which may be blank or look like a list's."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    if not line(first).startswith("$$") or line(first).count("$$") > 1:
        return False
    if only_asked and state.src.count("$$", state.bMarks[state.line], state.bMarks[first]) % 2:
        return False  # these dollars close a formula that the paragraph has opened
    last = next((number for number in range(first + 1, end) if "$$" in line(number)), None)
    if last is None or line(last).partition("$$")[2].strip():
        return False
    if not only_asked:
        token = state.push(DISPLAY, "math", 0)
        token.content = "\n".join(map(line, range(first, last + 1))).strip()[2:-2]
        token.markup = "$$"
        state.line = last + 1
    return True
