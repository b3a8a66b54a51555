"""Text stays whole and under its own heading, and a loss is noticed even among like words."""

import docx
import pytest
from docx.enum.text import WD_BREAK
from docx.shared import Pt
from reportlab.pdfbase.pdfmetrics import stringWidth

from drivers.documents import Pdf, notebook, passages
from howcome.explainer.authoring.outline import Entry, Place, Problems
from howcome.explainer.formats.coverage.comparison import compare
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.files import read_topic

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
BOLD = "Helvetica-Bold"


def headings(document):
    return [text.lstrip("# ") for text in passages(document) if text.startswith("#")]


def facts_by_block(path, content):
    path.write_bytes(content)
    blocks = read_topic(path).topic.blocks
    return {block.title: [fact.text for fact in block.facts] for block in blocks}


def checked(shown, kept, left_out=()):
    ledger, outline, findings = Ledger(left_out=list(left_out)), Entry("topic", ""), Problems()
    for number, text in enumerate(shown, start=1):
        ledger.show(Place(number), text)
    outline.add("block", "").children += (Entry("fact", text) for text in kept)
    return compare(ledger, outline, findings), [problem.place for problem in findings.warnings]


def test_the_check_notices_that_the_second_copy_of_a_line_is_missing():
    shown = ["Close the hive", PROSE, "Close the hive"]
    assert checked(shown, shown)[1] == []
    assert checked(shown, shown[:2])[1] == [Place(3)]


def test_an_omission_has_its_own_rule_although_a_sentence_has_the_same_words():
    line = "far as five kilometres"
    coverage, places = checked([line, PROSE], [PROSE], [(Rule.FRONT_MATTER, line)])
    assert [(omission.rule, omission.words) for omission in coverage.omissions] == [
        (Rule.FRONT_MATTER, 4)
    ]
    assert places == []


def with_label(pdf, label):
    pdf.write(label, font=BOLD)
    return pdf.put(PROSE, 74 + stringWidth(label, BOLD, 10), pdf.top - 8)


@pytest.mark.parametrize(
    ("heading", "size", "label", "expected"),
    [
        ("Forage:", 10, "Range:", ["Forage:", "Range"]),
        ("Forage:", 10, "RANGE:", ["Forage:", "RANGE"]),
        ("Forage:", 10, "Range: far", ["Forage:", "Range"]),
        ("Forage:", 10, "Note:", ["Forage:"]),
        ("Forage:", 14, "Range:", ["Forage:"]),
    ],
)
def test_a_label_that_is_set_like_the_heading_above_starts_a_section(
    heading, size, label, expected
):
    pdf = Pdf().heading("Bees", 24).heading(heading, size).write(PROSE).write(PROSE)
    assert headings(with_label(pdf, label))[1:] == expected
    assert passages(pdf)[-1] == f"{label} {PROSE}"


def test_labels_right_below_a_heading_are_its_fields():
    pdf = Pdf().heading("Bees", 24).write(PROSE, PROSE).heading("Forage:", 10)
    assert headings(with_label(with_label(pdf, "Range:"), "Food:")) == ["Bees", "Forage:"]


def test_a_bold_heading_may_be_followed_by_code_in_lower_case():
    pdf = Pdf().heading("Bees", 24).write(PROSE, PROSE)
    pdf.write("Counting", font=BOLD, gap=12).write("total = workers + drones")
    assert headings(pdf) == ["Bees", "Counting"]


def test_the_top_of_a_column_that_comes_out_of_turn_is_in_doubt():
    pdf = Pdf((900, 600)).heading("1. Hives").write(PROSE)
    pdf.top = 100
    pdf.write("3. Wax", left=400, size=14, font=BOLD).write("Wax melts.", left=400)
    pdf.top = 100
    pdf.write("A hive needs a roof.", left=650, gap=30)
    pdf.write("2. Honey", left=650, size=14, font=BOLD).write("Honey keeps.", left=650)
    found = passages(pdf)
    assert found[found.index("A hive needs a roof.") - 1] == "<!-- doubt: SECTION -->"


