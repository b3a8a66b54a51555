"""Answers that are typed in full, one table for each kind."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer.questions.grading import Judgement, grade, options
from howcome.explainer.topic import Question

RIGHT, WRONG, UNSURE = Judgement.RIGHT, Judgement.WRONG, Judgement.UNSURE
quick = settings(max_examples=60, deadline=None, derandomize=True)

# The key, and what is typed: the right ones, the wrong ones, and those left to the person.
NUMBERS = {
    "12500": (["12,500", "12 500", "12.5k", "1.25e4", "it's 12500."], ["1250", "12,501"], []),
    "0.5": ([".5", "1/2", "50%", "a half", "½", "0,5", "0.50"], ["5", "-0.5", "1/3", "5%"], []),
    "-18": (["\u221218", "minus eighteen", "-18.0"], ["18", "-81"], []),
    "3/4": (["0.75", "three quarters", "75%", "6/8"], ["4/3", "3"], []),
    "325/10000": (["325/10,000", "0.0325"], ["325/1,000"], []),
    "75%": (["75 percent", "0.75", "3/4"], ["7.5%", "0.75%"], []),
    "3.14159": (["3.14", "3.1416"], ["3.15", "3"], ["3.1"]),
    "1969": (["in 1969", "1969."], ["1968", "1996"], ["after 1969"]),
    "1,000,000": (["a million", "one million", "10^6", "1 million"], ["100,000"], []),
}
UNITS = {
    "5 mg": (["5mg", "0.005 g", "five milligrams", "5"], ["5 g", "5 ml", "50 mg"], []),
    "64 KB": (["64 kilobytes", "64 kb"], ["64 MB"], []),
    "100 Mb": (["100 megabits"], ["10 Mb"], ["100 MB"]),
    "5 mW": (["5 milliwatts"], ["5 W"], ["5 MW"]),
    "5 Nm": (["5 newton metres"], ["6 Nm"], []),
    "2000 kcal": (["2000 Calories"], ["2000 kg"], []),
    "30 minutes": (["half an hour", "30 mins"], ["a quarter of an hour"], ["30 m"]),
    "7 days": (["a week"], ["a day"], []),
    "18 months": (["oh right, a year and a half"], ["a year"], []),
    "37 °C": (["37", "37 degrees"], ["38"], []),
    "90 minutes": (["1.5 hours", "90 min"], ["90 seconds", "1 hour"], []),
    "100 °C": (["212 F", "100 degrees Celsius", "100C", "373.15 K"], ["100 °F"], []),
    "9.8 m/s²": (["9.8 m/s^2"], ["9.8 m/s"], ["9.81 m/s^2"]),
    "$20": (["20 dollars"], ["$25"], ["20 euros"]),
}
NOTATION = {
    "C++": (["c++", "it's C++"], ["C#", "C", "Java"], []),
    "C": (["c"], ["C++", "C#"], []),
    "a + b": (["a+b", "b + a", "a plus b"], ["a - b", "a * b", "ab"], []),
    "x <= 3": (["x<=3", "x ≤ 3"], ["x < 3", "x >= 3"], []),
    "$E = mc^2$": (["E=mc²", "mc^2", "E = c^2 m"], ["E = mc", "E = 2mc"], []),
    "`git add -f`": (["git add -f", "use git add -f"], ["git add -u", "git rm -f"], ["git add"]),
    "ls -la": (["ls -al", "ls -l -a"], ["ls -lh"], ["ls --all -l"]),
    "!=": (["!="], ["==", "="], []),
    "`Location:`": (["Location", "the Location header"], ["Referer"], ["location"]),
    "Within 15 minutes": (["15 mins", "in 15 minutes or less"], ["within an hour"], []),
    "Two weeks": (["2 wks"], ["3 wks"], []),
    "`src`": (["src I guess"], [], []),
    "`rg --type-list`": (["--type-list"], [], []),
    "use the flag `--force`": (["--force"], [], []),
    "H2O": (["h2o", "H₂O"], ["H2O2", "CO2"], []),
    "9:30": (["9:30", "09:30", "at 9:30"], ["9:45", "30:9"], []),
}
LISTS = {
    "red, green, blue": (
        ["blue, red and green", "green red blue", "Red; blue; green"],
        ["red, green", "red, green, yellow", "red, green, blue, yellow"],
        [],
    ),
    "2, 3, 5": (["5, 3 and 2"], ["2, 3, 7"], []),
    "salt and pepper": (["pepper, salt"], ["salt and sugar"], []),
}
TERMS = {
    "hypotonic": (["Hypotonic.", "hypotnic", "it is hypotonic"], ["hypertonic"], []),
    "Albany": (
        ["denver... no wait, albany", "albany", "Albny", "I think Albany"],
        ["denver", "Albania", "not Albany"],
        [],
    ),
    "Austria": (["Austira"], ["Australia"], []),
    "mitosis": (["mitossis"], ["meiosis"], []),
    "nitrate": (["nitrates"], ["nitrite"], []),
    "Virginia": (["virginia"], ["Ohio"], ["West Virginia"]),
    "sunspot": (["sun spots"], [], []),
    "colour": (["color"], [], []),
    "São Paulo": (["sao paulo"], ["Lima"], []),
    "car": (["a car", "cars", "automobile"], ["cat"], []),
    "United Kingdom": (["the united kingdom"], ["France"], ["UK"]),
    "sofa/couch": (["sofa", "a couch"], ["table"], []),
    "Co-working/office space": (["coworking space", "office space"], [], []),
    "Mount Saint Elias": (["Mt St Elias"], [], []),
    "lift / elevator": (["lift", "elevator"], [], []),
    "Mitochondria": (["mitochondrion"], ["ribosome"], []),
    "Charles Darwin": (["Darwin"], ["Mendel"], []),
    "West Virginia": ([], ["Ohio"], ["Virginia"]),
    "They make proteins": (["make proteins"], [], []),
    "sleep apnea (SA)": (["sleep apnea", "SA"], [], []),
    "dog": (["dogs"], ["cat"], ["hound"]),
    "pupil": ([], ["teacher"], ["student"]),
    "red blood cells": (["red blood cell"], ["white blood cells"], ["erythrocytes"]),
    "November": (["nov", "umm november"], ["december"], []),
    "`--text`": (["the --text flag", "rg --text"], ["--binary"], []),
    "11:30": (["11.30"], ["10:30"], ["half past eleven"]),
    "True": (["yes", "true"], ["false", "no"], []),
}
CASES = [
    (key, text, verdict)
    for table in (NUMBERS, UNITS, NOTATION, LISTS, TERMS)
    for key, typed in table.items()
    for verdict, texts in zip((RIGHT, WRONG, UNSURE), typed, strict=True)
    for text in texts
]


def ask(key, prompt="What is it?", **more):
    return Question("q", "fact", prompt, key, **more)


@pytest.mark.parametrize(("key", "text", "verdict"), CASES)
def test_an_answer_is_compared_by_its_meaning(embed, encoders, key, text, verdict):
    assert grade(ask(key), text, embed, encoders.entail) is verdict


def test_a_unit_that_the_question_names_may_be_left_out_or_converted():
    question = ask("90", "The dough rests for ____ minutes.")

    verdicts = [grade(question, text) for text in ("90", "1.5 hours", "90 hours")]

    assert verdicts == [RIGHT, RIGHT, WRONG]


def test_a_list_has_an_order_if_the_question_asks_for_one():
    question = ask("egg, larva, pupa", "Name the stages in order.")

    assert grade(question, "egg, larva and pupa") is RIGHT
    assert grade(question, "larva, egg, pupa") is WRONG


def test_capitals_count_where_two_options_differ_by_no_more():
    question = ask("CO", distractors=("Co",))

    assert [grade(question, text) for text in ("CO", "Co")] == [RIGHT, WRONG]


@pytest.mark.parametrize("key", ["Albany", "5 mg", "`git add -f`", "red, green, blue"])
@pytest.mark.parametrize("text", ["hint please", "I like turtles", "I forgot", "ok", "?", "c"])
def test_talk_is_not_marked(embed, key, text):
    assert grade(ask(key), text, embed) not in (RIGHT, WRONG, UNSURE)


@pytest.mark.parametrize(("key", "text"), [("5 m", "5 m^9^9^9"), ("a + b", "9^9^9^9")])
def test_a_tower_of_powers_is_not_worked_out(key, text):
    assert grade(ask(key), text) is WRONG


@quick
@given(st.integers(-(10**9), 10**9), st.integers(1, 9))
def test_a_whole_number_is_itself_and_no_other(number, off):
    assert grade(ask(str(number)), f"{number:,}") is RIGHT
    assert grade(ask(str(number)), f"{number + off:,}") is WRONG


@quick
@given(st.permutations(["oak", "ash", "elm", "yew"]), st.sampled_from([", ", " and ", "; ", " "]))
def test_a_list_is_right_in_any_order(items, separator):
    assert grade(ask("oak, ash, elm and yew"), separator.join(items)) is RIGHT


SCRAPS = st.lists(st.sampled_from([*"019.,/^-+*=%$`()²½ \n", "kg", "e", "not", "x", "or"]))
TEXTS = st.text(max_size=30) | SCRAPS.map("".join)


@settings(quick, max_examples=300)
@given(TEXTS.filter(str.strip), TEXTS)
def test_any_text_gets_a_verdict_and_any_key_is_right(key, text):
    assert isinstance(grade(ask(key), text), Judgement)
    assert grade(ask(key), key) is RIGHT


@pytest.mark.parametrize("text", ["{letter}, because it is no mammal", "uh no idea. the heron?"])
def test_an_option_is_found_beside_a_reason_or_an_aside(text):
    question = ask("grey heron", distractors=("red fox", "stoat"))
    letter = "abc"[options(question).index("grey heron")]

    assert grade(question, text.format(letter=letter)) is RIGHT


def test_a_bound_that_the_question_has_may_be_repeated():
    assert grade(ask("100", "More than ____ spots can be seen."), "over 100") is RIGHT


@pytest.mark.parametrize(
    ("prompt", "key", "text", "verdict"),
    [
        ("In what year did the wall fall?", "1989", "'89", Judgement.RIGHT),
        ("In what year did the wall fall?", "1989", "1989 wasnt it", Judgement.RIGHT),
        ("How many steps has the tower?", "1989", "89", Judgement.WRONG),
        ("Who painted it?", "Leonardo da Vinci", "davinci", Judgement.RIGHT),
        ("What is oxidation?", "The loss of electrons", "losing electrons", Judgement.RIGHT),
        ("What goes with “barato”?", "cheap", "inexpensive", Judgement.RIGHT),
        ("What goes with “tener hambre”?", "to be hungry", "hungry", Judgement.RIGHT),
        ("Which metal is a liquid?", "Mercury", "Hg", Judgement.UNSURE),
    ],
)
def test_another_way_to_write_the_answer_is_not_wrong(embed, encoders, prompt, key, text, verdict):
    assert grade(Question("q", "f", prompt, key), text, embed, encoders.entail) is verdict


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("hungry", "thirsty"),
        ("pandemic", "epidemic"),
        ("validity", "reliability"),
        ("the loss of electrons", "gain of electrons"),
        ("carbon dioxide", "carbon monoxide"),
    ],
)
def test_a_neighbouring_term_is_no_synonym(embed, encoders, key, text):
    question = Question("q", "f", "Which is it?", key)

    assert grade(question, text, embed, encoders.entail) is not Judgement.RIGHT


@pytest.mark.parametrize(
    ("prompt", "key", "right", "wrong"),
    [
        ("What is 1 furlong in yards?", "1 furlong = 220 yards", "220 yards", "200 yards"),
        (
            "Which side do you pass on?",
            "Always pass on the left side, never the right",
            "left",
            "right",
        ),
        (
            "Where is bile stored?",
            "The gallbladder. It lies under the liver.",
            "gallbladder",
            "liver",
        ),
    ],
)
def test_the_core_of_a_long_answer_is_enough(embed, encoders, prompt, key, right, wrong):
    question, models = Question("q", "f", prompt, key), (embed, encoders.entail, encoders)

    assert grade(question, right, *models) is RIGHT
    assert grade(question, wrong, *models) is not RIGHT


def test_an_option_is_named_loosely():
    question = Question("q", "f", "Which?", "calving", distractors=("sliding", "melting"))
    place = options(question).index("calving")

    assert grade(question, f"i think its {'abc'[place]}") is RIGHT
    assert grade(question, "the last one") is (RIGHT if place == 2 else WRONG)
