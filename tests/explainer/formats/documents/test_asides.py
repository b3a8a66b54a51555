"""Boxes, labels and objectives, whose sections end before the next heading."""

import io

import docx
import pytest
from docx.oxml import parse_xml

from drivers.documents import WORD, Pdf, markdown, picture, saved

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
BOXED = "A keeper in Kent once followed her bees to a field of clover."
AFTER = "They bring back nectar, pollen and water."


def passages(pdf):
    return [text for text in markdown("a.pdf", pdf.content()) if not text.startswith("<!-- page")]


def with_box(pdf, *lines, is_filled=True):
    top = pdf.top
    pdf.heading("A true story", 12).write(*lines)
    box = 60, pdf.height - pdf.top, 400, pdf.top - top
    pdf.canvas.setFillGray(0.9)
    pdf.canvas.rect(*box, stroke=not is_filled, fill=is_filled)
    pdf.canvas.setFillGray(0)
    pdf.top += 10
    return pdf


@pytest.mark.parametrize("is_filled", [True, False])
def test_text_after_a_box_is_under_the_heading_before_it(is_filled):
    pdf = Pdf().heading("Bees", 24).heading("Food", 16).write(PROSE)
    assert passages(with_box(pdf, BOXED, is_filled=is_filled).write(AFTER))[1:] == [
        *("## Food", PROSE, "### A true story", BOXED, "## Food", AFTER)
    ]


def test_a_frame_around_a_heading_alone_does_not_end_its_section():
    pdf = Pdf().heading("Bees", 24).heading("Food", 16).write(PROSE)
    assert passages(with_box(pdf).write(AFTER))[-2:] == ["### A true story", AFTER]


def test_objectives_head_neither_a_box_nor_the_text_after_it():
    pdf = Pdf().heading("Bees", 24).heading("Learning Objectives", 16).write("• Name the castes")
    assert passages(with_box(pdf, BOXED).write(AFTER).heading("Food", 16).write(PROSE))[1:] == [
        *(AFTER, "## Learning Objectives", "- Name the castes", "## A true story", BOXED),
        *("## Food", PROSE),
    ]


def test_text_after_a_box_in_word_is_under_the_heading_before_it():
    document = docx.Document()
    document.add_heading("Bees", 0)
    document.add_heading("Food", 1)
    document.add_paragraph(PROSE)
    cell = document.add_table(1, 1).cell(0, 0)
    cell.add_paragraph("A true story", "Heading 2")
    cell.add_paragraph(BOXED)
    document.add_paragraph(AFTER)
    assert markdown("a.docx", saved(document))[-3:] == [BOXED, "## Food", AFTER]


@pytest.mark.parametrize(("labels", "count"), [(["See:"], 0), (["Food:", "Range:"], 2)])
def test_an_underlined_label_is_a_heading_only_among_its_like(labels, count):
    document = docx.Document()
    document.add_heading("Bees", 0)
    document.add_paragraph(PROSE)
    for label in labels:
        document.add_paragraph().add_run(label).underline = True
        document.add_paragraph(AFTER)
    assert sum(it.startswith("## ") for it in markdown("a.docx", saved(document))) == count


def test_a_lone_bold_instruction_is_no_heading():
    task = "Count the bees and write the number in the blank:"
    pdf = Pdf().heading("Bees", 24).write(PROSE, PROSE).heading(task, 10).write(AFTER)
    assert passages(pdf)[-2:] == [task, AFTER]


@pytest.mark.parametrize(("count", "headings"), [(2, 0), (4, 4)])
def test_many_subtitles_head_sections(count, headings):
    document = docx.Document()
    document.add_heading("Bees", 0)
    for name in ("Food", "Wax", "Swarms", "Mites")[:count]:
        document.add_paragraph(name, "Subtitle")
        document.add_paragraph(PROSE)
    assert sum(it.startswith("## ") for it in markdown("a.docx", saved(document))) == headings


@pytest.mark.parametrize(("prompt", "is_kept"), [("Skills", True), ("[Type a heading]", False)])
def test_a_heading_that_a_template_presets_ends_the_section_before(prompt, is_kept):
    document = docx.Document()
    document.add_heading("Bees", 0)
    content = f"<w:sdtContent><w:r><w:t>{prompt}</w:t></w:r></w:sdtContent>"
    field = f"<w:sdt {WORD}><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{content}</w:sdt>"
    document.add_heading("", 1)._p.append(parse_xml(field))
    document.add_paragraph(PROSE)
    assert any(it.startswith("## ") for it in markdown("a.docx", saved(document))) == is_kept


def test_a_picture_in_a_bold_heading_starts_its_section():
    document = docx.Document()
    document.add_heading("Bees", 0)
    document.add_paragraph(PROSE)
    run = document.add_paragraph().add_run("Food")
    run.bold = True
    run.add_picture(io.BytesIO(picture()))
    assert markdown("a.docx", saved(document))[-2:] == ["## Food", "![](picture)"]
