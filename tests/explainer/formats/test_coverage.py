"""Each word that a file shows is in its topic, left out by a rule, or warned of."""

import io

import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.damage import fuzzing
from drivers.documents import add_slide, handbook, picture, saved, with_part
from drivers.public_data import PUBLIC_DATA
from howcome.explainer.authoring.outline import Entry, Place, Problems
from howcome.explainer.formats import files
from howcome.explainer.formats.coverage.comparison import compare
from howcome.explainer.formats.coverage.ledger import Ledger, Rule

DOCUMENTS = PUBLIC_DATA / "documents"
HONEY = "Honey is taken at the end of summer."
NOTES = {
    ".md": f"A hive holds one queen.\n\n{HONEY}",
    ".txt": f"A hive holds one queen.\n\n{HONEY}",
    ".csv": f"fact\nA hive holds one queen.\n{HONEY}",
    ".yaml": f"blocks:\n  Bees:\n    - A hive holds one queen.\n    - {HONEY}",
    ".ttl": "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
    '<urn:hive> a s:Concept ; s:definition "A hive holds one queen." .\n'
    f'<urn:wax> a s:Concept ; s:definition "{HONEY}" .',
}
PLACES = {
    **{".pdf": "page 2", ".docx": "under 'Honey'", ".pptx": "slide 3", ".ipynb": "cell 3"},
    **{".html": "line 6", ".md": "line 3", ".txt": "line 3", ".csv": "cell A3"},
    **{".yaml": "line 4", ".ttl": "line 3"},
}


def reading(folder, suffix, content):
    path = folder / f"bees{suffix}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return files.read_topic(path)


@pytest.mark.parametrize("suffix", PLACES)
def test_a_sentence_that_any_reader_drops_is_warned_of_with_its_place(
    tmp_path, monkeypatch, suffix
):
    content, reader = NOTES.get(suffix) or handbook(suffix), files.READERS[suffix]
    assert reading(tmp_path, suffix, content).warnings == ()

    def careless(source):
        outline = reader(source)
        for block in outline.all("block"):
            for fact in block.all("fact"):
                fact.text = fact.text.replace(HONEY, "Wax melts.")
        return outline

    monkeypatch.setitem(files.READERS, suffix, careless)

    (warning,) = reading(tmp_path, suffix, content).warnings
    assert str(warning) == f"{PLACES[suffix]}: 8 words are not in the topic: '{HONEY}'"


def test_a_construct_that_the_reader_does_not_know_is_loud(tmp_path):
    unknown = "<w:new><w:p><w:r><w:t>Smoke calms the bees.</w:t></w:r></w:p></w:new><w:sectPr"
    content = with_part(
        handbook(".docx"), "word/document.xml", lambda text: text.replace("<w:sectPr", unknown)
    )

    assert "'Smoke calms the bees.'" in str(*reading(tmp_path, ".docx", content).warnings)


def test_what_a_rule_leaves_out_is_named_and_is_no_warning(tmp_path):
    read = reading(tmp_path, ".md", "Bees fly ~~two~~ five miles.\n\n<!-- Ask the club first. -->")
    (coverage,) = read.coverage

    assert (read.warnings, coverage.shown, coverage.kept) == ((), 9, 4)
    assert [(it.rule, it.words, it.place.line) for it in coverage.omissions] == [
        (Rule.STRUCK, 1, 1),
        (Rule.COMMENTS, 4, 3),
    ]


def test_prose_that_only_a_name_marks_as_the_sites_is_kept_or_warned_of(tmp_path):
    share = "Each keeper's share is a fifth of the honey."
    page = f"<p>{'Bees fly far. ' * 9}</p><aside>{HONEY}</aside><p class=share>{share}</p>"
    read = reading(tmp_path, ".html", page)

    assert read.topic.facts[-1].text == HONEY
    assert share in str(*read.warnings)


def test_a_heading_that_leads_nothing_is_kept(tmp_path):
    page = f"<h1>Bees</h1><h2>Open on Mondays</h2><h2>{HONEY}</h2><h2>Wax</h2><p>Wax melts."
    topic = reading(tmp_path, ".html", page).topic

    assert [fact.text for fact in topic.facts] == ["Open on Mondays", HONEY, "Wax melts."]
    assert [fact.key for fact in topic.facts] == [False, True, True]


def test_a_sentence_is_missed_although_others_are_much_like_it():
    ledger, outline, findings = Ledger(), Entry("topic", ""), Problems()
    block = outline.add("block", "")
    for line in (1, 2, 3):
        ledger.show(
            Place(line), text := f"The table says that dose {line} must never be exceeded."
        )
        block.add("fact", text * (line != 2))

    compare(ledger, outline, findings)

    assert [warning.place.line for warning in findings.warnings] == [2]


