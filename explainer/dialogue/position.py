"""The lesson's place in the plan: which block is next, and how its section is named."""

from dataclasses import replace

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import fixed
from howcome.explainer.planning.contents import section_title, short_title
from howcome.explainer.topic import Block, Fact

MAX_UNCHECKED_BLOCKS = 8


def next_block(state: TurnState) -> Block | None:
    """Find the block to go on with after the present one, which has something left to teach."""
    plan = state.prepared.plan
    passed = {*state.lesson.done, *([state.lesson.block] if state.lesson.block else [])}
    while block := plan.next_block(passed, state.beliefs):
        if any(state.still_open(block.facts)):
            return block
        passed.add(block.id)
    return None


def move_to(state: TurnState, block: Block | None) -> None:
    """Close the present block and the empty ones that wait before `block`, and enter that."""
    _close_block(state)
    plan, done = state.prepared.plan, dict.fromkeys(state.lesson.done)
    for earlier in plan.blocks[: plan.blocks.index(block) if block else None]:
        if earlier.id not in done and not any(state.still_open(earlier.facts)):
            done[earlier.id] = None
    state.lesson = replace(state.lesson, block=block.id if block else None, done=tuple(done))


def announce(state: TurnState, fact: Fact) -> str:
    """Return the heading above a fact that is being told, unless it was the last to be given."""
    block = state.topic.block_of[fact.id]
    title = section_title(block)
    if title == state.lesson.section or len(state.contents.sections) < 2:
        return ""
    state.lesson = replace(state.lesson, section=title)
    is_in_order = block is state.block and not state.lesson.side_trip
    return place(state, "part") if is_in_order else fixed("part_again", block=short_title(block))


def place(state: TurnState, phrase: str) -> str:
    """Say where the present block stands in the plan. A second pass leaves out the numbers."""
    block = state.block
    assert block is not None
    has_number = not state.lesson.second_pass and state.contents.section_of[block.id].key_points
    return fixed(
        phrase if has_number else f"{phrase}_again",
        title=state.topic.title,
        block=short_title(block),
        number=state.prepared.plan.number(block, state.lesson.done),
        total=len(state.contents.sections),
    )


def _close_block(state: TurnState) -> None:
    block = state.lesson.block
    if block is None:
        return
    lesson = state.prepared.profile.close_block(state.beliefs, state.lesson)
    unchecked = tuple(dict.fromkeys((*lesson.unchecked, block)))[-MAX_UNCHECKED_BLOCKS:]
    done = tuple(dict.fromkeys((*lesson.done, block)))
    state.lesson = replace(lesson, block=None, done=done, unchecked=unchecked)
