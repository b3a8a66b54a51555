"""Messages as people type them: with asides, in a world's own words, and about plain facts."""

import json
import re
from datetime import timedelta
from itertools import count
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from typer.testing import CliRunner

from howcome.actions.registry import SKILLS
from howcome.cli.app import app
from howcome.rl_explain import load_gym
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.assistant import Assistant
from howcome.service.messages import Incoming, Reading
from howcome.service.setup.settings import Settings
from howcome.service.skills.why import exchanges
from howcome.service.skills.why.asking import add_detail
from howcome.service.skills.why.parameters import read_variation

GREENHOUSE = """
import gymnasium as gym
import numpy as np


class HeatedShed(gym.Env):
    def __init__(self, heater_output=2.0, day_price=1.0, night_price=0.5, frost_penalty=4.0):
        self.heater_output, self.frost_penalty = heater_output, frost_penalty
        self.day_price, self.night_price = day_price, night_price
        self.action_space = gym.spaces.Discrete(3)
        self.observation_space = gym.spaces.Box(0, 100, (2,), np.float32)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.hour, self.warmth, self.frost = 0, float(self.np_random.uniform(4, 8)), 0.0
        return np.array([self.warmth, 0], np.float32), {}

    def step(self, action):
        warmth = self.warmth + self.heater_output * action - self.np_random.uniform(2.5, 3.5)
        frost, self.warmth = max(-warmth, 0), max(warmth, 0)
        self.hour, self.frost = self.hour + 1, self.frost + frost
        price = self.day_price if self.hour < 6 else self.night_price
        info = {"is_success": not self.frost} if self.hour == 12 else {}
        seen = np.array([self.warmth, self.hour], np.float32)
        return seen, -price * action - self.frost_penalty * frost, self.hour == 12, False, info


def thermostat(seen):
    return 2 if seen[0] < 1 and seen[1] < 9 else 1
"""
DESCRIPTION = """
title: the greenhouse
agent: the thermostat
description: A thermostat heats a greenhouse for twelve hours.
actions: {"off": leave the heater off, low: heat at low flame, high: heat with fan and flame}
features: [warmth, hour]
goal: keep the plants alive
failure: freeze over
"""
IDS = count()


class Chat:
    """Someone who types. `route` is the skill that Rasa has picked, rightly or not."""

    def __init__(self, assistant):
        self._assistant, self._key = assistant, f"terminal:{next(IDS)}"

    def say(self, route, text):
        incoming = Incoming(self._key, str(next(IDS)), text)
        skill = {**SKILLS, "detail": add_detail}[route]
        return self._assistant.take_turn(incoming, route, skill, 0.9)

    def hear(self, route, text):
        return " ".join(message.text for message in self.say(route, text).messages)

    @property
    def agent(self):
        return self._assistant.person_store.recall(self._key)[0].focus.agent


@pytest.fixture(scope="module")
def assistant(tmp_path_factory, embed, encoders):
    home, files = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("files")
    source, described = files / "greenhouse.py", files / "greenhouse.yaml"
    source.write_text(GREENHOUSE)
    described.write_text(DESCRIPTION)
    options = ["--agent", f"{source}:thermostat", "--describe", str(described), "--episodes", "6"]
    added = CliRunner(env={"HOWCOME_HOME": str(home)}).invoke(
        app, ["agent", "add", "greenhouse", f"{source}:HeatedShed", *options]
    )
    assert added.exit_code == 0, added.stderr
    return Assistant.open(Settings(home=home, seed=0), embed, encoders=encoders, jobs=False)


@pytest.fixture
def about(assistant):
    def begin(agent):
        chat = Chat(assistant)
        chat.say("show", f"show me {agent}")
        return chat

    return begin


