"""What follows a question: a hint, a second try, the verdict and its reason, or an appeal."""

from dataclasses import replace

from howcome.explainer.dialogue import checking
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording, next_wording
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.parking import reopen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import Feedback
from howcome.explainer.language import grammar
from howcome.explainer.lesson import Attempt, Offer
from howcome.explainer.partner.evidence import Kind
from howcome.explainer.questions import hints
from howcome.explainer.questions.grader import Opinion, second_opinion
from howcome.explainer.questions.grading import Judgement
from howcome.explainer.topic import Fact, Move, Question

MAX_DECLINED = 2
MAX_QUOTED_WORDS = 12
MAX_ANSWER_CHARACTERS = 200
LENIENCY = 0.35  # the chance that someone who did not know says that they did


def reconsidered(state: TurnState, question: Question, verdict: Judgement, text: str) -> Opinion:
    """The rules' verdict, or the grader's if they are unsure and there is one."""
    grader, embed, entail = state.prepared.grader, state.prepared.embed, state.prepared.entail
    if verdict is Judgement.UNSURE and grader and embed and entail:
        return second_opinion(grader, question, text, embed, entail)
    return Opinion(verdict)


def take_answer(state: TurnState, question: Question, opinion: Opinion, text: str) -> None:
    """To say what was missing gives the answer away, so there is no second try after that."""
    fact, verdict = state.topic.fact_by_id[question.fact], opinion.judgement
    is_second_try = state.lesson.asked.get(question.id) is False
    if verdict is Judgement.UNCLEAR and not state.lesson.asked_again:
        state.say(state.phrase("unclear_answer"))
        state.lesson = replace(state.lesson, asked_again=True)
        return
    if verdict in (Judgement.WRONG, Judgement.UNSURE):
        attempt = Attempt(fact.id, question.id, text[:MAX_ANSWER_CHARACTERS])
        state.lesson = replace(state.lesson, attempt=attempt, declined_in_a_row=0)
    if verdict is Judgement.WRONG and not is_second_try:
        _mark(state, question, right=False, guess=hints.guess_rate(question))
        if hints.choices(question) != 2 and not opinion.missing:
            state.say(state.phrase("try_again"), _clue(state, question, tried=text))
            return
    checking.close_question(state)
    state.turn_aside(fact)
    if verdict is Judgement.RIGHT:
        _praise(state, question)
    elif verdict is Judgement.UNSURE:
        state.say(_answer(state, "model_answer", question), grammar.fixed("had_it"))
        state.lesson = replace(state.lesson, offer=Offer.SELF_GRADE)
    elif verdict is Judgement.WRONG or is_second_try:
        state.say(opinion.missing and grammar.fixed("missing", text=opinion.missing))
        _correct(state, question, "wrong" if verdict is Judgement.WRONG else "reveal")
    else:
        _take_pass(state, question, verdict, evades=bool(text))


def reveal(state: TurnState, question: Question, remark: str = "") -> None:
    """Give the answer, which is one more telling of its fact."""
    fact = state.topic.fact_by_id[question.fact]
    checking.close_question(state)
    state.turn_aside(fact)
    state.prepared.profile.present(fact, Move.VERIFY, state.beliefs, state.lesson)
    state.say(_answer(state, "reveal", question), question.reason, remark)


def hint(state: TurnState, question: Question) -> None:
    """An example or a detail that leaves the answer out, or else a clue from the answer's form."""
    fact = state.topic.fact_by_id[question.fact]
    for move in (Move.EXAMPLE, Move.ADD):
        is_fresh = has_fresh_wording(state, fact, move)
        if is_fresh and not hints.gives_away(next_wording(state, fact, move), question):
            state.lesson = replace(state.lesson, hints=state.lesson.hints + 1)
            state.say(deepen(state, fact, move, "lead_hint"))
            return
    state.say(_clue(state, question) or grammar.fixed("no_hint"))


def take_self_grade(state: TurnState, attempt: Attempt, had_it: bool | None) -> None:
    """The person has seen the right answer, and says whether they had it, or does not say."""
    fact, profile = state.topic.fact_by_id[attempt.fact], state.prepared.profile
    if had_it is not None:
        _take_their_word(state, fact, had_it=had_it)
        if attempt.question and state.lesson.asked.get(attempt.question) is None:
            _note(state, attempt.question, right=had_it)
        state.say(state.phrase("had_it_yes" if had_it else "had_it_no"))
    profile.present(fact, Move.VERIFY, state.beliefs, state.lesson)
    state.lesson = replace(state.lesson, attempt=None)
    advance(state, fact if had_it is False else None)


