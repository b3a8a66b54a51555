"""Diagnoses in words."""

from collections.abc import Mapping
from dataclasses import replace

from howcome.rl_explain.answer import Answer, Diagnosis, Evident
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import number, paragraph, say


def worded(world: World, answer: Answer) -> tuple[Diagnosis, ...]:
    """Give each diagnosis its text. Nobody is told to train a rule."""
    advice = say("advice.rule" if answer.caveats.is_rule else "advice.learner")
    return tuple(replace(found, text=_text(world, found, advice)) for found in answer.diagnoses)


def filled(template: str, evidence: Mapping[str, Evident]) -> str:
    """Fill in a sentence, with its numbers rounded."""
    slots = {
        name: number(value) if isinstance(value, float) else value
        for name, value in evidence.items()
    }
    return paragraph(say(template, **slots))


def _text(world: World, diagnosis: Diagnosis, advice: str) -> str:
    words = {"agent": world.agent_noun, "advice": advice}
    name = f"{diagnosis.kind}.{diagnosis.sign}"
    if diagnosis.evidence.get("solved"):
        words |= {"lead": say(f"seems.{name}"), "doubt": ""}
    else:  # A correction that only helps may do so by chance.
        words |= {"lead": say("wiring.poor"), "doubt": f" {say('wiring.doubt')}"}
    return filled(f"diagnosis.{name}", {**words, **diagnosis.evidence})
