"""What a whole message asks about an agent, when it may also hold a nod or an aside."""

from dataclasses import replace
from functools import lru_cache

from howcome.explainer.language.questions import asks, clauses_of
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.skill import Request
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_exchange
from howcome.service.skills.why.reading.amounts import is_a_figure
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.matcher import find, is_a, without
from howcome.service.skills.why.reading.subjects import (
    Guess,
    Subject,
    Terms,
    subject_of,
    usual_words,
)
from howcome.service.skills.why.reading.syntax import parse
from howcome.service.skills.why.reading.vocabulary import RELATED, vocabulary_of

CLEAR_ABOVE = 0.45
"""The score from which a subject overrules a command on a topic, such as "explain ..."."""
PLAIN_ABOVE = 0.6
"""A score that only a near copy of an example gets."""

ASKING_NOTHING = frozenset({Subject.NOD, Subject.REMARK})
_CHAT = ASKING_NOTHING | {Subject.ACCEPT, Subject.PUZZLED, Subject.SURENESS, Subject.BARE_WHY}
# Their answers are the same whatever else the question says.
_GENERAL = frozenset(
    {Subject.FARING, Subject.LENGTH, Subject.OPTIMALITY, Subject.AIM, Subject.ACTIONS}
    | {Subject.RULES, Subject.DISCOUNT, Subject.BEHAVIOUR, Subject.ORIGIN, Subject.USAGE}
)
# A question with "why" is about one choice of the agent's, unless it has one of these subjects.
_WITH_A_WHY = frozenset(
    {Subject.CHANCE, Subject.BARE_WHY, Subject.FIGURES, Subject.UNRELATED, Subject.ACCEPT}
)
_WITH_A_STEP = frozenset({Subject.WHY, Subject.PROPOSAL, Subject.CHANGE, Subject.VALUES})
_OF_ALL_EPISODES = frozenset({Subject.FAULTS, Subject.ENDINGS, Subject.USAGE})


def subject_in(request: Request, agent: Agent) -> Guess:
    """Find the subject of a message. A clause that asks goes before one that only remarks."""
    clauses = [clause for clause in clauses_of(request.text) if normalised(clause)]
    questions = [clause for clause in clauses if is_a_question(clause)]
    inverted = find("inverted", normalised(request.text))
    if inverted and without(inverted.before, "frame") and len(clauses) == 1:
        questions = [f"{inverted.text} {inverted.after}"]  # An aside need not end in a comma.
    parts = dict.fromkeys([request.text, *reversed(questions or clauses)])
    whole, *others = (_guess(replace(request, text=part), agent) for part in parts)
    requests = [guess for guess in (whole, *others) if guess.subject not in _CHAT]
    sure = [guess for guess in requests if guess.subject is not Subject.OTHER or questions]
    if not questions:  # A part of a remark may sound like a question by chance.
        sure = [guess for guess in sure if guess is whole or guess.score > PLAIN_ABOVE]
    return max(sure or [whole, *others], key=lambda guess: guess.score)


def is_a_question(text: str) -> bool:
    """Tell whether a text or a clause of it asks, also as "wheres the vase" does."""
    openings = (find("question_word", normalised(clause)) for clause in clauses_of(text))
    is_opened = any(found and not without(found.before, "frame") for found in openings)
    return asks(text) or is_opened or bool(find("inverted", normalised(text)))


def without_names(request: Request, agent: Agent) -> str:
    """Normalise a message, with "it" for the agent's name."""
    vocabulary = vocabulary_of(agent.view.world, request.catalogue.embed)
    return vocabulary.without_names(normalised(request.text), agent.names)


