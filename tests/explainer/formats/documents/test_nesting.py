"""A heading stands under another only where that is evident, and no line leaves its heading."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.shared import Pt

from drivers.documents import WORD, Pdf, passages
from howcome.explainer.formats.files import read_topic

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
BOLD = "Helvetica-Bold"


def headings(document):
    return [text for text in passages(document) if text.startswith("#")][1:]


def handout():
    document = docx.Document()
    document.add_heading("Bees", 0)
    document.add_paragraph(f"{PROSE} {PROSE} {PROSE}")
    return document


def add_bold(document, text, size=11, style=None):
    run = document.add_paragraph(style=style).add_run(text)
    run.bold, run.font.size = True, Pt(size)


@pytest.mark.parametrize(
    ("first", "second", "is_nested"),
    [
        (("Hives", 14), ("Frames", 13), False),
        (("Hives", 16), ("Frames", 12), True),
        (("Hives", 12), ("Frames", 16), False),
        (("2 Hives", 12), ("2.1 Frames", 12), True),
        (("2.1 Hives", 16), ("2.2 Frames", 12), False),
        (("THE HIVES", 12), ("Frames", 12), False),
    ],
)
def test_a_guessed_heading_is_nested_only_on_evidence(first, second, is_nested):
    pdf, document = Pdf().heading("Bees", 24).write(PROSE), handout()
    for text, size in (first, second):
        pdf.heading(text, size).write(PROSE)
        add_bold(document, text, size)
        document.add_paragraph(PROSE)
    expected = [f"## {first[0]}", f"##{'#' * is_nested} {second[0]}"]
    assert headings(pdf) == headings(document) == expected


def test_a_style_ranks_a_heading_only_if_its_type_agrees():
    document = handout()
    for text, size, style in [
        ("Hives", 11, "Heading 2"),
        ("Roofs", 11, None),
        ("Honey", 16, "Heading 3"),
        ("Jars", 11, "Heading 2"),
    ]:
        add_bold(document, text, size, style)
        document.add_paragraph(PROSE)
    assert headings(document) == ["## Hives", "## Roofs", "## Honey", "### Jars"]


def test_bookmarks_that_miss_a_heading_or_name_a_sentence_change_nothing():
    pdf = Pdf().heading("Bees", 24).heading("Hives").write(PROSE).heading("Honey")
    pdf.write(sentence := "It is taken at the end of summer.").write(PROSE)
    for title in ("Hives", sentence):
        pdf.canvas.bookmarkPage(title)
        pdf.canvas.addOutlineEntry(title, title)
    assert headings(pdf) == ["## Hives", "## Honey"]


def test_the_bold_lines_at_the_top_of_minutes_stay_with_their_meeting():
    document = handout()
    for line in ("Meeting 1", "Date: 3 May", "Chair Ann", "Minutes: Ben", "Agenda:"):
        add_bold(document, line)
    document.add_paragraph(PROSE)
    assert passages(document)[2:7] == [
        *("## Meeting 1", "Date: 3 May", "Chair Ann", "Minutes: Ben", f"Agenda: {PROSE}")
    ]


def test_a_numbered_heading_may_end_like_a_sentence():
    pdf = Pdf().heading("Bees", 24).write(PROSE).heading("Exercise 3: More hives!", 10)
    assert headings(pdf.write(PROSE)) == ["## Exercise 3: More hives!"]


def test_a_single_page_has_no_running_head():
    pdf = Pdf().write(PROSE, PROSE).put("Wear a veil", 70, 785, size=8).put("1", 300, 30)
    assert passages(pdf)[1:] == ["Wear a veil"]


def test_a_glossary_keeps_its_entries_and_its_own_chapter(tmp_path):
    (path := tmp_path / "a.md").write_text(
        "# Bees\n\n## 1. Hives\n\n### 1.1 Summer\n\nCount each drone in June.\n\n"
        "## 2. Definitions\n\nDrone: a male that has no sting.\n"
    )
    summer, glossary = read_topic(path).topic.blocks
    assert [fact.text for fact in summer.facts] == ["Count each drone in June."]
    assert [fact.text for fact in glossary.facts] == ["Drone: a male that has no sting."]
    assert glossary.chapter == "2. Definitions"


def test_bookmarks_do_not_nest_headings_that_look_the_same():
    pdf = Pdf().heading("Bees", 24)
    for level, title in enumerate(("Hives", "Honey")):
        pdf.heading(title).write(PROSE).canvas.bookmarkPage(title)
        pdf.canvas.addOutlineEntry(title, title, level)
    assert headings(pdf) == ["## Hives", "## Honey"]


def test_a_single_letter_that_is_set_like_the_other_headings_is_one():
    pdf = Pdf().heading("Languages", 24).heading("Ada").write(PROSE).heading("C").write(PROSE)
    assert headings(pdf) == ["## Ada", "## C"]


def test_a_half_bold_line_that_counts_on_like_the_headings_is_one():
    document = handout()
    add_bold(document, "Lesson 1: Hives")
    document.add_paragraph(PROSE)
    add_bold(document, "Lesson 2:")
    document.paragraphs[-1].add_run(" Honey")
    document.add_paragraph(PROSE)
    assert headings(document) == ["## Lesson 1: Hives", "## Lesson 2: Honey"]


def test_what_follows_the_last_week_is_no_part_of_it():
    pdf = Pdf().heading("Bees", 24)
    for week in (1, 2, 3):
        pdf.heading(f"Week {week}: Hives", 16).write(PROSE)
    assert headings(pdf.heading("Books", 12).write(PROSE))[-1] == "## Books"


def test_a_letterhead_does_not_keep_the_title_from_being_one():
    pdf = Pdf().heading("The Club", 14).heading("Bees", 24).heading("Hives", 16).write(PROSE)
    assert passages(pdf) == ["# Bees", "The Club", "## Hives", PROSE]


@pytest.mark.parametrize(("line", "is_heading"), [("Hives", True), ("www.bees.example", False)])
def test_an_underlined_line_is_a_heading_unless_it_is_an_address(line, is_heading):
    document = handout()
    document.add_paragraph().add_run(line).underline = True
    document.add_paragraph(PROSE)
    assert headings(document) == [f"## {line}"] * is_heading


def test_a_plain_line_with_the_next_number_of_the_headings_is_one():
    pdf = Pdf().write(PROSE).heading("1. Hives", 10).write(PROSE).write("2. Honey").write(PROSE)
    assert passages(pdf) == [PROSE, r"## 1\. Hives", PROSE, r"## 2\. Honey", PROSE]


def test_the_second_item_of_a_list_is_not_the_second_section():
    pdf = Pdf().heading("Bees", 24).heading("1. Hives").write(PROSE).write("1. Roof", "2. Floor")
    assert headings(pdf) == [r"## 1\. Hives"]


def test_no_chapter_stands_under_a_large_line_of_the_cover():
    document = handout()
    add_bold(document, "Ann and Ben", 20)
    for title in ("Hives", "Honey"):
        document.add_heading(title, 1)
        document.add_paragraph(PROSE)
    assert headings(document) == ["## Ann and Ben", "## Hives", "## Honey"]


def test_headings_that_recur_stand_under_those_that_open_them():
    pdf = Pdf().heading("Bees", 24)
    for kind in ("Drones", "Workers"):
        pdf.heading(kind).heading("Task").write(PROSE).heading("Life").write(PROSE)
    assert headings(pdf.heading("Wax").write(PROSE)) == [
        *("## Drones", "### Task", "### Life", "## Workers", "### Task", "### Life", "## Wax")
    ]


def test_a_plain_item_of_a_list_is_no_heading_for_its_outline_level():
    document = handout()
    item = document.add_paragraph("Smoker", style="List Bullet")
    item._p.pPr.append(parse_xml(f'<w:outlineLvl {WORD} w:val="1"/>'))
    assert passages(document)[-1] == "- Smoker"


def test_a_letterhead_on_every_page_is_no_heading():
    pdf = Pdf()
    for title in ("Hives", "Honey", "Wax"):
        pdf.put("The Club", 70, 50, 14, BOLD).heading(title).write(PROSE)
        for at, line in enumerate(("Ann Lee", "Mill Lane", "Leeds", "England")):
            pdf.put(line, 70, 710 + 12 * at)
        pdf.turn()
    assert passages(pdf) == ["## Hives", PROSE, "## Honey", PROSE, "## Wax", PROSE]


def styled_alike(*outline):
    document = docx.Document()
    document.add_heading("Bees", 0)
    for level, title, has_text in outline:
        document.add_heading(level=level).add_run(title).font.size = Pt(14)
        document.add_paragraph(PROSE * has_text)
    return document


def test_styles_that_look_the_same_do_not_nest():
    document = styled_alike((1, "Hives", True), (2, "Honey", True), (1, "Wax", True))
    assert headings(document) == ["## Hives", "## Honey", "## Wax"]


@pytest.mark.parametrize(("has_text", "last"), [(False, "Age"), (True, "Dose")])
def test_styles_that_look_the_same_nest_if_their_order_bears_it_out(has_text, last):
    outline = [(1, "Adult", has_text), (2, "Dose", True), (1, "Child", has_text), (2, last, True)]
    assert headings(styled_alike(*outline)) == ["## Adult", "### Dose", "## Child", f"### {last}"]


def bold_lines(size, *lines):
    document = docx.Document()
    for line in lines:
        run = document.add_paragraph().add_run(line)
        run.bold, run.font.size = True, Pt(size)
    document.add_paragraph(PROSE * 2)
    return document


def test_a_title_of_two_lines_is_one():
    assert passages(bold_lines(22, "Biology 101", "Bees"))[0] == "# Biology 101: Bees"


def test_the_first_bold_field_of_a_form_is_no_heading():
    assert headings(bold_lines(11, "Team: Six", "Name: Ann", "Date: 4 May")) == []


def test_half_bold_lines_that_count_are_headings_even_with_no_other():
    document = docx.Document()
    document.add_heading("Bees", 0)
    for number in (1, 2):
        line = document.add_paragraph()
        line.add_run(f"Problem {number}:").bold = True
        line.add_run(" (5 points)")
        document.add_paragraph(PROSE)
    assert headings(document) == ["## Problem 1: (5 points)", "## Problem 2: (5 points)"]
