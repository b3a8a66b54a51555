"""The why-conversation, through real Rasa."""

import re
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from howcome.cli.app import app
from howcome.rl_explain import world_names
from howcome.service.catalogue.rule_levels import rules_topic
from howcome.service.messages import Reading

NORTH = "why didn't the taxi go north?"

# For each world: its name in words, a question, the rule behind it, and a change to that rule.
CASES = {
    "mouse-maze": (
        "mouse maze",
        "I expected right, right, right",
        "wall",
        "what if there were no walls?",
    ),
    "fuel-taxi": ("the taxi", "why didn't it go up?", "burns fuel", "what if it needed no fuel?"),
    "frozen-lake": (
        "the lake",
        "why did it go left?",
        "slippery",
        "what if the ice was not slippery?",
    ),
    "tireworld": (
        "tireworld",
        "why not drive to Brook?",
        "flat tyre",
        "what if tyres never went flat?",
    ),
    "multi-taxi": ("the two taxis", None, "collide", "what if there were no collisions?"),
}


@pytest.fixture(scope="module")
def registered(bot_settings, servers):
    """An agent that is added while the bot runs."""
    maze = Path(__file__).parents[2] / "examples" / "maze"
    arguments = ["agent", "add", "mouse-maze", f"{maze}.py:Maze", "--describe", f"{maze}.yaml"]
    added = CliRunner(env={"HOWCOME_HOME": str(bot_settings.home)}).invoke(app, arguments)
    assert added.exit_code == 0


@pytest.fixture(params=CASES)
def case(request, registered):
    return request.param, *CASES[request.param]


def text_of(reply):
    return "\n".join(message.text for message in reply.messages)


def titles(reply):
    return [button.title for button in reply.buttons]


def picture_of(reply):
    image = next(message.image for message in reply.messages if message.image)
    assert Image.open(image.path).format == "PNG"
    return image.drawing


def ask(visitor, text):
    """Ask as someone who knows none of the rules."""
    reply = visitor.say(text)
    while "Did you know" in text_of(reply):
        reply = visitor.say("no, I didn't")
    return reply


def test_a_whole_conversation_about_an_agent(visitor, case):
    world, name, question, rule, change = case

    shown = visitor.say(f"show me {name}")
    assert "What it does: 1" in picture_of(shown)

    answer = ask(visitor, question or shown.buttons[0].title)
    assert rule in text_of(answer)
    assert "What you expected" in picture_of(answer)
    assert not re.search(r"_|relaxation|\bstate \d|\([a-z]+(-[a-z]+)* [a-z]+\)", text_of(answer))

    assert re.search(r"I tried \d+ changes", visitor.hear("how sure are you?"))
    assert "What it would do" in picture_of(visitor.say(change))

    lesson = [visitor.say("I don't understand")]
    while not lesson[-1].finished:
        assert len(lesson) < 10
        lesson.append(visitor.say("ok"))
    assert rule in "".join(map(text_of, lesson))
    assert "verify" in [move.move for reply in lesson for move in reply.moves]
    assert visitor.person.partner.topics[rules_topic(world)].facts


def test_all_the_rules_of_a_world_make_a_lesson(visitor, case):
    _, name, _, rule, _ = case

    lesson = [visitor.say(f"teach me the rules of {name}")]
    while not lesson[-1].finished:
        assert len(lesson) < 40
        lesson.append(visitor.say("got it"))

    assert rule in "".join(map(text_of, lesson))


def test_a_newcomer_gets_the_taxi_explained_by_fuel_at_once(visitor):
    answer = visitor.hear(NORTH)

    assert "east twice" in answer
    assert "If moving needed no fuel" in answer


def test_two_people_with_different_histories_get_different_answers(new_visitor):
    newcomer, regular = new_visitor(), new_visitor()
    regular.say(NORTH)
    regular.say("I knew that")

    assert "missed that every move burns fuel" in newcomer.hear(NORTH)
    assert "already know that every move burns fuel" in regular.hear(NORTH)


def test_someone_who_keeps_knowing_the_rules_gets_shorter_answers(new_visitor):
    newcomer, expert = new_visitor(), new_visitor()
    for _ in range(2):
        for text in (NORTH, "I knew that", "I knew that"):
            expert.say(text)
    plan = "I expected the taxi to go east three times"

    assert len(text_of(ask(expert, plan))) < len(text_of(ask(newcomer, plan)))


def test_what_else_gives_each_explanation_once(visitor):
    answers = [visitor.hear(NORTH)]
    while "no other explanation" not in answers[-1]:
        assert len(answers) < 8
        answers.append(text_of(ask(visitor, "what else?")))

    assert len(set(answers)) == len(answers) > 2