def _guess(request: Request, agent: Agent) -> Guess:
    sentence = without_names(request, agent)
    guess = subject_of(sentence, request.catalogue.embed, _terms(agent))
    has_why = find("why", sentence)
    if _only_asks_for_a_figure(sentence) or (has_why and _quotes_a_figure(request, sentence)):
        return Guess(Subject.FIGURES, 1, guess.nearest)
    is_throughout = find("throughout", sentence) and not has_why
    is_supposed = guess.subject in (Subject.PROPOSAL, Subject.CHANGE, Subject.GAP, Subject.OTHER)
    if is_throughout and is_supposed and conversation_with(agent).has_episodes:
        is_constant = _names_an_action(request, agent, sentence)
        guess = replace(guess, subject=Subject.CONSTANT) if is_constant else guess
    if guess.subject is Subject.CONSTANT:
        return guess
    has_step = any(moment.step for moment in parse(sentence).moments)
    if has_why:
        is_sure = conversation_with(agent).has_episodes or guess.score > PLAIN_ABOVE
        is_apart = guess.subject in _WITH_A_WHY or (is_sure and guess.subject in _OF_ALL_EPISODES)
        return guess if is_apart and not has_step else replace(guess, subject=Subject.WHY)
    if has_step and guess.subject not in _WITH_A_STEP:
        is_a_look = is_a_question(request.text) or guess.subject not in _CHAT
        return replace(guess, subject=Subject.MOMENT) if is_a_look else guess
    if guess.subject is Subject.USAGE and _names_a_number_and_no_action(request, agent, sentence):
        return replace(guess, subject=Subject.EXTREMES)
    if guess.subject is Subject.THRESHOLD and guess.score < CLEAR_ABOVE:
        return replace(guess, subject=_if_no_threshold(request, agent, sentence))
    is_doubtful = guess.subject in _GENERAL and guess.score < PLAIN_ABOVE
    if is_doubtful and _is_more_particular(request, agent, sentence, guess.subject):
        return replace(guess, subject=Subject.OTHER)
    return guess


def _only_asks_for_a_figure(sentence: str) -> bool:
    """ "What's the 512 about?" does, but "what about 512?" gives an amount."""
    return is_a_figure(sentence) and not without(sentence, "the_figure", "frame")


def _quotes_a_figure(request: Request, sentence: str) -> bool:
    """Tell whether a "why" is followed by a figure of the last reply, as in "why -15.7?"."""
    exchange = last_exchange(request)
    told = set(normalised(exchange.reply).split()) if exchange else set()
    first = "".join(sentence.partition("why ")[2].removeprefix("is it ").split()[:1])
    return "." in first and is_a("number", first) and first in told


def _if_no_threshold(request: Request, agent: Agent, sentence: str) -> Subject:
    """A doubtful text moves a threshold only if it asks, and names the action that would move."""
    if not (find("if", sentence) or find("turning", sentence) or is_a_question(request.text)):
        return Subject.POLICY
    return Subject.THRESHOLD if _names_an_action(request, agent, sentence) else Subject.CHANGE


def _names_an_action(request: Request, agent: Agent, sentence: str) -> bool:
    mentions = vocabulary_of(agent.view.world, request.catalogue.embed).actions(sentence)
    return any(len(mention.names) == 1 for mention in mentions)


def _names_a_number_and_no_action(request: Request, agent: Agent, sentence: str) -> bool:
    """ "Does it ever have 10 servers?" has only a part of "add a server"."""
    is_observed = stems(" ".join(_terms(agent).feature)) & stems(sentence)
    return bool(is_observed) and not _names_an_action(request, agent, sentence)


def _is_more_particular(request: Request, agent: Agent, sentence: str, subject: Subject) -> bool:
    """Tell whether a question names a thing of the world, or an event, that the answer lacks."""
    embed = request.catalogue.embed
    vocabulary = vocabulary_of(agent.view.world, embed)
    usual = f"{usual_words(subject)} {conversation_with(agent).endings()}"
    if question := find("inverted", sentence):  # What leads up to it is not what is asked.
        sentence = question.after
    said = [word for word in without(sentence, "frame").split() if word.isalpha()]
    if subject is Subject.USAGE:
        return not vocabulary.actions(sentence) and bool(unlike(said, usual, embed, RELATED))
    if subject is Subject.FARING and unlike(said, usual, embed, RELATED):
        return True  # "Does it ever run out of stock?" is about another event.
    is_of_actions = subject is Subject.ACTIONS and vocabulary.actions(sentence)
    return not is_of_actions and bool(vocabulary.own_stems - stems(usual) & stems(" ".join(said)))


@lru_cache(maxsize=32)
def _terms(agent: Agent) -> Terms:
    return conversation_with(agent).terms()
