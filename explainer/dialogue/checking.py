"""Asks questions: a check that the search has chosen, one that was missed, or a review."""

from dataclasses import replace
from string import ascii_lowercase

from howcome.explainer.awaiting import Attempt, AwaitsAnswer, AwaitsSelfGrade, Review
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.telling import told_alone
from howcome.explainer.language.words import words
from howcome.explainer.planning.contents import section_title, short_title
from howcome.explainer.questions.answers.replies import is_true_or_false
from howcome.explainer.questions.grading import options
from howcome.explainer.questions.hints import gives_away
from howcome.explainer.topic import Fact, Move, Question

MAX_EXERCISES = 5  # that close a lesson; a test has the others


def unasked_question(state: TurnState, fact: Fact) -> Question | None:
    """Find a question on a fact that this lesson has not asked yet."""
    questions = state.prepared.questions_on.get(fact.id, ())
    return next(
        (question for question in questions if question.id not in state.lesson.asked), None
    )


def ask(state: TurnState, question: Question, lead: str = "lead_check", **slots: object) -> None:
    """Put a question, and wait for its answer."""
    _put(state, question, lead, **slots)
    lesson = state.lesson
    state.lesson = replace(
        lesson,
        awaiting=AwaitsAnswer(question.id, replace(question, picture=None)),
        asked={**lesson.asked, question.id: None},
        # After a correction in the same turn, "why?" is about that.
        aside=lesson.aside if state.marked and not state.marked[1].is_right else None,
        turns_unchecked=0,
    )


def ask_again(state: TurnState) -> None:
    """Put the open question again, after something else was said."""
    if question := state.open_question:
        as_it_is = state.topic.question_by_id.get(question.id, question)
        _put(state, replace(question, picture=as_it_is.picture), "lead_ask_again")


def close_question(state: TurnState) -> None:
    """Stop waiting for an answer."""
    if state.lesson.question_open:
        state.wait_for(None)


def ask_exercise(state: TurnState) -> bool:
    """Set the next closing exercise, unless the person wants no questions or has no time."""
    lesson = state.lesson
    facts = state.beliefs.levels.keys() - {*lesson.parked, *lesson.skipped}
    # An exercise may rest on a detail, which counts as covered with its key point.
    facts |= {fact.id for fact in state.topic.facts if fact.supports in facts}
    exercises = [item for item in state.topic.exercises if item.fact in facts][:MAX_EXERCISES]
    left = [item for item in exercises if item.id not in lesson.asked]
    if not left or lesson.questions_held or lesson.time_limit:
        return False
    number = len(exercises) - len(left) + 1
    ask(state, left[0], "lead_exercise", number=number, total=len(exercises))
    return True


def ask_comeback(state: TurnState, *, early: bool = False) -> bool:
    """Ask a missed question again once it has waited its turns, or `early` at a sitting's end."""
    lesson = state.lesson

    def is_in_view(name: str) -> bool:
        was_just_marked = state.marked is not None and state.marked[0] == name
        return was_just_marked or state.topic.question_by_id[name].fact == lesson.aside

    waited = (name for name, wait in lesson.comebacks.items() if early or not wait)
    due = [name for name in waited if not is_in_view(name)]
    if not due or lesson.questions_held:
        return False
    waiting = {name: wait for name, wait in lesson.comebacks.items() if name != due[0]}
    state.lesson = replace(lesson, comebacks=waiting)
    ask(state, state.topic.question_by_id[due[0]], "lead_comeback")
    return True


def ask_any(state: TurnState, *, may_repeat: bool) -> bool:
    """Ask about what has been told, however little that promises. Returns whether it could."""
    lesson, beliefs = state.lesson, state.beliefs

    in_view = {*lesson.current, lesson.aside}
    order = {name: place for place, name in enumerate(lesson.asked)}

    def preference(question: Question) -> tuple[int, bool, float]:
        """Of those that were asked, the one asked longest ago is the least of a repeat."""
        return order.get(question.id, -1), question.fact in in_view, beliefs.chance(question.fact)

    told = beliefs.levels.keys() - {*lesson.presumed, *lesson.skipped}
    told -= {fact.id for fact in state.taught}  # the answer would stand right above the question
    questions = [question for question in state.topic.questions if question.fact in told]
    if not may_repeat:
        tested = {it.fact for it in questions if it.id in order}
        questions = [it for it in questions if it.fact not in tested | in_view]
    if not questions or lesson.questions_held:
        return False
    question = min(questions, key=preference)
    waiting = {name: wait for name, wait in lesson.comebacks.items() if name != question.id}
    others = {name: right for name, right in lesson.asked.items() if name != question.id}
    state.lesson = replace(lesson, comebacks=waiting, asked=others)
    ask(state, question, "lead_comeback" if question.id in lesson.asked else "lead_check")
    return True


def ask_review(state: TurnState, fact: Fact, label: str) -> None:
    """A fact without a question is shown, and the person says whether they still knew it."""
    lesson = state.lesson.without_review()
    trips = (*lesson.side_trips, Review(lesson.awaiting))
    state.lesson = replace(lesson, side_trips=trips, awaiting=None, attempt=None)
    if questions := state.prepared.questions_on.get(fact.id):
        question = unasked_question(state, fact) or questions[state.rng.integers(len(questions))]
        ask(state, question, "lead_review", label=label)
        return
    state.say(grammar.fixed("review_recall", label=label))
    state.say(_under_heading(state, fact, told_alone(fact)), pictures=fact.pictures)
    state.record(fact, Move.REPEAT)
    state.turn_aside(fact)
    state.wait_for(AwaitsSelfGrade(Attempt(fact.id)))


def _put(state: TurnState, question: Question, lead: str, **slots: object) -> None:
    fact = state.topic.fact_by_id[question.fact]
    lines = [
        grammar.fixed("option", letter=letter, text=text)
        for letter, text in zip(ascii_lowercase, options(question), strict=False)
    ]
    is_claim = is_true_or_false(question) and "true" not in words(question.prompt)
    asked = grammar.fixed("true_or_false", claim=question.prompt) if is_claim else question.prompt
    prompt = state.lead(lead, asked, **slots)
    if not gives_away(section_title(state.topic.block_of[fact.id]), question):
        prompt = _under_heading(state, fact, prompt)
    state.say("\n".join([prompt, *lines]), pictures=[question.picture] if question.picture else [])
    state.record(fact, Move.VERIFY)


def _under_heading(state: TurnState, fact: Fact, text: str) -> str:
    """Name the section of a fact that comes up away from it, unless an author has reworded it."""
    block = state.topic.block_of[fact.id]
    title = section_title(block)
    is_in_place = title == state.lesson.section and not state.lesson.side_trip
    is_unnamed = len(state.contents.sections) < 2 or title == grammar.fixed("introduction")
    if is_in_place or is_unnamed or fact.rewordings:
        return text
    state.lesson = replace(state.lesson, section="")  # the lesson will say where it goes on
    if title.rpartition(": ")[2] in text:
        return text
    return grammar.fixed("under_heading", section=short_title(block), text=text)
