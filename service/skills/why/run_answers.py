"""Words a why-answer or a what-if that rests on runs, for the chat."""

from dataclasses import replace

from howcome.rl_explain import Answer, Verdict
from howcome.rl_explain.actors.pretrained.agent import is_rule
from howcome.rl_explain.phrases import paragraph, paragraphs
from howcome.rl_explain.phrases import say as engine_says
from howcome.rl_explain.rollouts import input_wording
from howcome.rl_explain.rollouts.wording import agreement
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import run_facts
from howcome.service.skills.why.answers import (
    follow_up,
)
from howcome.service.state.inquiry import (
    Inquiry,
)


def tell_runs(request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
    """A number of an environment is no rule to teach, so the explanations come in their order."""
    told, agent = len(inquiry.told), request.catalogue.agents[inquiry.query.agent_key]
    if not answer.verdict:
        show = Button(say("button_show", agent=agent.title), "show")
        text = paragraph(answer.text, _successes(answer))
        return interrupt(request, Message(text, (show,)))
    if told and told >= len(answer.explanations):
        return follow_up(request, inquiry, say("no_other_explanation"))
    inquiry = replace(inquiry, told=tuple(range(min(told + 1, len(answer.explanations)))))
    if told:
        return follow_up(request, inquiry, f"{say('or_this')} {answer.explanations[told].text}")
    step = inquiry.query.step
    is_as_expected = answer.verdict is Verdict.AS_EXPECTED and step > 1
    text = (
        agreement(agent.run_world, answer, step)
        if is_as_expected
        else _why(request, agent, answer)
    )
    return follow_up(request, inquiry, text, request.pictures.of_runs(agent, answer))


def _why(request: Request, agent: Agent, answer: Answer) -> str:
    """Lead an answer with what the agent saw, which is the direct cause. Its faults come last."""
    text, faults = answer.text, [it.text for it in answer.diagnoses if it.text in answer.text]
    for fault in faults:
        text = text.replace(fault, "").lstrip()
    text = paragraphs(text, paragraph(*faults))
    seen = input_wording.observation(answer.observed, engine_says("inputs.as_expected"))
    if not (seen and answer.observed and seen in text):
        return text
    usual, taken = request.catalogue.agents[agent.name], agent.actions
    rules = (
        run_facts.rules_for(usual, taken[answer.observed.step - 1]) if is_rule(agent.actor) else ""
    )
    return paragraphs(paragraph(seen, rules), text.replace(f"\n\n{seen}", ""))


def _successes(answer: Answer) -> str:
    """Say how often the agent succeeds under a what-if with one value, if that has changed."""
    usual = answer.measured.agent.success if answer.measured else None
    changed = answer.variations[0].measurement.success if len(answer.variations) == 1 else None
    if usual is None or changed is None or usual == changed:
        return ""
    return say("success_changes", changed=changed, usual=usual)
