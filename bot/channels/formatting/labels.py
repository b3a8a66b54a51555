"""What stands for a line of Markdown where only plain text can, as on a button."""

from collections.abc import Sequence

from howcome.bot.channels.formatting.spans import inline_spans, plain


def label_of(markdown: str) -> str:
    return " ".join(plain(inline_spans(markdown)).split()) or markdown


def labels_of(titles: Sequence[str]) -> list[str]:
    """For one reply's buttons. They keep their markup if only that tells them apart."""
    labels = list(map(label_of, titles))
    return labels if len(set(labels)) == len(set(titles)) else list(titles)


def description_in(drawing: str) -> str:
    """An image's `drawing` is a description if it has one line. Empty if it is none."""
    return label_of(drawing.strip()) if len(drawing.strip().splitlines()) == 1 else ""
