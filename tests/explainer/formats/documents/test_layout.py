"""What belongs to what is read from the layout, or else warned of and not taught."""

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from pptx.util import Cm

from drivers.documents import WORD, Pdf, add_slide, markdown, saved
from howcome.explainer.formats.files import draft, read_topic
from howcome.explainer.topic import TopicError

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
BOLD = "Helvetica-Bold"
CASTES = [("Queen", "16", "1"), ("Worker", "21", "50"), ("Drone", "24", "3")]
TITLE_ONLY = 5


def content_of(document):
    return document.content() if isinstance(document, Pdf) else saved(document)


def passages(name, document):
    return [it for it in markdown(name, content_of(document)) if not it.startswith("<!-- p")]


@pytest.fixture
def read(tmp_path):
    """Give the text that is taught, the text that is not, and the warnings."""

    def write_and_read(name, document):
        (tmp_path / name).write_bytes(content_of(document))
        reading = read_topic(tmp_path / name)
        facts = [fact for block in reading.topic.blocks for fact in block.facts]
        taught, rest = (
            " ".join(it.text for it in facts if it.key == key) for key in (True, False)
        )
        return taught, rest, list(map(str, reading.warnings))

    return write_and_read


def with_rows(pdf, rows):
    for row in rows:
        pdf.row(*row)
    return pdf


def boxed(pdf, text, column, row, columns=1, rows=1, font="Helvetica"):
    left, top = 70 + 120 * column, 150 + 30 * row
    pdf.canvas.rect(left, pdf.height - top - 30 * rows, 120 * columns, 30 * rows)
    for at, line in enumerate(text.split("\n")):
        pdf.put(line, left + 5, top + 12 + 12 * at, font=font)


def test_a_plain_table_is_taught_without_a_warning(read):
    pdf = with_rows(Pdf().write(PROSE).row("Caste", "Days", "Number"), CASTES)
    taught, _, warnings = read("a.pdf", pdf)
    assert "| Worker | 21 | 50 |" in " ".join(taught.split())
    assert warnings == []


def with_no_header(pdf):
    return with_rows(pdf, CASTES)


def with_header_over_two_columns(pdf):
    pdf.put("In the summer", 250, pdf.top + 16)
    pdf.top += 14
    return with_rows(pdf.row("Caste", "Days", "Number"), CASTES)


def with_header_of_two_rows(pdf):
    return with_rows(pdf.row("Caste", "Days", "Number").row("Name", "to hatch", "seen"), CASTES)


def with_label_over_two_rows(pdf):
    return with_rows(pdf.row("Caste", "Days", "Number"), [*CASTES, ("", "25", "4")])


def drawn_by_columns(pdf):
    rows = [("Caste", "Days", "Number"), *CASTES]
    for column in range(3):
        for at, row in enumerate(rows):
            pdf.put(row[column], 70 + 130 * column, 150 + 20 * at)
    return pdf


@pytest.mark.parametrize(
    "draw",
    [
        with_no_header,
        with_header_over_two_columns,
        with_header_of_two_rows,
        with_label_over_two_rows,
        drawn_by_columns,
    ],
)
def test_a_table_that_is_not_clear_is_kept_and_warned_of_and_not_taught(read, draw):
    taught, rest, warnings = read("a.pdf", draw(Pdf().write(PROSE)))
    assert taught == PROSE
    assert all(value in rest for row in CASTES for value in row)
    assert "---" not in rest
    assert [warning[:38] for warning in warnings] == ["page 1: it is not clear which heading "]


def test_one_warning_names_every_page_in_doubt(read):
    pdf = Pdf()
    for season in ("spring", "summer", "autumn"):
        with_no_header(pdf.write(f"{PROSE[:-1]} in {season}.")).turn()
    (warning,) = read("a.pdf", pdf)[2]
    assert warning.startswith("page 1:")
    assert warning.endswith("(likewise: page 2; page 3)")


