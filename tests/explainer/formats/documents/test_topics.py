"""What holds for a document of any format that is read as a topic."""

import io
import socket
import zipfile
from contextlib import suppress
from html import escape

import docx
import pptx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from reportlab.lib.pdfencrypt import StandardEncryption

from drivers.damage import damaged, damaged_bytes, fuzzing
from drivers.documents import Pdf, handbook, markdown, notebook, picture, saved, with_part
from howcome.explainer import TopicError
from howcome.explainer.formats.files import read_topic

SUFFIXES = (".pdf", ".docx", ".pptx", ".html", ".ipynb")
HANDBOOKS = {suffix: handbook(suffix) for suffix in SUFFIXES}
OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
BODY = "word/document.xml"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("documents")


def reading(folder, suffix, content, **options):
    path = folder / f"notes{suffix}"
    path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    return read_topic(path, **options)


def facts(reading):
    return [fact for block in reading.topic.blocks for fact in block.facts]


@pytest.mark.parametrize(
    ("suffix", "sources"),
    [
        (".pdf", ["Hives, page 1", "Honey, page 2"]),
        (".docx", ["Hives", "Honey"]),
        (".pptx", ["Hives, slide 2", "Honey, slide 3"]),
        (".html", ["Hives", "Honey"]),
        (".ipynb", ["Hives, cell 2", "Honey, cell 3"]),
    ],
)
def test_each_fact_knows_where_it_stands(folder, suffix, sources):
    read = reading(folder, suffix.upper(), HANDBOOKS[suffix])
    assert read.topic.title == "Bees"
    assert [fact.text for fact in facts(read)] == [
        "A hive holds one queen and many workers.",
        "Honey is taken at the end of summer.",
    ]
    assert [fact.source for fact in facts(read)] == sources


@pytest.mark.parametrize(("suffix", "count"), [(".pdf", 2), (".pptx", 3)])
def test_progress_is_told_for_each_page(folder, suffix, count):
    told = []
    reading(folder, suffix, HANDBOOKS[suffix], progress=lambda *step: told.append(step))
    assert told == [(number, count) for number in range(1, count + 1)]


def test_a_picture_reaches_its_fact(folder):
    document = docx.Document()
    document.add_paragraph("A frame holds the comb.")
    document.add_picture(io.BytesIO(picture()))
    (fact,) = facts(reading(folder, ".docx", saved(document)))
    assert fact.picture.path.read_bytes() == picture()


TABLE = "<table><tr><th>Caste<th>Days<tr><td>{}<td>16</table>"


@pytest.mark.parametrize(
    "layout",
    [
        "<p>{caption}</p>{table}",
        "{table}<p>{caption}.</p>",
        "<figure>{table}<figcaption>{caption}</figcaption></figure>",
    ],
)
def test_a_table_and_its_caption_are_one_fact(folder, layout):
    page = "".join(
        layout.format(caption=f"Table {number}. The {caste}", table=TABLE.format(caste))
        for number, caste in [(1, "queen"), (2, "drone")]
    )
    lines = [fact.text.splitlines() for fact in facts(reading(folder, ".html", page))]
    assert [(each[0], each[-1]) for each in lines] == [
        ("Table 1. The queen:", "| queen | 16   |"),
        ("Table 2. The drone:", "| drone | 16   |"),
    ]


def test_a_caption_between_two_tables_names_the_one_below(folder):
    page = f"{TABLE.format('queen')}<p>Table 1. The drone</p>{TABLE.format('drone')}"
    _, second = facts(reading(folder, ".html", page))
    assert second.text.startswith("Table 1. The drone:")


def test_a_caption_is_shown_with_its_picture(folder):
    pdf = Pdf().write("A hive holds one queen.").picture().write("Figure 1: A frame")
    shown = facts(reading(folder, ".pdf", pdf.content()))
    assert [fact.text for fact in shown if fact.pictures] == ["Figure 1: A frame"]


def many_pages():
    pdf = Pdf()
    for _ in range(2_001):
        pdf.turn()
    return pdf.content()


def many_slides():
    def repeated(text):
        start = text.index("<p:sldId ")
        return text[:start] + text[start : text.index(">", start) + 1] * 2_000 + text[start:]

    return with_part(HANDBOOKS[".pptx"], "ppt/presentation.xml", repeated)


def many_paragraphs(text):
    return text.replace("<w:body>", "<w:body>" + "<w:p/>" * 200_000)


def nested_tables(text):
    nest = "<w:tbl><w:tr><w:tc>" * 100 + "</w:tc></w:tr></w:tbl>" * 100
    return text.replace("<w:body>", f"<w:body>{nest}")


