"""The words that Markdown shows: all that is left when the plainest markup is taken out."""

import html
import re
from collections.abc import Iterator

from howcome.explainer.authoring.outline import key_named

TAG = r"""</?[A-Za-z][\w:.-]*(?:\s[^<>=]{0,200}=[^<>]{0,2000})?\s*/?>"""

_MARKUP = re.compile(
    rf"""
      !\[\[ [^\[\]]* \]\] | \[\[ [^\[\]|]* (?:\||/) | \[[!^] [^\[\]]* \]  # embeds, marks
    | !\[ [^\[\]]* \] | (?<=\]) (?: \( (?:[^()\n]|\([^()\n]*\))* \) | \[ [^\[\]\n]* \] )  # links
    | <(style|script)\b [^<]* </\1> | {TAG} | (?<=\s) <[\w/.-]+> (?=`)
    | \{{ [ ]* [:.\#] [^{{}}]* \}} | (?<=[)`*\]]) \{{ [^{{}}]* \}} | \{{ [\w:-]+ \}} (?=`)
    | [ ] \^ [\w-]+ $ | (?<=\w) \# [^\[\]|\n]{{1,200}} (?=\]\])  # a place within a note
    | ^[ \t>]* (?: \[ [^\[\]\n]+ \]: [ ]* \S+ (?:[ ]+["'(].*)? $ | \d+[.)] [ ] | [-*+] [ ] \[.\] )
    | ^[ \t>]* (?:[-*+][ ])? (?: ``` | ~~~ | ::: | /// | !!! | \?\?\? ) [^`\n]* `* $
    """,
    re.VERBOSE | re.MULTILINE,
)
_LABEL = re.compile(r"[\s>*+-]*([A-Za-z][A-Za-z _]{1,20}):(?=\s|$)")
_WITHIN_WORD = re.compile(r"(?<=[^\W\d_])(?:\*+|</?(?:b|i|u|em|strong|span)>)(?=[^\W\d_])")


def shown_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, and without a label such as "Example:"."""
    text = _MARKUP.sub(
        lambda markup: " " + "\n" * markup[0].count("\n"), _WITHIN_WORD.sub("", text)
    )
    for number, line in enumerate(text.split("\n"), start=1):
        label = _LABEL.match(line)
        is_label = label and (key_named(label[1]) or label[1].lower().startswith("like "))
        yield number, html.unescape(line[label.end() :] if label and is_label else line)
