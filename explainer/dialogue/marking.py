"""What follows a question: a hint, a second try, the verdict and its reason, or an appeal."""

from dataclasses import replace

from howcome.explainer.awaiting import Attempt, AwaitsAnswer, AwaitsSelfGrade, Mark, Quiz
from howcome.explainer.dialogue import checking, corrections, marks, quizzes
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording, next_wording
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.parking import reopen
from howcome.explainer.dialogue.quoting import give_answer
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import Feedback
from howcome.explainer.language import grammar
from howcome.explainer.language.questions import is_bare
from howcome.explainer.partner.evidence import Kind
from howcome.explainer.questions import hints
from howcome.explainer.questions.grader import Opinion, second_opinion
from howcome.explainer.questions.grading import Judgement, is_yes_or_no
from howcome.explainer.questions.second_questions import may_be_right, with_borrowed_options
from howcome.explainer.retrieval.retriever import Context
from howcome.explainer.topic import Move, Question

MAX_ANSWER_CHARACTERS = 200


def reconsidered(state: TurnState, question: Question, verdict: Judgement, text: str) -> Opinion:
    """The rules' verdict, or the grader's if they are unsure and there is one."""
    grader, embed, entail = state.prepared.grader, state.prepared.embed, state.prepared.entail
    if verdict is Judgement.UNSURE and grader and embed and entail:
        return second_opinion(grader, question, text, embed, entail)
    return Opinion(verdict)


def take_answer(state: TurnState, question: Question, opinion: Opinion, text: str) -> None:
    """Respond to a reply to the open question, by the verdict on it."""
    verdict = opinion.judgement
    if quizzes.is_graded(state) and verdict in (Judgement.UNSURE, Judgement.UNCLEAR):
        _take_unjudged(state, question, verdict, text)
        return
    if _urge(state, verdict, text):
        return
    if verdict in (Judgement.WRONG, Judgement.UNSURE):
        attempt = Attempt(question.fact, question.id, text[:MAX_ANSWER_CHARACTERS])
        state.lesson = replace(state.lesson, attempt=attempt, declined_in_a_row=0)
    match verdict:
        case Judgement.RIGHT:
            praise(state, question)
        case Judgement.WRONG:
            _take_wrong(state, question, opinion, text)
        case Judgement.UNSURE:
            _ask_to_self_grade(state, question, text)
        case Judgement.DOES_NOT_KNOW:
            marks.weigh_blank(state, question)
            _correct(state, question, "reveal_kindly")
        case _:
            if text and verdict is Judgement.NO_ATTEMPT and state.prepared.profile.proactive:
                state.beliefs.observe(Kind.EVADED)
            pass_over(state, question)
            advance(state)


def pass_over(state: TurnState, question: Question, remark: str = "") -> None:
    """Give the answer to a question that the person has left alone. That tells its fact again."""
    marks.note(state, question.id, Mark.UNANSWERED)
    if isinstance(state.lesson.side_trip, Quiz):  # The score counts it as missed too.
        marks.weigh_own_word(state, state.topic.fact_by_id[question.fact], had_it=False)
    state.lesson = replace(state.lesson, declined_in_a_row=state.lesson.declined_in_a_row + 1)
    _settle(state, question)
    state.say(corrections.answer(state, "reveal", question), question.reason, remark)


def hint(state: TurnState, question: Question) -> None:
    """An example or a detail that leaves the answer out, or else a clue from the answer's form."""
    fact = state.topic.fact_by_id[question.fact]
    for move in (Move.EXAMPLE, Move.ADD):
        is_fresh = has_fresh_wording(state, fact, move) and fact.wordings(move)
        if is_fresh and not hints.gives_away(next_wording(state, fact, move), question):
            _count_hint(state)
            state.say(deepen(state, fact, move, "lead_hint"))
            return
    state.say(_clue(state, question) or grammar.fixed("no_hint"))


def offer_options(state: TurnState, question: Question) -> bool:
    """Put a question again as a choice, which counts as a hint. Returns whether it could."""
    is_choice = bool(hints.choices(question))
    choice = None if is_choice else with_borrowed_options(question, state.topic.questions)
    if choice:
        state.wait_for(replace(_awaited(state), shown=replace(choice, picture=None)))
        _count_hint(state)
        checking.ask_again(state)
    return choice is not None


def take_self_grade(state: TurnState, attempt: Attempt, had_it: bool | None) -> None:
    """The person has seen the right answer, and says whether they had it, or does not say."""
    fact, profile = state.topic.fact_by_id[attempt.fact], state.prepared.profile
    if attempt.question:
        mark = {True: Mark.SELF_GRADED, False: Mark.WRONG, None: Mark.UNANSWERED}[had_it]
        marks.note(state, attempt.question, mark)
    if had_it is not None:
        marks.weigh_own_word(state, fact, had_it=had_it)
        state.say(state.phrase("had_it_yes" if had_it else "had_it_no"))
    elif isinstance(state.lesson.side_trip, Quiz):  # The score counts it as missed too.
        marks.weigh_own_word(state, fact, had_it=False)
    profile.present(fact, Move.VERIFY, state.beliefs, state.lesson)
    state.lesson = replace(state.lesson, attempt=None)
    advance(state)


