"""What kind of thing a sentence or a heading says: an example, a story, or talk about the text."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from howcome.explainer.key_points.placed_fact import PlacedFact, paragraphs_of
from howcome.explainer.key_points.prose import CODE, TOKEN, masked, tag
from howcome.explainer.language.dictionary import verb_forms
from howcome.explainer.language.sentences import leans_back
from howcome.explainer.language.words import any_of, word_class

MAX_HEADING_WORDS = 4  # of one that only names a part of a book
MIN_OWN_WORDS = 4  # besides links and addresses

_EXAMPLE = re.compile(
    r"^\W*(?:\w+,? ){0,2}?(?:for (?:example|instance)|e\.g\.)"
    r"|^here(?:['\u2019]s| is| are) (?:\S+ ){0,3}examples?\b"
    r"|^as an? (?:\w+ )?(?:example|illustration)"
    r"|^[^,]{0,80},? for (?:example|instance),|\bexemplif|, let['\u2019]s say\b"
    rf"|^(?:\w+,? )?(?:let['\u2019]s |let us |we )?(?:{any_of('supposing')})\b"
    r"|^(?:\w+ ){0,3}examples?(?: of [^,.]{1,60})?(?: (?:is|are|would|include)|:)"
    r"|\b(?:this|our|that|above|following|previous) example\b",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"\A\W*Fig(?:ure|\.) [\d.]+\W* [A-Z]|[(;] ?(?:[Pp]hoto )?[Cc]redit(?: \w)?:|\(Photo courtesy"
)
_PART = rf"(?:{any_of('parts_of_text')})s?"
_ABOUT_THE_TEXT = re.compile(
    rf"\b(?:this|these|(?:next|following|previous|later|earlier|last|another|other)) {_PART}\b"
    r"|\b(?:we|you)(?: will| shall|['\u2019]ll| have|['\u2019]ve)(?: \w+)? "
    rf"(?:{any_of('telling')})"
    r"(?:e?d|n|t)?\b(?!(?<=see) an? )"
    rf"|^we (?:{any_of('telling')}) (?:how|what|why|the|several|some)\b"
    rf"|^(?:\w+,? )?let(?:['\u2019]s| us) (?:\w+ )?(?:{any_of('telling')})\b"
    r"|\byou(?: will| should|['\u2019]ll) be able to:?$"
    rf"|^\W*(?:(?:please |also )?(?:see|refer to|watch|visit|check out|read more|before reading)"
    rf"|{_PART} \d)"
    r"|\b(?:found|available) (?:at|from|on) (?:https?://|www\.)"
    r"|^for (?:a )?(?:more|further|full)\b[^,]*, (?:please )?(?:see|refer|read|consult)\b"
    r"|\b(?:more|further|detailed|additional) (?:details?|information|info|reading)\b"
    r"(?=.*\b(?:see|found|available|given|provided|visit|read|refer|check)\b)"
    r"|\b(?:thanks(?! to)|thank you|grateful|indebted|all rights reserved|isbn|doi)\b"
    r"|^copyright \S*\d"
    r"|\bthanks to (?-i:[A-Z])|©",
    re.IGNORECASE,
)
_CROSS_REFERENCE = re.compile(r"\b(?:in|to|see) (?:Appendix|Chapter|Section) [A-Z\d]\b")
_BOOK = re.compile(r"(?:[A-Z]\w+ (?:\w{1,4} )?){2}(?:\w+ )?(?:edited )?by [A-Z]\w+ [A-Z]\. [A-Z]")
_AS_SAID = re.compile(r"^(?:As|Unlike|Like|Recall)\b[^,]*,|\([^()]*\)")
_ADDRESS = re.compile(r"!?\[[^\[\]]*\]\([^()]*\)|\S*(?:://|www\.|\w@\w)\S*")
_REFERENCE = re.compile(r"(?:[A-Z][\w-]+, (?:[A-Z]\. ?)+.*|(?:[A-Z]\. ?)+[A-Z].*)\(\d{4}\w?\)[.,]")
# Any style of citation has a year, and a volume, pages or an address after it.
_CITATION = re.compile(r"\((?:1[89]|20)\d\d\)(?:: \d+|\.$)|\bno\. \d+ \(|\bet al\.,? [\"\u201c]")
_TASK = re.compile(rf"^(?:\d+\. )?(?:{any_of('setting_tasks')}) |_{{3}}")
_NARRATOR = re.compile(r"(?:^|[a-z,] )I[ '\u2019][a-z]|\b[Mm]y \w")


class Genre(Enum):
    """What a whole document is for."""

    EXPOSITION = auto()  # it explains a subject, as a textbook does
    HANDBOOK = auto()  # it says what the reader must do, may do or gets
    MANUAL = auto()  # much of it is about code


class Part(Enum):
    """What a section is to its document, as far as its heading tells."""

    BODY = auto()
    EXAMPLE = auto()
    SUMMARY = auto()  # also a glossary, which says what matters in the body
    OBJECTIVES = auto()  # a list of them, after which the body may start without a heading
    APPARATUS = auto()  # a preface, thanks, references and the like


@lru_cache(maxsize=2**13)
def part_of(heading: str) -> Part:
    """Tell a section's part from its own heading or that of a section above it."""
    for title in reversed(heading.split(": ")):
        name = re.sub(r"\(\d+ of \d+\)|^\W*(?:appendix \w\b)", "", title.lower())
        said = re.findall(r"[^\W\d_]+", name)
        said = [word for word in said if word not in word_class("heading_fillers")]
        for part in (Part.APPARATUS, Part.SUMMARY, Part.OBJECTIVES, Part.EXAMPLE):
            names = word_class(f"{part.name.lower()}_headings")
            if 0 < len(said) <= MAX_HEADING_WORDS and "_".join(said) in names:
                return part
    return Part.BODY


