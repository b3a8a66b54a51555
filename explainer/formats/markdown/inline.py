"""A paragraph as chat text: code, formulas and web links stay, while emphasis and tags go."""

import html
import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath

from markdown_it.token import Token

from howcome.explainer.authoring.pictures import SUFFIXES
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.markdown.templates import attribute

# Anything else in angle brackets is taken for text, as in "List<String>" or "<script>".
_TAG = re.compile(
    r"<!--.*|</?(?P<name>a|abbr|b|big|br|center|cite|code|del|details|dfn|div|em|font|h\d|hr|i|img"
    r"|ins|kbd|li|mark|ol|p|picture|pre|q|s|samp|small|source|span|strike|strong|sub|summary|sup"
    r"|table|tbody|td|th|thead|tr|tt|u|ul|var|wbr)(\s[^<>]*)?/?>"
    r"|(?-i:</[A-Z]\w*>|<[A-Z]\w*(\s[^<>]*=[^<>]*|\s*/)>)",  # a component of MDX
    re.IGNORECASE | re.DOTALL,
)
_UNCLOSED_TAGS = re.compile(r"br|hr|img|wbr|source|p|li|div|[ou]l|table|t[rdh]|tbody|thead|center")
_BOLD = re.compile(r"`[^`]*`|(?<![\w*])\*\*(?=[^\s*])([^*\n]+)(?<=\S)\*\*(?![\w*])")
_ENCLOSING_TAGS = ("a", "code", "del", "s", "strike", "sub", "sup")
_PROSE_ROLES = ("ref", "doc", "term", "abbr", "numref", "guilabel", "menuselection", "download")


@dataclass(frozen=True)
class Image:
    address: str
    description: str


def chat_text(tokens: Sequence[Token], ledger: Ledger | None = None) -> tuple[str, list[Image]]:
    """Return the text, and the local images that stood in it."""
    tags = (token.content.lower() for token in tokens if token.type == "html_inline")
    writer = _Writer(ledger or Ledger(), {tag.strip("</> ") for tag in tags if tag[1] == "/"})
    for token in tokens:
        writer.add(token)
    return writer.text(), writer.images


def without_bold(text: str) -> str:
    """Remove the stars around a bold phrase, in a text that is otherwise not Markdown."""
    return _BOLD.sub(lambda found: found[1] or found[0], text)


def emphasised_phrases(tokens: Sequence[Token]) -> list[str]:
    """List the runs of plain text that are set in bold or italics."""
    return [
        token.content.strip(" .,:;")
        for opening, token, closing in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if opening.type in ("strong_open", "em_open")
        and token.type == "text"
        and closing.nesting < 0
    ]


def has_tags(text: str) -> bool:
    """Whether it is HTML. A lone `<b>` is more likely text about HTML."""
    return re.search(r"</[a-z]+>|<br ?/?>.|<img |&nbsp;", text) is not None


def is_remote(address: str) -> bool:
    """Tell whether an address leads to the web or to an email address."""
    return re.match(r"(https?:)?//|mailto:", address, re.IGNORECASE) is not None


def script(text: str, kind: str) -> str:
    """As a "sup" or "sub" in Unicode's own characters, or else in the notation of plain text."""
    if re.fullmatch(r"\[.*\]", text):
        return ""  # the mark of a footnote
    if not any(map(str.isalnum, text)) and not set(text) <= _scripts(kind).keys():
        return text
    if set(text) <= _scripts(kind).keys():
        return "".join(_scripts(kind)[character] for character in text)
    sign = "^" if kind == "sup" else "_"
    return sign + (text if text.isalnum() else f"({text})")


@cache
def _scripts(kind: str) -> Mapping[str, str]:
    tag = "<super>" if kind == "sup" else "<sub>"
    codes = (
        0xB2,
        0xB3,
        0xB9,
        *range(0x2B0, 0x2E4),
        *range(0x1D2C, 0x1DC0),
        *range(0x2070, 0x209D),
    )
    forms = (form for form in map(chr, codes) if unicodedata.decomposition(form).startswith(tag))
    table = {unicodedata.normalize("NFKC", form): form for form in forms}
    return table | {"-": table["\N{MINUS SIGN}"]}


