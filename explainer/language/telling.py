"""Fits a document's sentence to be told apart from the text around it."""

import re
from dataclasses import replace
from functools import lru_cache

from howcome.explainer.language.scope import with_scope
from howcome.explainer.language.words import any_of
from howcome.explainer.topic import Fact

OUTPUT_LINES = 6

_VERBATIM = r"(?s:```.*?```)|`[^`\n]*`|\$[^$\n]*\$|\*\*[^*\n]+\*\*|\[[^\]\n]*\]\([^)\n]*\)"
_WORK = (
    rf"(?!(?:{any_of('months')}) )[A-Z][^();\d]*(?<!\bin)(?<!\bof) "
    r"(?:(?:1[5-9]|20)\d\d[a-z]?|n\.d\.)(?:[,/:][^();]*)?"
)
_REFERENCE = re.compile(
    rf"(?P<kept>{_VERBATIM})| \((?:(?:e\.g\.,|see) )?{_WORK}(?:; {_WORK})*\)"
    r"| \((?:see )?(?:Figure|Table|Exhibit) [\d.]+[a-z]?(?: and Figure [\d.]+)?\)"
    r"|(?<=[a-z)][.,;]) ?[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?!\w)"
)
_SESSION = re.compile(r"(?P<fence>```\w*\n)(?P<lines>\$ (?s:.*?))\n```")
_CONNECTIVE = re.compile(
    r"(?:(?:Additionally|Also|Furthermore|Moreover|However|Nevertheless|Therefore|Thus|Hence"
    r"|Similarly|Likewise|Conversely|Indeed|Interestingly|(?:Not s|S)urprisingly"
    r"|In (?:addition|contrast|fact|other words|turn)|By contrast|On the other hand"
    r"|As (?:\w+ ){0,3}(?:mentioned|discussed|noted|learned|seen|saw|recall)[\w ]{0,30}),"
    r"|But|And|Yet) (?P<first>[a-z](?=[a-z]*\b)|[A-Z])"
)


def as_told(fact: Fact) -> Fact:
    """Drop a document's citations and its links to the sentence before, and set terms in bold."""
    if not fact.source:
        return replace(fact, text=card) if (card := _as_card(fact)) else fact
    return replace(fact, text=_fitted(fact.text, fact.terms), scope=_fitted(fact.scope, ()))


def told_alone(fact: Fact) -> str:
    """Word a fact for a place where its neighbours are not in view."""
    return with_scope(as_told(fact))


def without_references(text: str) -> str:
    """Drop the citations and the pointers to figures."""
    return _REFERENCE.sub(lambda found: found["kept"] or "", text)


def _as_card(fact: Fact) -> str:
    """Set a card's answer apart, above all where its front is a false claim. Else it is empty."""
    claim, _, verdict = fact.text.rpartition(". ")
    if verdict.rstrip(".").lower() in ("true", "false") and "\n" not in claim:
        return f"**{verdict.rstrip('.').capitalize()}:** {claim}"
    term, colon, meaning = fact.text.partition(": ")
    if colon and "\n" not in fact.text and term.casefold() in map(str.casefold, fact.terms):
        return f"**{term}**: {meaning}"
    front = next((it for it in fact.asked_as if fact.text.startswith(f"{it} ")), "")
    back = fact.text.removeprefix(front).strip()
    return f"{front} **{back}**" if front and not {"*", "`", "\n"} & set(back) else ""


@lru_cache(maxsize=2**12)
def _fitted(text: str, terms: tuple[str, ...]) -> str:
    text = _SESSION.sub(_shortened, without_references(text))
    if link := _CONNECTIVE.match(text):
        text = link["first"].upper() + text[link.end() :]
    for term in terms:
        text = _in_bold(term, text)
    return text


def _shortened(session: re.Match[str]) -> str:
    """Keep the commands of a terminal session, and only the start of a long output."""
    lines: list[str] = []
    in_output = 0
    for line in session["lines"].splitlines():
        in_output = 0 if line.startswith("$ ") or lines[-1].endswith("\\") else in_output + 1
        if in_output <= OUTPUT_LINES + 1:
            lines.append(line if in_output <= OUTPUT_LINES else "…")
    return session["fence"] + "\n".join(lines) + "\n```"


def _in_bold(term: str, text: str) -> str:
    """Mark the first mention that stands in plain prose."""
    mention = rf"(?<![\w*/-])(?P<term>{re.escape(term)}s?)(?![\w*'\u2019/-])"
    for found in re.finditer(rf"{_VERBATIM}|{mention}", text, re.IGNORECASE):
        if found["term"]:
            return f"{text[: found.start()]}**{found['term']}**{text[found.end() :]}"
        if term.casefold() in found[0].casefold():
            break
    return text
