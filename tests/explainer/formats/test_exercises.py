"""A document's own exercises and glossary become questions, and no wrong option is taught."""

import random

import docx
import pytest

from drivers.documents import Pdf, saved
from howcome.explainer.formats.files import draft, read_topic
from howcome.explainer.retrieval.passages import passages_of

STEEPING = "Green tea is steeped at 80 degrees."
OXIDISING = "Black tea gets its colour from oxidation."
BODY = (
    f"# Tea\n\n## Brewing\n\n{STEEPING}\n\n{OXIDISING}\n\n## Serving\n\nWarm the cups first.\n\n"
)
STEM = "Where does black tea get its colour from?"
OPTIONS = ("smoking", "oxidation", "roasting", "dyeing")


def listed(labels, options=OPTIONS, gap="\n"):
    return gap.join(f"{label} {option}" for label, option in zip(labels, options, strict=False))


LETTERS = ("a.", "b.", "c.", "d.")
NUMBERS = ("1.", "2.", "3.", "4.")
BOX = "::: challenge\n{task}\n\n::: solution\n{key}\n:::\n:::"
FORMS = {
    "numbers and a letter": f"{STEM}\n\n{listed(NUMBERS)}\n\nB",
    "a letter with no gap": f"{STEM}\n{listed(NUMBERS)}\nB",
    "lines": f"1. {STEM}\n{listed(('a)', 'b)', 'c)', 'd)'))}\nAnswer: b",
    "paragraphs": f"{STEM}\n\n" + listed(LETTERS, gap="\n\n") + "\n\n**Correct answer:** (b)",
    "one line": f"7. {STEM} {listed(('(A)', '(B)', '(C)', '(D)'), gap=' ')} Answer: B",
    "one line of numbers": f"{STEM} {listed(NUMBERS, gap=' ')}\n\nAnswer: 2",
    "bullets": f"{STEM}\n\n{listed('----')}\n\nAnswer: oxidation",
    "nested": f"1. {STEM}\n"
    + listed(("   - A.", "   - B.", "   - C.", "   - D.", ""))
    + "\n   - Answer: B",
    "ticks": f"### Q1. {STEM}\n\n{listed(('- [ ]', '- [x]', '- [ ]', '- [ ]'))}",
    "a typed tick": f"{STEM}\n\n{listed('----')}".replace("oxidation", "oxidation ✅"),
    "details": f"{STEM}\n\n{listed(NUMBERS)}\n\n"
    "<details><summary>Answer</summary>\n\nb\n</details>",
    "a box": BOX.format(task=f"{STEM}\n\n{listed(NUMBERS)}", key="Option 2 is correct."),
    "verdicts": BOX.format(
        task=f"{STEM}\n\n{listed(NUMBERS)}",
        key=listed(NUMBERS, ("No: smoking adds taste.", "Yes.", "No.", "No: dyeing is fraud.")),
    ),
    "a key at the end": f"## Quiz\n\n3. {STEM}\n{listed(LETTERS)}\n\n## Answer key\n\n3. B",
    "a table of keys": f"## Quiz\n\n1. {STEM}\n{listed(LETTERS)}\n\n## Answers\n\n"
    "| Question | Answer |\n| - | - |\n| 1 | b |",
}


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="tea.md"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_topic(path)

    return write_and_read


def own_questions(topic):
    """The questions that the document sets, which are all that were not written for it."""
    questions = topic.questions + topic.exercises
    return [question for question in questions if not question.is_written]


def searched(topic):
    return " ".join(f"{passage.text} {passage.answer}" for passage in passages_of(topic))


def assert_is_one_choice(topic):
    (question,) = [it for it in topic.questions + topic.exercises if it.prompt == STEM]
    assert (question.answer, question.distractors) == (
        "oxidation",
        ("smoking", "roasting", "dyeing"),
    )
    assert topic.fact_by_id[question.fact].text == OXIDISING
    assert [fact.text for fact in topic.facts] == [STEEPING, OXIDISING, "Warm the cups first."]
    assert not any(option in searched(topic) for option in question.distractors)


@pytest.mark.parametrize("form", FORMS)
def test_a_multiple_choice_exercise_is_one_question_on_the_fact_that_it_tests(read, form):
    reading = read(BODY + FORMS[form])
    assert_is_one_choice(reading.topic)
    assert not reading.warnings


