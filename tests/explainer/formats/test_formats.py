"""Each format gives the topic that its author meant, or says where and why it cannot."""

import json
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from rdflib import Graph

from drivers.public_data import PUBLIC_DATA
from howcome.explainer import Comparison, TopicError, load_topic, save_topic
from howcome.explainer.formats.files import read_topic

BUNDLED = Path(str(files("howcome") / "data" / "topics"))
ONTOLOGIES = PUBLIC_DATA / "ontologies"
TEA = {"Kit": ["Take a théière.", "Чай is tea."], "Brewing": ["Boil it, then wait."]}
MARKDOWN = (
    "# Tea\n\n## Kit\n\n- Take a théière.\n- Чай is tea.\n\n## Brewing\n\nBoil it, then wait.\n"
)
CSV = 'block,fact\nKit,Take a théière.\nKit,Чай is tea.\nBrewing,"Boil it, then wait."\n'
SKOS = """@prefix : <urn:x#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:oak a skos:Concept ; skos:prefLabel "Eiche"@de, "Oak"@en ; skos:broader :tree .
:tree a skos:Concept ; skos:prefLabel "Tree" ; skos:definition "A woody plant. It lives long." .
"""


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write_file


def content(topic):
    return {block.title: [fact.text for fact in block.facts] for block in topic.blocks}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tea.md", MARKDOWN),
        ("tea.md", "\ufeff" + MARKDOWN.replace("\n", "\r\n")),
        ("tea.md", "---\nauthor: me\norder: 3\n---\n" + MARKDOWN.replace("- ", "* ")),
        ("tea.md", MARKDOWN.replace("é", "e\u0301").replace("is", "**is**")),
        ("tea.md", MARKDOWN.replace("# Tea", "<h1>Tea</h1>").replace("## ", "##\xa0")),
        ("tea.csv", CSV),
        ("tea.csv", "KIT.".join(CSV.rsplit("Kit", 1))),
        ("tea.csv", "My notes\n\n" + "\n,\n".join(CSV.rsplit("\nKit", 1))),
        ("tea.CSV", "Fact;BLOCK\n{};Kit\n{};\n{};Brewing".format(*TEA["Kit"], *TEA["Brewing"])),
        ("tea.tsv", CSV.replace(",", "\t").replace(" it\t", " it,")),
        ("tea.yaml", json.dumps({"blocks": TEA})),
        ("tea.yml", json.dumps([{"Title": title, "facts": each} for title, each in TEA.items()])),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_topic(write, name, text):
    topic = load_topic(write(name, text))

    assert (topic.title, content(topic)) == ("Tea", TEA)
    assert topic.blocks[1].after == ("kit",)


