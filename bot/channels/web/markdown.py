"""A message's Markdown as HTML that is safe to put into any page.

Topics keep lists, tables, code, links, formulas and bold. All else, such as tags and `#`, is text.
"""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from howcome.bot.channels.formatting.dollars import DISPLAY, INLINE
from howcome.bot.channels.formatting.markdown import message_parser
from howcome.bot.channels.formatting.mathml import to_mathml

_ADDRESS = re.compile(r"(https?://[^\s<>\"]*[\w/])")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("http://", "https://", "mailto:"))


def to_html(text: str) -> str:
    """Render a message's Markdown as HTML, in which a user's own tags stay text."""
    return str(_MARKDOWN.render(text))


def title_html(title: str) -> str:
    """For the inside of a button, where there is no room for a block or a link."""
    [line] = _MARKDOWN.parseInline(title)
    return "".join(map(_in_title, line.children or ()))


def _in_title(token: Token) -> str:
    if token.type in (INLINE, DISPLAY):
        return _formula_html(token, display=False)
    if token.type == "code_inline":
        return f"<code>{escape(token.content)}</code>"
    return " " if token.tag == "br" else escape(token.content)


def _opening(address: object) -> str:
    return f'<a href="{escape(str(address))}" target="_blank" rel="noopener noreferrer">'


def _in_link(tokens: Sequence[Token], place: int) -> bool:
    edges = (token.type for token in reversed(tokens[:place]) if token.tag == "a")
    return next(edges, None) == "link_open"


def _link(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    return _opening(tokens[place].attrs["href"])


def _image(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    """As a link, since nothing is loaded from other hosts."""
    address = tokens[place].attrs["src"]
    label = escape(tokens[place].content or str(address))
    return label if _in_link(tokens, place) else f"{_opening(address)}{label}</a>"


def _text(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    """With bare addresses as links."""
    text = tokens[place].content
    if "://" not in text or _in_link(tokens, place):
        return escape(text)
    return "".join(
        f"{_opening(piece)}{escape(piece)}</a>" if index % 2 else escape(piece)
        for index, piece in enumerate(_ADDRESS.split(text))
    )


def _formula(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    return _formula_html(tokens[place], display=tokens[place].type == DISPLAY)


def _formula_html(token: Token, *, display: bool) -> str:
    source = escape(token.markup + token.content + token.markup)
    return to_mathml(token.content, display=display) or f"<code>{source}</code>"


def _line_break(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    """A displayed formula is on a line of its own already."""
    is_beside_formula = any(
        token.type == DISPLAY for token in tokens[max(place - 1, 0) : place + 2]
    )
    return "\n" if is_beside_formula else "<br>\n"


def _cell(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    """Aligned by a class, since a page's Content Security Policy may forbid a `style`."""
    token = tokens[place]
    side = str(token.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{token.tag} class="{side}">' if side else f"<{token.tag}>"


_MARKDOWN = message_parser(_Markdown)
_MARKDOWN.add_render_rule("link_open", _link)
_MARKDOWN.add_render_rule("image", _image)
_MARKDOWN.add_render_rule("text", _text)
_MARKDOWN.add_render_rule("softbreak", _line_break)
_MARKDOWN.add_render_rule("th_open", _cell)
_MARKDOWN.add_render_rule("td_open", _cell)
_MARKDOWN.add_render_rule(INLINE, _formula)
_MARKDOWN.add_render_rule(DISPLAY, _formula)