@pytest.mark.parametrize(
    ("text", "step", "plan"),
    [
        ("why not heat at low flame at step 11 for 2 hours?", 11, ("low", "low")),
        ("why doesn't it keep heating with fan and flame at step 12?", 12, ("high",)),
        ("yikes, pricey. why not leave the heater off at step 12?", 12, ("off",)),
        ("my limit of 9 is too low, so why not high at step 12? just curious", 12, ("high",)),
        ("why not high at step 12, we are nearly frozen", 12, ("high",)),
        ("what if it had left the heater off?", 1, ("off",)),
        ("what if it had waited at step 12?", 12, ("off",)),
    ],
)
def test_a_worlds_own_phrases_are_placed_and_asides_are_not(about, text, step, plan):
    assert about("greenhouse").say("why", text).reading == Reading("greenhouse", step, plan)


@pytest.mark.parametrize(
    ("agent", "route", "text", "plan"),
    [
        ("the lake", "question", "isn't down faster?", ("down",)),
        ("the lake", "what_if", "would it do better if it went right at the start", ("right",)),
        ("sokoban", "why", "why not push the box east, just push it", ("(move east)",)),
        (
            "the taxi",
            "why",
            "why doesn't it get her first and tank later",
            ("north",) * 4 + ("pickup",),
        ),
    ],
)
def test_a_proposal_in_loose_words_is_the_expectation(about, agent, route, text, plan):
    assert about(agent).say(route, text).reading.expected == plan


def test_the_gap_is_that_of_the_last_answer(about):
    chat = about("the lake")
    chat.say("why", "why not down?")

    assert "so yours is behind by" in chat.hear("question", "is it a big difference?")


def test_a_step_after_a_what_if_is_no_amount(about):
    chat = about("the taxi")

    assert "If its fuel were 49" in chat.hear("question", "what would happen with a full tank")
    assert chat.say("why", "why did it turn at step 4").reading.step == 4
    assert chat.say("answer", "no i meant step 5").reading.step == 5


def test_a_question_that_names_an_agent_turns_to_it(assistant):
    chat = Chat(assistant)

    chat.say("question", "i added one called greenhouse, can we have a peek")

    assert chat.agent == "greenhouse"


def test_another_question_ends_the_asking_back(about):
    chat = about("hanoi")
    chat.say("why", "why not move the big disk first")

    assert "Only the top disc" in chat.hear("ask_again", "what moves are allowed here?")


def test_a_click_in_the_player_of_an_episode_asks_about_that_step(about):
    chat = about("the taxi")
    (image,) = (one.image for one in chat.say("show", "show me greenhouse").messages if one.image)
    (view,) = json.loads(Path(image.player).read_text())

    clicked = view["frames"][10]["options"][0]["sends"]

    assert about("the taxi").say("why", clicked).reading == Reading("greenhouse", 11, ("off",))


@pytest.mark.parametrize(
    "text",
    [
        "why not scoot north mate?",
        "why didn't it go north? there is a passenger up there!",
        "why not go north? the customer is freezing",
        "good grief, what a detour. why didn't the darn taxi go north?",
    ],
)
def test_words_that_change_nothing_do_not_block(about, text):
    reading = about("the taxi").say("why", text).reading

    assert reading == Reading("fuel-taxi", 1, ("north",))


@pytest.mark.parametrize(
    "words",
    [
        "go north, slowly",
        "go north a couple of steps",
        "forget refuelling",
        "tip the passenger",
        "shove the boulder north",
        "go north, then fly",
    ],
)
def test_words_that_could_change_the_reading_are_asked_about(about, words):
    assert "couldn't place" in about("the taxi").hear("why", f"why not {words}?")


@pytest.mark.parametrize(
    ("route", "text", "agent"),
    [
        ("understood", "fine, that will do. show me the greenhouse", "greenhouse"),
        ("out_of_scope", "ok now the frozen lake please", "frozen-lake"),
        ("out_of_scope", "show me greenhouse in episode 2", "greenhouse"),
        ("question", "what happens in tireworld?", "tireworld"),
        ("what_if", "what if it had 8 fuel?", "fuel-taxi"),
        ("why", "why not drive to Brook?", "tireworld"),
        ("what_if", "what if it had wings?", "hanoi"),
    ],
)
def test_a_name_or_another_worlds_words_turn_the_talk(about, route, text, agent):
    chat = about("hanoi")
    chat.say(route, text)

    assert chat.agent == agent


