"""A deck's rows are facts with their questions, and plain text is read as it looks."""

import textwrap
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from howcome.explainer import Question, TopicError, load_topic
from howcome.explainer.formats.files import read_topic
from howcome.explainer.formats.number_formats import shown
from howcome.explainer.questions.grading import options

CARDS = [("osmosis", "water crosses a membrane, unaided"), ("ion", "a charged atom")]
TABBED = "osmosis\twater crosses a membrane, unaided\nion\ta charged atom\n"
QUOTED = 'osmosis,"water crosses a membrane, unaided"\nion,a charged atom\n'


def texts(topic):
    return [fact.text for fact in topic.facts]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", TABBED),
        ("a.txt", "Biology\n\n" + TABBED.replace("\n", "\r\n\r\n")),
        ("a.txt", "Biology\t\n\t\n" + TABBED),
        ("a.txt", TABBED.replace("\t", ",")),
        ("a.txt", TABBED.replace("\t", ";")),
        ("a.txt", TABBED.replace("\n", ";")),
        ("a.txt", TABBED.replace("\t", ",").replace("\n", ";")),
        ("a.txt", "Term\tDefinition\n" + TABBED),
        ("a.txt", "#separator:tab\n#html:false\n" + TABBED),
        ("a.txt", "#separator:Comma\n#tags column:3\n" + QUOTED.replace("\n", ",bio\n")),
        ("a.txt", f"```\n{TABBED}```\n"),
        ("a.txt", f"```txt\n#separator:tab\n#html:false\n{TABBED}```"),
        ("a.tsv", TABBED),
        ("a.csv", "Question,Answer\n" + QUOTED),
        ("a.csv", f"```csv\nQuestion,Answer\n{QUOTED}```\n"),
        ("a.csv", "Term,Definition\n" + QUOTED),
        ("a.csv", "question,correct_answer\n" + QUOTED),
        ("a.csv", "Biology,\n,\nFRONT;back\n" + TABBED.replace("\t", ";")),
        ("a.csv", "Questions,Answers\n" + QUOTED),
        ("a.csv", "Back|Front\n" + "".join(f"{back}|{front}\n" for front, back in CARDS)),
        ("a.md", "| **Term** | Definition |\n|-|-|\n" + TABBED.replace("\t", " | ")),
    ],
)
def test_each_row_of_a_deck_is_a_fact_with_its_question(load, name, text):
    topic = load(text, name)

    assert texts(topic) == [f"{front}: {back}" for front, back in CARDS]
    for (front, back), fact, question in zip(CARDS, topic.facts, topic.questions, strict=True):
        assert (question.fact, question.answer) == (fact.id, back)
        assert front in question.prompt


def test_a_deck_may_have_a_topics_other_columns(load):
    topic = load(
        "Block,Question,Answer,Wrong,Example\nSums,What is 2+2?,4,3|5,Two pairs.", "a.csv"
    )
    (fact,), (question,) = topic.facts, topic.questions

    assert (topic.blocks[0].title, fact.text) == ("Sums", "What is 2+2? 4")
    assert (fact.examples, question.prompt) == (("Two pairs.",), "What is 2+2?")
    assert question.distractors == ("3", "5")


@pytest.mark.parametrize("right", ["B", "b)", "2", "Oslo"])
def test_a_quiz_may_name_the_right_option_by_its_column(load, right):
    (question,) = load(f"Question,A,B,C,Answer\nWhere?,Rome,Oslo,Bern,{right}", "a.csv").questions

    assert (question.answer, question.distractors) == ("Oslo", ("Rome", "Bern"))


def test_a_card_with_one_side_is_named_in_a_warning(tmp_path):
    (tmp_path / "a.csv").write_text("Term,Definition\nion,a charged atom\nbase,\n")

    assert [each.place.cell for each in read_topic(tmp_path / "a.csv").warnings] == ["A3"]


def test_a_deck_that_is_mostly_unfinished_is_still_a_deck(tmp_path):
    (tmp_path / "a.txt").write_text("ion\ta charged atom\nbase\t\nacid\t\nsalt\t\n")

    reading = read_topic(tmp_path / "a.txt")

    assert texts(reading.topic) == ["ion: a charged atom"]
    assert [each.place.line for each in reading.warnings] == [2, 3, 4]


def test_a_separator_other_than_the_one_declared_is_named(load):
    with pytest.raises(TopicError, match="line 3: 'Bio;ion;an atom' lacks the separator ','"):
        load("#separator:comma\n#deck column:1\nBio;ion;an atom", "a.txt")


