"""Lists, code, columns and signs, as people type them and as programs draw them."""

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from reportlab.pdfbase.pdfmetrics import stringWidth

from drivers.documents import WORD, Pdf, add_slide, markdown, saved
from howcome.explainer.formats.documents.pdf.lines import FIELD, Word, gathered

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
BOLD = "Helvetica-Bold"


def passages(pdf):
    return [text for text in markdown("a.pdf", pdf.content()) if not text.startswith("<!-- page")]


def typed(*lines):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    return markdown("a.docx", saved(document))


def test_items_that_line_breaks_part_are_peers():
    assert typed("- Feed them.\n- Wait.") == ["- Feed them.", "- Wait."]


def test_two_short_lines_are_not_a_label_and_its_value():
    assert typed("Smoker", "Hive tool") == ["Smoker", "Hive tool"]


def test_words_behind_a_tab_stay_as_they_are():
    assert typed("SELECT\tname", "FROM\tbees") == ["SELECT name", "FROM bees"]


def table_of(*rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return document, table


def test_two_plain_rows_of_names_have_no_header():
    document, _ = table_of(("Smoker", "Veil", "Brush"), ("Gloves", "Knife", "Fork"))
    assert markdown("a.docx", saved(document))[0] == "<!-- doubt: TABLE -->"


@pytest.mark.parametrize(("drop", "is_in_doubt"), [(80, False), (2000, True)])
def test_a_table_that_floats_far_below_its_paragraph_is_in_doubt(drop, is_in_doubt):
    document, table = table_of(("Bee", "Days"), ("Queen", "16"), ("Drone", "24"))
    position = f'<w:tblpPr {WORD} w:vertAnchor="text" w:tblpY="{drop}"/>'
    table._tbl.tblPr.append(parse_xml(position))
    document.add_paragraph(PROSE)
    assert ("<!-- doubt: SECTION -->" in markdown("a.docx", saved(document))) == is_in_doubt


def test_a_placeholder_has_no_bullets_if_its_layout_has_none():
    presentation = pptx.Presentation()
    add_slide(presentation, "Hives", PROSE, layout=4)  # a comparison, which starts with a caption
    assert markdown("a.pptx", saved(presentation))[-1] == PROSE


def test_lettered_items_are_a_list_and_no_table():
    pdf = Pdf().write(PROSE)
    for label, text in (("a.", "Feed them"), ("b.", "Wait a week"), ("c.", "Look again")):
        pdf.write(label, gap=0).put(text, 90, pdf.top)
    assert passages(pdf)[1:] == ["- a. Feed them", "- b. Wait a week", "- c. Look again"]


def test_an_o_in_courier_is_a_bullet():
    pdf = Pdf().write(PROSE).write("o", font="Courier", gap=0)
    assert passages(pdf.put("Feed them.", 90, pdf.top))[1:] == ["- Feed them."]


def test_a_line_left_of_a_list_does_not_go_on_with_its_last_item():
    pdf = Pdf().write(f"- {PROSE[:-1]}", left=110, gap=0).write("Drawbacks", gap=0)
    assert passages(pdf) == [f"- {PROSE[:-1]}", "Drawbacks"]


def test_each_bold_label_starts_a_paragraph():
    pdf = Pdf()
    for label in ("Required:", "Optional:"):
        pdf.write(label, font=BOLD, gap=0).put(PROSE[:-1], 120, pdf.top)
    assert passages(pdf) == [f"Required: {PROSE[:-1]}", f"Optional: {PROSE[:-1]}"]


def test_an_underscore_that_is_drawn_as_a_line_is_read():
    pdf, end = Pdf().write(PROSE, PROSE), 70 + stringWidth("count", "Courier", 10)
    pdf.put("count", 70, 200, font="Courier").put("bees()", end + 5, 200, font="Courier")
    pdf.canvas.rect(end + 0.7, pdf.height - 200, 3.6, 0.4, stroke=0, fill=1)
    assert passages(pdf)[-1] == "```\ncount_bees()\n```"


def test_a_fraction_of_many_words_is_one_fraction():
    above, below = "the mass of all the honey in the two supers", "the number of all the bees"
    pdf, width = Pdf().write(PROSE), stringWidth(above, "Helvetica", 10)
    pdf.put("The yield is", 70, 200).put(above, 130, 193)
    pdf.put(below, 130 + (width - stringWidth(below, "Helvetica", 10)) / 2, 208)
    pdf.canvas.line(130, pdf.height - 197, 130 + width, pdf.height - 197)
    assert passages(pdf)[-1] == f"The yield is ({above})/({below})"


def test_bullets_below_a_formula_are_no_part_of_its_picture():
    pdf = Pdf().write(PROSE).put("P = lim", 200, 160).put("a + b", 250, 150)
    pdf.top = 180
    assert passages(pdf.write("• How close?"))[-1] == "- How close?"


def test_a_footer_is_dropped_also_where_the_text_comes_close_to_it():
    pdf = Pdf()
    for page, last in enumerate((738, 200, 300), start=1):
        pdf.write(f"{'Very ' * page}far. {PROSE}").put(f"{'Then ' * page}rest.", 70, last)
        pdf.put(f"The club, page {page}", 70, 750).turn()
    assert "club" not in " ".join(passages(pdf))


def test_a_slides_title_may_stand_below_a_banner():
    pdf = Pdf((800, 600)).heading("Bees", 30).turn()
    pdf.top = 130
    pdf.heading("Hives", 28).write(PROSE, "It has a roof.", "It has frames.", size=16)
    assert "## Hives" in passages(pdf)


def test_code_in_an_ordinary_font_is_known_by_its_brackets():
    lines = ["int n = 0;", "for (Bee bee : hive)", "{", "n += 1;", "}"]
    presentation = pptx.Presentation()
    add_slide(presentation, "Counting", "Count them (all of them)", *lines, "Then rest")
    assert markdown("a.pptx", saved(presentation))[2:] == [
        *("- Count them (all of them)", "\n".join(["```", *lines, "```"]), "- Then rest")
    ]


def test_a_line_that_only_closes_a_bracket_is_kept():
    assert typed("count(drones, workers", ");") == ["count(drones, workers );"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Queen\t16 days", "Worker\t\t21 days"], ["- Queen: 16 days", "- Worker: 21 days"]),
        (
            ["Bee\tAge\tmm", "Queen\t16\t20", "Drone\t24\t15"],
            ["| Bee | Age | mm |\n| --- | --- | --- |\n| Queen | 16 | 20 |\n| Drone | 24 | 15 |"],
        ),
        (
            ["Bee\tDays\tmm", "Queen\t\t20"],
            ["<!-- doubt: TABLE -->", r"Bee \| Days \| mm", r"Queen \| 20"],
        ),
        (["1.\tFeed them.", "2.\tWait."], ["1. Feed them.", "2. Wait."]),
    ],
)
def test_columns_that_are_typed_with_tabs_are_a_table(lines, expected):
    assert typed(*lines) == expected


