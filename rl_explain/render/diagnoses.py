"""Diagnoses in words."""

from dataclasses import replace

from howcome.rl_explain.answer import Answer, Diagnosis
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import number, paragraph, say


def worded(world: World, answer: Answer) -> tuple[Diagnosis, ...]:
    """Give each diagnosis its text. Nobody is told to train a rule."""
    advice = say("advice.rule" if answer.caveats.is_rule else "advice.learner")
    return tuple(replace(found, text=_text(world, found, advice)) for found in answer.diagnoses)


def _text(world: World, diagnosis: Diagnosis, advice: str) -> str:
    slots = {
        name: number(value) if isinstance(value, float) else value
        for name, value in diagnosis.evidence.items()
    }
    template = f"diagnosis.{diagnosis.kind}.{diagnosis.sign}"
    return paragraph(say(template, agent=world.agent_noun, advice=advice, **slots))
