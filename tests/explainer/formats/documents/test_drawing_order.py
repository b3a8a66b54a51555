"""PDF pages whose text is drawn in another order than it is read in."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from drivers.documents import Pdf, markdown
from howcome.explainer.formats.files import read_topic

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
LINES = (
    "A colony that has grown too large for its hive raises a new queen, and",
    "the old one then leaves with about half of the workers. They hang in a",
    "tree for a day or two while their scouts look for a hollow that is dry and",
    "large enough. The scouts then dance for the places that they have found",
    "until all of them agree on one, and the swarm flies there in a body.",
)


def passages(pdf):
    return [text for text in markdown("a.pdf", pdf.content()) if not text.startswith("<!-- page")]


def test_a_paragraph_that_is_drawn_from_its_last_line_up_is_read_down():
    pdf = Pdf()
    for at, line in reversed(list(enumerate(LINES))):
        pdf.put(line, 70, 200 + 12 * at)
    assert passages(pdf) == [" ".join(LINES)]


def test_a_letter_that_is_drawn_ahead_of_its_line_is_part_of_it():
    pdf = Pdf().put("t", 70, 212).put(LINES[0], 70, 200)
    pdf.put(LINES[1][1:], 70 + stringWidth("t", "Helvetica", 10), 212)
    assert passages(pdf) == [" ".join(LINES[:2])]


def test_a_line_that_is_drawn_last_is_read_in_its_gap():
    pdf = Pdf().put(PROSE, 70, 200).put("Wax is made by young workers.", 70, 260)
    pdf.put("A sidebar", 450, 100)
    assert passages(pdf.put("Drones do no work.", 70, 225))[1] == "Drones do no work."


def test_a_note_in_the_margin_does_not_break_the_sentence_beside_it():
    pdf = Pdf().write(LINES[0], gap=0)
    pdf.put("See the chapter", 450, pdf.top, 7).put("on swarms.", 450, pdf.top + 9, 7)
    assert passages(pdf.write(*LINES[1:])) == [" ".join(LINES), "See the chapter on swarms."]


def test_a_picture_in_the_margin_stays_in_the_section_beside_it():
    pdf = Pdf().heading("Bees", 24).heading("Swarms")
    top = pdf.top
    pdf.picture(100, 40, left=450).top = top
    found = passages(pdf.write(*LINES).heading("Food").write(PROSE))
    assert found.index("![](picture)") < found.index("## Food")


@pytest.mark.parametrize(("columns", "count"), [(2, 0), (3, 1)])
def test_a_page_of_panels_is_warned_of(tmp_path, columns, count):
    pdf = Pdf((1200, 600)).put("Bees", 70, 50, 30)
    for at, name in enumerate(
        ("Food", "Wax", "Swarms", "Mites", "Honey", "Winter")[: 2 * columns]
    ):
        left, top = 70 + 380 * (at // 2), 150 + 200 * (at % 2)
        pdf.put(name, left, top, 16).put(PROSE, left, top + 20)
    (tmp_path / "a.pdf").write_bytes(pdf.content())
    warnings = map(str, read_topic(tmp_path / "a.pdf").warnings)
    assert sum("page 1: the text stands in panels" in it for it in warnings) == count