def test_a_name_turns_the_talk_during_the_lesson_on_a_rule(about):
    chat = about("snake")
    chat.say("why", "why not go west?")
    assert chat.say("teach_rule", "I don't understand").moves

    assert "Over 6 episodes" in chat.hear("question", "back to my greenhouse. does it ever fail?")


def test_a_follow_up_is_found_after_an_aside(about):
    chat = about("greenhouse")
    chat.say("why", "why not leave the heater off at step 10?")

    assert chat.say("question", "neat! and at step 11?").reading.step == 11
    assert chat.say("what_if", "what about only 2 steps?").reading.expected == ("off", "off")
    assert "I measured" in chat.hear("question", "a warm night? how sure are you?")


@pytest.mark.parametrize(
    ("agent", "text", "fact"),
    [
        ("greenhouse", "what is the night price?", "The night price is 0.5."),
        ("greenhouse", "what's the night price normally?", "The night price is 0.5."),
        ("tireworld", "how likely is a flat?", "40% of the time"),
        ("greenhouse", "how is it doing?", "Over 6 episodes"),
        ("greenhouse", "why does it freeze over?", "how episode 0 ends"),
        ("greenhouse", "is it any better than random?", "random actions earn"),
        ("greenhouse", "what are the parameters?", "The frost penalty is 4."),
        ("greenhouse", "how many steps does it take?", "lasts 12 steps"),
        ("greenhouse", "is its policy really optimal?", "what the best policy would earn"),
        ("greenhouse", "does it ever run out of compost?", "not sure that I follow"),
        ("greenhouse", "why is it so terrible?", "Over 6 episodes"),
        ("greenhouse", "which moves does it have?", "heat at low flame"),
        ("the lake", "and how often does it fall in?", "It succeeds 82%"),
        ("hanoi", "whats a legal move here anyway", "never lie on a smaller one"),
        ("sokoban", "is there really no quicker route?", "No other way is worth more"),
        ("sokoban", "how many moves is that all told?", "until step 8"),
        ("the two taxis", "how much is a collision?", "A collision costs 35."),
        ("the taxi", "how much worse would my way be?", "Ask me first why it didn't"),
        ("greenhouse", "is the roof made of glass?", "I can't tell"),
        ("the taxi", "how much fuel does it have?", "Its fuel is 4 at the start."),
        ("the lake", "what does a hole do?", "A hole ends the walk."),
        ("greenhouse", "who built it?", "I can't tell"),
        ("the orchard", "what does a step cost again?", "Each step costs 1."),
        ("the orchard", "what is the discount factor here?", "Its discount is 0."),
        ("the orchard", "how many pieces are there?", "I can't tell"),
        ("the lake", "how often does it reach the goal?", "It succeeds 82%"),
        ("the lake", "how many pieces are there in quarto?", "Quarto"),
    ],
)
def test_a_plain_question_gets_the_fact_and_no_topic_that_it_does_not_name(
    about, agent, text, fact
):
    assert fact in about(agent).hear("question", text)


def test_the_worst_and_the_best_episode_are_those_of_the_runs(about, assistant):
    chat, agent = about("greenhouse"), assistant.catalogue.agents["greenhouse"]
    returns = [sum(agent.started_at(f"seed={n}").tour.agent.episode.rewards) for n in range(6)]

    for word, pick in (("worst", min), ("best", max)):
        told = chat.hear("question", f"which episode is the {word}?")
        assert f"{word} is episode {returns.index(pick(returns))}," in told


@pytest.mark.parametrize(
    ("clause", "told"),
    [
        ("frost cost 40 instead of 4", "If the frost penalty were 40 instead of 4"),
        ("the greenhouse's night price were 3 as well", "If the night price were 3 instead"),
        ("we lived in Norway, say day price 2", "If the day price were 2 instead of 1"),
        ("the price were 2", "what that amount belongs to"),
        ("the day price were 2, and the night price 3", "one of its numbers at a time"),
        ("it had heated at step 11", "At step 11"),
    ],
)
def test_a_what_if_finds_its_parameter_or_asks(about, clause, told):
    assert told in about("greenhouse").hear("question", f"hm. what if {clause}?")


