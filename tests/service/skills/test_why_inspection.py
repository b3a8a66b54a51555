"""Asking in the chat what an agent looks at, what is wrong with it, and how it compares."""

from itertools import count

import pytest
from typer.testing import CliRunner

from howcome.actions.registry import SKILLS
from howcome.cli.app import app
from howcome.service.assistant import Assistant
from howcome.service.messages import Incoming
from howcome.service.setup.settings import Settings

IDS = count()
SOURCE = """
import gymnasium, numpy as np

class Rail(gymnasium.Env):
    observation_space = gymnasium.spaces.Box(-99, 99, (2,))
    action_space = gymnasium.spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, self.offset = 0, self.np_random.uniform(-6, 6)
        return np.float32([self.offset, self.np_random.normal()]), {}

    def step(self, action):
        self.steps, self.offset = self.steps + 1, self.offset + action - 1
        seen = np.float32([self.offset, self.np_random.normal()])
        return seen, -abs(self.offset), False, self.steps == 8, {"parked": abs(self.offset) < 1}

def sound(seen):
    return 1 - int(np.clip(round(seen[0]), -1, 1))

def crossed(seen):
    return sound(seen[::-1])
"""


@pytest.fixture(scope="module")
def assistant(tmp_path_factory, embed):
    home = tmp_path_factory.mktemp("home")
    (source := home / "rail_cart.py").write_text(SOURCE)
    runner = CliRunner(env={"HOWCOME_HOME": str(home)})
    for name, rule in (("trolley", "crossed"), ("trolley-old", "sound")):
        options = ["--agent", f"{source}:{rule}", "--episodes", "10"]
        added = runner.invoke(app, ["agent", "add", name, f"{source}:Rail", *options])
        assert added.exit_code == 0, added.stderr
    return Assistant.open(Settings(home=home), embed, jobs=False)


@pytest.mark.parametrize(
    ("shown", "route", "text", "said"),
    [
        ("trolley-old", "question", "what does it look at?", "relies most on offset"),
        ("trolley-old", "out_of_scope", "which inputs matter most?", "relies most on offset"),
        ("trolley-old", "question", "what's wrong with it?", "found no fault"),
        ("trolley-old", "question", "how does it fail?", "time limit with “parked”"),
        ("trolley", "why", "what's wrong with it?", "If I swap offset"),
        ("trolley", "question", "is it wired correctly?", "If I swap offset"),
        ("trolley", "show", "compare it with trolley-old", "does worse than the other"),
        ("trolley", "why", "why is trolley worse than trolley-old?", "does worse than the other"),
    ],
)
def test_a_question_about_its_insides_is_answered(assistant, shown, route, text, said):
    person = f"terminal:{next(IDS)}"
    for skill, words in (("show", f"show me {shown}"), (route, text)):
        incoming = Incoming(person, str(next(IDS)), words)
        reply = assistant.take_turn(incoming, skill, SKILLS[skill], 0.9)

    told = " ".join(message.text for message in reply.messages)
    assert told.startswith(f"About {shown}:")
    assert said in told
