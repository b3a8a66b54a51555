"""A draft, like an export, reads back as the topic that it was written from."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.public_data import PUBLIC_DATA
from howcome.explainer import load_topic, save_topic
from howcome.explainer.formats.files import draft

BUNDLED = Path(str(files("howcome") / "data" / "topics"))
NOTES = """# Tea
Summary: How to brew.

Tea is a *drink*. ![Leaves](leaves.png) ![Figure 1](cup.png)

## Kit
<!-- page 2 -->
Take:

- a pot
- Example\\: a cup

Run this[^1]:

```sh
brew --strong

pour
```

### Why wait?
<!-- page 3 -->
The taste is $t_1 * t_2$, or 2\\*3, in \\<b>. ![Leaves](leaves.png) ![A cup](cup.png)

| Term | Definition |
| --- | --- |
| chai | spiced tea |

::: challenge
How long?
::: solution
Four minutes.
:::
:::

[^1]: Or boil by hand.
"""
PIECES = (
    *(
        "word",
        "Two words.",
        " ",
        "\n",
        "\n\n",
        "\n- ",
        "\n  - ",
        "\n1. ",
        "\n```\n",
        "`",
        "$",
        "$$",
    ),
    *("*", "_", "%%", "<!--", "<b>", "&amp;", "# ", "> ", "|", "\\", "[[a]]", "[a](b)", ":::"),
    *("Example: ", "{% a %}", "---", "![a](https://x.org/a.png)", "é", "\t", "Long text. " * 20),
)


def drafted(path, folder):
    (folder / "out").mkdir()
    reading, text = draft(path, folder / "out")
    (folder / "out" / "draft.md").write_text(text, "utf-8")
    return reading.topic, load_topic(folder / "out" / "draft.md")


def comparable(topic):
    return replace(topic, id="").with_pictures_at(lambda path: path.read_bytes())


def without_sources(topic):
    """Facts that had no source are cited by their section once they stand in Markdown."""

    def bare(facts):
        return tuple(replace(fact, source="") for fact in facts)

    blocks = tuple(replace(block, facts=bare(block.facts)) for block in topic.blocks)
    return comparable(replace(topic, blocks=blocks, background=bare(topic.background)))


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in {"leaves.png": "leaves", "cup.png": "cup", "tea.md": NOTES}.items():
        (tmp_path / "in" / name).write_text(text, "utf-8")
    return tmp_path / "in" / "tea.md"


@pytest.mark.parametrize("is_folder", [False, True])
def test_a_draft_keeps_sources_pictures_cards_and_exercises(tmp_path, notes, is_folder):
    topic, again = drafted(notes.parent if is_folder else notes, tmp_path)

    assert comparable(again) == comparable(topic)
    assert [len(fact.pictures) for fact in again.facts] == [2, 0, 0, 2, 0]
    assert again.facts[3].source.endswith("Kit: Why wait?, page 3")


@pytest.mark.parametrize("suffix", [".yaml", ".ttl"])
def test_an_export_keeps_sources_and_every_picture(tmp_path, notes, suffix):
    save_topic(load_topic(notes), tmp_path / f"tea{suffix}")

    assert comparable(load_topic(tmp_path / f"tea{suffix}")) == comparable(load_topic(notes))


def test_a_draft_is_plain_to_edit(tmp_path):
    (tmp_path / "a.csv").write_text("Block,Question,Answer\nSums,What is 2+2?,4")

    assert draft(tmp_path / "a.csv", None)[1].splitlines() == [
        *("# A", "", "## Sums", ""),
        "- What is 2+2? 4",
        "  - Question: What is 2+2?",
        "    - Answer: 4",
        "  - Asked as: What is 2+2?",
    ]


@pytest.mark.parametrize(
    "path",
    [
        BUNDLED / "quarto" / "quarto.ttl",
        BUNDLED / "flat-tyre" / "flat-tyre.yaml",
        PUBLIC_DATA / "notes" / "ignoring-things.md",
        PUBLIC_DATA / "ontologies" / "doap.rdf",
    ],
    ids=lambda path: path.name,
)
def test_a_draft_keeps_all_that_an_author_said(tmp_path, path):
    if not path.is_file():
        pytest.skip("the public data is not at hand")

    topic, again = drafted(path, tmp_path)

    assert without_sources(again) == without_sources(topic)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=3, max_size=3)
)
def test_any_text_survives_a_draft(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("draft")
    first, second, example = (f"{text}x" for text in texts)
    block = {
        "title": " ".join(second.replace("](", "").split()),
        "facts": [first, {"text": second, "example": example}],
    }
    (folder / "t.yaml").write_text(yaml.safe_dump({"blocks": [block]}))

    topic, again = drafted(folder / "t.yaml", folder)

    assert without_sources(again) == without_sources(topic)
