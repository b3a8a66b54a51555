"""Long texts in pieces that a platform takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from howcome.bot.channels.formatting.spans import Span, plain

MAX_SPANS = 80  # Telegram ignores styles past the 100th, and Slack limits a message's JSON

_BREAKS = ("\n\n", "\n", ". ", " ")


def split(spans: Sequence[Span], limit: int) -> Iterator[list[Span]]:
    """Each piece has at most `limit` UTF-16 units, with its links' addresses, and is not blank."""
    rest = _joined(spans)
    while (text := plain(rest)).strip():
        room = _room(rest, limit)
        place = room if room == len(text) else _outside_span(rest, _last_break(text[:room]), room)
        piece, rest = _cut(rest, place)
        if plain(piece).strip():
            yield _trimmed(piece)


def shortened(text: str, limit: int) -> str:
    """At most `limit` UTF-16 units, with an ellipsis if any are left out."""
    return text if utf16_length(text) <= limit else text[: _room([Span(text)], limit - 1)] + "…"


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _joined(spans: Sequence[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].kind == span.kind == "text":
            joined[-1] = Span(joined[-1].text + span.text)
        elif span.text:
            joined.append(span)
    return joined


def _room(spans: Sequence[Span], limit: int) -> int:
    """How many characters fit."""
    count = 0
    for span in spans[:MAX_SPANS]:
        limit -= len(span.url)
        for character in span.text:
            limit -= utf16_length(character)
            if limit < 0:
                return max(count, 1)
            count += 1
    return count


def _last_break(text: str) -> int:
    for mark in _BREAKS:
        if (place := text.rfind(mark, len(text) // 2)) >= 0:
            return place + len(mark)
    return len(text)


def _outside_span(spans: Sequence[Span], place: int, room: int) -> int:
    """A formula, code or a link is cut only if it is longer than a whole piece."""
    start = 0
    for span in spans:
        end = start + len(span.text)
        if start < place < end and span.kind != "text":
            return end if end <= room else start or place
        start = end
    return place


def _cut(spans: Sequence[Span], place: int) -> tuple[list[Span], list[Span]]:
    before, after = [], []
    for span in spans:
        if head := span.text[:place]:
            before.append(replace(span, text=head))
        if tail := span.text[place:]:
            after.append(replace(span, text=tail))
        place -= len(head)
    return before, after


def _trimmed(spans: Sequence[Span]) -> list[Span]:
    """The indentation of the first line stays, since it may be code."""
    text = plain(spans)
    kept, _ = _cut(spans, len(text.rstrip()))
    return _cut(kept, len(text) - len(text.lstrip("\n")))[1]
