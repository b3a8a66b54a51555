"""A folder of notes is one topic, and nothing outside it is read."""

import pytest

from howcome.explainer import TopicError
from howcome.explainer.formats import folders


def texts(reading):
    return [fact.text for fact in reading.topic.facts]


def test_notes_of_any_format_are_taught_in_the_order_of_their_names(read):
    reading = read(
        {
            "week 10.md": "Ten.\n## Cups\nCups.",
            "week 2.csv": "Term,Definition\nTwo,2",
            "a/page.html": "<h1>Pots</h1><p>Pots are round.</p>",
            "a/index.md": "First of a.",
            "README.md": "# Start\nRead me.",
        }
    )
    titles = ["Start", "Week 2", "Week 10", "Week 10: Cups", "A", "Pots"]

    assert texts(reading) == [
        "Read me.",
        "Two: 2",
        "Ten.",
        "Cups.",
        "First of a.",
        "Pots are round.",
    ]
    assert [block.title for block in reading.topic.blocks] == titles
    assert [fact.source for fact in reading.topic.facts] == titles
    assert (reading.topic.id, reading.warnings) == ("tea.notes", ())


@pytest.mark.parametrize(
    "contents",
    [
        {"mkdocs.yml": "nav:\n  - Go: 'z/last one.md'\n  - a.md", "site/a.html": "<p>Built.</p>"},
        {"docs/SUMMARY.md": "- [Go](./z/last%20one.md)\n- [Then](a.md)"},
        {"index.md": "- [[Last one|Go]]\n- [[a]]"},
    ],
)
def test_a_table_of_contents_gives_the_order(read, contents):
    assert texts(read({"docs/a.md": "A.", "docs/z/last one.md": "Z.", **contents})) == ["Z.", "A."]


def test_what_is_there_for_a_program_is_passed_over(read):
    others = (".obsidian/a.md", ".trash/b.md", "node_modules/c.md", "LICENSE.txt", "d.py")
    settings = {"package.json": '{"name": "x"}', "_config.yml": "theme: plain", "a.xml": "<a/>"}

    reading = read({"note.md": "Mine.", **dict.fromkeys(others, "Other."), **settings})

    assert (texts(reading), reading.warnings) == (["Mine."], ())


@pytest.mark.parametrize(
    "image", ["![[Pot.png]]", "![](../img/pot.png)", "![](/img/pot.png#dark)"]
)
def test_a_picture_may_be_anywhere_in_the_folder(read, vault, image):
    reading = read({"a/note.md": f"Look.\n\n{image}", "img/pot.png": "a pot"})

    assert reading.topic.facts[0].picture.path == vault / "img" / "pot.png"


def test_no_link_leads_out_of_the_folder(read, vault, tmp_path):
    (tmp_path / "out").mkdir()
    for name in ("private.md", "private.png"):
        (tmp_path / "out" / name).write_text("Private.")
        (vault / name).symlink_to(tmp_path / "out" / name)
    (vault / "linked").symlink_to(tmp_path / "out")
    (vault / "loop").symlink_to(vault)
    images = "![](../out/private.png) ![[private.png]] ![](linked/private.png)"

    reading = read({"note.md": f"See [[../out/private|this]]. ![[private]] {images}"})

    assert (texts(reading), reading.topic.facts[0].pictures) == (["See this."], ())
    assert {"linked", "private.md", "note.md"} <= {each.place.file for each in reading.warnings}


@pytest.mark.parametrize(
    ("name", "front"),
    [
        ("b.md", "---\ndraft: true\n---"),
        ("b.md", '---\ntitle: B\nPublish: "False"\n---'),
        ("b.md", "---\npublished: no\n---"),
        ("b.md", "+++\ndraft = true\n+++"),
        ("_drafts/b.md", ""),
        ("b.odt", ""),
    ],
)
def test_a_draft_or_a_document_that_is_not_read_is_left_out_and_named(read, name, front):
    reading = read({"a.md": "---\ndraft: false\n---\nMine.", name: f"{front}\nSecret."})

    assert texts(reading) == ["Mine."]
    assert [warning.place.file for warning in reading.warnings] == [name.partition("/")[0]]


def test_a_broken_file_is_named_and_the_rest_is_taught(read):
    reading = read({"note.md": "Mine.", "old/scan.pdf": "no PDF"})

    assert texts(reading) == ["Mine."]
    assert str(reading.warnings[0]).startswith("old/scan.pdf: left out: ")


def test_an_authors_mistake_is_told_with_its_file_and_line(read):
    with pytest.raises(TopicError, match=r"a/b\.md, line 2: requires 'Nothing'"):
        read({"a/b.md": "- One.\n  - Requires: Nothing"})


def test_a_notes_own_order_and_exercises_hold(read):
    notes = "## A\nAfter: B\n\nOne.\n## B\nTwo.\n## Exercise\nHow?\n## Solution\nSo."

    topic = read({"n.md": notes}).topic

    assert [block.after for block in topic.blocks] == [("n-b",), ()]
    assert [question.prompt for question in topic.questions] == ["How?"]


def test_an_empty_folder_or_one_past_a_limit_is_refused(read, monkeypatch):
    with pytest.raises(TopicError, match="no facts"):
        read({})
    monkeypatch.setattr(folders, "MAX_NOTES", 2)
    with pytest.raises(TopicError, match="more than 2 notes"):
        read({f"{number}.md": "One." for number in range(3)})
