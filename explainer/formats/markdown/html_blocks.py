"""The HTML that stands between paragraphs, as Markdown."""

from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter


class _Converter(MarkdownConverter):
    def convert_img(self, el: Tag, *_: Any, **__: Any) -> str:
        """The tag stays: markdownify would neither quote its address nor keep it in a table."""
        return str(el)


def as_markdown(markup: str) -> str:
    """Convert a block of HTML within notes to Markdown."""
    converter = _Converter(
        heading_style="atx",
        sup_symbol="<sup>",
        sub_symbol="<sub>",
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
    )
    return converter.convert(markup)
