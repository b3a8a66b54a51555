"""The text exports of Anki and Quizlet: a card to a row, and no header row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from howcome.explainer.authoring.cards import Sides, card, has_cloze, sides_in
from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.outline import Entry, Place, UnreadableError, excerpt
from howcome.explainer.formats.card_fields import field_text, shown_words
from howcome.explainer.formats.coverage.ledger import Rule
from howcome.explainer.formats.markdown.images import picture
from howcome.explainer.formats.rows import Row, rows_in
from howcome.explainer.formats.source import Source, limit_facts, limit_length
from howcome.explainer.language.grammar import fixed

CARD_SHARE = 0.6  # of the lines of a text, for it to be a deck; the others continue a card
SPACED_SHARE = 0.9  # the same, if a space follows the separator; a title is not counted

_ANKI_KEYS = re.compile(r"separator|html|tags|columns|notetype|deck|[a-z ]+ column")
_SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "space": " ",
    "pipe": "|",
    "colon": ":",
}
# Prose has a space after its commas, and a list pasted from Word has a tab after each marker.
_CARD_LINES = {
    "\t": re.compile(r"(?!(?:\w{1,3}[.)]|[-*\u2022\u00b7\uf0b7])\t)\S[^\t]*\t.*\S"),
    ";": re.compile(r"[^;\s][^;]*(;|\?; )\S"),
    ",": re.compile(r"[^,\s][^,]*(?!(?<=\d),\d{3}\b),\S"),
}
# A semicolon within a tag parts no sides.
_SPACED_CARD = re.compile(r"(?![-*\u2022#] |\d+[.)] )[^;\s<](?:[^;<]|<[^<>]*>)*+; +\S")
# The lines at the top that start with "#", up to the first that has a card's tabs in it.
_TOP = re.compile(r"\s*(#(?:[A-Za-z ]+:.*|[^\t\n]*\t*)(\n+|\Z))*")
_TERM_ALONE = re.compile(r"[^\t]+\t+")
_OCCLUSION = re.compile(r"\{\{c[\d,]+::image-occlusion:")


def anki_headers(text: str) -> Mapping[str, str]:
    """The lines such as `#separator:tab` with which Anki starts a file."""
    top = _TOP.match(text)
    pairs = re.findall(r"(?m)^#([A-Za-z ]+):(.*)", top[0] if top else "")
    return {key.lower(): value for key, value in pairs if _ANKI_KEYS.fullmatch(key.lower())}


def read_anki(source: Source, text: str, headers: Mapping[str, str]) -> Entry:
    """Read a deck that Anki exported, as its header lines describe it."""
    top = _TOP.match(text)
    text = "\n" * top[0].count("\n") + text[top.end() :] if top else text
    named = headers.get("separator", "").rstrip(",;\t") or headers.get("separator", "")[:1]
    separator = _SEPARATORS.get(named.strip().lower(), named) or separator_of(text) or "\t"
    if len(separator) != 1 or separator == '"':
        raise UnreadableError(f"the separator must be one of {', '.join(_SEPARATORS)}", line=1)
    special = {
        int(column[0]) - 1: key
        for key, value in headers.items()
        if key in ("guid column", "notetype column", "deck column", "tags column")
        and (column := re.search(r"\d{1,4}", value))
    }
    labels = headers.get("columns", "").split(separator)
    sides = sides_in([label for at, label in enumerate(labels) if at not in special])
    is_html = headers["html"].strip().lower().startswith("true") if "html" in headers else None
    deck = _Deck(source, is_html, sides or Sides())
    deck.outline.text = headers.get("deck", "").replace("::", ": ")
    for number, cells in rows_in(_without_comments(text, separator, special, source), separator):
        if any(map(_OCCLUSION.search, cells)):
            source.findings.warn(Place(number), "an image occlusion is not read; it is left out")
            continue
        if len(cells) == 1 and cells[0].strip() and not has_cloze(cells[0]):
            message = f"{excerpt(cells[0])} lacks the separator {separator!r}; it is left out"
            source.findings.warn(Place(number), message)
            continue
        names = [cell for at, cell in enumerate(cells) if special.get(at) == "deck column"]
        fields = [cell for at, cell in enumerate(cells) if at not in special]
        deck.add((number, fields), "".join(names).replace("::", ": "))
    return deck.outline


def _without_comments(
    text: str, separator: str, special: Mapping[int, str], source: Source
) -> str:
    """Empty the lines that start with "#", unless they go on with a field in quotes.

    A note's GUID may start with that sign too, and older exporters did not put it in quotes.
    """
    quoted = rf'(?:^|(?<={re.escape(separator)}))"(?:[^"]|"")*+"'

    def emptied(found: re.Match[str]) -> str:
        if found[0][0] == '"' or (special.get(0) == "guid column" and separator in found[0]):
            return found[0]
        source.ledger.show(Place(), found[0])
        source.ledger.leave_out(Rule.COMMENTS, found[0])
        return ""

    return re.sub(rf"(?m){quoted}|^#.*", emptied, text)


def separator_of(text: str) -> str | None:
    """What stands between term and definition, if the text is a deck."""
    lines = [line for line in _by_lines(text).split("\n") if re.search(r"\w", line)]
    for separator, pattern in _CARD_LINES.items():
        # A card whose definition is still to be written speaks neither for a deck nor against.
        telling = (line for line in lines if separator != "\t" or not _TERM_ALONE.fullmatch(line))
        matches = [pattern.match(line) is not None for line in telling]
        # A title may stand above the cards.
        below_title = matches[matches.index(True) :] if any(matches[:3]) else matches
        least = 1 if separator == "\t" and all(matches) else 2
        if sum(matches) >= max(least, CARD_SHARE * len(below_title)):
            return separator
    # Prose has a space after its semicolons too, but not one of those on nearly every line.
    parted = sum(_SPACED_CARD.match(line) is not None for line in lines)
    return ";" if parted >= max(3, SPACED_SHARE * (len(lines) - 1)) else None


def read_rows(source: Source, rows: Iterable[Row]) -> Entry:
    """Read a deck whose rows each hold a front, a back and any remarks."""
    deck = _Deck(source, None, Sides())
    for row in rows:
        deck.add(row)
    return deck.outline


def read(source: Source, text: str, separator: str) -> Entry:
    """Read a deck with one card to a line, whose sides the separator parts."""
    deck = _Deck(source, None, Sides())
    rows = [row for row in rows_in(_by_lines(text), separator, lenient=True) if any(row[1])]
    for number, cells in _whole_cards(rows):
        if len(cells) == 1:
            source.ledger.show(Place(number), cells[0])
            deck.outline.text = deck.outline.text or cells[0].lstrip("# ")
        else:
            deck.add((number, cells if separator == "\t" else _unsplit(cells, separator)))
    return deck.outline


def _by_lines(text: str) -> str:
    """Quizlet can also put all cards on one line, with semicolons between them."""
    line = text.strip()
    if "\n" in line or ";" not in line:
        return text
    if "\t" in line:
        return re.sub(r";(?=[^\t;]+\t)|;$", "\n", line)
    return re.sub(r";(?=[^,;\s][^,;]*,\S)|;$", "\n", line)


def _whole_cards(rows: Iterable[Row]) -> Iterator[Row]:
    """Quizlet quotes nothing, so a row of one cell is another line of the definition above."""
    whole: list[tuple[int, list[str]]] = []
    for number, cells in rows:
        if len(cells) == 1 and whole and len(whole[-1][1]) > 1:
            whole[-1][1][-1] += "\n" + cells[0]
            limit_length(len(whole[-1][1][-1]), number)
        else:
            is_title = not whole or len(whole[-1][1]) == 1
            whole.append((number, list(cells[:1] if is_title and not any(cells[1:]) else cells)))
    return iter(whole)


def _unsplit(cells: Sequence[str], separator: str) -> list[str]:
    """A definition may hold the separator."""
    return [cells[0], separator.join(filter(None, cells[1:]))]


class _Deck:
    """Where nothing says whether the fields are HTML, each is that has a tag."""

    def __init__(self, source: Source, is_html: bool | None, sides: Sides) -> None:
        self.outline = Entry("topic", "")
        self._source = source
        self._is_html = is_html
        self._sides = sides
        self._blocks: dict[str, Entry] = {}
        self._cards = 0

    def add(self, row: Row, block: str = "") -> None:
        number, fields = row
        if not any(map(str.strip, fields)):
            return
        shown = [self._shown(field, number) for field in fields]
        if fact := self._card(shown, Place(number)):
            if (name := plain(block)) not in self._blocks:
                self._blocks[name] = self.outline.add("block", block, fact.place)
            self._blocks[name].children.append(fact)
            self._cards += 1
            limit_facts(self._cards, number)
        else:
            self._source.ledger.leave_out(Rule.WARNED, shown_words("\n".join(fields)))
            name = excerpt(" ".join(fields))
            self._source.findings.warn(Place(number), f"{name} lacks a side; it is left out")

    def _card(self, shown: Sequence[tuple[str, list[Entry]]], place: Place) -> Entry | None:
        texts = [text for text, _ in shown]
        front, on_front = shown[self._sides.front] if self._sides.front < len(shown) else ("", [])
        if on_front and not front:
            fact = card(fixed("card_picture"), "".join(texts[self._sides.back :][:1]), place)
        else:
            fact = self._sides.card(texts, place)
        if fact:
            fact.children[0].children += map(replace, on_front[:1])
            fact.children += (picture for _, pictures in shown for picture in pictures)
            for at, text in enumerate(texts):
                if at not in self._sides.columns:
                    fact.add("detail", text)
        return fact

    def _shown(self, field: str, line: int) -> tuple[str, list[Entry]]:
        limit_length(len(field), line)
        self._source.ledger.show(Place(line), shown_words(field))
        text, images = field_text(field, self._is_html, self._source.ledger)
        pictures = (picture(self._source, {}, image, line) for image in images)
        return text, list(filter(None, pictures))
