"""Documents: a converter to each format, which gives Markdown and pictures."""

from howcome.explainer.authoring.outline import Entry
from howcome.explainer.formats.documents.conversion import SUFFIXES, convert
from howcome.explainer.formats.markdown import read_converted
from howcome.explainer.formats.source import Source

__all__ = ["SUFFIXES", "read"]


def read(source: Source) -> Entry:
    """Convert a document to Markdown, and read that as an outline."""
    return read_converted(source, *convert(source))