def test_a_number_that_no_rule_has_lifts_none(about):
    assert "find no such change" in about("hanoi").hear("what_if", "what if it had 4 discs?")


def test_a_zero_that_only_undoes_the_action_is_no_reason(about):
    chat = about("greenhouse")
    told = [chat.hear("why", "why not leave the heater off at step 12?")]
    told += [chat.hear("what_else", "what else?") for _ in range(3)]

    assert "You may have missed" in told[0]
    assert "heater output were 0 " not in " ".join(told)


def test_to_fetch_a_thing_is_to_go_there_first(about):
    reading = about("rearrangement").say("why", "why not fetch the vase first?").reading

    assert reading.expected == ("(go hall)", "(go study)", "(pick-up vase)")


def test_one_agent_instead_of_the_other_is_not_both(about):
    chat = about("the two taxis")
    chat.say("why", "why does Red wait?")
    titles = [button.title for button in chat.say("why", "why not Blue wait instead?").buttons]

    assert "Have Red drive east and Blue wait" in titles
    assert "Have both wait" not in titles


def test_a_few_words_pick_the_one_button_that_has_them(about):
    chat = about("hanoi")
    chat.say("why", "why not move the big disc?")

    assert chat.say("detail", "to the right").reading.expected == ("(move large right)",)


def test_a_deed_that_no_rule_explains_alone_is_taken_with_its_way(about):
    told = about("the exploding blocks").hear("why", "why not put red on the table?")

    assert "part of a plan to pick up red" in told
    assert "red can explode" in told


@pytest.mark.parametrize(
    ("clause", "value"),
    [
        ("higher, say 3", 3),
        ("lower, like 0.25", 0.25),
        ("3 higher", 4),
        ("higher by about 3", 4),
        ("raised to 3", 3),
    ],
)
def test_the_amount_that_is_given_is_the_one_that_is_run(about, clause, value):
    told = about("greenhouse").hear("what_if", f"what if the day price were {clause}?")

    assert f"were {value} instead of 1" in told


def in_a_rule_lesson(about):
    chat = about("the lake")
    chat.say("why", "why not go down twice, right, down and right twice?")
    return chat, chat.hear("teach_rule", "I don't understand")


def test_the_example_of_a_rule_adds_up_the_ways_to_its_event(about):
    chat, told = in_a_rule_lesson(about)

    assert "67% that it would slip" in told
    assert not re.search(r"(Remember|Again), [A-Z]", chat.hear("understood", "ok"))


@pytest.mark.parametrize(
    "turns",
    [
        [("show", "show me hanoi")],
        [("show", "show me the greenhouse")],
        [("what_if", "in tireworld, what if tyres never went flat?")],
        [("why", "why doesn't the taxi go north?")],
        [("why", "why doesn't the walker go down?")],
        [("stop", "stop")],
        [("what_if", "what if there were no holes?"), ("decline", "stop")],
    ],
)
def test_the_lesson_on_a_rule_ends_with_the_talk_of_its_answer(about, turns):
    chat, _ = in_a_rule_lesson(about)
    replies = [chat.say(*turn) for turn in turns]
    after = chat.say("go_on", "go on")

    assert "behind that answer" not in str([replies[-1], after])
    assert not after.moves


def test_the_lesson_that_a_rule_interrupted_is_offered_again(about):
    chat = about("the lake")
    chat.say("teach", "explain quarto")
    chat.say("why", "why doesn't the taxi go north?")
    chat.say("teach_rule", "I don't understand")

    assert "go on with Quarto" in chat.hear("show", "show me hanoi")