@pytest.mark.parametrize(
    ("suffix", "make", "cause"),
    [
        (".pdf", lambda: Pdf().picture(500, 600).content(), "no text.*OCR"),
        (".pdf", lambda: Pdf(encrypt="secret").write("Bees").content(), "password"),
        (".pdf", lambda: HANDBOOKS[".pdf"][:400], "not a PDF, or it is damaged"),
        (".pdf", many_pages, "more than 2,000 pages"),
        (".docx", lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (".docx", lambda: OLD_OFFICE, "save it as .docx"),
        (".ppt", lambda: OLD_OFFICE, "save it as .pptx"),
        (".docx", lambda: HANDBOOKS[".docx"][:4000], "not a Word document"),
        (".docx", lambda: HANDBOOKS[".pptx"], "not a Word document"),
        (".docx", lambda: with_part(HANDBOOKS[".docx"], BODY, lambda _: " " * 2**26), "64 MB"),
        (".docx", lambda: with_part(HANDBOOKS[".docx"], BODY, nested_tables), "damaged"),
        (".docx", lambda: with_part(HANDBOOKS[".docx"], BODY, many_paragraphs), "200,000 para"),
        (".html", lambda: "<p>Bees" * 200_001, "more than 200,000 paragraphs"),
        (".pptx", lambda: HANDBOOKS[".docx"], "not a PowerPoint presentation"),
        (".pptx", many_slides, "more than 2,000 slides"),
        (".html", lambda: "<div>" * 300 + "Bees", "deeper than 200 levels"),
        (".html", lambda: '<div id="app"></div><script src="app.js"></script>', "print it to PDF"),
        (".html", lambda: HANDBOOKS[".pdf"], "this is a PDF"),
        (".md", lambda: HANDBOOKS[".docx"], "this is an Office document"),
        (".html", picture, "not a web page"),
        (".ipynb", lambda: HANDBOOKS[".ipynb"][:200], "not a Jupyter notebook"),
        (".ipynb", lambda: "[" * 100_000, "not a Jupyter notebook"),
        *((suffix, bytes, "empty") for suffix in SUFFIXES),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_message(tmp_path, suffix, make, cause):
    with pytest.raises(TopicError, match=rf"\A.*notes{suffix}: .*{cause}.*\Z"):
        reading(tmp_path, suffix, make())
    assert len(list(tmp_path.iterdir())) == 1


def test_a_pdf_that_only_forbids_changes_is_read(folder):
    pdf = Pdf(encrypt=StandardEncryption("", "secret", canModify=0))
    content = pdf.write("A hive holds one queen and many workers.").content()
    assert "one queen" in facts(reading(folder, ".pdf", content))[0].text


@pytest.fixture
def outside(tmp_path):
    """Addresses of a picture outside the folder `inner`, and of a server that nobody may call."""
    (tmp_path / "inner").mkdir()
    (file := tmp_path / "private.png").write_bytes(picture())
    (tmp_path / "inner" / "link.png").symlink_to(file)
    with socket.create_server(("127.0.0.1", 0)) as server:
        remote = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        yield [
            "../private.png",
            "%2e%2e/private.png",
            "link.png",
            str(file),
            file.as_uri(),
            remote,
        ]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def linking(suffix, address):
    if suffix == ".html":
        tags = f'<img src="{address}"><iframe src="{address}"></iframe><link href="{address}">'
        return f"<p>Bees fly far.</p>{tags}"
    if suffix == ".ipynb":
        return notebook(f'Bees fly far.\n\n![]({address}) <img src="{address}">')
    if suffix == ".docx":
        document = docx.Document(io.BytesIO(HANDBOOKS[suffix]))
        part, element = document.part, document.add_picture(io.BytesIO(picture()))._inline
    else:
        document = pptx.Presentation(io.BytesIO(HANDBOOKS[suffix]))
        slide = document.slides[1]
        part, element = slide.part, slide.shapes.add_picture(io.BytesIO(picture()), 0, 0).element
    blip = element.find(".//{*}blip")
    name = blip.keys()[0]
    del blip.attrib[name]
    blip.set(name.replace("embed", "link"), part.relate_to(address, RELATIONSHIP_TYPE.IMAGE, True))
    return saved(document)


@pytest.mark.parametrize("suffix", [".html", ".ipynb", ".docx", ".pptx"])
def test_no_picture_is_taken_from_outside_the_folder(tmp_path, outside, suffix):
    for address in outside:
        read = reading(tmp_path / "inner", suffix, linking(suffix, address))
        assert [fact.pictures for fact in facts(read) if fact.pictures] == []


def test_a_page_in_a_folder_of_notes_may_show_any_picture_of_that_folder(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "frame.png").write_bytes(picture())
    (tmp_path / "pages" / "bees.html").write_text(linking(".html", "../frame.png"))
    (fact,) = facts(read_topic(tmp_path))
    assert fact.picture.path.read_bytes() == picture()


def test_a_label_above_a_list_is_no_fact_of_its_own(folder):
    point = "The club wants each village to have a hive and a person who knows how to keep it."
    (fact,) = facts(reading(folder, ".html", f"<p>Our aim</p><ul><li>{point}</ul>"))
    assert fact.text == f"Our aim:\n- {point}"


def test_a_terminals_colours_are_no_text(folder):
    (fact,) = facts(reading(folder, ".ipynb", notebook("\x1b[32mBees fly far.\x1b[0m\0")))
    assert fact.text == "Bees fly far."


def test_an_entity_reads_no_other_file(tmp_path):
    (private := tmp_path / "private.txt").write_text("hornets")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{private.as_uri()}">]><w:document'
    content = with_part(
        HANDBOOKS[".docx"],
        BODY,
        lambda text: text.replace("<w:document", entity).replace("summer", "summer &e;"),
    )
    assert "hornets" not in repr(reading(tmp_path, ".docx", content))


@pytest.mark.parametrize("suffix", [".docx", ".html"])
@fuzzing(25)
@given(text=st.text("ab1 .)-+*_`~=#>[]!(<&;:|\\$%{}^", min_size=1).filter(str.strip))
def test_text_that_looks_like_markup_stays_text(suffix, text):
    text = f"{text.strip()}x" if suffix == ".html" else f"x{text}"
    if "\\(" in text or "\\[" in text:  # how a page marks a formula
        text = text.replace("\\", "")
    content = handbook(suffix, ("Signs", escape(text) if suffix == ".html" else text))
    _, inline, _ = (
        MarkdownIt("gfm-like").disable("linkify").parse(markdown(f"a{suffix}", content)[-1])
    )
    assert [(each.type, each.content) for each in inline.children] == [
        ("text", " ".join(text.split()))
    ]


@fuzzing(20)
@given(
    st.lists(
        st.lists(st.text("abcde", min_size=2, max_size=9), min_size=5, max_size=9),
        min_size=1,
        max_size=20,
    )
)
def test_a_pdf_loses_no_word_and_keeps_their_order(lines):
    pdf = Pdf().write(*map(" ".join, lines)).write("The end of the page is here.")
    words = " ".join(markdown("a.pdf", pdf.content())[1:-1]).split()
    assert words == [word for line in lines for word in line]


@pytest.mark.parametrize("suffix", SUFFIXES)
@fuzzing(25)
@given(data=st.data())
def test_a_damaged_document_is_read_or_refused(folder, suffix, data):
    content = HANDBOOKS[suffix]
    if suffix == ".pdf":
        content = data.draw(damaged_bytes(content))
    elif suffix in (".html", ".ipynb"):
        content = data.draw(damaged(content.decode()))
    else:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
        parts = [name for name in names if "document" in name or "slides/" in name]
        part = data.draw(st.sampled_from(parts))
        content = with_part(content, part, lambda text: data.draw(damaged(text)))
    with suppress(TopicError):
        assert facts(reading(folder, suffix, content))


@pytest.mark.parametrize(
    "number", ["3.4.", "8.", "8", "3.4", "(V)", "IV.", "b)", "F.2.", "Chapter 8", "Part II:"]
)
def test_the_title_loses_its_section_number_and_blocks_keep_theirs(folder, number):
    page = f"<h1>{number} Bees</h1><p>Bees fly.</p><h2>8.1 Hives</h2><p>Hives hum.</p>"
    read = reading(folder, ".html", page)
    assert read.topic.title == "Bees"
    assert [fact.source for fact in facts(read)] == ["Bees", "8.1 Hives"]


@pytest.mark.parametrize(
    "title",
    [
        *("1984", "3D printing", "12 Angry Men", "2.4 GHz networks", "802.11 Basics", "8."),
        *("C. elegans", "V. S. Naipaul", "A Short History", "Chapter 11 Bankruptcy"),
    ],
)
def test_a_number_that_belongs_to_the_title_stays(folder, title):
    assert reading(folder, ".html", f"<h1>{title}</h1><p>It is known.</p>").topic.title == title