def test_values_behind_leaders_are_pairs_without_a_header():
    pdf = Pdf().heading("Bees", 24).write(PROSE)
    for task, day in [("Feed", "March 3rd"), ("Split", "May 12th"), ("Treat", "October")]:
        pdf.write(f"{task} {'. ' * 20} {day}", gap=2)
    assert passages(pdf)[2:4] == ["- Feed: March 3rd", "- Split: May 12th"]


def test_prices_behind_leaders_are_not_left_out_as_contents():
    prices = [("Smoker", 30), ("Hive", 20), ("Gloves", 12), ("Brush", 4)]
    pdf = Pdf().write(PROSE).write(*(f"{name} {'.' * 30} {price}" for name, price in prices))
    assert "Gloves: 12" in " ".join(passages(pdf))


def test_a_sentence_goes_on_in_a_line_that_starts_with_an_amount():
    start = "A keeper who takes honey in the late summer must leave the colony at least"
    pdf = Pdf().write(f"{PROSE} They return before it gets dark.").write(start, "20 kg of it.")
    assert passages(pdf)[-1] == f"{start} 20 kg of it."


def test_letters_that_touch_are_one_word_on_a_page_that_is_turned():
    pdf, left = Pdf((800, 800)), 70
    pdf.canvas.setPageRotation(90)
    pdf.canvas.translate(800, 0)
    pdf.canvas.rotate(90)
    pdf.write(PROSE)
    for letter in "maxWorkers":
        pdf.put(letter, left, 200)
        left += stringWidth(letter, "Helvetica", 10)
    assert passages(pdf)[-1] == "maxWorkers"


@pytest.mark.parametrize("kind", [WD_BREAK.PAGE, WD_BREAK.LINE])
def test_a_large_line_after_a_break_within_a_word_paragraph_is_a_heading(kind):
    document = docx.Document()
    document.add_heading("Bees", 0)
    paragraph = document.add_paragraph(PROSE)
    paragraph.add_run().add_break(kind)
    paragraph.add_run("Swarms").font.size = Pt(20)
    document.add_paragraph(PROSE)
    assert passages(document) == ["# Bees", PROSE, "## Swarms", PROSE]


@pytest.mark.parametrize(
    ("first", "is_header"), [(("Task", "Day", "Who"), True), (("Feed", "March 3rd", "Ann"), False)]
)
def test_a_plain_first_row_is_a_header_only_if_it_is_unlike_the_others(first, is_header):
    document = docx.Document()
    rows = [first, ("Split", "May 12th", "Ben"), ("Harvest", "July 30th", "Cem")]
    for row, texts in zip(document.add_table(3, 3).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    assert ("| --- |" in passages(document)[0]) == is_header
    assert ("<!-- doubt: TABLE -->" in passages(document)) != is_header


def test_a_lesson_goes_on_after_the_cell_with_its_credits(tmp_path):
    content = notebook("# Bees\n\n## Credits\n\nDrawn by the club.", PROSE)
    assert facts_by_block(tmp_path / "a.ipynb", content)["Bees"] == [PROSE]


def test_a_heading_that_gives_a_value_is_a_fact(tmp_path):
    text = f"# Bees\n\n## Food\n\n{PROSE}\n\n## Yield: 20 kg\n\n## Week 3\n"
    blocks = facts_by_block(tmp_path / "a.md", text.encode())
    assert list(blocks.values()) == [[PROSE], ["Yield: 20 kg"]]


def test_a_list_of_ones_is_numbered_as_it_is_shown(tmp_path):
    text = "# Bees\n\nTo inspect a hive:\n\n1. Light the smoker.\n1. Lift the roof.\n"
    assert "2. Lift the roof." in facts_by_block(tmp_path / "a.md", text.encode())["Bees"][0]
