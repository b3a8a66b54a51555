"""Markdown is taught as a preview shows it, whichever tool it was written for."""

import re

import pytest

from drivers.public_data import PUBLIC_DATA
from howcome.explainer import TopicError
from howcome.explainer.formats.files import read_topic

LESSON = PUBLIC_DATA / "notes" / "ignoring-things.md"


def texts(topic):
    return [fact.text for fact in topic.facts]


@pytest.mark.parametrize(
    ("written", "taught"),
    [
        ("A kibibyte is 2<sup>10</sup> bytes.", "A kibibyte is 2¹⁰ bytes."),
        ("H<sub>2</sub>O, H~2~O, 2^10^, 10<SUP>-3</SUP>", "H₂O, H₂O, 2¹⁰, 10⁻³"),
        ("e<sup>iπ + 1</sup> and T<sub>Q</sub>", "e^(iπ + 1) and T_Q"),
        ("Take 2*3*4, a*b + c*d or x**2 + y**2.", "Take 2*3*4, a*b + c*d or x**2 + y**2."),
        ("**200** means *fine*.", "200 means fine."),
        ("> **Warning**\n>\n> Hot.\n{: .warning}", "Warning\nHot."),
        ("It is *very* **hot**, un**believ**ably.", "It is very hot, unbelievably."),
        (r"The set $\{x\}$ has norm $\|x\|$.", r"The set $\{x\}$ has norm $\|x\|$."),
        ("So $a_1 * b_1 < c_1 * d$ holds.", "So $a_1 * b_1 < c_1 * d$ holds."),
        (r"So \(x^2\), $`y`$ and {math}`z`.", "So $x^2$, $y$ and $z$."),
        ("It costs $5 and *then* $6.", "It costs $5 and then $6."),
        ("Sum:\n$$\na\n\n- b\n$$\nwhere a is big.", "Sum:\n$$\na\n- b\n$$\nwhere a is big."),
        ("Sum:\n\n\\[\na_1\n\\]", "Sum:\n$$\na_1\n$$"),
        ("Sum:\n\n```math\na_1\n```", "Sum:\n$$\na_1\n$$"),
        ("> Sum:\n> $$\n> a\n> $$", "Sum:\n$$\na\n$$"),
        ("If a<b and b>c, use <i> or x<p and q>y.", "If a<b and b>c, use <i> or x<p and q>y."),
        ("Write {% if hot %} or {/* this */}.", "Write {% if hot %} or {/* this */}."),
        (":warning: Never boil it dry.", ":warning: Never boil it dry."),
        ("Boil it. <!-- private\n\nremark -->\n\n{/* and this */}", "Boil it."),
        ("Write `%%a%%` or `<!-- b -->`.", "Write `%%a%%` or `<!-- b -->`."),
        ("Run:\n```\n%%time\n{% x %}\n%%\n```", "Run:\n```\n%%time\n{% x %}\n%%\n```"),
        ("See [[Tea]], [[a/Pot#Lid]], [[Cup|cups]]. ^a1b2c3", "See Tea, Pot, cups."),
        ("Boil ==fresh== ~~old~~ water. ![[Other note]]\n\n#tea #todo", "Boil fresh water."),
        ("Rain  \nfalls\\\non<br>me\ntoday", "Rain\nfalls\non\nme today"),
        ("Take:\n1. milk\n   - cold\n2. sugar", "Take:\n1. milk\n   - cold\n2. sugar"),
        ("See [pots](../pots.md#lid) or [x](https://x.org).", "See pots or [x](https://x.org)."),
        ("[Back](a.md) | [[Next]]\n\n- [Top](#top)\n\n[TOC]\n\nBoil it.", "Boil it."),
        ("Use List<String> for <your name>.", "Use List<String> for <your name>."),
        ("<p>Take:</p>\n<ul><li>milk</li><li>2<sup>3</sup></li></ul>", "Take:\n- milk\n- 2³"),
        ("Kettle\n: A pot for boiling.", "Kettle: A pot for boiling."),
        ("See {ref}`pots <pot-page>` and {func}`boil`.", "See pots and `boil`."),
        ("See [pots]({{ site.url }}/pots){:target='_blank'} now.", "See pots now."),
    ],
)
def test_markup_is_read_and_not_taught(load, written, taught):
    assert texts(load(written)) == [taught]


