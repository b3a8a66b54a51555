import io
import re

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.shared import Pt

from drivers.documents import HALF, MATH, WORD, markdown, picture, saved, with_part

PROSE = "Bees fly as far as five kilometres from the hive to find their food."


@pytest.fixture
def document():
    return docx.Document()


def read(document):
    return markdown("a.docx", saved(document))


def add_xml(document, content):
    document.add_paragraph()._p.extend(parse_xml(f"<w:p {WORD} {MATH}>{content}</w:p>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_styled_headings_keep_their_order_of_rank(document):
    for title, level in [("Bees", 0), ("Hives", 2), ("Frames", 4), ("Honey", 2)]:
        document.add_heading(title, level)
    assert read(document) == ["# Bees", "## Hives", "### Frames", "## Honey"]


def test_bold_and_large_lines_are_headings(document):
    document.add_paragraph().add_run("Bees").font.size = Pt(20)
    for bold in ("Hives", "Never open a hive in the rain.", "Honey"):
        document.add_paragraph().add_run(bold).bold = True
        document.add_paragraph(PROSE)
    assert read(document) == [
        *("# Bees", "## Hives", PROSE, "Never open a hive in the rain.", PROSE),
        *("## Honey", PROSE),
    ]


def test_lists_are_numbered_and_nested_whether_styled_or_typed(document):
    document.add_paragraph("Light the smoker.", "List Number")
    document.add_paragraph("Use dry grass.", "List Bullet 2")
    document.add_paragraph("Lift the lid.", "List Number")
    document.add_paragraph("Bring:")
    document.add_paragraph("•\ta veil")
    assert read(document) == [
        *("1. Light the smoker.", "   - Use dry grass.", "2. Lift the lid."),
        *("Bring:", "- a veil"),
    ]


def test_a_cell_that_spans_rows_belongs_to_each(document):
    table = document.add_table(3, 2)
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Female"
    for place, text in {(0, 0): "Sex", (0, 1): "Caste", (1, 1): "Queen", (2, 1): "Worker"}.items():
        table.cell(*place).text = text
    assert read(document) == [
        "| Sex | Caste |\n| --- | --- |\n| Female | Queen |\n| Female | Worker |"
    ]


def test_a_table_that_only_frames_a_text_is_no_table(document):
    document.add_table(1, 1).cell(0, 0).text = PROSE
    assert read(document) == [PROSE]


def test_monospaced_paragraphs_are_one_listing(document):
    document.add_paragraph(PROSE)
    for line in ("for hive in yard:", "    weigh(hive)"):
        document.add_paragraph().add_run(line).font.name = "Consolas"
    assert read(document) == [PROSE, "```\nfor hive in yard:\n    weigh(hive)\n```"]


def test_equations_and_scripts_survive(document):
    add_xml(document, f"{run('Turn by ')}<m:oMath>{HALF}</m:oMath>")
    paragraph = document.add_paragraph("Bees exhale CO")
    paragraph.add_run("2").font.subscript = True
    assert read(document) == [r"Turn by $\frac{\pi}{2}$", "Bees exhale CO<sub>2</sub>"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_a_picture_is_described_by_its_caption(document, kind):
    document.add_picture(io.BytesIO(picture(kind=kind)))
    document.add_paragraph("A frame", "Caption")
    assert read(document) == ["A frame", "![A frame](picture)"]


def test_headers_footers_comments_and_hidden_text_are_left_out(document):
    document.sections[0].header.paragraphs[0].text = "The Beekeeper's Year"
    document.sections[0].footer.paragraphs[0].text = "Second edition"
    paragraph = document.add_paragraph(PROSE)
    document.add_comment(paragraph.runs, "Is that so?")
    paragraph.add_run("Look this up.").font.hidden = True
    assert read(document) == [PROSE]


def test_tracked_changes_are_accepted(document):
    deleted = "<w:del><w:r><w:delText>two queens</w:delText></w:r></w:del>"
    add_xml(document, f"{run('A hive has ')}{deleted}<w:ins>{run('one queen')}</w:ins>")
    assert read(document) == ["A hive has one queen"]


def test_a_generated_table_of_contents_is_left_out(document):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    field = "<w:r><w:instrText> TOC \\o </w:instrText></w:r>"
    add_xml(document, mark("begin") + field + mark("separate") + run("Hives"))
    add_xml(document, run("Honey") + mark("end"))
    document.add_paragraph(PROSE)
    assert read(document) == [PROSE]


def test_a_footnote_follows_its_paragraph(document):
    note = f'<w:footnote w:id="2"><w:p>{run("Mostly in May.")}</w:p></w:footnote>'
    content = f"<w:footnotes {WORD}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, content)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    add_xml(document, run("Bees swarm.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    document.add_paragraph(PROSE)
    assert read(document) == ["Bees swarm.", "Mostly in May.", PROSE]


@pytest.mark.parametrize(
    ("cells", "rows"),
    [
        (
            [
                "\nHoney\nWax\n\nQueens sold\n(in May)\n\nSwarms",
                "kg\n20\n2",
                "kg\n30\n1\n\n\n4\n\n\n5",
            ],
            [
                "|  | kg | kg |",
                "| Honey | 20 | 30 |",
                "| Wax | 2 | 1 |",
                "| Queens sold (in May) |  | 4 |",
                "| Swarms |  | 5 |",
            ],
        ),
        (
            ["Honey\nWax\nPollen", "20\n2", "Sold at\nthe door.\nNo credit."],
            ["| Honey; Wax; Pollen | 20; 2 | Sold at the door. No credit. |"],
        ),
        (["A\n\nB\n\nC", "1\n\n\n\n3", "4\n\n\n5\n\n6"], ["| A; B; C | 1; 3 | 4; 5; 6 |"]),
    ],
)
def test_uneven_cells_give_rows_only_where_their_lines_line_up(document, cells, rows):
    table = document.add_table(2, 3)
    for column, (name, text) in enumerate(zip(["", "2023", "2024"], cells, strict=True)):
        table.cell(0, column).text = name
        table.cell(1, column).text, *others = text.split("\n")
        for line in others:
            table.cell(1, column).add_paragraph(line)
    assert read(document)[0].splitlines()[2:] == rows


def test_rows_typed_as_lines_within_cells_are_rows(document):
    table = document.add_table(2, 2)
    table.cell(0, 1).text = "2024"
    table.cell(1, 0).add_paragraph("Honey\nWax")
    table.cell(1, 1).text = "kg\n30\n1"
    assert read(document)[0].splitlines()[2:] == ["|  | kg |", "| Honey | 30 |", "| Wax | 1 |"]


def test_struck_text_and_deleted_ends_of_paragraphs_are_gone(document):
    paragraph = document.add_paragraph("The fee is ")
    paragraph.add_run("50").font.strike = True
    paragraph.add_run("45").font.double_strike = True
    paragraph.add_run("40 euros.")
    add_xml(document, f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Never mix bleach')}")
    document.add_paragraph(" with ammonia.")
    assert read(document) == ["The fee is 40 euros.", "Never mix bleach with ammonia."]


def test_items_have_the_labels_that_word_gives_them(document):
    level = '<w:lvl w:ilvl="{}"><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    levels = level(0, "upperRoman", "Part %1") + level(1, "lowerLetter", "%1(%2)")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    lists = "".join(
        f'<w:num w:numId="{name}"><w:abstractNumId w:val="90"/>{override}</w:num>'
        for name, override in [(91, ""), (92, ""), (93, restart)]
    )
    definition = f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
    document.part.numbering_part.element.extend(
        parse_xml(f"<w:p {WORD}>{definition}{lists}</w:p>")
    )
    for name, depth in [(91, 0), (91, 1), (91, 1), (92, 0), (92, 1), (93, 0)]:
        item = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{name}"/></w:numPr>'
        add_xml(document, f"<w:pPr>{item}</w:pPr>{run('x')}")
    labels = ["Part I", "I(a)", "I(b)", "Part II", "II(a)", "Part IX"]
    assert [line.strip("- x") for line in read(document)] == labels


def test_a_row_that_starts_late_keeps_its_columns(document):
    table = document.add_table(2, 3)
    for cell, text in zip(table._cells, ["Drug", "Adult", "Child", "", "4", "1"], strict=True):
        cell.text = text
    row = table.rows[1]._tr
    row.replace(row[0], parse_xml(f'<w:trPr {WORD}><w:gridBefore w:val="1"/></w:trPr>'))
    assert read(document)[0].splitlines()[2] == "|  | 4 | 1 |"


def test_a_strict_file_reads_like_the_usual_kind(document):
    def strict(text):
        usual = r"schemas.openxmlformats.org/(officeDocument|wordprocessingml)/2006"
        return re.sub(usual, r"purl.oclc.org/ooxml/\1", text)

    document.add_paragraph(PROSE)
    content = with_part(
        with_part(saved(document), "_rels/.rels", strict), "word/document.xml", strict
    )
    assert markdown("a.docx", content) == [PROSE]


def test_a_table_that_is_split_in_two_keeps_its_header(document):
    parts = (
        [("Month", "Task", "Tool"), ("May", "Inspect", "Smoker")],
        [("July", "Spin", "Drum")] * 2,
    )
    for rows in parts:
        table = document.add_table(len(rows), 3)
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.paragraphs[0].add_run(text).bold = texts[0] == "Month"
        document.add_paragraph()

    assert "\n".join(read(document)).count("| Month") == 2