@pytest.mark.parametrize(
    ("agent", "text", "told"),
    [
        ("the taxi", "what if the station wasn't there?", "find no such change"),
        ("the taxi", "what if the station didn't exist?", "find no such change"),
        ("snake", "what if there was no snake?", "find no such change"),
        ("the taxi", "what if there was no fuel?", "find no such change"),
        ("hanoi", "what happens if a big disc goes on a small one?", "rule for that: a disc"),
        ("sokoban", "what if there were no crate?", "find no such change"),
        ("the taxi", "what if the walls weren't there?", "If there were no walls"),
        ("snake", "what happens if it bites itself?", "rule for that: the snake cannot cross its"),
        ("snake", "what if the snake hits a rock?", "rule for that: the snake cannot cross a"),
        ("snake", "what if it slides over its own body?", "find no such change"),
        ("snake", "what if it could slide over its body?", "If it could slide"),
    ],
)
def test_a_rule_is_lifted_only_if_that_is_asked_for(about, agent, text, told):
    assert told in about(agent).hear("what_if", text)


@pytest.mark.parametrize(
    ("route", "text", "agent"),
    [
        ("show", "let me look at the heated shed agent", "greenhouse"),
        ("show", "show me HeatedShed", "greenhouse"),
        ("thanks", "thanks. now snake", "snake"),
        ("out_of_scope", "no I meant snake", "snake"),
    ],
)
def test_an_agent_is_found_by_its_environment_and_after_thanks(about, route, text, agent):
    chat = about("hanoi")
    chat.say(route, text)

    assert chat.agent == agent


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("let me look at the submarine agent", False),
        ("show me pacman", False),
        ("show me what it does", True),
        ("lovely. can you draw its route again?", True),
        ("show me episode 2", True),
    ],
)
def test_the_agent_in_focus_is_not_shown_for_an_unknown_one(about, text, is_shown):
    told = about("greenhouse").hear("show", text)

    assert ("the episode with seed" in told) == is_shown
    assert ("which agent you mean" in told) != is_shown


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("what is the thermostat trying to do, again?", "Its aim is to keep the plants alive."),
        ("who built it, again?", "I can't tell"),
        ("my mind wandered off, could I have that again", "At step 12"),
        ("can you say that again?", "At step 12"),
    ],
)
def test_a_question_that_ends_in_again_is_no_request_to_repeat(about, text, told):
    chat = about("greenhouse")
    chat.say("why", "why not leave the heater off at step 12?")

    assert told in chat.hear("say_why_again", text)


def test_what_it_does_as_expected_is_told_from_the_step_asked_about(about):
    told = about("greenhouse").hear("why", "why not heat at low flame at step 11?")

    assert "just what the thermostat does: at step 11" in told


def test_an_adjective_picks_the_measure_that_it_is_of(embed):
    world = load_gym(gymnasium.make("CartPole-v1"), np.random.default_rng(0))
    parameters = Parameters(world.as_run(same_start=True))

    assert read_variation(parameters, "the pole was 2 times as long", "", embed) == (
        ["length"],
        [1.0],
    )


@pytest.mark.parametrize(
    ("agent", "route", "text", "told"),
    [
        ("the taxi", "question", "is that the best it can do?", "No other way is worth more"),
        ("the taxi", "progress", "how many steps does it take in total", "step 19"),
        ("the taxi", "answer", "oh so it needs fuel", "fuel"),
        ("the taxi", "question", "how much does refuelling cost", "These are all the rewards"),
        ("the taxi", "question", "who wrote this environment?", "can't tell that."),
        ("the lake", "question", "what's the chance it falls in a hole", "82%"),
        ("the lake", "question", "what does it do at row 2 column 2", "starting at row 2"),
        ("greenhouse", "help", "what actions does it have?", "heat at low flame"),
    ],
)
def test_a_plain_question_is_looked_up_in_the_fact_sheet(about, agent, route, text, told):
    assert told in about(agent).hear(route, text)


