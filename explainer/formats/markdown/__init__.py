"""Markdown in its common dialects, which is also what other documents are converted to."""

from howcome.explainer.formats.markdown.reader import read, read_converted, read_plain
from howcome.explainer.formats.markdown.writer import write

__all__ = ["read", "read_converted", "read_plain", "write"]