def converted(suffix, key_at_end):
    key = ["Answer Key", "1. B"] if key_at_end else ["", "B"]
    sections = [("Brewing", [STEEPING, OXIDISING]), ("Serving", ["Warm the cups first."])]
    if suffix == ".html":
        body = "".join(
            f"<h2>{title}</h2><p>{'</p><p>'.join(texts)}</p>" for title, texts in sections
        )
        options = "".join(f"<li>{option}</li>" for option in OPTIONS)
        quiz = f"<h2>Review Questions</h2><p><b>1.</b> {STEM}</p><ol type=a>{options}</ol>"
        return f"<h1>Tea</h1>{body}{quiz}<h2>{key[0]}</h2><p>{key[1]}</p>"
    sections.append(("Review Questions", [f"1. {STEM}", *listed(LETTERS).split("\n")]))
    if suffix == ".docx":
        document = docx.Document()
        document.add_heading("Tea", 0)
        for title, texts in [*sections, (key[0], key[1:])]:
            document.add_heading(title, 1)
            for text in texts:
                document.add_paragraph(text)
        return saved(document)
    pdf = Pdf().heading("Tea", 24)
    for title, texts in sections[:2]:
        pdf.heading(title)
        for text in texts:
            pdf.write(text)
    pdf.heading("Review Questions").write(f"1. {STEM}").write(*sections[2][1][1:], left=90)
    return (pdf.heading(key[0]) if key_at_end else pdf).write(key[1]).content()


@pytest.mark.parametrize("key_at_end", [False, True])
@pytest.mark.parametrize("suffix", [".pdf", ".docx", ".html"])
def test_a_converted_document_keeps_its_exercises(read, suffix, key_at_end):
    assert_is_one_choice(read(converted(suffix, key_at_end), f"tea{suffix}").topic)


def test_four_orders_and_a_letter_are_one_question(read):
    orders = ["pour, boil, steep", "steep, pour, boil", "pour, steep, boil", "boil, pour, steep"]
    quiz = f"Which of these is the right order?\n\n{listed(NUMBERS, orders)}\n\nD"
    topic = read(f"# Tea\n\nFirst boil the water, then pour it and let it steep.\n\n{quiz}").topic
    (question,) = [
        it for it in topic.question_by_id.values() if it.prompt.startswith("Which of these")
    ]
    assert (question.answer, question.distractors) == (orders[3], tuple(orders[:3]))
    assert len(topic.fact_by_id) == 1


@pytest.mark.parametrize(
    "quiz",
    [
        f"{STEM}\n\n{listed(LETTERS)}",
        f"Which of the following darkens tea?\n\n{listed(NUMBERS)}",
        f"## Review questions\n\n1. Tea is darkened by\n{listed(LETTERS)}",
        "## Review questions\n\n1. Why is smoking rare?\n2. Explain roasting and dyeing.",
    ],
)
def test_an_exercise_without_a_key_is_left_out_with_a_warning(read, quiz):
    reading = read(BODY + quiz)
    assert len(reading.topic.fact_by_id) == 3
    assert "smoking" not in searched(reading.topic)
    assert "exercises with no answer are left out" in reading.warnings[0].message


STEPS = ("Fill the kettle with vinegar.", "Boil it once.", "Rinse it twice.")


@pytest.mark.parametrize(
    "procedure",
    [
        f"## How do I descale a kettle?\n\n{listed(NUMBERS, STEPS)}",
        f"What happens during descaling?\n\n{listed(NUMBERS, STEPS)}\n\nA clean kettle is faster.",
        f"How is a kettle descaled?\n\n{listed(LETTERS, STEPS)}",
        f"Kettle furred up?\n\n{listed(NUMBERS, STEPS)}\n\nSolution: buy a water filter.",
        f"## Exercises\n\n{listed(NUMBERS, STEPS)}",
        f"## Ready to descale?\n\n{listed(('- [x]', '- [ ]', '- [ ]'), STEPS)}",
        f"Q: What removes scale?\n\nAnswer: {' '.join(STEPS)}",
    ],
)
def test_steps_after_a_question_are_still_taught(read, procedure):
    reading = read(BODY + procedure)
    taught = " ".join(fact.text for fact in reading.topic.facts)
    assert all(step in taught for step in STEPS)
    assert not reading.warnings


