"""Views of the whole: overview, summary, recap, progress and the closing words."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from howcome.explainer.awaiting import Quiz
from howcome.explainer.dialogue import position
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import bullets, continuing, counted, fixed
from howcome.explainer.language.telling import told_alone
from howcome.explainer.language.words import word_count
from howcome.explainer.partner.standing import Standing, counts, standings
from howcome.explainer.planning.contents import Part, section_title, short_title
from howcome.explainer.topic import Fact
from howcome.phrases.english import listed

MAX_LINES = 12
MAX_HEADINGS = 40
MAX_PARKED_NAMED = 6
SUMMARY_WORDS = 450
RECAP_WORDS = 220


def overview(state: TurnState) -> None:
    """List the sections, or the chapters of a long topic."""
    sections, chapters = state.contents.sections, state.contents.chapters
    if all(section.blocks[0].summary for section in sections) and len(sections) <= MAX_LINES:
        lines = [_authors_line(state, section) for section in sections]
    else:
        parts = sections if len(sections) <= MAX_HEADINGS or len(chapters) < 2 else chapters
        lines = [
            fixed("outline_line", title=part.title, points=counted("point", len(part.key_points)))
            for part in parts[:MAX_HEADINGS]
        ]
        if (more := len(parts) - MAX_HEADINGS) > 0:
            lines.append(fixed("and_more", count=more))
    state.say(fixed("overview", title=state.topic.title) + "\n" + bullets(lines))


def summary(state: TurnState, title: str, facts: Sequence[Fact]) -> None:
    """List the key points among the facts, or as many of the best as fit."""
    points = [fact for fact in facts if fact.key]
    chosen = _best(state, points, SUMMARY_WORDS)
    phrase = "summary_all" if len(chosen) == len(points) else "summary_some"
    state.say(fixed(phrase, title=title, count=len(chosen), total=len(points)))
    state.say(by_section(state, chosen))


def recap(state: TurnState) -> None:
    """Go over what has been told, in the author's summaries where there are any."""
    lesson = state.lesson
    heading = fixed("recap_finished" if lesson.finished else "recap", title=state.topic.title)
    summed_up = [
        section
        for section in state.contents.sections
        if section.blocks[0].summary and section.blocks[-1].id in lesson.done
    ]
    lines = [_authors_line(state, part) for part in summed_up if _told(state, part.facts)]
    covered = {fact.id for section in summed_up for fact in section.facts}
    rest = [fact for fact in _told(state, state.topic.facts) if fact.id not in covered]
    texts = (bullets(lines[-MAX_LINES:]), by_section(state, _best(state, rest, RECAP_WORDS)))
    body = "\n\n".join(filter(None, texts))
    state.say(f"{heading}\n{body}" if body else fixed("recap_nothing"))


def by_section(state: TurnState, facts: Iterable[Fact]) -> str:
    """List facts with their scope, under their headings."""
    parts = []
    for title, run in groupby(facts, lambda fact: short_title(state.topic.block_of[fact.id])):
        lines = bullets(map(told_alone, run))
        is_named = len(state.contents.sections) > 1
        parts.append(fixed("under_heading", section=title, text=lines) if is_named else lines)
    return "\n\n".join(parts)


def progress(state: TurnState) -> None:
    """Say where the lesson stands, and where the person stands with its points."""
    if isinstance(quiz := state.lesson.side_trip, Quiz):
        right, asked = sum(mark.is_right for mark in quiz.marks.values()), len(quiz.marks)
        left = counted("question", len(quiz.questions) - asked)
        state.say(fixed("quiz_progress", right=right, asked=asked, left=left))
        return
    part = position.place(state, "progress_part") if state.block else ""
    covered, total = coverage(state)
    state.say(part, fixed("progress", covered=covered, total=total), _standing(state))
    _name_parked(state)


def coverage(state: TurnState) -> tuple[int, int]:
    """Count the points that have come up, and all of them."""
    tally = _counts(state)
    total = sum(tally.values())
    return total - tally[Standing.TO_COME], total