@lru_cache(maxsize=2**13)
def is_example(sentence: str) -> bool:
    """Tell whether a sentence is announced as an example or a supposed case."""
    return _EXAMPLE.search(sentence) is not None


@lru_cache(maxsize=2**13)
def is_past(sentence: str) -> bool:
    """Tell whether the first verb of a sentence that shows a tense is in the past."""
    words = TOKEN.findall(sentence)
    for before, word, after in zip(["^", *words], words, [*words[1:], "$"], strict=False):
        if word in ("was", "were", "had", "did"):
            return True
        if word in word_class("auxiliaries"):
            return False
        forms = verb_forms(word) if word.islower() else frozenset()
        follows_subject = re.search("NOUN|UNKNOWN|^(s?he|they|we|i)$", tag(before))
        is_participle = "VBN" in forms and after in ("by", "in", "to", "with", "as", "on", "for")
        if follows_subject and "VBD" in forms and "VB" not in forms and not is_participle:
            return word not in ("called", "termed", "named")
        if follows_subject and "VBZ" in forms and "NOUN" not in tag(word):
            return False
    return False


@lru_cache(maxsize=2**13)
def is_aside(sentence: str) -> bool:
    """Tell whether a sentence teaches nothing: it asks, points elsewhere, thanks or reminisces."""
    prose = masked(_AS_SAID.sub("", sentence)).strip()
    is_anecdote = _NARRATOR.search(re.sub(r"[\"\u201c].*", "", prose)) and is_past(prose)
    is_question = prose.rstrip('"\u201d)').endswith("?")
    points_away = any(form.search(prose) for form in (_ABOUT_THE_TEXT, _CROSS_REFERENCE, _BOOK))
    return bool(is_question or is_anecdote or points_away)


def in_captions(facts: Sequence[PlacedFact]) -> set[int]:
    """Find the facts of the paragraphs that describe a figure, or give its credits."""
    return {
        index
        for paragraph in paragraphs_of(facts)
        if _CAPTION.search("\n".join(facts[member].text for member in paragraph))
        for index in paragraph
    }


def in_exercises(facts: Sequence[PlacedFact]) -> set[int]:
    """Find the facts of the sections that mostly set tasks or ask, whatever their heading."""
    found: set[int] = set()
    for _, section in groupby(enumerate(facts), lambda placed: placed[1].section):
        texts = {index: fact.text for index, fact in section}
        tasks = sum(bool(_TASK.search(text)) or text.endswith("?") for text in texts.values())
        if 2 * tasks > len(texts):
            found.update(texts)
    return found


def sums_up(fact: PlacedFact) -> bool:
    """Tell whether a fact belongs to a summary, a glossary or a list of objectives."""
    is_listed = fact.typesetting.is_item or "\n" in fact.text or fact.scope.endswith(":")
    part = part_of(fact.heading)
    return part is Part.SUMMARY or (part is Part.OBJECTIVES and is_listed)


def is_background(fact: PlacedFact) -> bool:
    """Tell whether a fact holds nothing to teach."""
    if sums_up(fact) or part_of(fact.heading) is Part.APPARATUS or _REFERENCE.match(fact.text):
        return True
    if fact.typesetting.is_item and _CITATION.search(fact.text):
        return True
    if "```" in fact.text or "$$" in fact.text or not fact.sentences:
        return False
    lead_in = fact.scope or fact.sentences[0]
    if lead_in.endswith(":") and re.search(r"\b(able to|will learn|objectives?)\b", lead_in):
        return is_aside(lead_in)
    items = re.findall(r"(?m)^ *- (.*)", fact.text)
    if items and not any(_ADDRESS.sub("", item).strip(" .") for item in items):
        return True
    unlinked, links = _ADDRESS.subn("", fact.text)
    if links and len(re.findall(r"\w+", CODE.sub("", unlinked))) < MIN_OWN_WORDS * links:
        return not re.search(r"\d", "".join(fact.sentences))  # a figure may be a link's label
    if links and is_aside(fact.opening) and all(map(leans_back, fact.sentences[1:])):
        return True  # the rest only describes what is linked to
    return all(map(is_aside, fact.sentences))