@pytest.mark.parametrize(
    "box",
    [
        "> [!tip]- Heat\n> Boil it.",
        '::: {.callout-tip title="Heat"}\nBoil it.\n:::',
        "::::::: callout\n\n## Heat\n\nBoil it.\n\n:::::::::",
        "(heat)=\n```{admonition} Heat\n:class: tip\n\nBoil it.\n```",
        ":::{tip} Heat\n:name: heat\nBoil it.\n:::",
        '!!! tip "Heat"\n\n    Boil it.',
        '=== "Heat"\n    Boil it.',
        "/// tip | Heat\nBoil it.\n///",
        ":::tip[Heat]\nBoil it.\n:::",
        "import Tabs from '@theme/Tabs';\n\n"
        '<Tabs>\n<TabItem value="a" label="Heat">\nBoil it.\n</TabItem>\n</Tabs>',
        "<details>\n<summary>Heat</summary>\n\nBoil it.\n\n</details>",
        "> ## Heat\n> Boil it.\n{: .callout}",
        '{{% notice tip %}}\nHeat: Boil it.\n{{% /notice %}}\n\n{{< youtube id="x" >}}',
        "{% include top.html %}\nHeat: Boil it.\n{% comment %}\n\nOld.\n{% endcomment %}",
        "```{toctree}\npots\n```\n\n::: objectives\n- Learn.\n:::\n\nHeat: Boil it.",
    ],
)
def test_a_box_of_any_dialect_gives_its_title_and_content(load, box):
    topic = load(f"## Tea {{#tea}}\n\nFill the pot.\n\n{box}\n\nPour the tea.")

    assert texts(topic) == ["Fill the pot.", "Heat: Boil it.", "Pour the tea."]
    assert [block.title for block in topic.blocks] == ["Tea"]


@pytest.mark.parametrize(
    "written",
    [
        "Type \\` here. %%private%% Run `ls`.",
        "- Type ` here. %%private%%\n- Run `ls`.",
        "1. Type ` here. %%private%%\n2. Run `ls`.",
        "Type ` here. %%private%%\n## Next\nRun `ls`.",
        "> Type ` here. %%private%%\n>\n> Run `ls`.",
    ],
)
def test_a_lone_backtick_does_not_turn_a_comment_into_code(load, tmp_path, written):
    (tmp_path / ".obsidian").mkdir()

    assert re.sub(r"\d\. ", "", " ".join(texts(load(written)))) == "Type ` here. Run `ls`."


REMARKS = "Use %% for a remainder.\n\nIt is %% in R.\n\nBoil it."


@pytest.mark.parametrize("name", ["a.md", "a.rmd", "a.txt"])
def test_two_percent_signs_hide_nothing_outside_a_vault(load, name):
    assert " ".join(texts(load(REMARKS, name))).split() == REMARKS.split()


def test_a_note_deep_in_a_vault_has_comments_even_when_read_alone(load, tmp_path):
    for folder in (".obsidian", "inner"):
        (tmp_path / folder).mkdir()

    assert texts(load("Boil it. %% private\n\n## Secret\n\nno %%", "inner/a.md")) == ["Boil it."]


@pytest.mark.parametrize("rest", ["", "\n\n<!-- private -->"])
def test_a_comment_that_is_never_closed_is_text_and_is_warned_of(tmp_path, rest):
    (tmp_path / "a.md").write_text(f"Boil it.\n\n<!-- Then wait.\n\nPour it.{rest}")

    reading = read_topic(tmp_path / "a.md")

    assert texts(reading.topic) == ["Boil it.", "<!-- Then wait.", "Pour it."]
    assert [warning.place.line for warning in reading.warnings] == [3]


def test_plain_text_has_no_markup(load):
    lines = ["Type <b>a</b> or <!-- b -->.", "Use ~~c~~ in [[d]] and __init__.", "[1]: Smith."]

    assert texts(load("\n\n".join(lines), "a.txt")) == lines


def test_a_lists_depth_is_counted_in_its_own_levels(load):
    def nested(depth):
        return "\n".join(f"{'  ' * level}- Level {level + 1}." for level in range(depth))

    assert "Level 40." in texts(load(nested(40)))[-1]
    with pytest.raises(TopicError, match="line 41: this is nested deeper than 40 levels"):
        load(nested(41))


def test_steps_keep_their_numbers(load):
    steps = "1. Fill the pot.\n2. Boil the water.\n\n"

    assert texts(load(f"{steps}Serve."))[1] == "2. Boil the water."
    assert (
        load(f"{steps}3. This takes long.\n\nRepeat step 2.").facts[2].scope == "Boil the water."
    )


def test_labelled_facts_keep_their_numbers_only_if_the_text_refers_to_them(load):
    steps = "1. Fill the pot.\n   - Detail: Use cold water.\n2. Boil the water.\n\n"

    assert texts(load(f"{steps}Serve."))[1] == "Boil the water."
    assert texts(load(f"{steps}Repeat step 2."))[1] == "2. Boil the water."


def test_a_directive_that_never_ends_hides_nothing(load):
    assert texts(load("::: objectives\n\nBoil it.\n\n$$\n\nPour it.")) == ["Boil it.", "Pour it."]


