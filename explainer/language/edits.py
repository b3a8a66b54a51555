"""Small changes between two texts, which the sentence models tend to overlook."""

from difflib import SequenceMatcher

from howcome.explainer.language.words import SYNONYMS, is_same_word, keywords, stem, words

NEARLY_VERBATIM = 0.85  # the share of their words that two texts have in common, in order
MIN_WORDS = 12  # in a shorter text, the models do notice one word


def has_word_replaced(source: str, text: str) -> bool:
    """Tell whether a text copies a long source but for a word, as with "rises" for "falls"."""
    theirs, ours = words(source), words(text)
    matcher = SequenceMatcher(None, theirs, ours, autojunk=False)
    if len(theirs) < MIN_WORDS or matcher.ratio() < NEARLY_VERBATIM:
        return False
    return any(
        not _may_stand_for(ours[start:end], theirs[their_start:their_end])
        for change, their_start, their_end, start, end in matcher.get_opcodes()
        if change == "replace"
    )


def has_swapped_roles(source: str, text: str) -> bool:
    """Tell whether two words have changed places, as in "low to high" for "high to low"."""
    shared = set(keywords(source)) & set(keywords(text))
    theirs, ours = ([word for word in keywords(it) if word in shared] for it in (source, text))
    changed = [(one, other) for one, other in zip(theirs, ours, strict=False) if one != other]
    if len(changed) != 2 or changed[0] != changed[1][::-1]:
        return False
    one, other = changed[0]
    first, second = (
        " ".join(stem(it) for it in words(said) if it != "the") for said in (source, text)
    )
    # No role changes from "the last three" to "the three last", nor in the passive voice.
    are_neighbours = f"{one} {other}" in first and f"{other} {one}" in second
    is_passive = (f" by {other}" in first) != (f" by {one}" in second)
    return not (are_neighbours or is_passive or f"{one} and {other}" in first)


def _may_stand_for(typed: list[str], meant: list[str]) -> bool:
    ours, theirs = (
        [SYNONYMS.get(word, word) for word in keywords(" ".join(it))] for it in (typed, meant)
    )
    return not (ours and theirs) or any(is_same_word(a, b) for a in ours for b in theirs)
