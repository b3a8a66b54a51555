"""Views of the whole: overview, recap, progress and the closing summary."""

from collections.abc import Iterable, Sequence

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import bullets, continuing, counted, fixed
from howcome.explainer.topic import Block, Fact
from howcome.phrases.english import listed

MAX_LINES = 12
MAX_PARKED_NAMED = 6


def overview(state: TurnState) -> None:
    lines = [_line(state, block, block.facts) for block in state.prepared.plan.blocks[:MAX_LINES]]
    if (more := len(state.topic.blocks) - MAX_LINES) > 0:
        lines.append(fixed("and_more", count=more))
    state.say(fixed("overview", title=state.topic.title) + "\n" + bullets(lines))


def recap(state: TurnState) -> None:
    """The last blocks in a line each, and the present one fact by fact."""
    plan, lesson = state.prepared.plan, state.lesson
    blocks = (plan.block_by_id[name] for name in lesson.done[-MAX_LINES:])
    lines = [_line(state, block, told) for block in blocks if (told := _told(state, block.facts))]
    if state.block:
        lines += [fact.text for fact in _told(state, plan.facts(state.block))[-MAX_LINES:]]
    heading = fixed("recap_finished" if lesson.finished else "recap", title=state.topic.title)
    state.say(heading + "\n" + bullets(lines) if lines else fixed("recap_nothing"))


def progress(state: TurnState) -> None:
    total = len(state.topic.facts)
    covered = len(state.beliefs.levels)
    standing = fixed("progress", covered=covered, total=total)
    part = place(state, "progress_part") if state.block else ""
    state.say(part, standing, _standing(state), _score(state))
    _name_parked(state)


def place(state: TurnState, phrase: str) -> str:
    """Where the present block stands in the plan. A second pass leaves out the numbers."""
    return fixed(
        f"{phrase}_again" if state.lesson.second_pass else phrase,
        title=state.topic.title,
        block=state.block.title if state.block else "",
        number=state.prepared.plan.number(state.block, state.lesson.done) if state.block else 0,
        total=len(state.topic.blocks),
    )


def closing(state: TurnState) -> None:
    """Says what was understood, on what evidence, and what was not."""
    topic, lesson = state.topic, state.lesson
    is_lost = lesson.parked and not any(map(state.beliefs.is_grounded, state.beliefs.levels))
    verdict = fixed("finished_none" if is_lost else "finished", title=topic.title)
    is_unchecked = topic.question_by_id and not (is_lost or _score(state))
    standing = "" if is_lost else _standing(state)
    state.say(verdict, standing, fixed("unverified") if is_unchecked else "")
    if topic.summary:
        state.say(state.lead("takeaway", topic.summary))
    _name_parked(state)
    never_told = topic.block_of.keys() - state.beliefs.levels.keys()
    left_out = len(never_told.union(lesson.skipped))
    if left_out or lesson.parked:
        omission = fixed("left_out", points=counted("point", left_out)) if left_out else ""
        state.say(omission, fixed("come_back", title=topic.title))


def _told(state: TurnState, facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.id in state.beliefs.levels]


def _line(state: TurnState, block: Block, facts: Sequence[Fact]) -> str:
    gist = block.summary or next((fact for fact in facts if fact.essential), facts[0]).text
    if gist.lower().startswith(block.title.lower() + " "):
        return gist
    text = continuing(gist, state.prepared.common_words)
    return fixed("summary_line", title=block.title, text=text)


def _standing(state: TurnState) -> str:
    """How many facts were shown in answers, how many only seem clear, and how many do not."""
    beliefs = state.beliefs
    grounded = sum(map(beliefs.is_grounded, beliefs.levels))
    shown = sum(map(beliefs.is_shown, beliefs.levels))
    counts = {"shown": shown, "claimed": grounded - shown, "shaky": len(beliefs.levels) - grounded}
    parts = [fixed(f"standing_{name}", count=count) for name, count in counts.items() if count]
    return fixed("standing", parts=", ".join(parts)) if parts else ""


def _score(state: TurnState) -> str:
    results = [right for right in state.lesson.asked.values() if right is not None]
    return fixed("score", right=sum(results), total=len(results)) if results else ""


def _name_parked(state: TurnState) -> None:
    parked = state.facts(state.lesson.parked)
    if len(parked) > MAX_PARKED_NAMED:
        titles = dict.fromkeys(state.topic.block_of[fact.id].title for fact in parked)
        blocks = listed([fixed("quoted", text=title) for title in titles][:MAX_LINES])
        state.say(fixed("parked_blocks", points=counted("point", len(parked)), blocks=blocks))
    elif parked:
        state.say(fixed("parked_facts") + "\n" + bullets(fact.text for fact in parked))
