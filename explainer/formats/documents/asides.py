"""Sections that end before the next heading: a box, and a list of objectives."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.formats.documents.blocks import Block, Heading, Paragraph, plain
from howcome.explainer.key_points.genres import Part, part_of


def lists_objectives(heading: Heading) -> bool:
    """Tell whether a heading announces what a lesson is to teach."""
    return part_of(plain(heading.spans)) is Part.OBJECTIVES


def with_text_resumed(blocks: Sequence[Block]) -> list[Block]:
    """Put the text that follows a box under the heading that it had before the box.

    If it had none, it goes to the start. The headings must have their final levels.
    """
    sections = [it for it in blocks if isinstance(it, Heading) and it.level]
    looks = [it.look for it in sections if it.look and not it.is_boxed]
    if not (looks and any(it.is_boxed for it in sections)):
        return list(blocks)
    largest, start = max(looks), next(at for at, it in enumerate(blocks) if it is sections[0])
    opening, rest = list(blocks[:start]), list[Block]()
    target, main = rest, None
    box: Heading | None = None
    has_text = False  # a frame around a heading alone is only its ornament
    for block in blocks[start:]:
        if isinstance(block, Heading):
            target, has_text = rest, False
            box = block if block.is_boxed and block.look and block.look <= largest else None
            main = main if box or lists_objectives(block) else block
        elif box and isinstance(block, Paragraph) and plain(block.spans) and not block.is_footnote:
            if block.is_boxed:
                has_text = True
            elif not has_text:
                main, box = box, None
            else:
                rest += [replace(main, place=block.place)] if main else []
                target, box = rest if main else opening, None
        target.append(block)
    return opening + rest
