"""Giving the answer that fits this person, or first the one question that picks it."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.partner.levels import with_levels
from howcome.phrases.english import listed
from howcome.rl_explain import Answer, Verdict
from howcome.rl_explain.answer import Explanation
from howcome.rl_explain.exact.narration import remarks
from howcome.rl_explain.render.pictures.trace import expected_trace
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue import rule_levels
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.rule_levels import Candidate
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.suggestions import way_back
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.state.inquiry import Inquiry
from howcome.service.state.person import Person

NOVICE_BELOW = 0.4
EXPERT_FROM = 0.7


def conclude(request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
    """The next thing to say about an answer, given what has been told and asked so far."""
    agent = request.catalogue.agents[inquiry.query.agent_key]
    return conversation_with(agent, answer).conclude(request, inquiry, answer)


def conclude_from_rules(request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
    """Tell the explanation that the person most likely lacks, or ask which they know."""
    agent = request.catalogue.agents[inquiry.query.agent_key]
    if answer.verdict is not Verdict.EXPLAINED:
        if inquiry.told:
            return follow_up(request, inquiry, say("no_other_explanation"))
        return _tell_verdict(request, inquiry, answer)
    knowledge = request.person.partner.knowledge_of(rule_levels.rules_topic(agent.name))
    candidates = rule_levels.rank(
        answer.explanations, agent.rulebook, knowledge.facts, inquiry.told
    )
    if not candidates or (inquiry.told and candidates[0].known):
        return follow_up(request, inquiry, say("no_other_explanation"))
    last = request.person.focus.last_answer
    is_insisting = last and last.query == inquiry.query and last.asked and not inquiry.asked
    belief = rule_levels.best_question(candidates, knowledge.facts, inquiry.asked)
    if belief and belief.standing < Standing.INVENTED and not is_insisting:
        lead = (
            ""
            if inquiry.asked or inquiry.told
            else f"{the_choice(answer)} {say('several_reasons')}"
        )
        inquiry = replace(inquiry, asked=(*inquiry.asked, belief.subject), asking=True)
        question = did_you_know(inquiry, answer, lead)
        return Outcome(_inquiring(request.person, inquiry), (question,))
    return _tell(request, inquiry, answer, candidates)


def did_you_know(inquiry: Inquiry, answer: Answer, lead: str = "") -> Message:
    """The question about the rule last asked of."""
    beliefs = (belief for found in answer.explanations for belief in found.transforms)
    fact = next(belief.fact for belief in beliefs if belief.subject == inquiry.asked[-1])
    buttons = Button(say("button_knew"), "known"), Button(say("button_news"), "news")
    return Message(f"{lead} {say('did_you_know', fact=fact)}".strip(), buttons)


def open_question(request: Request, lead: str = "") -> Message | None:
    """The bot's "did you know?" once more, if it still awaits its answer."""
    inquiry = request.person.focus.inquiry
    if inquiry is None or not inquiry.asking:
        return None
    agent = request.catalogue.agents.get(inquiry.query.agent_key)
    answer = request.searches.stored(agent, inquiry.query, inquiry.release) if agent else None
    return did_you_know(inquiry, answer, lead) if answer else None


def follow_up(
    request: Request, inquiry: Inquiry, text: str, image: Image | None = None
) -> Outcome:
    """Say something within an inquiry, and suggest the ways to go on."""
    person = _inquiring(request.person, replace(inquiry, asking=False))
    titles = {"understood": "button_got_it"}
    if inquiry.told:
        titles |= {
            "known": "button_i_knew",
            "not_understood": "button_teach_rule",
            "what_else": "button_what_else",
        }
        agent = request.catalogue.agents.get(inquiry.query.agent)
        if agent and not conversation_with(agent).has_rules:
            del titles["not_understood"]
    else:
        titles |= {"next_step": "button_next_step"}
    buttons = tuple(Button(say(title), intent) for intent, title in titles.items())
    return Outcome(person, (Message(text, buttons + way_back(person, request.catalogue), image),))


