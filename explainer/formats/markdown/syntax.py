"""CommonMark, with the additions of GitHub, Pandoc, MyST, MkDocs, Docusaurus and Obsidian."""

import re
from collections.abc import Mapping
from functools import cache
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from howcome.explainer.authoring.outline import MAX_CHARACTERS
from howcome.explainer.formats.source import MAX_DEPTH

_MAX_NESTING = 2 * MAX_DEPTH + 4  # a list and its item are two levels to the parser

_ATTRIBUTES = r"""\{:? *(?:(?:[#.][\w:.-]+|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s{}]+))\s*)+\}"""

# Each pattern makes a token of that type, whose `meta` holds the named groups.
_SPANS = [
    ("formula", r"\$\$(?P<tex>[^`]+?)\$\$"),
    ("formula", r"\$`(?P<tex>[^`]+)`\$|\{math\}`(?P<role_tex>[^`]+)`"),
    ("formula", r"\$(?![\s$])(?P<tex>(?:\\.|[^\\$`])+)(?<!\s)\$(?!\d)"),  # Pandoc's rule
    ("formula", r"\\\((?=[^()]*[\\^_=]| ?\w ?\\\))(?P<tex>.{1,500}?)\\\)"),
    ("embed", r"!\[\[(?P<target>[^\[\]|]+)(?:\|(?P<label>[^\[\]]*))?\]\]"),
    ("wikilink", r"(?<!\w)\[\[(?! )(?P<target>[^\[\]|]+)(?:\|(?P<label>[^\[\]]*))?\]\](?!\()"),
    ("role", r"\{(?P<name>[a-z][\w:-]*)\}`(?P<label>[^`]+)`"),
    ("span", rf"\[(?P<label>[^\[\]]*)\]{_ATTRIBUTES}"),
    ("span", r"(?<![\w=])==(?P<label>[^\s=](?:[^=]*[^\s=])?)==(?![\w=])"),
    ("superscript", r"(?<=[\w)])\^(?P<label>[\w+-]{1,12})\^"),
    ("subscript", r"(?<=[\w)])~(?P<label>[\w+-]{1,12})~(?!~)"),
    ("attributes", rf"(?<=[)`*]){_ATTRIBUTES}|(?=\{{ *[:#.])(?<!\$){_ATTRIBUTES}|\{{-\}}$"),
    ("attributes", r"(?<= )\^[a-z\d-]{4,}$"),  # the id of a paragraph in Obsidian
]
_LINES = [
    ("directive_end", r":{3,}|/{3,}"),
    ("directive_end", r"</(?P<tag>[A-Z][a-z]\w*|details)>"),
    ("directive_start", r"(?::{3,}|/{3,} ) *(?P<header>[\w{].*?)[ :]*"),
    ("directive_start", r"<(?P<tag>[A-Z][a-z]\w*|details)(?P<header>\s[^<>]*)?(?<!/)>"),
    ("directive_start", r"<(?P<tag>details)[^<>]*>\s*<summary[^<>]*>(?P<title>.*)</summary>"),
    ("directive_title", r"<summary[^<>]*>(?P<title>.*)</summary>"),
    ("block_attributes", r"\{:(?P<header>[^{}]*)\}"),
    (
        "instruction",
        r"\([\w:./-]+\)=|\[+_?(TOC|toc)_?\]+|-+8<-+.*|\+\+\+( *\{.*)?|\\(newpage|pagebreak)",
    ),
    ("instruction", r"""import (.+ from )?['"].*[@./].*['"];?|\*\[[^\]]+\]: .*"""),
]
_INDENTED_DIRECTIVE = re.compile(r"(?:!!!|\?\?\?\+?) *(?P<header>\w.*)|===[+!]* +(?P<title>\".*)")
_FORMULA_START = re.compile(r"\$\$|\\\[$|\\begin\{(?P<environment>[a-zA-Z]+\*?)\}")