def test_a_document_that_is_all_in_doubt_is_refused_but_has_a_draft(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(with_no_header(Pdf()).content())
    with pytest.raises(TopicError, match="mark a fact in its draft"):
        read_topic(path)
    text = draft(path, None)[1]
    assert "Worker | 21 | 50" in text
    assert "Key: no" in text


def test_the_rules_of_a_table_say_which_cells_are_merged():
    pdf = Pdf().write(PROSE)
    boxed(pdf, "Caste", 0, 0, rows=2, font=BOLD)
    boxed(pdf, "Days", 1, 0, columns=2, font=BOLD)
    for column, text in enumerate(("Egg", "Larva"), start=1):
        boxed(pdf, text, column, 1, font=BOLD)
    boxed(pdf, "Queen of\nthe hive", 0, 2)
    boxed(pdf, "Worker", 0, 3)
    boxed(pdf, "3", 1, 2, rows=2)
    boxed(pdf, "5", 2, 2)
    boxed(pdf, "6", 2, 3)
    assert passages("a.pdf", pdf)[1].splitlines() == [
        *("| Caste | Days: Egg | Days: Larva |", "| --- | --- | --- |"),
        *("| Queen of the hive | 3 | 5 |", "| Worker | 3 | 6 |"),
    ]


def test_rows_with_no_rules_between_them_stay_apart():
    pdf = Pdf().write(PROSE)
    for column, (name, values) in enumerate([("Caste", "Queen\nDrone"), ("Sex", "Female\nMale")]):
        boxed(pdf, name, column, 0, font=BOLD)
        boxed(pdf, values, column, 1)
    text = "\n".join(passages("a.pdf", pdf))
    assert "Queen Drone" not in text
    assert "Female Male" not in text


def test_the_boxes_of_an_empty_form_are_no_header_and_values(read):
    pdf = Pdf().write(PROSE)
    for column, label in enumerate(("Keeper", "Town", "Phone")):
        boxed(pdf, label, column, 0)
    boxed(pdf, "Apiary", 0, 1, columns=2)
    boxed(pdf, "Hives", 2, 1)
    taught, rest, warnings = read("a.pdf", pdf)
    assert (taught, len(warnings)) == (PROSE, 1)
    assert "Apiary | Hives" in rest


def test_what_is_filled_into_a_form_stands_with_its_label(read):
    pdf = Pdf().write(PROSE).put("Name of the keeper:", 70, 150).put("Queen was seen.", 90, 200)
    form = pdf.canvas.acroForm
    form.textfield(value="Ann Lee", x=170, y=pdf.height - 155, width=100, height=16)
    form.checkbox(checked=True, x=70, y=pdf.height - 203, size=12)
    form.textfield(value="Swarmed in May", x=70, y=300, width=100, height=16)
    taught, rest, warnings = read("a.pdf", pdf)
    assert "Name of the keeper: Ann Lee" in taught
    assert "☒ Queen was seen." in taught
    assert (rest, len(warnings)) == ("Swarmed in May", 1)


def test_a_note_that_is_typed_onto_a_page_is_kept():
    pdf = Pdf().write(PROSE)
    pdf.canvas.freeTextAnnotation("Feed them in March.", "/Helv 10 Tf", Rect=(70, 500, 300, 520))
    assert "Feed them in March." in passages("a.pdf", pdf)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3), (3, 1, 2, 0), (1, 0, 3, 2)])
def test_the_panels_of_a_cheat_sheet_keep_their_headings_however_they_are_drawn(order):
    hives, honey = "A hive holds one queen.", "Honey is taken in August."
    texts = [("Hives", 70, 200, 14, BOLD), (hives, 70, 220)]
    texts += [("Honey", 330, 200, 14, BOLD), (honey, 330, 220)]
    pdf = Pdf().heading("Bees", 24).write(f"{PROSE} {PROSE}")
    for at in order:
        pdf.put(*texts[at])
    assert passages("a.pdf", pdf)[2:] == ["## Hives", hives, "## Honey", honey]


def test_text_goes_on_in_its_own_section_after_a_sidebar():
    pdf = Pdf().heading("Bees", 24).heading("Food").write(PROSE).write(PROSE)
    pdf.put("Stings", 430, 150, 14, BOLD).put("A worker stings once.", 430, 170).turn()
    assert passages("a.pdf", pdf.write("They also need water."))[-4:] == [
        *("## Stings", "A worker stings once.", "## Food", "They also need water."),
    ]


def test_a_large_running_head_opens_no_section():
    pdf = Pdf().put("The Beekeepers' Club", 70, 40, 14).heading("Bees", 24).write(PROSE).turn()
    pdf.put("The Beekeepers' Club", 70, 40, 14).write("They also need water.")
    assert passages("a.pdf", pdf) == ["# Bees", PROSE, "They also need water."]


def with_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