def test_the_next_step_is_the_same_question_one_step_on(visitor):
    visitor.say(NORTH)

    assert re.search("At step 2.*rather than drive north", visitor.hear("and the next step?"))


@pytest.mark.parametrize(
    "text", ["what else could it be?", "how sure are you?", "and the next step?"]
)
def test_a_follow_up_in_place_of_yes_or_no_does_not_resume_the_lesson(visitor, text):
    visitor.say("explain quarto")
    assert "Did you know" in visitor.hear("why doesn't the walker on the lake go down?")

    assert not visitor.say(text).moves
    assert visitor.person.focus.inquiry


def test_the_form_asks_for_agent_step_and_expectation_in_turn(visitor):
    which_agent = visitor.say("why did the agent go west?")
    assert "The fuel taxi" in titles(which_agent)

    which_step = visitor.say("the cab")
    assert titles(which_step) == ["Step 6", "Step 9"]
    assert "couldn't place" in visitor.hear("flurble")

    assert visitor.say("6").reading == Reading("fuel-taxi", 6, ("north",))

    instead = visitor.say("why didn't it dance at step 6?")
    assert "Drive north" in titles(instead)
    assert visitor.say("right").reading == Reading("fuel-taxi", 6, ("east",))


def test_an_unknown_action_gets_the_known_ones_and_the_lesson_stays(visitor):
    visitor.say("explain quarto")
    lesson = visitor.person.lesson

    assert "Drive north" in titles(visitor.say("why didn't the taxi teleport?"))
    assert visitor.person.lesson == lesson
    assert visitor.say("got it").moves


def test_a_why_in_mid_lesson_is_answered_and_the_lesson_resumes(visitor):
    visitor.say("explain quarto")
    place = visitor.person.lesson.current

    assert "fuel" in visitor.hear(NORTH)
    assert "Quarto" in visitor.hear("ok")
    assert visitor.person.lesson.current == place


def test_after_a_lesson_on_the_rule_the_first_lesson_is_offered_again(visitor):
    for text in ("explain quarto", NORTH):
        visitor.say(text)
    reply = visitor.say("huh?")
    while not reply.finished:
        reply = visitor.say("ok")

    assert "Continue Quarto" in titles(reply)
    assert "Back to Quarto" in visitor.hear("yes")


def test_every_agent_can_be_shown_by_its_name(visitor):
    visitor.say("why didn't the snake go west?")
    visitor.say("show me rearrangement")
    assert visitor.person.focus.agent == "rearrangement"

    for name in world_names():
        visitor.say(f"show me {name}")

        assert visitor.person.focus.agent == name


def test_the_agent_of_an_unclear_question_stays_in_focus(visitor):
    visitor.say("show me the taxi")
    visitor.say("on the frozen lake, why does the agent do that?")

    assert "The walker" in visitor.hear("why not go down and then right?")


def test_how_sure_finds_its_answer_after_the_lesson_on_a_rule(visitor):
    visitor.say(NORTH)
    assert visitor.say("I don't understand").moves

    assert re.search(r"I tried \d+ changes", visitor.hear("how sure are you?"))


def test_an_amount_or_a_step_alone_goes_on_with_the_last_question(visitor):
    visitor.say("in tireworld, why not drive to Brook?")
    assert visitor.say("and at step 2?").reading == Reading("tireworld", 2, ("(drive brook)",))

    visitor.say("what if flat tyres happened 5% of the time?")
    assert "get a flat tyre were 1%" in visitor.hear("and if it were 1%?")


def test_a_word_that_is_left_over_is_asked_about(visitor):
    asked = visitor.say("why didn't the taxi go north slowly?")

    assert 'place "slowly"' in text_of(asked)
    assert visitor.say(titles(asked)[0]).reading == Reading("fuel-taxi", 1, ("north",))


def test_the_agents_are_listed(visitor):
    assert "the Towers of Hanoi" in visitor.hear("what agents do you have?")


@pytest.mark.parametrize("reply", ["Explain the fuel taxi", "yep"])
def test_someone_who_is_lost_after_a_picture_is_offered_the_rules(visitor, reply):
    visitor.say("show me the taxi")

    assert titles(visitor.say("I don't understand")) == ["Explain the fuel taxi"]
    assert visitor.say(reply).moves


@pytest.mark.parametrize("reply", ["1", "the first one"])
def test_the_usual_way_is_offered_though_it_parts_later_and_is_picked_by_place(visitor, reply):
    visitor.say("show me the apple orchard")

    assert "north three times" in titles(visitor.say("why didn't it dance?"))[0]
    assert "thorns" in text_of(ask(visitor, reply))