@fuzzing(40)
@given(st.lists(st.sampled_from(["kept", "left out", "lost"]), min_size=1, max_size=12))
def test_exactly_the_lost_passages_are_counted_as_lost(fates):
    ledger, outline, findings = Ledger(), Entry("topic", ""), Problems()
    block = outline.add("block", "")
    for line, fate in enumerate(fates, start=1):
        text = " ".join(f"{word}{chr(96 + line)}" for word in ("bee", "hive", "wax", "comb"))
        ledger.show(Place(line), text.upper())
        if fate == "kept":
            block.add("fact", text.replace(" ", " *"))
        elif fate == "left out":
            ledger.leave_out(Rule.COMMENTS, text)

    coverage = compare(ledger, outline, findings)

    assert (coverage.kept, coverage.lost) == (4 * fates.count("kept"), 4 * fates.count("lost"))
    assert all(fates[warning.place.line - 1] == "lost" for warning in findings.warnings)


SHOWN = {
    "made/policy.docx": ["may work from home", "is 40 euros", "| | 400 mg | 100 mg", "(b) The"],
    "made/charts.pptx": ["| 2024-01-01 | 25% |", "| 3000 | 90 |", "valve. Last of all"],
    "made/sideways.pdf": ["dose 5 must never be exceeded"],
    "made/resumed-list.docx": ["2. Close both", "4. Fit the new"],
    "made/merged-answer.xlsx": ["otter in? Mammals"],
    "made/nested-cloze.txt": ["ends in the Black Sea."],
    "made/anki-hash-line.txt": ["such as #!/bin/sh"],
    "mammoth/strict-format.docx": ["Test"],
    "docling/amt_handbook_sample.pdf": ["Figure 7-27. Stainless"],
    "docling/docx_lists.docx": ["1.2 Greenhouse Shelves"],
    "docling/docx_rich_cells.docx": ["| (A / B / C; Cell 1 / Cell 2 / Cell 3) |"],
    "docling/html_description_list.html": ["CSS: - Cascading Style Sheets - Used for"],
    "docling/html_rich_table_cells.html": ["Quack: (Type / Sound;"],
    "docling/powerpoint_sample.pptx": ["| Class1: C | Class2: A |", "With footnote"],
    "docling/textbox.docx": ["Reporting Procedure for the 113th"],
    "docling/word_tables.docx": ["| | Cell 1.1 |"],
}


@pytest.mark.skipif(not DOCUMENTS.is_dir(), reason="the public documents are not at hand")
@pytest.mark.parametrize("name", SHOWN)
def test_a_public_document_is_read_as_it_is_shown(name):
    read = files.read_topic(DOCUMENTS / name)
    text = " ".join(" ".join(fact.text for fact in read.topic.fact_by_id.values()).split())

    assert [phrase for phrase in SHOWN[name] if phrase not in text] == []
    assert read.coverage[0].lost == 0
    assert "Click or tap" not in text
    assert "nuts. Figure 7-27" not in " | ".join(fact.text for fact in read.topic.facts)


def test_an_embedded_film_is_warned_of_and_a_counter_is_not(tmp_path):
    frames = '<iframe src="count" width="0"></iframe>\n<video><source src="bees.mp4"></video>'
    (tmp_path / "a.html").write_text(f"<p>{HONEY}</p>\n{frames}")
    assert list(map(str, files.read_topic(tmp_path / "a.html").warnings)) == [
        "line 3: embedded pages, films and sounds are left out (1); the first is 'bees.mp4'"
    ]


def test_a_question_among_unanswered_ones_does_not_teach_its_options(tmp_path):
    tasks = ("Which of these stings?", "Which of these flies?", "Drones sting?")
    quiz = "".join(f"{at}. {task}\n   a. Yes\n   b. No\n" for at, task in enumerate(tasks, 1))
    (tmp_path / "a.md").write_text(f"{HONEY}\n\n{quiz}")
    reading = files.read_topic(tmp_path / "a.md")
    assert [fact.text for fact in reading.topic.facts] == [HONEY]
    assert "exercises with no answer are left out (3)" in str(reading.warnings[0])


def test_one_warning_names_the_slides_whose_pictures_are_left_out(tmp_path):
    presentation = pptx.Presentation()
    for title in ("Hives", "Honey"):
        slide = add_slide(presentation, title, f"{title} are kept dry.")
        slide.shapes.add_picture(io.BytesIO(picture()), 0, 0)
        slide.part.related_part(slide.shapes[-1].element.blip_rId).blob = b"EMF"
    (tmp_path / "a.pptx").write_bytes(saved(presentation))
    (warning,) = map(str, files.read_topic(tmp_path / "a.pptx").warnings)
    assert warning.startswith("slide 1: pictures")
    assert warning.endswith("(likewise: slide 2)")