def test_a_cloze_needs_no_second_field(load):
    assert texts(load("#separator:tab\n{{c1::Oaks}} bear acorns.", "a.txt")) == [
        "Oaks bear acorns."
    ]


def test_a_decks_name_may_differ_in_case_and_spaces(load):
    topic = load("#deck column:1\nBio \tion\tan atom\nBIO\tcell\ta unit", "a.txt")

    assert [(block.title, len(block.facts)) for block in topic.blocks] == [("Bio", 2)]


@pytest.mark.parametrize("sign", [",", ", ", ";"])
def test_two_columns_without_a_header_are_cards(load, sign):
    topic = load(f'Drone{sign}a male bee\nComb{sign}"wax, in cells"\n', "a.csv")

    assert texts(topic) == ["Drone: a male bee", "Comb: wax, in cells"]


@pytest.mark.parametrize(
    "rows",
    [
        "1,Drone,a male bee\n2,Comb,wax in cells\n",
        "Bees;Drone;a male bee;2024-05-01T10:00\nBees;Comb;wax in cells;2024-05-02T10:00\n",
        "1\tDrone\ta male bee\n2\tComb\twax in cells\n",
        "Drone,a male bee,hive\nComb,wax in cells,hive\n",
        "sep=;\nDrone;a male bee\nComb;wax in cells\n",
        '"sep=|"\nterm|definition\nDrone|a male bee\nComb|wax in cells\n',
    ],
)
def test_what_only_numbers_groups_or_describes_the_rows_is_no_side(load, rows):
    topic = load(rows, "a.csv")

    assert texts(topic) == ["Drone: a male bee", "Comb: wax in cells"]
    assert "sep" not in topic.title


def test_a_warning_names_the_columns_that_were_taken_for_the_sides(tmp_path):
    (tmp_path / "a.csv").write_text("1,Drone,a male bee\n2,Comb,wax in cells\n")

    (warning,) = read_topic(tmp_path / "a.csv").warnings

    assert "column 2 as its front and column 3 as its back; left out: column 1" in str(warning)


@pytest.mark.parametrize(
    "rows", ["Ann,Barn,May,wax\nBob,Shed,June,honey\n", "Drone,a big, male bee\nA,b,c,d\n"]
)
def test_rows_with_no_clear_sides_are_refused_with_the_names_to_give(load, rows):
    with pytest.raises(TopicError, match="'question' and 'answer'"):
        load(rows, "a.csv")


def test_a_semicolon_and_a_space_on_every_line_part_cards(load):
    topic = load("Drone; a male bee\nComb; wax in cells\nBrood; the young\n", "a.txt")

    assert texts(topic) == ["Drone: a male bee", "Comb: wax in cells", "Brood: the young"]


def test_a_semicolon_within_a_tag_parts_no_card(load):
    lines = [f'Front: <p style="color: red; margin: 0">{it}</p>' for it in ("Wax", "Comb", "Bee")]

    assert all("red; margin" in text for text in texts(load("\n".join(lines), "a.txt")))


def test_prose_with_some_semicolons_is_no_deck(load):
    lines = ["Bees fly; ants walk.", "Wax melts.", "Honey keeps; milk turns.", "Drones idle."]

    assert texts(load("\n\n".join(lines), "a.txt")) == lines


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ('"Comb" , "wax, in cells" ', "Comb: wax, in cells"),
        ('Comb,"the "built" part, of wax"', 'Comb: the "built" part, of wax'),
        ('Comb,"the ""built"" , part" ', 'Comb: the "built" , part'),
    ],
)
def test_quoted_cells_are_read_as_people_type_them(load, row, text):
    assert texts(load(f"term,definition\n{row}\n", "a.csv")) == [text]


def test_quizlet_leaves_quotes_and_line_breaks_as_they_are(load):
    topic = load('"To be" is by\tShakespeare\n__init__\tsets up\nan object\n<b>\tbold', "a.txt")

    assert texts(topic) == [
        '"To be" is by: Shakespeare',
        "__init__:\nsets up\nan object",
        "<b>: bold",
    ]


