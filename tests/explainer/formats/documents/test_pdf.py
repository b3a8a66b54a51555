import pytest

from drivers.documents import Pdf, markdown
from howcome.explainer.formats.documents.pdf import lines as pdf_lines
from howcome.explainer.formats.files import read_topic

FULL = "A colony that has outgrown its hive raises a new queen and sends out a"
BYLINE = "::: background\nThe Beekeepers' Club\n:::"
PROSE = "Bees fly as far as five kilometres from the hive to find their food."
SEASONS = ("spring", "summer", "autumn", "winter")


def read(pdf):
    return [each for each in markdown("a.pdf", pdf.content()) if not each.startswith("<!--")]


def test_headings_are_ranked_by_their_size():
    pdf = Pdf().heading("Bees", 24).heading("Hives", 16).write(PROSE).heading("Frames", 12)
    pdf.write(PROSE).heading("Honey", 16).write(PROSE)
    assert read(pdf) == ["# Bees", "## Hives", PROSE, "### Frames", PROSE, "## Honey", PROSE]


def test_a_bookmark_names_a_heading_that_looks_like_text():
    pdf = Pdf()
    for title in ("Hives", "Honey"):
        pdf.write(title).write(PROSE)
        pdf.canvas.bookmarkPage(title)
        pdf.canvas.addOutlineEntry(title, title)
    assert read(pdf) == ["## Hives", PROSE, "## Honey", PROSE]


def test_a_paragraph_goes_on_over_the_page():
    pdf = Pdf().write(PROSE).write(FULL).turn().write("swarm.").write(PROSE.upper())
    assert markdown("a.pdf", pdf.content()) == [
        *("<!-- page 1 -->", PROSE, f"{FULL} swarm."),
        *("<!-- page 2 -->", PROSE.upper()),
    ]


def test_a_word_broken_at_the_end_of_a_line_is_whole_and_a_compound_keeps_its_hyphen():
    pdf = (
        Pdf()
        .write("A well-fed colony lives.")
        .write(
            "Whoever keeps bees must see to it in autumn that each col-",
            "ony has a queen and that it goes into the cold season well-",
            "fed.",
        )
    )
    assert read(pdf)[1].endswith(
        "each colony has a queen and that it goes into the cold season well-fed."
    )


@pytest.mark.parametrize(
    ("start", "end", "address"),
    [
        ("http://example.org/-", "doc/bees", "http://example.org/doc/bees"),
        ("example.org/doc/-", "~ann", "example.org/doc/~ann"),
        ("https://bees.-", "example.org", "https://bees.example.org"),
        ("http://example.org/-", "/tree", "http://example.org/-/tree"),
        ("http://example.org/a1-", "b2", "http://example.org/a1-b2"),
    ],
)
def test_an_address_gains_no_hyphen_at_the_end_of_a_line(start, end, address):
    pdf = Pdf().write(f"Whoever keeps bees must first read the page {start}", f"{end} in full.")
    assert read(pdf)[0].endswith(f"page {address} in full.")