class _Writer:
    """`closed` has the names of the tags that the text closes."""

    def __init__(self, ledger: Ledger, closed: Container[str]) -> None:
        self._ledger = ledger
        self._closed = closed
        self.images: list[Image] = []
        self._pieces: list[str] = []
        # What is open: its kind, its address or sign, and its first piece.
        self._open: list[tuple[str, str, int]] = []

    def text(self) -> str:
        lines = (line.strip() for line in "".join(self._pieces).split("\n"))
        return re.sub(" {2,}", " ", "\n".join(filter(None, lines)))

    def add(self, token: Token) -> None:
        kind = token.type.rpartition("_")[0]
        if token.nesting > 0:
            is_autolink = token.markup == "autolink"
            detail = "" if is_autolink else str(token.attrs.get("href", token.markup))
            self._open.append((kind, detail, len(self._pieces)))
        elif token.nesting < 0:
            self._close(kind)
        elif piece := self._piece(token):
            self._pieces.append(piece)

    def _piece(self, token: Token) -> str:
        label = str(token.meta.get("label", ""))
        match token.type:
            case "text" | "text_special":
                return re.sub("[\n\xa0]", " ", token.content)
            case "code_inline":
                space = " " if "`" in token.content else ""
                return token.markup + space + token.content + space + token.markup
            case "softbreak":
                return " "
            case "hardbreak":
                return "\n"
            case "formula":
                sign = "$$" if token.content.startswith("$$") else "$"
                return sign + " ".join("".join(token.meta.values()).split()) + sign
            case "html_inline":
                return self._tag(token.content)
            case "image":
                description, _ = chat_text(token.children or [])
                return self._image(str(token.attrs["src"]), description)
            case "embed" if PurePath(token.meta["target"]).suffix.lower() in SUFFIXES:
                return self._image(token.meta["target"], label)
            case "wikilink":
                note, _, heading = token.meta["target"].partition("#")
                return label or PurePath(note).name or heading
            case "role":
                return _role(token.meta["name"], label)
            case "span":
                return label
            case "superscript" | "subscript":
                return script(label, token.type[:3])
            case "attributes" if self.images and attribute("(?:fig-)?alt", token.content):
                description = attribute("(?:fig-)?alt", token.content)
                self.images[-1] = Image(self.images[-1].address, description)
        return ""

    def _image(self, address: str, description: str) -> str:
        description = re.sub(r"(^|\|)\d+(x\d+)?$", "", description)  # its size, in Obsidian
        if not is_remote(address):
            self.images.append(Image(address, description))
            return ""
        is_badge = any(kind in ("link", "a") for kind, _, _ in self._open)
        return "" if is_badge else f"![{description}]({address})"

    def _tag(self, markup: str) -> str:
        tag = _TAG.fullmatch(markup)
        if not tag:
            return markup
        name = (tag["name"] or "").lower()
        if name and not self._is_markup(name, markup):
            return markup
        if markup.startswith("<!--"):
            self._ledger.leave_out(Rule.COMMENTS, markup)
        if name == "img":
            address, description = (
                html.unescape(attribute(key, markup)) for key in ("src", "alt")
            )
            return self._image(address, description)
        if name in _ENCLOSING_TAGS and markup.startswith("</"):
            self._close(name)
        elif name in _ENCLOSING_TAGS and not markup.endswith("/>"):
            self._open.append((name, html.unescape(attribute("href", markup)), len(self._pieces)))
        return "\n" if name in ("br", "div", "li", "p", "tr") else ""

    def _is_markup(self, name: str, markup: str) -> bool:
        """Tell a tag from the middle of "a<b and b>c", which nothing closes."""
        if name in self._closed or markup.endswith("/>") or re.search("=[\"']", markup):
            return True
        return bool(_UNCLOSED_TAGS.fullmatch(name)) and ("=" in markup or " " not in markup)

    def _close(self, kind: str) -> None:
        if not (self._open and self._open[-1][0] == kind):
            return
        _, detail, start = self._open.pop()
        before = self._pieces[start - 1][-1:] if start else ""
        inner = "".join(self._pieces[start:])
        if kind in ("s", "del", "strike"):  # what is struck out no longer holds
            self._ledger.leave_out(Rule.STRUCK, inner)
            inner = ""
        self._pieces[start:] = [_enclosed(kind, detail, inner, before)]


def _enclosed(kind: str, detail: str, text: str, before: str) -> str:
    match kind:
        case "link" | "a" if is_remote(detail) and text.strip():
            return f"[{text}]({detail.replace('(', '%28').replace(')', '%29')})"
        case "em" | "strong" if _is_arithmetic(before, detail, text):
            return detail + text + detail
        case "sup" | "sub":
            return script(text, kind)
        case "code":
            return f"`{text}`"
    return text


def _is_arithmetic(before: str, sign: str, text: str) -> bool:
    """Stars between operands, as in 2*3*4 or x**2 + y**2, are no emphasis."""
    operands = {"*": r"[A-Za-z\d)\]][\w(]", "**": r"[A-Za-z\d)\]][\d(]"}
    return bool(before and sign in operands and re.match(operands[sign], before + text))


def _role(name: str, content: str) -> str:
    """A role of MyST, such as {ref}`the guide <guide>`."""
    label = re.sub(r"(?<=\S)\s*<[^<>]*>$", "", content).lstrip("~")
    if name in ("sub", "sup"):
        return script(label, name)
    if name.startswith(("cite", "footcite")):
        return ""
    return label if name in _PROSE_ROLES or label != content.lstrip("~") else f"`{label}`"