def test_ankis_export_gives_decks_html_formulas_gaps_and_pictures(load, tmp_path):
    (tmp_path / "elm.png").write_text("an elm")
    rows = [
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3",
        "#tags column:6",
        'a\tBasic\tSchool::Sums\tIs 2<sup>3</sup> &lt; \\(x_1\\)?\t"<b>No</b>[sound:no.mp3]"\tsum',
        "b\tCloze\tTrees\t{{c1::Oaks}} bear {{c2::acorns::fruit}}.\tIn&nbsp;autumn.\t",
        'c\tBasic\tTrees\t"<img src=""elm.png"">"\tAn elm\t',
    ]

    topic = load("\n".join(rows), "a.txt")

    assert [block.title for block in topic.blocks] == ["School: Sums", "Trees"]
    assert texts(topic)[:2] == ["Is 2³ < $x_1$? No", "Oaks bear acorns."]
    assert [each.answer for each in topic.questions] == ["No", "Oaks", "acorns", "An elm"]
    assert "Oaks bear ____ (fruit)." in topic.questions[2].prompt
    assert [fact.details for fact in topic.facts] == [(), ("In autumn.",), ()]
    assert topic.questions[3].picture.path.name == "elm.png"


@pytest.mark.parametrize(
    ("note", "fact", "answers"),
    [
        (
            "In {{c1::the {{c2::Black::dark}} Sea}}.",
            "In the Black Sea.",
            ["the Black Sea", "Black"],
        ),
        ("{{c1::a {{c2::b}}}} c", "a b c", ["a b", "b"]),
        ("{{c1,2::Oaks}} bear {{c2::acorns}}.", "Oaks bear acorns.", ["Oaks", "Oaks, acorns"]),
        (r"Half is {{c1::\(\frac{1}{2}\)}}.", r"Half is $\frac{1}{2}$.", [r"$\frac{1}{2}$"]),
        (
            r"Root?	[latex]\begin{math}\sqrt 2\end{math}[/latex]",
            r"Root? $\sqrt 2$",
            [r"$\sqrt 2$"],
        ),
        ("Square?\t[latex]It is $x^2$[/latex]", "Square? It is $x^2$", ["It is $x^2$"]),
        ('# a remark\nShebang?\t"Say\n#!/bin/sh"', "Shebang?\nSay\n#!/bin/sh", ["Say\n#!/bin/sh"]),
    ],
)
def test_a_note_is_read_as_anki_reads_it(tmp_path, note, fact, answers):
    (tmp_path / "a.txt").write_text(f"#separator:tab\n#html:false\n{note}")

    reading = read_topic(tmp_path / "a.txt")

    assert (texts(reading.topic), reading.warnings) == ([fact], ())
    assert [question.answer for question in reading.topic.questions] == answers