def closing(state: TurnState) -> None:
    """Say what was understood, on what evidence, and what was not."""
    topic, lesson, tally = state.topic, state.lesson, _counts(state)
    is_lost = lesson.parked and not any(map(state.beliefs.is_grounded, state.beliefs.levels))
    verdict = fixed("finished_none" if is_lost else "finished", title=topic.title)
    state.say(verdict, "" if is_lost else _standing(state, is_over=True))
    if topic.summary:
        state.say(state.lead("takeaway", topic.summary))
    _name_parked(state)
    left_out = sum(
        fact.id not in state.beliefs.levels
        for fact in topic.facts
        if fact.key or state.is_wanted(fact)
    )
    if left_out or lesson.parked or lesson.skipped:
        omission = fixed("left_out", points=counted("point", left_out)) if left_out else ""
        state.say(omission, fixed("come_back", title=topic.title))
    if tally[Standing.MISSED] or any(map(state.beliefs.is_missed, lesson.mistakes)):
        state.say(fixed("closing_missed"))
    elif topic.question_by_id and not is_lost:
        is_checked = tally[Standing.SHOWN] or tally[Standing.SELF_GRADED]
        state.say(fixed("closing_test" if is_checked else "unverified"))


def _told(state: TurnState, facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if state.was_told(fact)]


def _best(state: TurnState, facts: Sequence[Fact], room: int) -> list[Fact]:
    """Choose facts for so many words: the essentials first, from each section in turn."""
    essentials, section_of = state.prepared.plan.essentials, state.contents.section_of
    queues = [
        sorted(run, key=lambda fact: fact.id not in essentials)
        for _, run in groupby(facts, lambda it: section_of[state.topic.block_of[it.id].id].title)
    ]
    # With more sections than fit, those that are left out lie evenly among the others.
    queues = [queues[place] for place in sorted(range(len(queues)), key=_spread)]
    in_turn = [fact for row in zip_longest(*queues) for fact in row if fact]
    chosen: set[str] = set()
    for fact in sorted(in_turn, key=lambda fact: fact.id not in essentials):
        words = word_count(told_alone(fact))
        if words <= room or not chosen:
            chosen.add(fact.id)
            room -= words
    return [fact for fact in facts if fact.id in chosen]


def _spread(place: int) -> str:
    """Order places by their reversed binary digits, so that any first few are evenly spaced."""
    return f"{place:016b}"[::-1]


def _authors_line(state: TurnState, section: Part) -> str:
    gist = section.blocks[0].summary
    if gist.lower().startswith(section.title.lower() + " "):
        return gist
    text = continuing(gist, state.prepared.common_words)
    return fixed("summary_line", title=section.title, text=text)


def _counts(state: TurnState) -> dict[Standing, int]:
    knowledge = state.beliefs.knowledge(state.topic, state.now)
    found = standings(state.topic, knowledge, state.lesson.presumed)
    points = (fact.id for fact in state.topic.facts if fact.key or state.is_wanted(fact))
    tally = dict(counts({name: found[name] for name in points if name in found}))
    tally[Standing.TO_COME] += sum(
        not fact.key and state.is_wanted(fact) and fact.id not in knowledge.facts
        for fact in state.topic.facts
    )
    return tally


def _standing(state: TurnState, *, is_over: bool = False) -> str:
    tally = _counts(state)
    if is_over:
        del tally[Standing.TO_COME]
    parts = [fixed(f"standing_{name}", count=count) for name, count in tally.items() if count]
    return fixed("standing", parts=", ".join(parts)) if parts else ""


def _name_parked(state: TurnState) -> None:
    parked = state.facts(state.lesson.parked)
    if len(parked) > MAX_PARKED_NAMED:
        titles = dict.fromkeys(section_title(state.topic.block_of[fact.id]) for fact in parked)
        blocks = listed([fixed("quoted", text=title) for title in titles][:MAX_LINES])
        state.say(fixed("parked_blocks", points=counted("point", len(parked)), blocks=blocks))
    elif parked:
        state.say(fixed("parked_facts") + "\n" + by_section(state, parked))