def test_a_soft_hyphen_that_is_drawn_within_a_line_is_a_hyphen():
    words = [
        Word(text, 70 + 40 * at, 100 + 40 * at, 100, 10, FIELD, follows_space=True)
        for at, text in enumerate(["4\xad2", "self-\xad\u2010made", "con\xad"])
    ]
    assert [line.text for line in gathered(words, 1)] == ["4-2 self-made con\xad"]


def test_a_short_list_in_a_round_frame_is_text_and_no_drawing():
    pdf = Pdf().write(PROSE)
    for inset in range(8):
        pdf.canvas.roundRect(50 + inset, 200, 400, 450, 10)
    pdf.top = 200
    assert passages(pdf.write("• Veil", "• Smoker", "• Gloves"))[1:] == [
        *("- Veil", "- Smoker", "- Gloves")
    ]


def test_exercises_that_have_the_numbers_of_their_pages_are_no_running_heads():
    pdf = Pdf()
    for number, task in enumerate(("Count", "Weigh", "Mark"), start=1):
        pdf.put(f"{number} {task} all the bees that come back to the hive at noon.", 70, 70)
        pdf.top = 300
        pdf.write(PROSE).turn()
    assert sum("at noon" in text for text in passages(pdf)) == 3


def test_an_address_keeps_the_hyphen_at_which_it_is_broken():
    pdf = Pdf().write("All the records of the club are kept at https://bees.example/old-", "hives")
    assert "https://bees.example/old-hives" in passages(pdf)[0]


def test_a_numbered_listing_keeps_its_number_and_its_lines():
    pdf = Pdf().write(PROSE, PROSE).put("1.", 70, 152)
    pdf.put("feed 0 = 1", 90, 152, font="Courier").put("feed n = 2", 90, 164, font="Courier")
    assert passages(pdf)[-1] == "1. \n   ```\n   feed 0 = 1\n   feed n = 2\n   ```"