def test_an_image_occlusion_is_left_out_and_a_guid_is_no_comment(tmp_path):
    occlusion = "b\t{{c1::image-occlusion:rect:left=.1:top=.2}}\t<img src=a.png>"
    (tmp_path / "a.txt").write_text(f"#guid column:1\n#a1\tion\tan atom\n{occlusion}")

    reading = read_topic(tmp_path / "a.txt")

    assert texts(reading.topic) == ["ion: an atom"]
    assert list(map(str, reading.warnings)) == [
        "line 3: an image occlusion is not read; it is left out"
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_bold_type_in_a_cell_is_no_part_of_its_text(load, name):
    topic = load("Term,Definition\n<b>ion</b>,a **charged** atom\npower,2**3**2", name)

    assert texts(topic) == ["ion: a charged atom", "power: 2**3**2"]


def test_a_sheet_is_read_with_its_merged_cells_and_without_what_is_hidden(tmp_path):
    workbook = Workbook()
    sheet = workbook.active
    struck = CellRichText(TextBlock(InlineFont(strike=True), "not "), "a bird")
    for row in [("Term", "Definition", "Example"), ("whale", "a mammal", "private"), ("bat",)]:
        sheet.append(row)
    for row in [("newt", "a fish"), ("hen", struck)]:
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
    workbook.create_sheet("Old").sheet_state = "hidden"
    workbook.save(tmp_path / "a.xlsx")

    reading = read_topic(tmp_path / "a.xlsx")

    assert texts(reading.topic) == ["whale: a mammal", "bat: a mammal", "hen: a bird"]
    assert reading.topic.facts[0].examples == ()
    assert {warning.place.cell for warning in reading.warnings} == {"Old!A1", "A1", "A4"}


LINES = [
    "Water boils at 100 degrees, but only at sea level.",
    "It costs 1,200 joules to warm a cup by one degree.",
    "Kettles furr up where the water is hard.",
]


@pytest.mark.parametrize("start", ["", "\t", "1.\t", "\u2022\t"])
@pytest.mark.parametrize("stop", [".", ""])
def test_plain_text_has_a_fact_to_a_line(load, start, stop):
    lines = [line.removesuffix(".") + stop for line in LINES]

    found = texts(load("".join(f"{start}{line}\n" for line in lines), "a.txt"))

    assert found == [f"{at}. " * (start == "1.\t") + line for at, line in enumerate(lines, 1)]


@pytest.mark.parametrize("width", [56, 64, 72])
def test_wrapped_text_keeps_its_paragraphs(load, width):
    paragraphs = [" ".join(LINES), " ".join(reversed(LINES))]

    topic = load("\n\n".join(textwrap.fill(each, width) for each in paragraphs), "a.txt")

    assert texts(topic) == paragraphs


def test_a_few_words_among_sentences_are_a_title(load):
    topic = load("Tea\n\nHeat\n{}\n{}\n\nScale\n{}".format(*LINES), "a.txt")

    assert (topic.title, [block.title for block in topic.blocks]) == ("Tea", ["Heat", "Scale"])
    assert texts(topic) == LINES


def test_titles_are_found_although_a_sentence_lacks_its_stop(load):
    lines = [LINES[0].removesuffix("."), *LINES[1:]]

    topic = load("Tea\n\nHeat\n{}\n{}\n\nScale\n{}".format(*lines), "a.txt")

    assert (topic.title, [block.title for block in topic.blocks]) == ("Tea", ["Heat", "Scale"])
    assert texts(topic) == lines


def test_among_lines_without_stops_a_short_one_is_no_title(load):
    lines = ["Kettles furr up", LINES[0].removesuffix("."), "Vinegar helps", LINES[1]]

    assert texts(load("\n".join(lines), "a.txt")) == lines


CELLS = [
    (0.75, "0%", "75%"),
    (time(9, 30), "h:mm", "9:30"),
    (0.125, "0.0%", "12.5%"),
    (0.1 + 0.2, "General", "0.3"),
    (2.5, "0", "3"),
    (7, "000", "007"),
    (1234.5, '"$"#,##0.00', "$1,234.50"),
    (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
    (-5, "#,##0.0# [$€-407]", "-5.0 €"),
    (12_500_000, '0.0,, "million"', "12.5 million"),
    (602e21, "0.00E+00", "6.02E+23"),
    (1.5, "# ?/?", "1 1/2"),
    (5551234, "000\\-0000", "555-1234"),
    (True, "General", "TRUE"),
    (time(15, 5), "h:mm AM/PM", "3:05 PM"),
    (time(0, 2, 7, 500_000), "mm:ss.0", "02:07.5"),
    (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    (date(1969, 7, 20), "d mmmm yyyy", "20 July 1969"),
    (date(1969, 7, 20), "mm-dd-yy", "1969-07-20"),
    (datetime(2020, 3, 4, 5, 6), "dd/mm/yy hh:mm", "04/03/20 05:06"),
]


def test_a_sheets_cells_are_read_as_they_are_shown(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Question", "Answer"])
    for row, (value, number_format, _) in enumerate(CELLS, start=2):
        workbook.active.append([f"Row {row}?", value])
        workbook.active.cell(row, 2).number_format = number_format
    workbook.save(tmp_path / "a.xlsx")

    answers = [question.answer for question in load_topic(tmp_path / "a.xlsx").questions]

    assert answers == [text for _, _, text in CELLS]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.floats() | st.datetimes() | st.times(), st.text('0#?.,%E+/ ;"\\[]$_dmyhs1', max_size=12))
def test_any_number_format_gives_a_line_of_text(value, number_format):
    assert "\n" not in shown(value, number_format)


@pytest.mark.parametrize("right", "ABC")
def test_all_of_the_above_is_the_last_choice(load, right):
    rows = (f"Which is metal {number}?,Iron,Tin,All of the above,{right}" for number in range(9))

    topic = load("\n".join(["Question,A,B,C,Answer", *rows]), "a.csv")

    assert [options(question)[-1] for question in topic.questions] == ["All of the above"] * 9


@pytest.mark.parametrize("name", "abcdef")
@pytest.mark.parametrize("every", ["All of the above", "all of these.", "Both are correct"])
def test_a_choice_about_the_others_stays_last(name, every):
    wrong = ("None of the above", "All metals", "Salt")

    choices = options(Question(name, "fact", "Which?", every, distractors=wrong))

    assert choices[2:] == [every, "None of the above"]


def test_an_address_in_a_card_needs_no_quotes(load):
    topic = load("ion\ta <a href=https://example.org/ion>charged</a> atom", "a.txt")
    assert texts(topic) == ["ion: a [charged](https://example.org/ion) atom"]
