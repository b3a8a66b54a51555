"""Diagnoses in words."""

from collections.abc import Iterable
from dataclasses import replace

from howcome.rl_explain.answer import Diagnosis
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import number, paragraph, say


def worded(world: World, diagnoses: Iterable[Diagnosis]) -> tuple[Diagnosis, ...]:
    """Give each diagnosis its text."""
    return tuple(replace(diagnosis, text=_text(world, diagnosis)) for diagnosis in diagnoses)


def _text(world: World, diagnosis: Diagnosis) -> str:
    slots = {
        name: number(value) if isinstance(value, float) else value
        for name, value in diagnosis.evidence.items()
    }
    template = f"diagnosis.{diagnosis.kind}.{diagnosis.sign}"
    return paragraph(say(template, agent=world.agent_noun, **slots))