@pytest.mark.parametrize(
    "rows",
    [
        [("Keeper", "Ann"), ("Town", "Leeds"), ("Hives", "Four"), ("Club", "North")],
        [("Keeper:", "Ann", "Town:", "Leeds"), ("Hives:", "Four", "Club:", "North")],
    ],
)
def test_a_table_of_labels_and_entries_has_no_header(rows):
    with_table(document := docx.Document(), rows)
    assert passages("a.docx", document) == [
        *("- Keeper: Ann", "- Town: Leeds", "- Hives: Four", "- Club: North"),
    ]


def floating(anchor, width):
    document = docx.Document()
    document.add_heading("Food", 2)
    document.add_paragraph(PROSE)
    table = with_table(document, [("Caste", "Days"), ("Queen", "16")])
    position = f'<w:tblpPr {WORD} w:vertAnchor="{anchor}" w:tblpY="1"/>'
    table._tbl.tblPr.append(parse_xml(position))
    for column in table.columns:
        column.width = Cm(width / 2)
    document.add_heading("Brood", 2)
    document.add_paragraph("A queen hatches first.")
    return document


@pytest.mark.parametrize(("width", "section"), [(6, "## Brood"), (16, PROSE)])
def test_a_floating_table_follows_the_paragraph_that_it_stands_beside(width, section):
    found = passages("a.docx", floating("text", width))
    assert found[found.index(section) + 1].startswith("| Caste | Days |")


def test_a_table_that_is_pinned_to_its_page_between_two_sections_is_in_doubt(read):
    _, rest, (warning,) = read("a.docx", floating("page", 6))
    assert "| Queen | 16 " in rest
    assert warning.startswith("Food: it is not clear which section")


def with_boxes(rows):
    deck = pptx.Presentation()
    add_slide(deck, "Food", PROSE)
    slide = add_slide(deck, "Castes", layout=TITLE_ONLY)
    for down, row in enumerate(rows):
        for across, text in enumerate(row):
            box = slide.shapes.add_textbox(Cm(1 + 8 * across), Cm(6 + 3 * down), Cm(8.2), Cm(2))
            box.text_frame.text = text
    return deck


@pytest.mark.parametrize("is_turned", [False, True])
def test_text_boxes_follow_their_labels_in_rows_or_in_columns(read, is_turned):
    rows = [
        ("Queen", "She lays all the eggs of a hive."),
        ("Drone", "He mates once and then dies."),
    ]
    taught, _, warnings = read(
        "a.pptx", with_boxes(zip(*rows, strict=True) if is_turned else rows)
    )
    assert "Queen: She lays all the eggs of a hive. Drone: He mates" in taught
    assert warnings == []


def test_a_table_made_of_text_boxes_is_in_doubt(read):
    taught, rest, (warning,) = read("a.pptx", with_boxes(CASTES))
    assert (taught, rest) == (PROSE, "Queen; 16; 1; Worker; 21; 50; Drone; 24; 3")
    assert warning.startswith("slide 2: it is not clear which text boxes")


def test_letters_in_the_symbol_font_are_not_reported_as_lost(read):
    deck = pptx.Presentation()
    paragraph = add_slide(deck, "Growth", "y =").placeholders[1].text_frame.paragraphs[0]
    run = paragraph.add_run()
    run.text, run.font.name = " a + bc", "Symbol"
    taught, _, warnings = read("a.pptx", deck)
    assert (taught, warnings) == ("y = \N{GREEK SMALL LETTER ALPHA} + βχ", [])


def test_a_small_table_that_is_drawn_after_the_footnotes_is_none_of_them():
    pdf = Pdf().write(f"{PROSE}^1^", PROSE).put("^1^Mostly in May.", 70, 720, 8)
    for down, row in enumerate(
        [("Age", "Bees", "Share"), ("1-7", "90", "3"), ("8-20", "60", "2")]
    ):
        for across, text in enumerate(row):
            pdf.put(text, 70 + 100 * across, 300 + 12 * down, 8)
    found = passages("a.pdf", pdf)
    assert "Mostly in May." in found
    assert any("| 1-7 | 90 | 3 |" in passage for passage in found)


def test_the_figures_of_a_chart_are_not_paired(read):
    pdf = Pdf().write(PROSE)
    for at, text in enumerate(("30% 8%", "29%", "33%")):
        pdf.put(text, 100 + 60 * at, 300 + 50 * at)
    taught, rest, warnings = read("a.pdf", pdf)
    assert (taught, rest.split(), len(warnings)) == (PROSE, ["30%", "8%", "29%", "33%"], 1)
