"""Which rule of a world a what-if lifts, by the meaning of its words."""

import re
from collections.abc import Sequence

from howcome.explainer import Embed
from howcome.rl_explain import Transform
from howcome.rl_explain.model import Rule
from howcome.service.skills.why.reading.english import (
    FUNCTION_WORDS,
    LIGHT_VERBS,
    normalised,
    stem,
    stems,
)

SIMILAR = 0.4
AHEAD = 0.06
SHARED_WORDS = 0.25
SIMILAR_WORD = 0.5
# How far the words that a rule lacks may draw a clause away from it. With no word that lifts a
# rule, they must bring it as much nearer.
DRIFT = 0.08

# Embeddings find "more walls" as near to "no walls" as can be, so direction is read from words.
_STRICTER = re.compile(
    r"\b(?:more|less|extra|another|additional|always|every|harder|worse|only)\b"
)
_ABSENT = re.compile(r"\b(?:no|none|without|gone|removed?|vanish\w*|disappear\w*)\b")
_DENIED = re.compile(r"\b(?:no|not|never)\b")
_LIFTING = re.compile(
    rf"{_ABSENT.pattern}|\b(?:not|never|nothing|false|free|any\w*|unlimited|infinite|endless"
    r"|\w+less|ignored?|off|can|could|allowed|able|matter\w*|issue|problem)\b"
)


def rule_lifted(
    transforms: Sequence[Transform], clause: str, embed: Embed
) -> tuple[Transform | None, list[Transform]]:
    """The transform that a normalised clause asks for, if that is plain; and the nearest ones."""
    ranked = _by_likeness([each for each in transforms if _is_a_rule(each)], clause, embed)
    if not ranked:
        return None, []
    (score, best), *others = ranked
    is_clear = score >= max([SIMILAR, *(other + AHEAD for other, _ in others)])
    is_named = stems(_LIFTING.sub("", clause)) == stems(best.rule.subject)
    is_meant = (is_clear or is_named) and _goes_the_same_way(best.rule, clause)
    return best if is_meant and _fits(best, clause, embed) else None, [
        transform for _, transform in ranked
    ]


def _is_a_rule(transform: Transform) -> bool:
    """Rewards and time limits are asked for by number."""
    return transform.kind not in ("reward", "time_limit")


def _by_likeness(
    transforms: Sequence[Transform], clause: str, embed: Embed
) -> list[tuple[float, Transform]]:
    """For each subject, the plainest way to lift it, by how near the clause comes to any."""
    if not transforms:
        return []
    rules = [each.rule for each in transforms]
    texts = [text for r in rules for text in (r.without, r.fact, r.event or r.fact)]
    likeness = (embed(texts) @ embed([clause])[0]).reshape(len(rules), -1).max(axis=1)
    said, stricter = stems(clause), set(_STRICTER.findall(clause))
    best: dict[str, tuple[float, Transform]] = {}
    for transform, near in zip(transforms, likeness.tolist(), strict=True):
        rule = transform.rule
        shared = said & stems(f"{rule.without} {rule.subject}")
        score = near + SHARED_WORDS * len(shared) / max(len(said), 1)
        earlier, plainest = best.get(rule.subject, (0.0, transform))
        is_asked_for = stricter & set(rule.without.split()) and score > earlier
        best[rule.subject] = max(score, earlier), transform if is_asked_for else plainest
    return sorted(best.values(), key=lambda scored: -scored[0])


def _goes_the_same_way(rule: Rule, clause: str) -> bool:
    belief = normalised(rule.without)
    if set(_STRICTER.findall(clause)) - set(belief.split()) and not _LIFTING.search(clause):
        return False
    if re.search(r"\b(?:(?:could|can) not|never)\b", clause) and re.search(r"\bcould\b", belief):
        return False
    if _DENIED.search(belief):
        # Without a word that lifts, the clause may as well state the rule as deny it.
        return bool(_LIFTING.search(clause))
    # "No walls" lifts "it cannot walk through walls", but "no apples" does not make them regrow.
    return not _ABSENT.search(clause) or bool(_DENIED.search(normalised(rule.fact)))


def _fits(transform: Transform, clause: str, embed: Embed) -> bool:
    """Whether the clause is about no more than the rule: "an angry passenger" is."""
    rule = transform.rule
    own = normalised(f"{rule.without} {rule.fact} {rule.event} {rule.subject}").split()
    own = [word for word in dict.fromkeys(own) if word not in FUNCTION_WORDS]
    said = _LIFTING.sub("", clause).split()
    known = {*map(stem, own), *map(stem, FUNCTION_WORDS | LIGHT_VERBS)}
    new = [word for word in said if word != "," and stem(word) not in known]
    if new:
        likeness = (embed(new) @ embed(own).T).max(axis=1)
        new = [word for word, near in zip(new, likeness, strict=True) if near < SIMILAR_WORD]
    if not new:
        return True
    rest = " ".join(word for word in clause.split() if word not in new)
    whole, without_them = embed([clause, rest]) @ embed([rule.without])[0]
    drift = DRIFT if _LIFTING.search(clause) else -DRIFT
    return not _ABSENT.search(clause) and bool(whole >= without_them - drift)
