import base64

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from drivers.documents import markdown, notebook, picture
from howcome.explainer.authoring.outline import UnreadableError

PNG = base64.b64encode(picture()).decode()


def read(*cells):
    return [each for each in markdown("a.ipynb", notebook(*cells)) if not each.startswith("<!--")]


def shown(**data):
    return new_output("display_data", {kind.replace("_", "/"): data[kind] for kind in data})


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (new_output("stream", text="\x1b[31m10%\r100%\x1b[0m\n"), ["```output\n100%\n```"]),
        (new_output("stream", text="1\n" * 50), ["```output\n" + "1\n" * 12 + "...\n```"]),
        (new_output("stream", name="stderr", text="FutureWarning"), []),
        (new_output("error", ename="KeyError", evalue="3"), ["```output\nKeyError: 3\n```"]),
        (shown(text_plain="<Figure size 640x480>"), []),
        (shown(text_plain="<Figure size 640x480>", image_png=PNG), ["![](picture)"]),
        (shown(text_plain="pi/2", text_latex=r"$\frac{\pi}{2}$"), [r"$\frac{\pi}{2}$"]),
    ],
)
def test_code_comes_with_what_it_showed(output, expected):
    assert read(new_code_cell("go()", outputs=[output])) == ["```python\ngo()\n```", *expected]


def test_an_attached_picture_is_unpacked():
    attachments = {"a b.png": {"image/png": PNG}}
    cell = new_markdown_cell("![A frame](attachment:a%20b.png)", attachments=attachments)
    assert read(cell) == ["![A frame](picture)"]


def test_raw_empty_and_removed_cells_are_left_out():
    removed = new_code_cell("set_up()", metadata={"tags": ["remove-cell"]})
    assert read(new_raw_cell(r"\newpage"), new_code_cell(""), removed, "Bees fly.") == [
        "Bees fly."
    ]


def test_a_fence_left_open_ends_with_its_cell():
    assert read("```\ngo()", "Bees fly.") == ["```\ngo()\n```", "Bees fly."]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (b'"cells": [', b'"cells": [\n<<<<<<< HEAD', "line 3: this is not a Jupyter notebook"),
        (b'"markdown"', b'"Markdown"', "a cell has the unknown type 'Markdown'"),
    ],
)
def test_a_notebook_that_was_edited_as_text_is_refused_with_the_cause(old, new, problem):
    with pytest.raises(UnreadableError) as refusal:
        markdown("a.ipynb", notebook("Bees fly.").replace(old, new))
    assert str(refusal.value.problem).startswith(problem)