@pytest.mark.parametrize("is_drawn_across", [False, True])
def test_two_columns_are_read_one_after_the_other(is_drawn_across):
    lines = [
        *("A colony that has outgrown its hive will", "raise a new queen in the early summer"),
        *("and the old queen then leaves with half", "of the workers to hang in a tree while"),
        *("the scouts search the woods for a hollow", "that is dry and large enough for them."),
    ]
    places = [(text, 70 + 250 * (at // 3), 200 + 12 * (at % 3)) for at, text in enumerate(lines)]
    pdf = Pdf()
    for place in sorted(places, key=lambda place: place[2]) if is_drawn_across else places:
        pdf.put(*place)
    assert read(pdf) == [" ".join(lines)]


def test_headers_footers_and_watermarks_are_left_out():
    pdf = Pdf()
    for number, season in enumerate(SEASONS, start=11):
        pdf.put("The Beekeeper's Year", 70, 50).write(f"The hive needs care in {season}.")
        pdf.put(f"Second edition, page {number}", 70, 750).canvas.rotate(30)
        pdf.put("DRAFT", 300, 600, size=60).turn()
    assert read(pdf) == [f"The hive needs care in {season}." for season in SEASONS]


def test_the_contents_and_the_index_are_left_out():
    pdf = Pdf().heading("Contents")
    pdf.write(*(f"Work in {each} {'. ' * 20}{at + 2}" for at, each in enumerate(SEASONS))).turn()
    pdf.heading("Hives").write(PROSE, PROSE.upper()).turn()
    pdf.heading("Index").write("drone, 4").write("queen, 2, 3").write("worker, 3")
    assert read(pdf)[:2] == ["# Hives", PROSE]
    assert not {"summer", "queen,"} & set(" ".join(read(pdf)).split())


def test_a_footnote_follows_the_paragraph_that_cites_it():
    pdf = Pdf().write(f"{FULL}^1^", "swarm.").write(PROSE).put("^1^Mostly in May.", 70, 720, 8)
    assert read(pdf) == [f"{FULL} swarm.", "Mostly in May.", PROSE]


def test_lists_keep_their_numbers_and_their_nesting():
    pdf = Pdf().write("Open the hive so:").write("1. Light the smoker.")
    pdf.write("- Use dry grass.", left=90).write("2. Lift the lid.").write(PROSE)
    assert read(pdf) == [
        *("Open the hive so:", "1. Light the smoker.", "   - Use dry grass."),
        *("2. Lift the lid.", PROSE),
    ]


def test_a_listing_keeps_its_lines_and_indents():
    pdf = Pdf().write(PROSE).write("for hive in yard:", "    weigh(hive)", font="Courier")
    assert read(pdf) == [PROSE, "```\nfor hive in yard:\n    weigh(hive)\n```"]


def test_a_typewritten_document_is_no_listing():
    assert read(Pdf().write(PROSE, font="Courier")) == [PROSE]


def test_a_table_goes_on_over_the_page_without_its_second_header():
    pdf = Pdf().write(PROSE)
    for rows in ([("Queen", "16"), ("Worker", "21")], [("Drone", "24")]):
        pdf.row("Caste", "Days", font="Helvetica-Bold")
        for row in rows:
            pdf.row(*row)
        pdf.turn()
    assert read(pdf)[1].splitlines() == [
        *("| Caste | Days |", "| --- | --- |"),
        *("| Queen | 16 |", "| Worker | 21 |", "| Drone | 24 |"),
    ]


def test_a_power_is_raised():
    pdf = Pdf().write("A frame has about 2^12^ cells on each of its sides.")
    assert read(pdf) == ["A frame has about 2<sup>12</sup> cells on each of its sides."]


def test_a_picture_is_described_by_its_caption():
    pdf = Pdf().write(PROSE).picture().write("Figure 1: A frame")
    assert read(pdf) == [PROSE, "Figure 1: A frame", "![Figure 1: A frame](picture)"]


def test_a_drawing_becomes_a_picture_with_its_labels():
    pdf = Pdf().write(PROSE)
    for x in range(100, 300, 20):
        pdf.canvas.circle(x, 500, 30)
    assert read(pdf.put("brood", 180, 300)) == [PROSE, "![](picture)"]


def test_a_slide_that_is_uncovered_in_steps_is_read_once():
    pdf = Pdf((800, 600)).heading("Bees", 30).turn()
    points = ["- The queen lays the eggs.", "- Workers gather nectar."]
    for count in (1, 2):
        pdf.heading("Castes", 24).write(*points[:count], size=16).turn()
    assert read(pdf) == ["# Bees", "## Castes", *points]


def test_scanned_pages_among_others_are_named_in_a_warning(tmp_path):
    pdf = Pdf().write(PROSE).turn()
    pdf.top = 0
    (tmp_path / "a.pdf").write_bytes(pdf.picture(600, 800, left=0).content())
    warnings = [warning.message for warning in read_topic(tmp_path / "a.pdf").warnings]
    assert any("no text" in warning and "page 2" in warning for warning in warnings)


def test_a_book_keeps_its_title_and_byline_but_not_its_imprint():
    pdf = Pdf().heading("Bees", 24).write("The Beekeepers' Club").turn()
    pdf.write("Copyright 2020. No part of this book may be copied.").turn()
    pdf.heading("Contents", 24).write(*(f"{each} {'. ' * 20}4" for each in SEASONS)).turn()
    pdf.heading("Hives", 24).write(PROSE).write(PROSE)
    assert read(pdf) == ["# Bees", BYLINE, "## Hives", PROSE, PROSE]


def test_a_fraction_becomes_a_picture_and_a_formula_on_one_line_stays_text():
    pdf = Pdf().write(PROSE).put("v =", 250, 150).put("s + 1", 270, 143).put("t", 280, 157)
    pdf.top = 180
    pdf.write(PROSE).write("S = 2t", left=250).write(PROSE)
    assert read(pdf) == [PROSE, "![](picture)", PROSE, "S = 2t", PROSE]


def test_a_term_stays_with_the_explanation_indented_below_it():
    pdf = Pdf().write(PROSE).write("--weigh", font="Courier", gap=0)
    pdf.write("Records the weight of each hive.", left=100)
    assert read(pdf) == [PROSE, "`--weigh`: Records the weight of each hive."]


def test_a_loosely_set_paragraph_stays_whole():
    pdf = Pdf().write(FULL, FULL.lower(), FULL.lower(), FULL.lower(), "swarm.", gap=30)
    pdf.write(FULL, gap=5).write(FULL.lower(), gap=5).write("Carniolan swarm.")
    assert read(pdf)[1:] == [f"{FULL} {FULL.lower()} Carniolan swarm."]


def test_a_footnote_whose_mark_is_not_raised_parts_no_paragraph():
    pdf = Pdf().write("Bees swarm.").put("1", 128, 112, font="Times-Roman").write(FULL)
    pdf.put("1", 70, 720, 8, "Times-Roman").put("Mostly in May.", 74, 720, 8)
    assert read(pdf.turn().write("swarm.")) == ["Bees swarm.", "Mostly in May.", f"{FULL} swarm."]


def test_an_outline_that_a_talk_shows_again_is_read_once():
    pdf = Pdf((800, 600)).heading("Bees", 30).write("The Beekeepers' Club", size=16).turn()
    for title, point in [("Plan", "Hives"), ("Hives", "Wood"), ("Plan", "Hives")]:
        pdf.heading(title, 24).write(f"- {point} and more", size=16).turn()
    assert read(pdf) == [
        "# Bees",
        BYLINE,
        "## Plan",
        "- Hives and more",
        "## Hives",
        "- Wood and more",
    ]


def test_a_bold_warning_opens_no_section():
    pdf = Pdf().heading("Hives").write(PROSE).heading("Warning", 10).write("Bees sting.")
    assert read(pdf.heading("Honey").write(PROSE))[2:4] == ["Warning: Bees sting.", "## Honey"]


def test_the_author_and_date_below_the_title_are_no_headings():
    pdf = Pdf()
    for text, size, height in [("Bees", 24, 740), ("The Club", 12, 710), ("May 2020", 12, 685)]:
        pdf.canvas.setFont("Helvetica", size)
        pdf.canvas.drawCentredString(300, height, text)
    pdf.top = 150
    pdf.write(PROSE).heading("Hives").write(PROSE)
    byline = "::: background\nThe Club; May 2020\n:::"
    assert read(pdf) == ["# Bees", byline, PROSE, "## Hives", PROSE]


def test_a_page_number_right_below_the_text_is_left_out():
    pdf = Pdf().put(FULL, 70, 742).put("1", 500, 755).turn()
    assert read(pdf.write("swarm.")) == [f"{FULL} swarm."]


def test_a_straight_quote_from_another_font_stays_in_its_listing():
    pdf = Pdf().write(PROSE).write("plot(type=", font="Courier")
    quote = pdf.canvas.beginText(130, 668)
    quote.setFont("Helvetica", 10)
    quote.setHorizScale(600 / 1.91)  # as wide as a letter of Courier
    quote.textOut("'")
    pdf.canvas.drawText(quote)
    assert read(pdf) == [PROSE, "```\nplot(type='\n```"]


def test_a_font_shows_by_its_widths_that_it_is_monospaced(monkeypatch):
    monkeypatch.setattr(pdf_lines, "_font", lambda _, name: pdf_lines.Font(name, False, False))
    code = "fit(hives, weight=2); plot(fit, by=month); q()"
    assert read(Pdf().write(PROSE).write(code, font="Courier")) == [PROSE, f"```\n{code}\n```"]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_that_is_set_sideways_is_read(angle):
    pdf = Pdf().write(PROSE).turn()
    pdf.canvas.translate(300, 400)
    pdf.canvas.rotate(angle)
    pdf.canvas.setFont("Helvetica", 10)
    pdf.canvas.drawString(-150, 0, "No dose may ever be exceeded.")
    assert read(pdf) == [PROSE, "No dose may ever be exceeded."]


def with_fraction(has_bar):
    pdf = Pdf().write(PROSE).put("The share of lost bees is", 70, 150)
    pdf.put("200", 188, 143).put("2,900", 184, 157).put("times 100 in this hive.", 213, 150)
    if has_bar:
        pdf.canvas.line(183, 653, 210, 653)
    return pdf


def test_a_stacked_fraction_is_written_on_its_line():
    assert (
        read(with_fraction(True))[-1]
        == "The share of lost bees is 200/2,900 times 100 in this hive."
    )


def test_a_stack_that_cannot_be_read_is_warned_of_and_is_no_key_point(tmp_path):
    (tmp_path / "a.pdf").write_bytes(with_fraction(False).content())
    reading = read_topic(tmp_path / "a.pdf")
    assert [fact.text for fact in reading.topic.key_points] == [PROSE]
    assert "page 1: a formula" in str(*reading.warnings)


def test_words_with_a_line_through_them_are_left_out_and_underlined_ones_kept():
    pdf = Pdf().write(PROSE).put("Staff may", 70, 150).put("not", 117, 150).put("stay.", 134, 150)
    pdf.canvas.line(117, 653, 131, 653)
    pdf.canvas.line(70, 649, 114, 649)
    assert read(pdf)[-1] == "Staff may stay."


def test_a_tables_values_keep_their_headings_however_it_is_drawn():
    pdf = Pdf().write(PROSE).row("Caste", "Days", "Cell").row("Queen", "", "large")
    pdf.write("Fed on royal jelly, all through her life as a larva.", gap=0).row(
        "Drone", "24", "wide"
    )
    pdf.put("16", 200, pdf.top - 28)
    assert [part.splitlines()[::2] for part in read(pdf) if "|" in part] == [
        ["| Caste | Days | Cell |", "| Queen | 16 | large |"],
        ["| Caste | Days | Cell |", "| Drone | 24 | wide |"],
    ]


def test_a_sentence_in_small_print_at_the_foot_of_a_page_is_no_running_head():
    rule = "Every hive must be entered in the register before it is moved."
    pdf = Pdf().write(PROSE)
    pdf.put(rule, 72, pdf.height - 20, size=7)

    assert rule in read(pdf)


def test_a_forms_ticks_are_read():
    pdf = Pdf().write(PROSE).put("Queen seen:", 70, 150).put("Yes", 143, 150).put("No", 179, 150)
    for left in (130, 166):
        pdf.canvas.rect(left, 649, 9, 9)
    pdf.canvas.line(166, 649, 175, 658)
    assert read(pdf)[-1] == "Queen seen: ☐ Yes ☒ No"


def test_numbers_that_stand_alone_are_warned_of_and_not_taught(tmp_path):
    (tmp_path / "a.pdf").write_bytes(Pdf().write(PROSE).write("2.60").write("2.40").content())
    reading = read_topic(tmp_path / "a.pdf")
    assert [fact.text for fact in reading.topic.key_points] == [PROSE]
    assert str(*reading.warnings).endswith("'2.60 2.40'")


def with_font_named(monkeypatch, name):
    """Have Times go by another name, as a font that no test can embed."""
    font_of = pdf_lines._font

    def renamed(*arguments):
        font = font_of(*arguments)
        return font._replace(name=name) if font.name.startswith("Times") else font

    monkeypatch.setattr(pdf_lines, "_font", renamed)


def test_latin_codes_in_the_symbol_font_are_greek_letters(monkeypatch):
    with_font_named(monkeypatch, "SymbolMT")
    pdf = Pdf().put("The mean is", 70, 150).put("m", 128, 150, font="Times-Roman")
    assert read(pdf.put("in each hive.", 140, 150)) == ["The mean is μ in each hive."]


@pytest.mark.parametrize(("producer", "is_lost"), [("macOS Quartz PDFContext", True), ("", False)])
def test_the_small_letters_of_an_equation_from_macos_are_missing(monkeypatch, producer, is_lost):
    with_font_named(monkeypatch, "CambriaMath")
    pdf = (
        Pdf()
        .write(PROSE)
        .put("The colony grows as", 70, 150)
        .put("x^!^", 165, 150, font="Times-Roman")
    )
    pdf.canvas.setProducer(producer)
    power = "\N{REPLACEMENT CHARACTER}" if is_lost else "!"
    assert read(pdf)[-1].endswith(f"<sup>{power}</sup>")


def test_a_fraction_of_names_that_stands_alone_is_written_on_one_line():
    pdf = Pdf().write(PROSE).put("TP", 193, 143).put("TP + FP", 181, 157)
    pdf.canvas.line(180, 653, 219, 653)
    assert read(pdf)[-1] == "TP/(TP + FP)"


def test_a_slide_without_a_title_is_not_filed_under_the_one_before():
    pdf = Pdf((800, 600)).heading("Bees", 30).turn().heading("Castes", 24).write(PROSE).turn()
    pdf.top = 300
    pdf.write("Smoke calms them.", "So does sugar.", "Rain does not.", "Nor does wind.")
    assert read(pdf)[3] == "## Untitled slide"