def test_a_workbook_may_have_a_title_and_a_sheet_for_each_block(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    for title, facts in TEA.items():
        sheet = workbook.create_sheet(title)
        for row in (["Notes"], [], [None, "Fact"], *([None, fact] for fact in facts)):
            sheet.append(row)
    workbook.save(tmp_path / "tea.xlsx")

    assert content(load_topic(tmp_path / "tea.xlsx")) == TEA


def test_a_sheet_of_remarks_does_not_turn_the_other_into_a_block(tmp_path):
    workbook = Workbook()
    for row in (["Fact"], ["Boil it."]):
        workbook.active.append(row)
    workbook.create_sheet("Read me", 0).append(["Made in March"])
    workbook.save(tmp_path / "tea.xlsx")

    assert content(load_topic(tmp_path / "tea.xlsx")) == {"Tea": ["Boil it."]}


def test_a_whole_number_may_have_decimals_as_in_a_data_frames_export(write):
    topic = load_topic(write("t.csv", "fact,complexity\nBoil.,3.0\nPour.,2.00"))

    assert [fact.complexity for fact in topic.facts] == [3, 2]


def test_yaml_values_stay_text(write):
    topic = load_topic(write("t.yaml", "blocks:\n  no:\n  - 1.10\n  - off\n  - Note: hot\n"))

    assert content(topic) == {"no": ["1.10", "off", "Note: hot"]}


def test_code_tables_lists_links_and_images_survive(write):
    write("pot.png", "a picture")
    notes = (
        "# T\n[![badge](https://example.org/b.svg)](https://example.org)\n\n## B\n"
        "Run `{x}`:\n\n```sh\n# not a title\n  brew\n```\n\n"
        "See [the site][s]. ![A pot](pot.png)\n\n"
        "Take:\n\n- milk\n- sugar\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n[s]: https://example.org\n"
    )

    code, link, items, table = load_topic(write("t.md", notes)).facts

    assert code.text == "Run `{x}`:\n```sh\n# not a title\n  brew\n```"
    assert link.text == "See [the site](https://example.org)."
    assert (link.picture.path.name, link.picture.drawing) == ("pot.png", "A pot")
    assert items.text == "Take:\n- milk\n- sugar"
    assert table.text == "| a   | b   |\n| --- | --- |\n| 1   | 2   |"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "t.md",
            "## B\nOrder: strict\n\n- Boil.\n- Pour.\n  - Example: Slowly.\n  - Complexity: hard\n"
            "  - Like coffee: The same.\n  - Question: How?\n    - Answer: no\n    - Wrong: fast",
        ),
        (
            "t.csv",
            "Block,Fact,Order,Example 1,Complexity,Comparison,Answer,Question,Wrong answers\n"
            "B,Boil.,strict\n,Pour.,,Slowly.,3,coffee: The same.\n,,,,,,no,How?,fast",
        ),
        (
            "t.yaml",
            "order: strict\nblocks:\n  B:\n  - Boil.\n  - text: Pour.\n    examples: [Slowly.]\n"
            "    complexity: 3\n    comparison: {familiar: coffee, text: The same.}\n"
            "    question: {text: 'How?', answer: no, wrong: fast}",
        ),
    ],
)
def test_an_author_can_add_the_same_in_each_format(write, name, text):
    topic = load_topic(write(name, text))
    (boil, pour), (question,) = topic.facts, topic.questions

    assert (pour.examples, pour.complexity, pour.requires) == (("Slowly.",), 3, (boil.id,))
    assert pour.comparisons == (Comparison("coffee", "The same."),)
    assert (question.fact, question.answer, question.distractors) == (pour.id, "no", ("fast",))


def test_every_problem_is_told_with_its_cell(write):
    rows = "id,fact,requires,picture\na,One.,b,\nb,Two.,a,\nc,Three.,z,\nc,Four.,,gone.png\n"

    with pytest.raises(TopicError) as raised:
        load_topic(write("t.csv", rows))

    for problem in ("B2: a cycle", "C4: requires 'z'", "A5: duplicate id", "D5: the picture"):
        assert f"t.csv: cell {problem}" in str(raised.value)


def test_notes_with_a_repeat_or_a_missing_image_are_taught_with_warnings(write):
    reading = read_topic(write("t.md", "## B\n- Stir.\n- Stir.\n- Look. ![](../out.png)\n"))

    assert [warning.place.line for warning in reading.warnings] == [3, 4]
    assert not any(fact.picture for fact in reading.topic.facts)


def test_a_link_cannot_lead_a_picture_out_of_the_folder(tmp_path, write):
    (tmp_path / "topic").mkdir()
    (tmp_path / "topic" / "in.png").symlink_to(write("out.png", "private"))

    with pytest.raises(TopicError, match="outside the topic's folder"):
        load_topic(write("topic/t.csv", "fact,picture\nLook.,in.png"))