@pytest.mark.parametrize(
    ("agent", "first", "route", "text", "told"),
    [
        ("the orchard", "what if thorns cost 2", "question", "20?", "cost 20 instead"),
        ("the orchard", "hm", "answer", "no I mean if the thorn risk was 20%", "were 20%"),
        ("the taxi", "why not north?", "understood", "ha, knew it. and one step later?", "step 2"),
        ("the taxi", "why not north?", "answer", "I meant the same thing at step 4", "step 4"),
        ("the taxi", "why not east?", "answer", "no no, I meant go north", "burns fuel"),
        ("the taxi", "hm", "out_of_scope", "lets see the greenhouse one, thats mine", "episodes"),
        ("the lake", "hm", "answer", "so with the slipping how often does it make it", "82%"),
        ("greenhouse", "which episode went worst?", "example", "show me that one", "seed"),
    ],
)
def test_a_message_that_leans_on_the_last_reply_is_completed(
    about, agent, first, route, text, told
):
    chat = about(agent)
    chat.say("question", first)

    assert told in chat.hear(route, text)


def test_free_is_an_amount_that_follows_a_what_if(about):
    chat = about("the orchard")
    chat.say("what_if", "what if thorns cost only 1")

    assert "thorns cost nothing" in chat.hear("what_if", "and if they were free?")


NORTH = ("why", "why not north?")
THORNS = ("what_if", "what if it went straight through the thorns")
RISK = ("what_if", "what if it slipped 10% of the time")
HEATER = ("what_if", "what if the heater output were 4")
CUTOFF = ("question", "what if my threshold was 3")
THIRD = ("question", "what does it do in episode 3")
STEP_COST = ("what_if", "what if each step cost 5")
FARES = ("question", "how many of the runs fail")
LOW = ("why", "why not heat with fan and flame at step 6?")


@pytest.mark.parametrize(
    ("agent", "before", "route", "text", "told"),
    [
        ("the lake", [RISK], "out_of_scope", "20%?", "would slip were 20%"),
        ("the lake", [RISK], "answer", "whats the 0.54", "total reward to expect"),
        ("the lake", [("question", "what is gamma")], "answer", "0.9", "discount were 0.9"),
        ("the lake", [], "what_if", "what if it slipped 20% of the time", "unless chance"),
        ("the orchard", [], *THORNS, "succeeds 100% of the time, and yours 60%"),
        ("the orchard", [THORNS], "question", "how risky is that", "yours 60%"),
        ("the taxi", [NORTH], "not_understood", "huh?", "burns fuel"),
        ("the taxi", [NORTH, ("teach_rule", "huh?")], "question", "how many steps is it?", "19"),
        ("tireworld", [("why", "why not Brook?")], "why", "why not Brook?", "may have missed"),
        ("hanoi", [], "question", "what about with 4 discs", "find no such change"),
        ("greenhouse", [], "not_understood", "uh what", "In short, an average episode"),
        ("greenhouse", [], "question", "what's the 95% thing", "A 95% interval says"),
        ("greenhouse", [], "go_on", "and the -17", "score of an average episode"),
        ("greenhouse", [], "question", "whats the 512 about", "don't find 512"),
        ("greenhouse", [], "question", "what do you mean by other luck", "I replay the episode"),
        ("greenhouse", [HEATER], "question", "does it still freeze then?", "fails in none"),
        ("greenhouse", [HEATER], "not_understood", "huh", "the same agent again"),
        ("greenhouse", [HEATER], "how_sure", "how sure are you?", "more than noise"),
        ("greenhouse", [HEATER, CUTOFF], "answer", "and 4", "threshold on warmth at 4"),
        ("greenhouse", [HEATER], "repeat", "explain it like i'm five", "the same agent again"),
        ("greenhouse", [HEATER, FARES], "teach", "which ones", "succeeds in none"),
        ("greenhouse", [FARES], "answer", "show me 3", "episode with seed 3"),
        ("greenhouse", [], "question", "what if the heater output went up 50%", "were 3 instead"),
        ("the blocks world", [], "question", "can it hold two blocks", "About the blocks world"),
        ("greenhouse", [CUTOFF], "answer", "and 8", "threshold on warmth at 8"),
        ("the taxi", [("why", "why not east?")], "teach_rule", "wdym", "you and it agree"),
        ("sokoban", [], "question", "when does it refuel", "About the fuel taxi"),
        ("greenhouse", [LOW], "not_understood", "huh?", "In short"),
        ("greenhouse", [CUTOFF], "question", "does it still freeze then?", "on warmth at 3"),
        ("greenhouse", [LOW, CUTOFF], "question", "so which one is better?", "on warmth at 3"),
        ("greenhouse", [THIRD], "question", "what does it do on the last step", "in episode 3"),
        ("greenhouse", [HEATER], "answer", "and 4x?", "were 8 instead"),
        ("greenhouse", [HEATER], "answer", "no no, heater output at 6", "were 6 instead"),
        ("greenhouse", [], "why", "would the low flame nonstop be better?", "If it always"),
        ("greenhouse", [], "why", "why is random better", "random actions"),
        ("the taxi", [STEP_COST], "what_if", "What if it had just six steps?", "six steps"),
        ("greenhouse", [], "out_of_scope", "please retrain it", "never train or edit it"),
    ],
)
def test_a_follow_up_stays_with_the_last_reply(about, agent, before, route, text, told):
    chat = about(agent)
    for earlier in before:
        chat.say(*earlier)

    assert told in chat.hear(route, text)