def test_any_dingbat_at_the_start_of_a_line_is_a_bullet():
    dingbats = FIELD._replace(name="ZapfDingbats")
    words = [
        Word("n", 70, 76, 100, 10, dingbats, True),
        Word("Wax", 90, 110, 100, 10, FIELD, True),
    ]
    assert gathered(words, 1)[0].text == "• Wax"


@pytest.mark.parametrize(("number", "is_kept"), [("1", False), ("1018", True)])
def test_a_number_at_the_foot_of_a_page_may_be_a_value(number, is_kept):
    assert (number in passages(Pdf().write(PROSE).put(number, 70, 745))) == is_kept


def test_a_heading_in_capitals_does_not_run_into_a_small_letter_below_it():
    pdf = Pdf().heading("Bees", 24).write(PROSE, PROSE).write("SYNTAX", font=BOLD, gap=0)
    assert "## SYNTAX" in passages(pdf.write("feed takes the name of a hive."))


def pairs(*rows):
    document = docx.Document()
    table = document.add_table(len(rows), 2)
    for cells, row in zip(rows, table.rows, strict=True):
        for text, cell in zip(cells, row.cells, strict=True):
            cell.paragraphs[0].add_run(text).bold = cells is rows[0]
    return markdown("a.docx", saved(document))


@pytest.mark.parametrize("share", ["20%", "Each week: 2%", "Up to €60"])
def test_a_bold_row_that_gives_a_value_is_no_header(share):
    assert pairs(("Labs", share), ("Essay", "30%"), ("Exam", "50%"))[:2] == [
        *(f"- Labs: {share}", "- Essay: 30%")
    ]


def test_a_sentence_that_labels_a_value_does_not_end_before_it():
    assert pairs(("Labs", "20%"), (PROSE, "30%"))[1] == f"- {PROSE[:-1]}: 30%"


def test_cells_that_each_have_a_label_of_their_own_have_no_header():
    cells = "<tr><td>Course: Bees<td>Room: Barn<td>Term: May<tr><td>Teacher: Ann<td><td>"
    assert markdown("a.html", f"<table>{cells}</table>") == [
        *("- Course: Bees", "- Room: Barn", "- Term: May", "- Teacher: Ann")
    ]


