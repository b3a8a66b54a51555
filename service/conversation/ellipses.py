"""Completes a message that leans on the last reply about an agent: "and one step later?"."""

from dataclasses import replace

from howcome.service.catalogue.agents import Agent
from howcome.service.skills.skill import Request
from howcome.service.skills.why.answers import open_question
from howcome.service.skills.why.asking import read_by_rules
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_exchange, last_told
from howcome.service.skills.why.reading.amounts import is_only_an_amount, says_one
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.results import Understood
from howcome.service.skills.why.reading.subjects import Subject
from howcome.service.skills.why.reading.syntax import lone_number, names_only_a_moment
from howcome.service.skills.why.subject_matter import CLEAR_ABOVE, subject_in
from howcome.service.skills.why.timeline import only_moves_on
from howcome.service.skills.why.what_if import with_last_question
from howcome.service.state.inquiry import Query, Told

# A message on any other subject has a number that is no new amount: "explain it like I'm 5".
_WITH_AN_AMOUNT = frozenset({Subject.CHANGE, Subject.THRESHOLD, Subject.PROPOSAL, Subject.TIPPING})


def completed(request: Request, agent: Agent, sentence: str) -> tuple[str, str] | None:
    """Give the act and the whole request that the last sentence of a message stands for."""
    plain = normalised(sentence)
    correction = find("correcting", plain)
    said = correction.after.strip(" ,") if correction else plain
    request = replace(request, text=said)
    return (
        _awaited_yes_or_no(request)
        or _episode(request, agent)
        or _offered(request, agent)
        or (None if says_one(sentence) else _supposition(request, agent, bool(correction)))
        or _expectation(request, agent, is_correction=bool(correction))
        or _proposal(request, agent)
    )


def _awaited_yes_or_no(request: Request) -> tuple[str, str] | None:
    """After "did you know ...?", a remark may end in the answer."""
    inquiry, last = request.person.focus.inquiry, request.text.rpartition(" , ")[2]
    acts = {"agreeing": "rule_known", "denying": "rule_not_known"}
    act = next((act for kind, act in acts.items() if last and not without(last, kind)), None)
    return (act, request.text) if act and inquiry and inquiry.asking else None


def _episode(request: Request, agent: Agent) -> tuple[str, str] | None:
    """After a list of seeds, "show me 9" names an episode."""
    shown = find("showing_a_number", request.text)
    is_one = (
        shown
        and not shown.after
        and shown.numbers != [1]
        and conversation_with(agent).has_episodes
    )
    return ("show", f"show me episode {shown.numbers[0]:g}") if shown and is_one else None


def _supposition(request: Request, agent: Agent, is_correction: bool) -> tuple[str, str] | None:
    said, last = request.text, request.person.focus.supposition
    if is_correction and said.startswith("if "):
        return "what_if", f"what {said}"
    if not any(find(kind, said) for kind in ("amount", "more", "less")):
        return None
    if is_correction and find("amount", said) and conversation_with(agent).allows(request, said):
        return "what_if", said
    guess = subject_in(request, agent)
    is_supposing = last and last.is_latest and last.agent == agent.name
    is_long = said.removesuffix(" times").count(" ") > 1
    if guess.subject not in _WITH_AN_AMOUNT and guess.score > CLEAR_ABOVE and is_long:
        return None
    is_awaited = is_supposing or last_told(request) is Told.OFFER
    if is_only_an_amount(said) and (is_awaited or with_last_question(request, agent)):
        return "what_if", said
    is_vague = guess.subject is Subject.OTHER and (find("more", said) or find("less", said))
    if is_vague and conversation_with(agent).allows(request, said):  # "A heavier cart?"
        return "what_if", said
    going_on = find("and_with", said)
    is_going_on = going_on and not going_on.before and (is_supposing or "with" in going_on.text)
    return ("what_if", f"what if {going_on.after}") if going_on and is_going_on else None


def _expectation(request: Request, agent: Agent, *, is_correction: bool) -> tuple[str, str] | None:
    said, last = request.text, request.person.focus.last_answer
    if last_told(request) is Told.MOMENT and only_moves_on(said):
        return "question", said
    if is_correction and names_only_a_moment(said):
        return "why", f"and {said}"
    if last is None or last.query.agent != agent.name:
        return None
    if find("next_step", said) and not without(said, "next_step", "frame"):
        return "next_step", said
    if names_only_a_moment(moment := without(said, "same_again")) and moment != said:
        return "why", f"and {moment}"
    question = f"why not {said}"
    is_read = is_correction and isinstance(read_by_rules(request, agent, question), Understood)
    return ("why", question) if is_read else None


def _proposal(request: Request, agent: Agent) -> tuple[str, str] | None:
    """ "Isn't down faster?" and "would it do better if it went right?" ask "why not?"."""
    praise = find("improving", request.text)
    if praise is None or find("why", request.text):
        return None
    if subject_in(request, agent).subject is Subject.CONSTANT:
        return "question", request.text
    own, _, rival = f"{praise.before} {praise.after}".partition(" than ")
    way = without(own, "negation", "auxiliary", "if")
    if not without(way, "function"):  # "Is it better than always holding?"
        way, rival = rival, ""
    question = f"why not {way} instead of {rival}" if rival else f"why not {way}"
    read = read_by_rules(request, agent, question)
    if not (isinstance(read, Understood) and without(way, "function")):
        return None
    # "Is left really better than down?" doubts the agent's own choice.
    is_a_doubt = rival and _is_its_way(request, read.query)
    return "why", f"why not {rival} instead of {way}" if is_a_doubt else question


def _is_its_way(request: Request, query: Query) -> bool:
    return request.catalogue.agents[query.agent_key].actions[: len(query.plan)] == query.plan


def _offered(request: Request, agent: Agent) -> tuple[str, str] | None:
    """Find the button that a yes, a place or a few of its words pick: "yeah, doubled"."""
    exchange = last_exchange(request)
    is_awaited = request.offer or request.draft or open_question(request)
    if exchange is None or is_awaited or exchange.told in (Told.ANSWER, Told.WHAT_IF):
        return None
    buttons = [it for it in exchange.buttons if it.intent in ("why", "what_if", "show")]
    said = without(request.text, "agreeing").strip(" ,")
    place = lone_number(said) if find("ordinal", said) else None
    if place:
        buttons = buttons[place - 1 : place]
    elif subject_in(request, agent).subject is not Subject.ACCEPT:
        words = stems(said) if exchange.told is Told.OFFER and not find("number", said) else None
        buttons = [it for it in buttons if words and words <= stems(it.title)]
    return (buttons[0].intent, buttons[0].title) if buttons else None