def the_choice(answer: Answer) -> str:
    """What the agent does instead: the words that come before any explanation."""
    return answer.text.partition(answer.explanations[0].text)[0].strip()


def _tell(
    request: Request, inquiry: Inquiry, answer: Answer, candidates: Sequence[Candidate]
) -> Outcome:
    agent, chosen = request.catalogue.agents[inquiry.query.agent_key], candidates[0]
    knowledge = request.person.partner.knowledge_of(rule_levels.rules_topic(agent.name))
    novice, expert = knowledge.expertise < NOVICE_BELOW, knowledge.expertise >= EXPERT_FROM
    if inquiry.told or inquiry.asked:
        sentences = [say("or_this" if inquiry.told else "then_this")]
    else:
        sentences = [agent.world.description if novice else "", the_choice(answer)]
        sentences.append(_caveat(candidates))
    if not inquiry.told and _is_far_fetched(chosen.explanation):
        sentences.append(conversation_with(agent, answer).in_short(answer))
    sentences.append(_briefly(chosen.explanation) if expert else chosen.explanation.text)
    sentences.append(remarks(agent.world, answer))
    levels = {
        name: max(knowledge.facts.get(name, 0), rule_levels.TOLD)
        for name in rule_levels.subjects(chosen.explanation)
    }
    partner = with_levels(request.person.partner, rule_levels.rules_topic(agent.name), levels)
    return follow_up(
        replace(request, person=replace(request.person, partner=partner)),
        replace(inquiry, told=(*inquiry.told, chosen.index)),
        " ".join(filter(None, sentences)),
        _draw_both(request, agent, answer, chosen.explanation),
    )


def _tell_verdict(request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
    agent = request.catalogue.agents[inquiry.query.agent_key]
    if answer.verdict is Verdict.AS_EXPECTED:
        image = request.pictures.play(agent)
    else:
        image = _draw_both(request, agent, answer)
    told = (0,) if answer.explanations else ()
    return follow_up(request, replace(inquiry, told=told), answer.text, image)


def _is_far_fetched(explanation: Explanation) -> bool:
    """Beside such beliefs, what each way is really worth is the plainer reason."""
    return any(belief.standing > Standing.TASK for belief in explanation.transforms)


def _caveat(candidates: Sequence[Candidate]) -> str:
    """Nobody should think that the bot has overlooked a plainer reason."""
    chosen, plainest = candidates[0], min(candidates, key=lambda candidate: candidate.index)
    if chosen.known:
        return say("known_but_only")
    return say("known_so_not", facts=_facts(plainest.explanation)) if plainest.known else ""


def _briefly(explanation: Explanation) -> str:
    beliefs = listed(belief.text[0].lower() + belief.text[1:] for belief in explanation.transforms)
    return say("briefly", facts=_facts(explanation), beliefs=beliefs)


def _facts(explanation: Explanation) -> str:
    return listed(dict.fromkeys(belief.fact for belief in explanation.transforms), "and that")


def _draw_both(
    request: Request, agent: Agent, answer: Answer, found: Explanation | None = None
) -> Image:
    yours = [expected_trace(agent.world, answer.expected, found)] if answer.expected else []
    return request.pictures.play(agent, *yours)


def _inquiring(person: Person, inquiry: Inquiry) -> Person:
    """A lesson waits meanwhile, since an "ok" now is not about the facts last taught."""
    focus, last = person.focus, person.focus.last_answer
    is_new = last is None or last.query != inquiry.query
    earlier = focus.supposition
    return person.with_pause().with_focus(
        agent=focus.agent or inquiry.query.agent,
        inquiry=inquiry,
        last_answer=replace(inquiry, asking=False),
        supposition=replace(earlier, is_latest=False) if earlier and is_new else earlier,
    )
