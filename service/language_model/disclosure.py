"""Which text goes to the model. The gateway says this as it starts, so it loads no engine."""

from howcome.service.setup.settings import LLM_USES, Settings

SENT = {
    "grading": "an answer that the rules cannot judge, with its question and the right answer",
    "replies": "a question that several passages answer, with those passages",
    "why": "a why-question that cannot be placed, with the world's actions and the agent's run",
}


def disclosure(settings: Settings) -> str:
    """Empty if nothing is sent."""
    uses = [use for use in LLM_USES if use in (settings.llm_uses or LLM_USES)]
    if not (settings.has_llm and uses):
        return ""
    model = f"The language model {settings.llm_model} at {settings.llm_host}"
    return f"{model} may be sent: {'; '.join(SENT[use] for use in uses)}."