def overrule(state: TurnState, feedback: Feedback) -> None:
    """ "I was right". The person's word holds, and the author is told."""
    attempt, lesson = state.lesson.attempt, state.lesson
    if not (attempt and attempt.question and lesson.asked.get(attempt.question) is False):
        state.say(grammar.fixed("nothing_to_overrule"))
        checking.ask_again(state)
        return
    marks.take_back(state, state.topic.fact_by_id[attempt.fact], attempt.question)
    state.lesson, state.overruled = replace(state.lesson, attempt=None), attempt
    is_graded = quizzes.is_graded(state)
    state.say(grammar.fixed("overruled_in_graded_test" if is_graded else "overruled"))
    is_at_correction = lesson.awaits_feedback and lesson.current == (attempt.fact,)
    if lesson.question == attempt.question or is_at_correction:
        advance(state)
    else:
        checking.ask_again(state)


def explain_grade(state: TurnState, question: Question, tried: str) -> None:
    """Give the answer with its reason to someone who asks why their first try was wrong."""
    state.disputed = (question.fact,)
    _correct(state, question, "reveal", tried)


def _awaited(state: TurnState) -> AwaitsAnswer:
    assert isinstance(state.lesson.awaiting, AwaitsAnswer)
    return state.lesson.awaiting


def _urge(state: TurnState, verdict: Judgement, text: str) -> bool:
    """Ask once for a real answer. An "ok" may be meant for what stood above the question."""
    is_nod = verdict is Judgement.NO_ATTEMPT and text and not state.lesson.declined_in_a_row
    if _awaited(state).was_urged or not (is_nod or verdict is Judgement.UNCLEAR):
        return False
    state.wait_for(replace(_awaited(state), was_urged=True))
    if is_nod:
        state.say(state.remark("have_a_go"))
        checking.ask_again(state)
    else:
        state.say(state.phrase("unclear_answer"))
    return True


def praise(state: TurnState, question: Question, afterword: str = "") -> None:
    """Confirm a right answer, and answer what the person has asked after it.

    A second try is evidence too, though the question stays counted as missed.
    """
    marks.weigh_answer(state, question, right=True, hints=_awaited(state).hints)
    _settle(state, question)  # even a lucky guess teaches, once it is confirmed
    words = state.remark("right") or corrections.answer(state, "right_answer", question)
    state.say(words, question.reason if question.picture else "")
    if not is_bare(afterword):
        give_answer(state, state.prepared.retriever.answer(afterword, Context(state.at_hand())))
    advance(state)


def _take_wrong(state: TurnState, question: Question, opinion: Opinion, text: str) -> None:
    """A test gives no second try. Nor is there one after saying what was missing."""
    is_first_try = state.lesson.asked.get(question.id) is None
    if is_first_try:
        marks.weigh_answer(state, question, right=False)
    is_test = isinstance(state.lesson.side_trip, Quiz)
    if is_first_try and hints.has_second_try(question) and not (opinion.missing or is_test):
        state.say(state.phrase("try_again"), _clue(state, question, tried=text))
        return
    state.say(opinion.missing and grammar.fixed("missing", text=opinion.missing))
    _correct(state, question, "wrong", tried=text)


def _take_unjudged(state: TurnState, question: Question, verdict: Judgement, text: str) -> None:
    """In a test that counts, nobody grades themselves. A second question settles it if it can."""
    is_choice = bool(question.distractors) or is_yes_or_no(question)
    if _urge(state, Judgement.UNCLEAR if is_choice else verdict, text):
        return
    is_in_doubt = not is_choice and may_be_right(question, text, state.prepared.embed)
    if is_in_doubt and (
        quizzes.ask_second_question(state, question) or quizzes.leave_out(state, question)
    ):
        return
    attempt = Attempt(question.fact, question.id, text[:MAX_ANSWER_CHARACTERS])
    state.lesson = replace(state.lesson, attempt=attempt)
    marks.note(state, question.id, Mark.UNJUDGED)
    _settle(state, question)
    state.say(corrections.answer(state, "unjudged", question))
    advance(state)


def _ask_to_self_grade(state: TurnState, question: Question, text: str) -> None:
    marks.note_if_untold(state, state.topic.fact_by_id[question.fact])
    state.turn_aside(state.topic.fact_by_id[question.fact])
    state.say(corrections.answer(state, "model_answer", question), grammar.fixed("had_it"))
    attempt = Attempt(question.fact, question.id, text[:MAX_ANSWER_CHARACTERS])
    state.wait_for(AwaitsSelfGrade(attempt))


def _correct(state: TurnState, question: Question, phrase: str, tried: str = "") -> None:
    fact = state.topic.fact_by_id[question.fact]
    _settle(state, question)
    corrections.correct(state, question, phrase, tried)
    if not state.prepared.profile.proactive:
        reopen(state, fact)
    # An exercise on a document may rest on all of it, so more on the nearest fact would not help.
    is_on_whole = state.topic.is_excerpt and question in state.topic.exercises
    advance(state, None if is_on_whole else fact)


def _settle(state: TurnState, question: Question) -> None:
    """Close a question whose answer is now known."""
    fact = state.topic.fact_by_id[question.fact]
    checking.close_question(state)
    state.turn_aside(fact)
    state.prepared.profile.present(fact, Move.VERIFY, state.beliefs, state.lesson)


def _clue(state: TurnState, question: Question, tried: str = "") -> str:
    clue = hints.clue(question, _awaited(state).hints, tried)
    if clue or tried:
        _count_hint(state)
    return clue


def _count_hint(state: TurnState) -> None:
    state.wait_for(replace(_awaited(state), hints=_awaited(state).hints + 1))