@pytest.mark.parametrize(
    ("agent", "route", "text", "told"),
    [
        ("the taxi", "question", "how much fuel would it need to go straight?", "fuel were 12"),
        ("the taxi", "what_if", "what if steps cost more", "each step cost 16"),
        ("the lake", "question", "would a lower gamma change anything", "its discount were"),
        ("the lake", "why", "what's the q value of going down", "0.528 to go down"),
        ("the lake", "show", "show me the policy", "Row 2, column 1: go down"),
        ("the lake", "question", "how many states are there", "11 states"),
        ("the lake", "question", "how slippery is it", "67%"),
        ("the lake", "question", "does it always make it?", "82%"),
        ("the lake", "why", "is the agent greedy", "best policy"),
        ("the taxi", "question", "and the lake, does that one ever fall in?", "82%"),
        ("snake", "question", "what happens if it hits itself", "its own body"),
        ("sokoban", "why", "I expected the taxi to go north, north and east", "I take it"),
        ("sokoban", "why", "why did the picker do that?", "I take it"),
        ("sokoban", "why", "why not go round the bottom?", "What did you expect"),
        ("greenhouse", "question", "how low does the warmth get", "Its lowest is 0"),
        ("greenhouse", "question", "what rule does it follow", "These rules make"),
        ("greenhouse", "question", "what if my threshold was 3", "threshold on warmth at 3"),
        ("greenhouse", "what_if", "what if it always used the low flame", "If it always chose"),
        ("greenhouse", "why", "why the zigzag", "how it chooses in general"),
        ("the taxi", "why", "my greenhouse - why does it keep freezing over", "episode 0 ends"),
    ],
)
def test_a_practitioners_question_is_answered(about, agent, route, text, told):
    assert told in about(agent).hear(route, text)


def test_a_doubt_about_its_choice_is_a_question_on_the_other(about):
    reply = about("the lake").say("why", "is left really better than down at the start")

    assert reply.reading == Reading("frozen-lake", 1, ("down",))


def test_sooner_is_the_step_before_it_begins(assistant, about):
    first = assistant.catalogue.agents["greenhouse"].actions.index("high") + 1

    reply = about("greenhouse").say("why", "why didn't it heat with fan and flame sooner")

    assert reply.reading == Reading("greenhouse", first - 1, ("high",))


def test_thanks_keep_the_agent_in_the_buttons_and_in_focus(about):
    chat = about("the lake")

    assert chat.say("thanks", "thx!").buttons[0].title == "Show me the frozen lake"
    assert "82%" in chat.hear("question", "how often does it make it")


def test_an_agent_of_an_old_conversation_leaves_a_question_to_the_topics(about, monkeypatch):
    chat = about("the taxi")
    monkeypatch.setattr(exchanges, "LAPSES_AFTER", timedelta(seconds=-1))

    assert "Quarto" in chat.hear("question", "how many pieces are there?")
    assert "taxi" not in chat.hear("question", "what is the weather like?")
