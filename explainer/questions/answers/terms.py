"""A short reply without the answer's words: plainly another thing, or perhaps a synonym."""

from rapidfuzz.distance import OSA

from howcome.explainer.language.dictionary import is_word, lemmas
from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    OPPOSITES,
    stem,
    words,
)
from howcome.explainer.questions.answers.judgement import Judgement, right_if
from howcome.explainer.questions.answers.phrases import content, signs
from howcome.explainer.questions.answers.replies import said
from howcome.explainer.questions.answers.spelling import is_meant, is_near
from howcome.explainer.retrieval.models import Embed, Entail
from howcome.explainer.topic import Question

MAX_WORDS = 3
LOOK_ALIKE = 0.7  # the share of their letters
EXCLUDES, LIKELY_EXCLUDES = 0.98, 0.9  # chances that two answers contradict each other
ENTAILS = 0.97
UNRELATED = 0.2  # these four are cosines
MAY_BE_SYNONYM = 0.55
PARAPHRASE = 0.7
PARAPHRASE_MARGIN = 0.1


def judge(
    question: Question, text: str, embed: Embed | None, entail: Entail | None
) -> Judgement | None:
    """Grade a reply that names another term than the key."""
    typed, key = content(text), content(question.answer)
    if not (typed and key) or max(len(typed), len(key)) > MAX_WORDS or not _names_a_thing(text):
        return None
    extra = [word for word in typed if not any(is_meant(word, other) for other in key)]
    lacking = [word for word in key if not any(is_meant(other, word) for other in typed)]
    if not (extra and lacking):
        return Judgement.WRONG if signs(text) != signs(question.answer) else None
    pairs = [(word, other) for word in extra for other in lacking]
    if any(are_rivals(word, other) for word, other in pairs):
        return Judgement.WRONG
    if embed and entail and _is_synonym(text, question, embed, entail):
        return Judgement.RIGHT
    if _may_be_short_for(extra, lacking) or _is_symbol(text):
        return Judgement.UNSURE
    if near := [word for word, other in pairs if is_near(word, other)]:
        return Judgement.WRONG if all(map(is_word, near)) else None
    if _is_name(question.answer):
        return Judgement.WRONG if "NOUN" in _parts(typed[-1]) else None
    if not (is_word(typed[-1]) and _parts(typed[-1]) & _parts(key[-1])):
        return None
    right = (question.answer, *question.also_right)
    return Judgement.WRONG if all(_is_other(text, it, embed, entail) for it in right) else None


def _is_synonym(text: str, question: Question, embed: Embed, entail: Entail) -> bool:
    """Either model alone takes "thirsty" for "hungry", or "gain" for "loss". Both must agree."""
    key, text = question.answer, " ".join(said(text))
    if question.distractors or _is_name(key) or _similarities(text, (key,), embed)[0] < PARAPHRASE:
        return False
    return _either_way(text, key, entail)[1] > ENTAILS


def _either_way(text: str, key: str, entail: Entail) -> list[float]:
    """Give the chances that two answers contradict and entail each other, each the lesser."""
    one, other = (f"The answer is {answer}." for answer in (text, key))
    forwards, backwards = entail(one, [other])[0], entail(other, [one])[0]
    return [float(min(pair)) for pair in zip(forwards, backwards, strict=True)]


def _is_symbol(text: str) -> bool:
    """As "Hg" is, which stands for a word that it does not resemble."""
    return len(text) == 2 and text.istitle()


def _is_other(text: str, key: str, embed: Embed | None, entail: Entail | None) -> bool:
    """To embeddings, "cat" is as near to "dog" as "lift" is to "elevator"."""
    if embed is None:
        return True
    likeness = _similarities(text, (key,), embed)[0]
    if entail is None or likeness < UNRELATED:
        return likeness < MAY_BE_SYNONYM
    contradiction = _either_way(text, key, entail)[0]
    return contradiction > (EXCLUDES if likeness >= MAY_BE_SYNONYM else LIKELY_EXCLUDES)


def nearest_option(question: Question, text: str, embed: Embed) -> Judgement | None:
    """A paraphrase counts if it is clearly nearer to one of the expected answers."""
    wrong = (*question.distractors, *question.also_wrong)
    if not wrong or not NEGATIONS.isdisjoint(content(text)):
        return None
    to_right = _similarities(text, (question.answer, *question.also_right), embed)[0]
    to_wrong = _similarities(text, wrong, embed)[0]
    is_clear = (
        max(to_right, to_wrong) >= PARAPHRASE and abs(to_right - to_wrong) >= PARAPHRASE_MARGIN
    )
    return right_if(to_right > to_wrong) if is_clear else None


def _similarities(text: str, answers: tuple[str, ...], embed: Embed) -> list[float]:
    """The highest first."""
    return sorted(map(float, embed(answers) @ embed([text])[0]), reverse=True)


def _names_a_thing(text: str) -> bool:
    """Unlike "I like turtles", and "capital of Peru", which describes one or asks for it."""
    typed = content(text)
    is_phrase = (FUNCTION_WORDS | NEGATIONS).isdisjoint(typed[:-1]) and " of " not in text
    is_phrase &= len(typed) < MAX_WORDS or "my" not in words(text)  # "my aunt takes it"
    return is_phrase and typed[-1] not in FUNCTION_WORDS - {"a", "i"}


def are_rivals(typed: str, meant: str) -> bool:
    """Opposites, codes such as "B6" and "B12", or terms as alike as "meiosis" and "mitosis"."""
    are_codes = not (typed.isalpha() or meant.isalpha())
    look_alike = typed[0] == meant[0] and typed[-3:] == meant[-3:] and is_word(typed)
    look_alike &= OSA.normalized_similarity(typed, meant) >= LOOK_ALIKE
    return OPPOSITES.get(typed) == meant or are_codes or look_alike


def _may_be_short_for(one: list[str], other: list[str]) -> bool:
    """As "UK" is for "United Kingdom" and "lab" for "laboratory"; or made of the same stem."""
    short, long = sorted((one, other), key=lambda phrase: len("".join(phrase)))
    initials = "".join(word[0] for word in long)
    is_acronym = len(long) > 1 and len(short) == 1 and short[0].startswith(initials[:2])
    is_clipped = len(short[0]) > 1 and long[0].startswith(short[0])
    return is_acronym or is_clipped or stem(short[-1]) == stem(long[-1])


def _is_name(answer: str) -> bool:
    last = answer.split()[-1]
    return last.istitle() and (not lemmas(last) or len(answer.split()) > 1)


def _parts(word: str) -> set[str]:
    return set(lemmas(word)) or {"NOUN"}
