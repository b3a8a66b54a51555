"""From a document to Markdown. Each format's library is imported when it is first needed."""

from collections.abc import Mapping

from howcome.explainer.authoring.outline import UnreadableError
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.source import Source

SUFFIXES = (".pdf", ".docx", ".pptx", ".html", ".htm", ".ipynb", ".doc", ".ppt")


def convert(source: Source) -> tuple[str, Mapping[str, bytes]]:
    """The Markdown, and the content of each picture that it names."""
    if not source.content or source.content.isspace():
        raise UnreadableError("the file is empty")
    pictures = Pictures(source)
    match source.path.suffix.lower():
        case ".pdf":
            from howcome.explainer.formats.documents.pdf.reader import markdown_of
        case ".docx":
            from howcome.explainer.formats.documents.office.word import markdown_of
        case ".pptx":
            from howcome.explainer.formats.documents.office.slides import markdown_of
        case ".doc" | ".ppt" as suffix:
            raise UnreadableError(f"this is in the format of Office 97-2003; save it as {suffix}x")
        case ".ipynb":
            from howcome.explainer.formats.documents.notebook import markdown_of
        case _:
            from howcome.explainer.formats.documents.web.page import markdown_of
    markdown = markdown_of(source, pictures)
    pictures.warn_of_missing()
    return markdown, pictures.files
