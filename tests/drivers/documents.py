"""Small documents in each format, and what the converters make of them."""

import io
import re
import zipfile
from pathlib import Path

import docx
import nbformat
import pptx
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from howcome.explainer.authoring.outline import Problems
from howcome.explainer.formats.documents.conversion import convert
from howcome.explainer.formats.source import Source

PAGE = (600, 800)
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
HALF = "<m:f><m:num><m:r><m:t>π</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"


def markdown(name, content):
    """The passages of the converted document, with every picture named alike."""
    content = content.encode() if isinstance(content, str) else content
    text, _ = convert(Source(Path(name), content, Problems()))
    return re.sub(r"\(\w{16}\.\w+\)", "(picture)", text).strip().split("\n\n")


def picture(colour="teal", size=(80, 60), kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind)
    return file.getvalue()


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def with_part(archive, name, change):
    """The archive with one of its parts changed or added."""
    whole, file = zipfile.ZipFile(io.BytesIO(archive)), io.BytesIO()
    parts = {each: whole.read(each) for each in whole.namelist()}
    parts[name] = change(parts.get(name, b"").decode()).encode(errors="replace")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as changed:
        for each, content in parts.items():
            changed.writestr(each, content)
    return file.getvalue()


class Pdf:
    """Sets lines of text from the top of the page down."""

    def __init__(self, size=PAGE, **options):
        self.canvas = Canvas(io.BytesIO(), size, invariant=True, **options)
        self.height, self.top = size[1], 100

    def write(self, *lines, left=70, size=10, font="Helvetica", gap=8):
        for line in lines:
            self.top += 1.2 * size
            self.put(line, left, self.top, size, font)
        self.top += gap
        return self

    def put(self, text, left, top, size=10, font="Helvetica"):
        """What follows a ^ is raised, up to the next one."""
        line = self.canvas.beginText(left, self.height - top)
        for at, part in enumerate(text.split("^")):
            line.setFont(font, size * (0.7 if at % 2 else 1))
            line.setRise(0.35 * size * (at % 2))
            line.textOut(part)
        line.setRise(0)
        self.canvas.drawText(line)
        return self

    def heading(self, text, size=14):
        return self.write(text, size=size, font="Helvetica-Bold")

    def row(self, *cells, font="Helvetica"):
        self.top += 16
        for at, cell in enumerate(cells):
            self.put(cell, 70 + 130 * at, self.top, font=font)
        return self

    def picture(self, width=120, height=90, left=70):
        self.top += height
        image = ImageReader(io.BytesIO(picture()))
        self.canvas.drawImage(image, left, self.height - self.top, width, height)
        self.top += 8
        return self

    def turn(self):
        self.canvas.showPage()
        self.top = 100
        return self

    def content(self):
        return self.canvas.getpdfdata()


def add_slide(presentation, title, *points, layout=1):
    """A point is indented by two spaces for each level."""
    slide = presentation.slides.add_slide(presentation.slide_layouts[layout])
    slide.shapes.title.text = title
    for at, point in enumerate(points):
        frame = slide.placeholders[1].text_frame
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.text, paragraph.level = point.strip(), (len(point) - len(point.lstrip())) // 2
    return slide


def notebook(*cells):
    """A text stands for a Markdown cell."""
    cells = [nbformat.v4.new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
    metadata = {"language_info": {"name": "python"}}
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata)).encode()


def handbook(suffix, *sections):
    """A document titled "Bees" with sections of one sentence, each on a page of its own."""
    sections = sections or (
        ("Hives", "A hive holds one queen and many workers."),
        ("Honey", "Honey is taken at the end of summer."),
    )
    match suffix:
        case ".pdf":
            pdf = Pdf().heading("Bees", 24)
            for title, text in sections:
                pdf.heading(title).write(text).turn()
            return pdf.content()
        case ".docx":
            document = docx.Document()
            document.add_heading("Bees", 0)
            for title, text in sections:
                document.add_heading(title, 1)
                document.add_paragraph(text)
            return saved(document)
        case ".pptx":
            presentation = pptx.Presentation()
            add_slide(presentation, "Bees", layout=0)
            for section in sections:
                add_slide(presentation, *section)
            return saved(presentation)
        case ".ipynb":
            return notebook("# Bees", *(f"## {title}\n\n{text}" for title, text in sections))
        case ".html":
            parts = "".join(f"<h2>{title}</h2>\n<p>{text}</p>\n" for title, text in sections)
            return f"<html><body>\n<h1>Bees</h1>\n{parts}</body></html>".encode()


def passages(document):
    is_pdf = isinstance(document, Pdf)
    name, content = ("a.pdf", document.content()) if is_pdf else ("a.docx", saved(document))
    return [text for text in markdown(name, content) if not text.startswith("<!-- page")]
