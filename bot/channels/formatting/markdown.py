r"""The Markdown of messages: lists, tables, code, links, formulas and bold words.

Other emphasis, HTML and escapes other than `\$` are not read. Topics lose those when they are
loaded, so what is left of their signs is text, as in `2*3*4` or `List<String>`.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from howcome.bot.channels.formatting.dollars import formulas_plugin

SOURCE = "source"
"""The class of the paragraph that cites where an answer is from."""

_NUMBERED_ITEM = re.compile(r" *[0-9]{1,3}[.)] \S")
# Narrower than CommonMark, so that `2**3**4` and `**/tests/**` stay as they are.
_BOLD = re.compile(r"(?<![\w*/)\]])\*\*(?![\s*/])((?:`[^`\n]*`|[^*`\n])+)(?<!\s)\*\*(?![\w*])")


def message_parser(kind: type[MarkdownIt] = MarkdownIt) -> MarkdownIt:
    """Make a parser for the part of Markdown that the bot's messages use."""
    parser = kind("zero", {"breaks": True, "maxNesting": 100})
    parser.enable(["list", "table", "fence", "backticks", "link", "image", "newline"])
    for name, rule in {"source": _source, "end": _ends_block}.items():
        parser.block.ruler.before("paragraph", name, rule, {"alt": ["paragraph", "blockquote"]})
    parser.inline.ruler.after("backticks", "bold", _bold)
    return parser.use(formulas_plugin)


def _bold(state: StateInline, only_asked: bool) -> bool:
    """Whole words between `**`, as in a heading or a term that the lesson stresses."""
    if not (found := _BOLD.match(state.src, state.pos, state.posMax)):
        return False
    if not only_asked:
        end = state.posMax
        state.push("strong_open", "strong", 1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.push("strong_close", "strong", -1)
        state.posMax = end
    state.pos = found.end()
    return True


def _source(state: StateBlock, line: int, _end: int, only_asked: bool) -> bool:
    """A last line "Source: ...", below what it is the source of."""
    start, end = state.bMarks[line], state.eMarks[line]
    if not (line and state.src.startswith("Source: ", start)) or state.src[end:].strip():
        return False
    if not only_asked:
        state.push("paragraph_open", "p", 1).attrSet("class", SOURCE)
        state.push("inline", "", 0).content = state.src[start:end].strip()
        state.push("paragraph_close", "p", -1)
        state.line = line + 1
    return True


def _ends_block(state: StateBlock, line: int, _end: int, only_asked: bool) -> bool:
    """In a chat, no blank line need part blocks, and a list may go on from an earlier message."""
    if state.parentType == "paragraph" and _NUMBERED_ITEM.match(state.src, state.bMarks[line]):
        return only_asked
    if state.parentType == "table":
        above, text = (
            state.getLines(number, number + 1, 0, False).strip() for number in (line - 1, line)
        )
        return only_asked and not (text.startswith("|") if above.startswith("|") else "|" in text)
    return only_asked and state.sCount[line] < state.blkIndent