ALIASES = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
SHARED_LIST = f"""@prefix : <urn:howcome:vocabulary#> .
:t a :Topic ; :blocks ( {":b " * 300} ) . :b :facts ( {":f " * 300} ) ."""
REFUSED = {
    "aliases.yaml": (ALIASES, "line 7: the file expands"),
    "deep.yaml": ("[" * 100_000, "nest(ed deeper|ing depth)"),
    "loop.yaml": ("&a [*a]", "is no alias"),
    "syntax.yaml": ("title: a\nblocks: [b\n", "line 3"),
    "deep.md": (">" * 500 + " x", "nested deeper"),
    "many.md": ("- x\n" * 50_001, "more than 50,000 facts"),
    "empty.md": ("# Title", "no facts"),
    "headless.csv": ("a,b,c\n1,2,3", "line 1: no header"),
    "comma.csv": ("block,fact\nB,Boil, then pour.", "cell C2"),
    "quote.csv": ('block,fact\nB,"Boil\nB,Pour', "line 2"),
    "text.xlsx": ("block,fact", "not an Excel workbook"),
    "context.jsonld": ('{"a": {"@context": ["context.json"]}}', "is not fetched"),
    "entity.rdf": ('<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]><r>&e;</r>', "entity 'e'"),
    "nested.rdf": ('<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><r/>', "entity 'b'"),
    "links.md": ("[a] " * 100 + "\n\n[a]: " + "x" * 1000, "line 1: this is longer"),
    "lists.ttl": (SHARED_LIST, "more than 50,000 facts"),
    "notes.pages": ("", "must end in"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_with_file_and_cause(write, name):
    text, cause = REFUSED[name]

    with pytest.raises(TopicError, match=f"{name}: .*{cause}"):
        load_topic(write(name, text))


def test_an_archive_is_measured_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("xl/sharedStrings.xml", bytes(65 * 2**20))

    with pytest.raises(TopicError, match="expands to more than 64 MB"):
        load_topic(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("suffix", "syntax"), [("ttl", "turtle"), ("owl", "xml"), ("json", "json-ld")]
)
def test_a_foreign_ontology_is_taught_from_the_top_down(write, suffix, syntax):
    text = Graph().parse(data=SKOS).serialize(format=syntax)

    tree, oak = load_topic(write(f"trees.{suffix}", text)).facts

    assert (tree.text, tree.details) == ("Tree: A woody plant.", ("It lives long.",))
    assert (oak.text, oak.requires) == ("Oak comes under Tree.", ("tree",))


def test_terms_that_are_each_others_parents_are_all_taught(write):
    topic = load_topic(write("trees.ttl", SKOS + ":tree skos:broader :oak ."))

    assert set(topic.fact_by_id) == {"oak", "tree"}


@pytest.mark.skipif(not ONTOLOGIES.is_dir(), reason="the public ontologies are not at hand")
@pytest.mark.parametrize(
    ("name", "fact", "block"),
    [
        ("borehole-drilling-method.ttl", "hand-auger", "Kinds of Auger"),
        ("doap.rdf", "GitRepository", "Kinds of Repository"),
    ],
)
def test_a_real_ontology_groups_terms_under_their_parent(name, fact, block):
    assert load_topic(ONTOLOGIES / name).block_of[fact].title == block


@pytest.mark.parametrize("suffix", [".ttl", ".yaml"])
@pytest.mark.parametrize(
    "file",
    [
        "quarto/quarto.ttl",
        "flat-tyre/flat-tyre.yaml",
        "reinforcement-learning/reinforcement-learning.md",
    ],
)
def test_an_export_loses_nothing(tmp_path, file, suffix):
    def by_content(topic):
        return topic.with_pictures_at(lambda path: path.read_bytes())

    topic = load_topic(BUNDLED / file)
    save_topic(topic, tmp_path / f"{topic.id}{suffix}")

    assert by_content(load_topic(tmp_path / f"{topic.id}{suffix}")) == by_content(topic)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text(max_size=30).map("x{}".format), min_size=4, max_size=4))
def test_any_text_survives_an_export(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("export")
    title, name, text, example = texts
    fact = {"id": name, "text": text, "example": example}
    outline = {"blocks": [{"title": title, "facts": [fact]}]}
    (folder / "t.yml").write_text(yaml.safe_dump(outline))
    topic = load_topic(folder / "t.yml")

    for suffix in (".ttl", ".yaml"):
        save_topic(topic, folder / f"t{suffix}")
        assert load_topic(folder / f"t{suffix}") == topic