def test_blanks_claims_and_open_questions_take_their_answers_from_one_key(read):
    quiz = (
        "## Review questions\n\nAnswer without looking.\n\n"
        "1. Green tea is steeped at ____ degrees.\n"
        "2. Black tea gets its colour from soot.\n"
        "3. Why are the cups warmed?\n\n"
        "## Answers\n\n1. 80 2. False. It is oxidation. 3. So that the tea stays hot."
    )
    topic = read(BODY + quiz).topic
    asked = {it.prompt: (it.answer, topic.fact_by_id[it.fact].text) for it in own_questions(topic)}
    assert asked.items() >= {
        ("Green tea is steeped at ____ degrees.", ("80", STEEPING)),
        ("True or false? Black tea gets its colour from soot.", ("False", OXIDISING)),
        ("Why are the cups warmed?", ("So that the tea stays hot.", "Warm the cups first.")),
    }
    assert len(topic.facts) == 3
    assert "soot" not in searched(topic)


def test_a_key_that_fits_two_quizzes_is_given_to_neither(read):
    quiz = f"## Quiz\n\n1. {STEM}\n{listed(LETTERS)}\n\n"
    reading = read(f"{BODY}{quiz}{quiz}## Answers\n\n1. B")
    assert STEM not in [question.prompt for question in own_questions(reading.topic)]
    assert "left out (2)" in reading.warnings[-1].message


def test_each_chapter_takes_its_own_answers_and_facts(read):
    def chapter(number, colour):
        quiz = "## Quiz\n\n1. What colour is the tea? a. green b. black\n\n"
        return f"# Chapter {number}\n\nThe tea is {colour} here.\n\n{quiz}"

    keys = "# Answer key\n\n## Chapter 1\n\n1. A\n\n## Chapter 2\n\n1. B"
    topic = read(chapter(1, "green") + chapter(2, "black") + keys).topic
    asked = [it for it in topic.questions if it.prompt == "What colour is the tea?"]
    chapters = [(it.answer, topic.block_of[it.fact].chapter) for it in asked]
    assert chapters == [("green", "Chapter 1"), ("black", "Chapter 2")]


def test_a_question_finds_its_fact_far_back_and_not_in_the_summary(read):
    filler = "\n\n".join(f"Shelf {number} holds the pots." for number in range(60))
    summary = "## Summary\n\nOxidation gives black tea its colour."
    topic = read(f"{BODY}{filler}\n\n{summary}\n\n{FORMS['lines']}").topic
    (question,) = [it for it in topic.questions if it.prompt == STEM]
    assert topic.fact_by_id[question.fact].text == OXIDISING


def test_a_quiz_with_no_text_is_taught_by_its_right_answers(read):
    blank = "2. Matcha is ground ____ tea.\na) black b) green\nAnswer: b"
    topic = read(f"# Tea quiz\n\n{FORMS['lines']}\n\n{blank}").topic
    taught = [fact.text for fact in topic.facts]
    assert taught == [f"{STEM} oxidation", "Matcha is ground green tea."]


def test_options_that_name_others_or_are_right_together_survive_shuffling(read):
    both = f"1. {STEM} a. air b. time c. both a and b Answer: c"
    several = "2. Which are teas? a. oolong b. mocha c. sencha Answer: a, c"
    asked = {it.answer: it for it in own_questions(read(f"{BODY}{both}\n\n{several}").topic)}
    assert asked["air and time"].distractors == ("air", "time")
    assert "b) mocha" in asked["a, c"].prompt
    assert "oolong, sencha" in asked["a, c"].also_right