def overrule(state: TurnState, feedback: Feedback) -> None:
    """ "I was right". The person's word holds, and the author is told."""
    attempt, lesson = state.lesson.attempt, state.lesson
    if (
        attempt is None
        or attempt.question is None
        or lesson.asked.get(attempt.question) is not False
    ):
        state.say(grammar.fixed("nothing_to_overrule"))
        checking.ask_again(state)
        return
    fact = state.topic.fact_by_id[attempt.fact]
    state.beliefs.overruled(fact.id)
    _take_their_word(state, fact, had_it=True)
    _note(state, attempt.question, right=True)
    state.lesson, state.overruled = replace(state.lesson, attempt=None), attempt
    state.say(grammar.fixed("overruled"))
    if lesson.question == attempt.question or (
        lesson.awaits_feedback and lesson.current == (fact.id,)
    ):
        checking.close_question(state)
        advance(state)
    else:
        checking.ask_again(state)


def _take_their_word(state: TurnState, fact: Fact, *, had_it: bool) -> None:
    state.prepared.profile.weigh_answer(fact, state.beliefs, right=had_it, guess=LENIENCY)
    state.beliefs.tested(fact.id, recalled=had_it, verified=False)


def _praise(state: TurnState, question: Question) -> None:
    """A second try is evidence too, though the question stays counted as missed."""
    fact = state.topic.fact_by_id[question.fact]
    guess = hints.guess_rate(question, state.lesson.hints)
    if state.lesson.asked.get(question.id) is False:
        state.prepared.profile.weigh_answer(fact, state.beliefs, right=True, guess=guess)
    else:
        _mark(state, question, right=True, guess=guess)
    # Even a lucky guess teaches, once it is confirmed.
    state.prepared.profile.present(fact, Move.VERIFY, state.beliefs, state.lesson)
    praise = state.remark("right") or _answer(state, "right_answer", question)
    state.say(praise, question.reason if question.picture else "")
    advance(state)


def _correct(state: TurnState, question: Question, phrase: str) -> None:
    fact = state.topic.fact_by_id[question.fact]
    state.prepared.profile.present(fact, Move.VERIFY, state.beliefs, state.lesson)
    state.say(
        _answer(state, phrase, question), question.reason or _restated(state, fact, question)
    )
    if not state.prepared.profile.proactive:
        reopen(state, fact)
    advance(state, fact)


def _restated(state: TurnState, fact: Fact, question: Question) -> str:
    """The fact is the reason, unless the answer has just said most of it."""
    if 2 * len(question.answer) > len(fact.text):
        return ""
    return deepen(state, fact, Move.REPEAT, lead="")


def _take_pass(state: TurnState, question: Question, verdict: Judgement, *, evades: bool) -> None:
    fact, profile = state.topic.fact_by_id[question.fact], state.prepared.profile
    declined = state.lesson.declined_in_a_row + 1
    state.lesson = replace(state.lesson, declined_in_a_row=declined)
    if verdict is Judgement.DOES_NOT_KNOW:
        profile.weigh_blank(fact, state.beliefs)
        state.beliefs.tested(fact.id, recalled=False, verified=False)
        _correct(state, question, "reveal_kindly")
        return
    if evades and verdict is Judgement.NO_ATTEMPT and profile.proactive:
        state.beliefs.observe(Kind.EVADED)
    holds = declined >= MAX_DECLINED and not (state.lesson.reviewing or state.lesson.finished)
    reveal(state, question, state.remark("no_more_checks") if holds else "")
    state.lesson = replace(state.lesson, quiz_left=0, questions_held=holds)
    advance(state)


def _mark(state: TurnState, question: Question, *, right: bool, guess: float) -> None:
    fact = state.topic.fact_by_id[question.fact]
    state.prepared.profile.weigh_answer(fact, state.beliefs, right=right, guess=guess)
    state.beliefs.tested(fact.id, recalled=right, verified=right)
    _note(state, question.id, right=right)


def _note(state: TurnState, question: str, *, right: bool) -> None:
    asked = {**state.lesson.asked, question: right}
    state.lesson = replace(state.lesson, asked=asked, declined_in_a_row=0)


def _clue(state: TurnState, question: Question, tried: str = "") -> str:
    clue = hints.clue(question, state.lesson.hints, tried)
    state.lesson = replace(state.lesson, hints=state.lesson.hints + bool(clue or tried))
    return clue


def _answer(state: TurnState, phrase: str, question: Question) -> str:
    answer, length = question.answer, len(question.answer.split())
    if length > MAX_QUOTED_WORDS or "\n" in answer:
        return f"{grammar.fixed(f'{phrase}_below')}\n\n{answer}"
    quoted = answer if length == 1 or "“" in answer else grammar.fixed("quoted", text=answer)
    return state.phrase(phrase, answer=quoted)