@cache
def block_parser(*, html: bool = True, indented_code: bool = True) -> MarkdownIt:
    """It leaves the inline text unparsed, so that its length can be checked first."""
    parser = _parser().enable("table").use(deflist_plugin).disable("inline")
    if not html:
        parser.disable("html_block")
    if not indented_code:
        parser.disable("code")
    for rule in (_marker_line, _indented_directive, _display_formula):
        interrupts = ["paragraph", "reference", "blockquote", "list"]
        parser.block.ruler.before("table", rule.__name__, rule, {"alt": interrupts})
    return parser


def plain_parser(listings: Mapping[int, int], *, indented_code: bool) -> MarkdownIt:
    """It knows only the structure that people also type into plain text.

    `listings` gives for the first line of each the line after it.
    """

    def listing(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if start in listings and not silent:
            state.line = min(listings[start], end)
            token = state.push("code_block", "code", 0)
            token.content = dedent(state.getLines(start, state.line, 0, keepLastLF=True))
            token.map = [start, state.line]
        return start in listings

    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable("table")
    parser.disable(["inline", "html_block", "reference", "lheading"])
    parser.block.ruler.before("table", "listing", listing, {"alt": ["paragraph", "list"]})
    return parser if indented_code else parser.disable("code")


@cache
def inline_parser() -> MarkdownIt:
    """Return the shared parser for the markup within a paragraph."""
    parser = _parser().enable("strikethrough")
    parser.inline.ruler.before("escape", "span", _span)
    return parser


@cache
def html_parser() -> MarkdownIt:
    """For text that has tags and entities, but is not Markdown."""
    return MarkdownIt("zero", {"html": True}).enable(["html_inline", "entity"])


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING})
    return parser.use(footnote_plugin, inline=False, move_to_end=False)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


def _span(state: StateInline, silent: bool) -> bool:
    for kind, pattern in _SPANS:
        if found := _compiled(pattern).match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content, token.meta = found[0], found.groupdict("")
            state.pos = found.end()
            return True
    return False


def _line(state: StateBlock, number: int) -> str:
    if state.is_code_block(number):
        return ""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _marker_line(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """A directive's start and end are tokens of their own, since either may be missing."""
    line = _line(state, start)
    for kind, pattern in _LINES:
        if found := _compiled(pattern).fullmatch(line):
            if not silent:
                token = state.push(kind, "", 0)
                token.meta, token.map = found.groupdict(""), [start, start + 1]
                token.content = line
                state.line = start + 1
            return True
    return False


def _indented_directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An admonition or a tab of MkDocs, which holds the indented lines below it."""
    found = _INDENTED_DIRECTIVE.fullmatch(_line(state, start))
    if not found or silent:
        return bool(found)
    token = state.push("directive_open", "", 1)
    token.meta, token.map = found.groupdict(""), [start, start + 1]
    outer_indent, state.blkIndent = state.blkIndent, state.sCount[start] + 4
    state.line = start + 1
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent = outer_indent
    state.push("directive_close", "", -1)
    return True


def _display_formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It may hold blank lines, and lines that would otherwise start a list or end a heading."""
    opening = _FORMULA_START.match(_line(state, start))
    if not opening:
        return False
    environment = opening["environment"]
    closing = rf"\end{{{environment}}}" if environment else opening[0].replace("[", "]")
    offset = state.bMarks[start] + state.tShift[start] + opening.end()
    stop = state.src.find(closing, offset, min(offset + MAX_CHARACTERS, state.eMarks[end - 1]))
    if stop < 0:
        return False
    last = start + state.src.count("\n", offset, stop)
    after = state.src[stop + len(closing) : state.eMarks[last]]
    if not re.fullmatch(r"[ .,]*(\([\w:.-]+\)|\{#[^{}]*\})? *", after):  # at most a label
        return False
    if not silent:
        lines = state.getLines(start, last + 1, state.blkIndent, False).strip()
        tex = lines[opening.end() : lines.rindex(closing)]
        token = state.push("display_formula", "", 0)
        token.content = opening[0] + tex + closing if environment else tex
        token.map = [start, last + 1]
        state.line = last + 1
    return True
