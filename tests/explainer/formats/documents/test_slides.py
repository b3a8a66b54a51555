import io
from datetime import date

import pptx
import pytest
from lxml import etree
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Cm

from drivers.documents import HALF, MATH, add_slide, markdown, picture, saved

BOX = (Cm(2), Cm(6), Cm(10), Cm(5))
SECTION, TITLE_ONLY, BLANK = 2, 5, 6


@pytest.fixture
def deck():
    presentation = pptx.Presentation()
    add_slide(presentation, "Bees", layout=0)
    return presentation


def read(deck):
    """All but the cover."""
    return [each for each in markdown("a.pptx", saved(deck)) if not each.startswith("<!--")][1:]


def add_text(slide, text, left, top):
    frame = slide.shapes.add_textbox(Cm(left), Cm(top), Cm(8), Cm(1)).text_frame
    frame.text = text
    return frame


def test_slides_stand_under_their_section_with_nested_points(deck):
    add_slide(deck, "The colony", layout=SECTION)
    add_slide(deck, "Castes", "The queen lays eggs", "  Up to 2,000 a day")
    assert read(deck) == [
        *("## The colony", "### Castes"),
        *("- The queen lays eggs", "  - Up to 2,000 a day"),
    ]


def test_speaker_notes_follow_the_slide(deck):
    slide = add_slide(deck, "Castes", "One queen")
    slide.notes_slide.notes_text_frame.text = "Two queens would fight."
    assert read(deck) == ["## Castes", "- One queen", "Two queens would fight."]


def test_hidden_slides_and_what_stands_on_every_slide_are_left_out(deck):
    for title in ("Queen", "Workers", "Drones", "Wasps"):
        slide = add_slide(deck, title)
        add_text(slide, "The Beekeepers' Club, winter course", 1, 18)
        slide.shapes.add_picture(io.BytesIO(picture()), Cm(22), Cm(17))
    slide.element.set("show", "0")
    assert read(deck) == ["## Queen", "## Workers", "## Drones"]


def test_slides_that_build_up_say_each_point_once(deck):
    add_slide(deck, "Castes", "One queen")
    add_slide(deck, "Castes", "One queen", "Many workers")
    assert read(deck) == ["## Castes", "- One queen", "- Many workers"]


def test_text_boxes_are_read_by_column_under_the_highest(deck):
    slide = deck.slides.add_slide(deck.slide_layouts[BLANK])
    add_text(slide, "Drones do no work at all.", 14, 5)
    add_text(slide, "She lives for three years.", 1, 9)
    add_text(slide, "The queen lays the eggs.", 1, 5)
    add_text(slide, "Castes", 1, 1)
    assert read(deck) == [
        *("## Castes", "The queen lays the eggs.", "She lives for three years."),
        "Drones do no work at all.",
    ]


def test_a_table_and_a_chart_give_the_same_rows(deck):
    rows = [("Caste", "Days"), ("Queen", "16"), ("Drone", "24")]
    table = add_slide(deck, "Table", layout=TITLE_ONLY).shapes.add_table(3, 2, *BOX).table
    for row, texts in zip(table.rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    data = CategoryChartData()
    data.categories = ["Queen", "Drone"]
    data.add_series("Days", [16, 24])
    shapes = add_slide(deck, "Chart", layout=TITLE_ONLY).shapes
    chart = shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *BOX, data).chart
    chart.chart_title.text_frame.text = "Caste"
    expected = "| Caste | Days |\n| --- | --- |\n| Queen | 16 |\n| Drone | 24 |"
    assert read(deck) == ["## Table", expected, "## Chart", expected]


def test_code_equations_and_pictures_survive(deck):
    slide = add_slide(deck, "Dance", "Turn by")
    equation = f'<m xmlns="urn:drawing" {MATH}><m:oMath>{HALF}</m:oMath></m>'
    slide.placeholders[1].text_frame.paragraphs[0]._p.append(etree.fromstring(equation))
    add_text(slide, "turn(90)", 2, 18).paragraphs[0].runs[0].font.name = "Courier New"
    slide.shapes.add_picture(io.BytesIO(picture()), Cm(2), Cm(20))
    assert read(deck)[1:] == [r"- Turn by$\frac{\pi}{2}$", "```\nturn(90)\n```", "![](picture)"]