@pytest.mark.parametrize("seed", range(40))
def test_no_wrong_option_of_any_quiz_is_in_any_fact(read, seed):
    rng = random.Random(seed)
    labels = rng.choice([LETTERS, NUMBERS, ("(a)", "(b)", "(c)", "(d)"), ("A)", "B)", "C)", "D)")])
    gap, margin = rng.choice([(" ", ""), ("\n", "   "), ("\n\n", "   "), ("\n\n", "")])
    place = rng.choice(["below", "labelled", "end", "none"])
    parts, keys, answers = [], [], []
    for number in range(1, rng.randint(2, 7)):
        options = [f"wrong{number}{letter}" for letter in "wxyz"[: rng.randint(2, 4)]]
        right = rng.randrange(len(options))
        options[right] = f"right{number}"
        stem = rng.choice([f"Which tea is in tin {number}?", f"Tin {number} holds ____ tea."])
        below = {"below": "\n\n{}", "labelled": f"{gap}Answer: {{}}"}.get(place, "")
        lines = listed([margin + label for label in labels], options, gap)
        parts.append(f"{number}. {stem}{gap}{lines}{below.format('ABCD'[right])}")
        keys.append(f"{number}. {'ABCD'[right]}")
        answers += [options[right]] * (place != "none")
    key = f"## Answer key\n\n{rng.choice([' ', chr(10)]).join(keys)}" if place == "end" else ""
    topic = read("\n\n".join([f"{BODY}## Quiz", *parts, key])).topic
    assert "wrong" not in searched(topic)
    questions = topic.question_by_id.values()
    assert sorted(it.answer for it in questions if it.answer.startswith("right")) == answers


TERMS = {
    "oxidation": "the browning by which black tea gets its colour",
    "tisane": "an infusion of herbs",
}


def glossary(suffix, entry):
    if suffix == ".md":
        entries = "".join(entry.format(*pair) for pair in TERMS.items())
        return f"{BODY}## Key terms\n\n{entries}"
    if suffix == ".html":
        entries = "".join(entry.format(*pair) for pair in TERMS.items())
        return f"<h1>Tea</h1><h2>Brewing</h2><p>{OXIDISING}</p><h2>Glossary</h2>{entries}"
    pdf = Pdf().heading("Tea", 24).heading("Brewing").write(OXIDISING).heading("Key Terms")
    for term, meaning in TERMS.items():
        pdf.write(term, font="Helvetica-Bold", gap=0)
        pdf.put(meaning, 74 + pdf.canvas.stringWidth(term, "Helvetica-Bold", 10), pdf.top)
    return pdf.content()


@pytest.mark.parametrize(
    ("suffix", "entry"),
    [
        (".md", "- **{}**: {}\n"),
        (".md", "**{}** {}\n"),
        (".md", "{} - {}\n\n"),
        (".md", "{}\n: {}\n\n"),
        (".md", "### {}\n\n{}\n\n"),
        (".html", "<dl><dt>{}</dt><dd>{}</dd></dl>"),
        (".html", "<p><b>{}</b> {}</p>"),
        (".pdf", ""),
    ],
)
def test_a_glossary_asks_for_each_term_and_tells_only_what_the_body_lacks(read, suffix, entry):
    topic = read(glossary(suffix, entry), f"tea{suffix}").topic
    asked = [it for it in topic.questions if it.prompt.startswith("Which term is this")]
    tested = {it.answer: topic.fact_by_id[it.fact] for it in asked}
    assert tested["oxidation"].text == OXIDISING
    assert tested["tisane"].text == "tisane: an infusion of herbs"
    assert all(term in fact.terms for term, fact in tested.items())
    assert not any("browning" in fact.text for fact in topic.facts)
    assert "browning" in searched(topic)


def test_a_colon_in_a_definition_does_not_take_the_place_of_its_heading(read):
    entries = "### Flush\n\nThe first leaves of spring.\n\n### Tisane\n\nthink: herbs in water.\n"
    topic = read(f"# Tea\n\nTea is picked by hand.\n\n## Glossary\n\n{entries}").topic

    assert [term for fact in topic.facts for term in fact.terms] == ["Flush", "Tisane"]


def test_a_draft_keeps_the_exercises_and_the_glossary(read, tmp_path):
    topic = read(glossary(".md", "- {}: {}\n") + "\n" + FORMS["a key at the end"]).topic
    again = read(draft(tmp_path / "tea.md", None)[1]).topic
    assert (again.questions, again.facts) == (topic.questions, topic.facts)


def test_an_exercise_that_no_sentence_answers_waits_for_the_end(read):
    quiz = f"Which drink darkens least in the pot?\n\n{listed(LETTERS)}\n\nAnswer: b"
    topic = read(f"# Tea\n\nEvery drink in the pot cools.\n\n## Review questions\n\n{quiz}").topic

    assert [it.prompt for it in topic.exercises] == ["Which drink darkens least in the pot?"]