def test_a_few_words_alone_in_the_middle_of_a_slide_are_its_title():
    presentation = pptx.Presentation()
    add_slide(presentation, "Food", PROSE)
    slide = presentation.slides.add_slide(presentation.slide_layouts[6])
    slide.shapes.add_textbox(0, presentation.slide_height // 2, 9999, 9999).text = "Wax"
    assert markdown("a.pptx", saved(presentation))[-1] == "## Wax"


def test_labels_with_no_rules_between_them_each_name_their_own_row():
    pdf = Pdf().row("Hive", "Frames", "Jars", font=BOLD)
    pdf.row("North", "10", "31").row("South", "12", "40").row("West", "8", "22")
    for at in range(5):
        pdf.canvas.line(60 if at in (0, 1, 4) else 190, 696 - 16 * at, 450, 696 - 16 * at)
    for left in (60, 190, 320, 450):
        pdf.canvas.line(left, 696, left, 632)
    assert passages(pdf)[0].endswith("| North | 10 | 31 |\n| South | 12 | 40 |\n| West | 8 | 22 |")


def test_a_heading_above_a_formula_is_no_part_of_its_picture():
    pdf = Pdf().heading("Bees", 24).write(PROSE, PROSE).heading("d. Yield (Y)", 12)
    pdf.put("y = h *", 250, 230).put("a + b", 300, 222).put("c + d", 300, 238)
    assert passages(pdf)[-2:] == ["## d. Yield (Y)", "![](picture)"]


def test_a_label_with_a_large_value_far_beside_it_is_no_heading():
    pdf = Pdf().heading("Bees", 24).write(PROSE, PROSE).heading("Prices")
    for at, (name, price) in enumerate((("Wax", "4 pounds"), ("Honey", "9 pounds"))):
        pdf.put(name, 70, 220 + 30 * at).put(price, 400, 220 + 30 * at, 14)
    assert passages(pdf)[-2:] == ["- Wax: 4 pounds", "- Honey: 9 pounds"]


def test_a_list_of_links_that_ends_a_sentence_is_no_menu():
    links = '<ul><li><a href="a.pdf">Bronze</a><li><a href="b.pdf">Silver</a></ul>'
    page = f"<p>{PROSE}</p><p>These two plans are open to all of our members:</p>{links}"
    assert markdown("a.html", page)[-2:] == ["- Bronze", "- Silver"]


NAMES = (("Smoker", "Veil", "Bee brush"), ("Hive tool", "Knife", "Fork"), ("Gloves", "Feeder", ""))


@pytest.mark.parametrize(
    ("rows", "is_headed"),
    [
        (NAMES, False),
        ((("Tool", "Use", "Kept in"), *((it, PROSE + it, it) for it in "ABC")), True),
        ((("Tool", "Maker", "Needed"), *((it, it, "Yes") for it in "ABC")), True),
        ((("", "Spring", "Autumn"), ("Food", "Clover", "Ivy"), ("Task", "Split", "Feed")), True),
    ],
)
def test_an_unmarked_row_is_a_header_only_if_it_differs_from_the_rest(rows, is_headed):
    first = markdown("a.docx", saved(table_of(*rows)[0]))[0]
    assert first.startswith("|" if is_headed else "<!-- doubt: TABLE -->")


def test_a_tables_style_marks_its_header():
    document, table = table_of(*NAMES)
    table.style = "Light Shading"
    assert markdown("a.docx", saved(document))[0].startswith("| Smoker |")


def test_a_fill_marks_a_header():
    document, table = table_of(*NAMES)
    for cell in table.rows[0].cells:
        cell._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {WORD} w:fill="DDDDDD"/>'))
    assert markdown("a.docx", saved(document))[0].startswith("| Smoker |")


BROKEN = ("A colony that has grown too large for its hive raises a", "new queen and swarms.")


def test_a_sentence_that_is_broken_with_enter_is_one_paragraph():
    assert typed(*BROKEN, PROSE) == [" ".join(BROKEN), PROSE]


def test_a_sentence_that_is_broken_in_a_text_box_is_one_paragraph():
    presentation = pptx.Presentation()
    add_slide(presentation, "Swarms", PROSE)
    presentation.slides[0].shapes.add_textbox(0, 6_500_000, 9999, 9999).text = "\n".join(BROKEN)
    assert " ".join(BROKEN) in markdown("a.pptx", saved(presentation))


def test_long_lines_that_start_no_sentence_stay_apart():
    lines = ["void count(Hive hive, Frame frame, Season season)", "etc."]
    assert typed(*lines) == lines


def test_code_in_an_ordinary_font_of_a_pdf_keeps_its_lines():
    pdf = Pdf().write(PROSE).write("for (Bee bee : hive) {", gap=0)
    pdf.write("n += 1;", left=80, gap=0).write("}")
    assert passages(pdf)[-1] == "```\nfor (Bee bee : hive) {\n  n += 1;\n}\n```"


def test_a_row_of_operators_is_no_ornament():
    assert typed(PROSE, "~ ~ ~", "/ != ; ()") == [PROSE, "/ != ; ()"]


def test_a_blank_that_is_drawn_as_a_line_is_written():
    pdf = Pdf().write(PROSE).put("The", 70, 200).put("lays the eggs.", 155, 200)
    pdf.canvas.line(90, pdf.height - 201, 150, pdf.height - 201)
    assert passages(pdf)[-1] == r"The \_\_\_\_ lays the eggs."


def test_a_running_head_of_several_lines_may_touch_the_text():
    pdf = Pdf()
    for text in (PROSE, "Drones do no work at all."):
        for at, line in enumerate(("Ann Keeper", "The club", "Spring term")):
            pdf.put(line, 480, 40 + 12 * at)
        pdf.put(text, 70, 76).turn()
    assert passages(pdf) == [PROSE, "Drones do no work at all."]


def test_boxes_that_start_level_are_rows_though_their_frames_overlap():
    presentation = pptx.Presentation()
    shapes = presentation.slides.add_slide(presentation.slide_layouts[5]).shapes
    shapes.title.text = "Castes"
    rows = {"Queen": "She lays all the eggs of the hive.", "Drone": "He does no work at all."}
    for top, (name, text) in zip((2_000_000, 3_000_000), rows.items(), strict=True):
        shapes.add_textbox(500_000, top, 1_000_000, 500_000).text = name
        shapes.add_textbox(2_000_000, top, 3_000_000, 2_000_000).text = text
    assert markdown("a.pptx", saved(presentation))[-2:] == [": ".join(it) for it in rows.items()]


def test_a_header_may_have_a_line_for_each_word():
    document, _ = table_of(("Hive\nName", "Jars\nSold"), ("North", "31"), ("South", "40"))
    assert markdown("a.docx", saved(document))[0].startswith("| Hive Name | Jars Sold |")


def test_an_answer_is_no_lead_in_to_the_next_question():
    assert typed("1. Who lays?", "The queen", "2. Who works?")[1] == "The queen"


def test_a_long_appendix_in_small_type_does_not_make_headings_of_the_text():
    document = docx.Document()
    for text, size, count in ((PROSE, 11, 20), ("Count the bees", 11, 1), (PROSE, 8, 30)):
        for _ in range(count):
            document.add_paragraph().add_run(text).font.size = docx.shared.Pt(size)
    assert not any(text.startswith("#") for text in markdown("a.docx", saved(document)))


def test_a_few_words_below_each_box_lead_in_to_it():
    presentation = pptx.Presentation()
    shapes = presentation.slides.add_slide(presentation.slide_layouts[5]).shapes
    shapes.title.text = "Castes"
    boxes = {"Queen": "She lays all the eggs of the hive.", "Drone": "He does no work at all."}
    for left, (name, text) in zip((0, 4_000_000), boxes.items(), strict=True):
        shapes.add_textbox(left, 2_000_000, 3_000_000, 2_000_000).text = text
        shapes.add_textbox(left, 4_000_000, 3_000_000, 500_000).text = name
    assert markdown("a.pptx", saved(presentation))[-2:] == [": ".join(it) for it in boxes.items()]


def test_a_line_that_hangs_below_the_text_of_a_label_goes_on_with_it():
    pdf = Pdf().write(PROSE, PROSE).put("Monday:", 70, 200, font=BOLD)
    pdf.put("The life of the queen in her first year", 120, 200).put("Chapter 2", 120, 212)
    assert passages(pdf)[-1] == "Monday: The life of the queen in her first year Chapter 2"


def test_bold_words_among_many_headings_head_a_line_in_lower_case():
    pdf = Pdf().heading("Bees", 24)
    for name in ("Food", "Wax", "Swarms", "Mites"):
        pdf.write(name, font=BOLD, gap=0).write(PROSE)
    assert "## Counting" in passages(pdf.write("Counting", font=BOLD, gap=0).write("count(hive)"))


def test_calls_in_an_ordinary_font_of_a_pdf_keep_their_lines():
    lines = ["bees <- read.csv(path)", "names(bees)"]
    assert passages(Pdf().write(PROSE).write(*lines))[-1] == "\n".join(["```", *lines, "```"])


def test_a_label_of_a_number_and_a_letter_starts_a_paragraph_after_a_full_line():
    lines = [f"3a. {PROSE[:-1]}", "3b. Feed them"]
    assert passages(Pdf().write(*lines)) == lines


def test_a_footer_is_dropped_though_its_height_varies_a_little():
    pdf = Pdf()
    for page, text in enumerate((PROSE, "Drones do no work at all."), start=1):
        pdf.write(text).put(f"The club {page}", 70, 745.8 + 1.6 * page).turn()
    assert passages(pdf) == [PROSE, "Drones do no work at all."]


def test_a_label_with_an_email_address_is_no_menu():
    link = '<a href="mailto:ann.keeper@bees.example">ann.keeper@bees.example</a>'
    assert "ann.keeper@" in markdown("a.html", f"<p>{PROSE}</p><p>Email: {link}</p>")[-1]


def test_bold_questions_that_count_with_a_letter_are_headings():
    document = docx.Document()
    for label in ("Topics", "Q8:", "Q9:"):
        document.add_paragraph().add_run(label).bold = True
        document.add_paragraph(PROSE)
    assert "## Q9:" in markdown("a.docx", saved(document))


def test_the_links_in_a_table_with_a_header_are_its_data():
    links = "".join(f'<li><a href="{it}.pdf">{it}</a>' for it in ("Wax", "Comb", "Brood", "Mites"))
    table = f"<table><tr><th>Day<th>Reading<tr><td>Monday<td><ul>{links}</ul></table>"
    assert "Brood" in markdown("a.html", f"<p>{PROSE}</p>{table}")[-1]