def test_the_speaker_and_date_on_the_cover_are_background(deck):
    deck.slides[0].placeholders[1].text = "The Beekeepers' Club\nMarch 2024"
    add_slide(deck, "Castes")
    assert read(deck) == ["::: background\nThe Beekeepers' Club; March 2024\n:::", "## Castes"]


def test_a_title_slide_that_is_the_only_one_keeps_its_text(deck):
    deck.slides[0].placeholders[1].text = "A hive holds one queen."
    assert read(deck) == ["A hive holds one queen."]


def test_a_chart_gives_its_values_in_their_formats(deck):
    months, points = CategoryChartData(number_format="0%"), XyChartData()
    months.categories = [date(2024, 1, 1)]
    months.add_series("Lost", [0.25])
    points.add_series("Boils at").add_data_point(3000, 90)
    for kind, data in [(XL_CHART_TYPE.LINE, months), (XL_CHART_TYPE.XY_SCATTER, points)]:
        shapes = add_slide(deck, kind.name, layout=TITLE_ONLY).shapes
        chart = shapes.add_chart(kind, *BOX, data).chart
    chart.category_axis.axis_title.text_frame.text = "Height"
    assert read(deck)[1::2] == [
        "|  | Lost |\n| --- | --- |\n| 2024-01-01 | 25% |",
        "| Height | Boils at |\n| --- | --- |\n| 3000 | 90 |",
    ]


def test_a_group_is_read_where_it_has_been_moved_to(deck):
    slide = add_slide(deck, "Steps", layout=TITLE_ONLY)
    add_text(slide, "First of all, light the smoker.", 1, 8)
    group = slide.shapes.add_group_shape()
    add_text(group, "Last of all, close the hive.", 1, 5)
    group.top = Cm(12)
    assert read(deck)[1:] == ["First of all, light the smoker.", "Last of all, close the hive."]


def test_a_title_slide_keeps_its_table_and_its_sentences(deck):
    add_text(deck.slides[0], "A hive holds one queen.", 1, 1)
    table = deck.slides[0].shapes.add_table(2, 2, *BOX).table
    for cell, text in zip(table.iter_cells(), ["Caste", "Days", "Queen", "16"], strict=True):
        cell.text = text
    add_slide(deck, "Castes")
    assert read(deck)[:2] == [
        "A hive holds one queen.",
        "| Caste | Days |\n| --- | --- |\n| Queen | 16 |",
    ]


def test_text_boxes_on_one_panel_stay_together(deck):
    slide = add_slide(deck, "Castes", layout=TITLE_ONLY)
    for left, name, text in [
        (1, "Queen", "She lays the eggs."),
        (8.5, "Drone", "He does no work."),
    ]:
        slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, Cm(left), Cm(4), Cm(8), Cm(6))
        add_text(slide, name, left, 5)
        add_text(slide, text, left, 8)
    assert read(deck)[1:3] == ["Queen: She lays the eggs.", "Drone: He does no work."]


def test_a_slide_without_a_title_does_not_stand_under_the_last_one(deck):
    add_slide(deck, "Castes", "One queen")
    add_text(deck.slides.add_slide(deck.slide_layouts[BLANK]), "Wax melts in the sun.", 1, 9)
    add_text(deck.slides.add_slide(deck.slide_layouts[BLANK]), "Honey\nIt keeps for years.", 1, 1)
    assert read(deck)[2::2] == ["## Untitled slide", "## Honey"]


def test_a_slide_keeps_the_lines_that_it_shares_with_another_of_its_title(deck):
    add_slide(deck, "Feeding", "Open the hive", "Pour in syrup", "Close the hive")
    add_slide(deck, "Feeding", "Open the hive", "Lay on fondant", "Close the hive")
    assert read(deck)[4:] == ["- Open the hive", "- Lay on fondant", "- Close the hive"]


def test_a_build_up_gives_its_last_step_and_the_notes_of_all(deck):
    add_slide(deck, "Castes", "Queen").notes_slide.notes_text_frame.text = "She lays eggs."
    add_slide(deck, "Castes", "Worker", "Queen")
    assert read(deck) == ["## Castes", "- Worker", "- Queen", "She lays eggs."]


def test_points_that_skip_a_level_together_are_siblings(deck):
    add_slide(deck, "Castes", "Females", "    Queen", "    Worker", "Males")
    assert read(deck)[1:] == ["- Females", "  - Queen", "  - Worker", "- Males"]