@pytest.mark.parametrize(
    "front", ["---\n# site\ntitle: Tea\naliases: [/old/]\n---", '+++\ntitle = "Tea"\n+++']
)
def test_front_matter_gives_the_title(load, front):
    topic = load(f"{front}\nBoil it.")

    assert (topic.title, topic.aliases, texts(topic)) == ("Tea", (), ["Boil it."])


@pytest.mark.parametrize(
    "pictures",
    [
        "![A *pot*](pot.png) ![A cup](my%20cup.png)",
        "![[pot.png|A pot]]\n\n![[my cup.png|A cup|200]]",
        "![](pot.png){alt='A pot'}\n\n<img src='my cup.png' alt='A cup'>",
        '{{< figure src="pot.png" alt="A pot" >}}\n```{image} my cup.png\n:alt: A cup\n```',
    ],
)
def test_every_picture_is_kept_with_its_description(tmp_path, load, pictures):
    for name in ("pot.png", "my cup.png"):
        (tmp_path / name).write_text(name)

    (fact,) = load(f"Lay the table.\n\n{pictures}").facts

    shown = [(picture.path.name, picture.drawing) for picture in fact.pictures]
    assert shown == [("pot.png", "A pot"), ("my cup.png", "A cup")]


def test_a_fact_cites_its_section_and_page(load):
    topic = load("# Tea\nOne.\n## Pot\n<!-- page 2 -->\nTwo.\n### Lid\n<!-- page 3 -->\nThree.")

    assert [fact.source for fact in topic.facts] == ["Tea", "Pot, page 2", "Pot: Lid, page 3"]


def test_a_footnote_is_background(load):
    topic = load("Boil it.[^1]\n\n[^1]: Or nearly.")

    assert (texts(topic), topic.background[0].text) == (["Boil it."], "Or nearly.")


@pytest.mark.parametrize(
    "exercise",
    [
        "::::: challenge\n## Heat\nHow hot?\n::: solution\n## Solution\nBoiling.\n:::\n:::::",
        "```{exercise} Heat\n:label: a\nHow hot?\n```\n```{solution} a\nBoiling.\n```",
        "> ## Heat\n> How hot?\n> > ## Solution\n> > Boiling.\n> {: .solution}\n{: .challenge}",
        "### Exercise: Heat\nHow hot?\n### Solution\nBoiling.",
        "### Exercise: Heat\nHow hot?\n<details><summary>Answer</summary>\n\nBoiling.\n</details>",
    ],
)
def test_an_exercise_is_a_question_and_its_solution_the_answer(load, exercise):
    topic = load(f"## Tea\nUse hot water.\n\nTake a cup.\n\n{exercise}")
    (question,), (solution,) = topic.exercises, topic.background

    assert texts(topic) == ["Use hot water.", "Take a cup."]
    assert (question.prompt, question.answer) == ("How hot?", "Boiling.")
    assert question.fact == topic.facts[0].id
    assert (solution.text, solution.source) == ("Boiling.", "Exercise: Heat")


def test_an_exercise_in_the_middle_checks_its_own_section(load):
    topic = load("## A\nUse water.\n## Exercise\nHow?\n## Answer\nHot.\n## B\nTake a cup.")

    assert [question.prompt for question in topic.questions] == ["How?"]


@pytest.mark.skipif(not LESSON.is_file(), reason="the public notes are not at hand")
def test_a_real_lesson_is_taught_without_markup_and_with_its_exercises():
    reading = read_topic(LESSON)
    topic = reading.topic

    assert not reading.warnings
    assert len(topic.blocks) <= 3
    assert not any(re.search(":::|Solution|pizza", text) for text in texts(topic))
    assert len(topic.exercises) == LESSON.read_text().count(":  challenge")
    assert "pictures/cake/" in topic.exercises[0].answer
    assert "Exercise: The Order of Rules" in {fact.source for fact in topic.background}


def test_a_link_with_text_under_it_is_no_menu(load):
    topic = load("- [Travel](travel.md)\n  - Ask Ann.\n- [Leave](leave.md)\n- Pay is monthly.")
    assert texts(topic) == ["Travel\n- Ask Ann.", "Pay is monthly."]


def test_a_list_that_counts_on_is_no_part_of_the_text_before_it(load):
    topic = load("1. Hives\n\nDraw one as follows.\n\n2. Honey")
    assert texts(topic)[-1] == "2. Honey"


def test_a_numbered_section_returns_to_the_chapter_of_its_number(load):
    titles = ("1 Hives", "1.1 Frames", "Aside", "1.2 Roofs", "2 Honey")
    topic = load("".join(f"## {title}\n\nThis is about {title}.\n\n" for title in titles))
    assert [block.chapter for block in topic.blocks][3:] == ["1 Hives", "2 Honey"]


def test_a_checklist_shows_which_items_are_ticked_if_not_all_are(load):
    topic = load("## Status\n\n- [x] It is approved.\n- [ ] It needs revision.")
    assert texts(topic) == ["☑ It is approved.", "☐ It needs revision."]
