"""What keeps notes in order is not taught, and what only looks like it is."""

import pytest

from howcome.explainer.formats.files import draft, read_topic

VAULT = {".obsidian/app.json": "{}"}


@pytest.fixture
def vault(tmp_path):
    return tmp_path


def texts(reading):
    return [fact.text for fact in reading.topic.facts]


@pytest.mark.parametrize("settings", [{}, VAULT])
@pytest.mark.parametrize(
    ("written", "taught"),
    [
        ("#baking #todo\nA starter is alive.", ["A starter is alive."]),
        ("#baking/rye Feed it. #daily Keep it warm. #tip ^a1b2", ["Feed it. Keep it warm."]),
        ("- Let it cool. #tip\n- #tip", ["Let it cool."]),
        ("hydration:: 100%", ["hydration: 100%"]),
        (
            "Rye\n**Rise time**:: 5 h\nsalt:: 2%\nBake it.",
            ["Rye\nRise time: 5 h\nsalt: 2%\nBake it."],
        ),
        ("Use (flour:: [[Rye]]), at [heat:: 250 °C].", ["Use Rye, at heat: 250 °C."]),
        ("Feed it.\n\n- [ ] buy rye\n  - dark\n- [x] name it\n- [ ]", ["Feed it."]),
        ("- Feed it.\n  - [/] buy rye\n- [ ] buy salt\n- Bake it.", ["Feed it.", "Bake it."]),
        ("Feed it.\n## To do\n- [ ] buy rye\n## 2026-03-01\n- [ ] bake", ["Feed it."]),
        ("Feed it.\n\n> [!todo]\n> - [ ] buy rye", ["Feed it."]),
        ("Before baking:\n- [ ] score\n- [x] steam", ["Before baking:\n- ☐ score\n- ☑ steam"]),
        ("## Before baking\n- [ ] Score it.\n- [ ] Steam it.", ["Score it.", "Steam it."]),
    ],
)
def test_tags_fields_and_tasks(read, settings, written, taught):
    assert texts(read({**settings, "a.md": written})) == taught


@pytest.mark.parametrize("settings", [{}, VAULT])
@pytest.mark.parametrize(
    "text",
    [
        "Ask in #baking or look it up in #rye",
        "#include is a directive, e.g. #define",
        "Rule #1 of C# says white is plain. #fff",
        "Call std::sort, where f :: Int and `[a:: b]` or `. #tag Then` hold.",
    ],
)
def test_what_belongs_to_a_sentence_stays(read, settings, text):
    assert texts(read({**settings, "a.md": text})) == [text]


def test_only_in_a_vault_is_a_word_beside_a_phrase_sure_to_be_a_tag(read):
    notes = {"a.md": "- #rye rises slowly\n- cold means slow #tip"}

    assert texts(read(notes)) == ["#rye rises slowly", "cold means slow #tip"]
    assert texts(read(VAULT)) == ["rises slowly", "cold means slow"]


def test_the_author_is_told_once_that_tasks_are_left_out(read):
    (warning,) = read({"a.md": "Feed it.\n\n- [ ] buy rye\n- [ ] buy salt"}).warnings

    assert str(warning).startswith("a.md, line 3: to-do items are left out")


def test_text_that_looks_like_this_markup_survives_a_document_and_its_draft(read, tmp_path):
    lines = ["Post it. #rye", "scope:: all", "Tag it #rye"]
    reading = read({**VAULT, "a.html": "".join(f"<p>{line}</p>" for line in lines)})
    (tmp_path / "draft.md").write_text(draft(tmp_path / "a.html", tmp_path)[1])

    assert texts(reading) == texts(read_topic(tmp_path / "draft.md")) == lines


@pytest.mark.parametrize(
    "files",
    [
        {".obsidian/templates.json": '{"folder": "x/forms/"}', "x/forms/y/b.md": "Mood today."},
        {
            ".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": "forms"}',
            "forms/b.md": "Mood today.",
        },
        {"daily.md": "# {{title}}\nMood today."},
        {"_Templates/b.md": "---\nday: {{date:YYYY}}\n---\nMood today."},
        {"templates/b.md": "Created: <% tp.date.now() %>"},
        *({".obsidian/templates.json": text} for text in ('{"folder": "/"}', "[]", "{", "")),
    ],
)
def test_templates_are_left_out(read, files):
    assert texts(read({**files, "a.md": "Feed it."})) == ["Feed it."]


def test_notes_about_templates_are_taught(read):
    notes = {"a.md": "Obsidian fills {{title}} in.", "templates/b.md": "Write `{{date}}` there."}

    assert texts(read(notes)) == list(notes.values())
