"""Answers the person's questions from the whole topic, and leaves the lesson where it is."""

from dataclasses import replace

from howcome.explainer.dialogue import checking, marking, scaffolding, statements
from howcome.explainer.dialogue.elaborating import elaborate
from howcome.explainer.dialogue.explaining import has_fresh_wording
from howcome.explainer.dialogue.quoting import citation, give_answer
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import (
    awaiting_feedback,
    hear,
    not_understood,
    show_interest,
)
from howcome.explainer.dialogue.wordings import sentences_of
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language import grammar, questions
from howcome.explainer.language.words import ABOUT_TALK, keywords
from howcome.explainer.retrieval.retriever import Answer, Context
from howcome.explainer.topic import Move
from howcome.explainer.turn import Coverage

MAX_QUESTION_CHARACTERS = 200
MAX_DISPUTED = 3


def question(state: TurnState, feedback: Feedback) -> None:
    """Answer a question from the topic, and then repeat any open check."""
    text = feedback.text
    is_claim = questions.seeks_confirmation(text) and not state.lesson.question_open
    if is_claim and statements.confirm_or_correct(state, text):
        return
    show_interest(state)
    if questions.is_bare(text) and state.at_hand():
        _answer_bare(state, text)
    else:
        context = Context(state.in_talk(), state.lesson.last_question)
        give_answer(
            state, _with_context(state, text, state.prepared.retriever.answer(text, context))
        )
        _remember(state, text, context)
        _credit(state)
    checking.ask_again(state)


def statement(state: TurnState, feedback: Feedback) -> None:
    """Words with no question's form: a claim to check, or a few keywords to look up."""
    if statements.take_statement(state, feedback.text):
        return
    answer = state.prepared.retriever.answer(feedback.text, Context())
    if answer.coverage is Coverage.ANSWERED:
        show_interest(state)
        give_answer(state, answer)
    else:
        state.say(grammar.fixed("unrelated", title=state.topic.title))


def disagreement(state: TurnState, feedback: Feedback) -> None:
    """The explainer cannot tell who is right, so it shows where its words come from."""
    attempt, check = state.lesson.attempt, state.open_question
    if attempt and check and attempt.question == check.id:  # "why is that wrong?"
        marking.explain_grade(state, check, attempt.text)
        return
    facts = state.at_hand()[:MAX_DISPUTED]
    if not facts:
        not_understood(state, replace(feedback, signal=Signal.NOT_UNDERSTOOD))
        return
    state.disputed = tuple(fact.id for fact in facts)
    quoted = grammar.paragraph(sentences_of(facts))
    state.say("\n\n".join([grammar.fixed("disputed"), quoted, citation(state, facts)]))
    state.say(grammar.fixed("dispute_noted"))
    checking.ask_again(state)


def _with_context(state: TurnState, text: str, answer: Answer) -> Answer:
    """To "what control?", the sentence on the screen is no answer without those around it."""
    fact = answer.passages[0].fact if len(answer.passages) == 1 else None
    if fact is None or fact.id not in state.lesson.current or not state.topic.is_excerpt:
        return answer
    is_within = set(keywords(questions.gist(text))) <= {*keywords(fact.text), *ABOUT_TALK}
    if not (is_within or questions.asks_for_reason(text)):
        return answer
    earlier = scaffolding.left_out_before(state, fact)[-1:]
    before = [replace(answer.passages[0], fact=it, text=it.text, answer=it.text) for it in earlier]
    return replace(answer, passages=[*before, *answer.passages])


def _credit(state: TurnState) -> None:
    """A question that leads on from what was just told, to another fact, shows it was followed."""
    told = [fact for fact in awaiting_feedback(state) if state.was_told(fact)]
    leads_on = any(
        fact.id in state.topic.fact_by_id[step.fact].requires
        or state.topic.block_of.get(step.fact) is state.topic.block_of[fact.id]
        for step in state.steps
        for fact in told
    )
    is_new = all(step.fact not in state.beliefs.levels for step in state.steps)
    if (
        state.prepared.profile.proactive
        and state.coverage is Coverage.ANSWERED
        and leads_on
        and is_new
    ):
        hear(state, Signal.QUESTION, told)


def _answer_bare(state: TurnState, text: str) -> None:
    """A question such as "why is that?". What the author has added to the fact comes first."""
    said = set(keywords(text))
    named = [fact for fact in state.at_hand() if said.intersection(keywords(fact.text))]
    facts = named or state.at_hand()  # "which ways?" picks the point that speaks of ways
    moves = (Move.ADD,) if questions.asks_for_reason(text) else (Move.ADD, Move.EXAMPLE)
    if any(has_fresh_wording(state, fact, move) for fact in facts for move in moves):
        elaborate(state, facts, moves)
        state.coverage, state.confidence = Coverage.ANSWERED, 1
    elif questions.asks_for_reason(text):
        give_answer(state, state.prepared.retriever.reason(facts[-1]), refusal="no_reason")
    else:
        elaborate(state, facts, (Move.REPEAT,))


def _remember(state: TurnState, text: str, context: Context) -> None:
    """A run of follow-ups all lean on the question that began it."""
    if state.steps:
        leans = context.question and questions.is_follow_up(text)
        asked = context.question if leans else questions.as_question(text)
        state.lesson = replace(state.lesson, last_question=asked[:MAX_QUESTION_CHARACTERS])
