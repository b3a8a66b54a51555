"""Judges whether a written question is sensible: worth knowing, clear alone and with one answer.

The rules that write questions see only their form. This regression also sees what is asked about.
benchmarks/key_points/fit_questions.py fits it.
"""

import math
from collections import Counter
from collections.abc import Sequence

from howcome.explainer.key_points import rules
from howcome.explainer.key_points.genres import is_example, is_past
from howcome.explainer.key_points.models import SpanReader
from howcome.explainer.key_points.prose import plain_sentences, stems
from howcome.explainer.key_points.references import points_back
from howcome.explainer.key_points.terms import DEFINING_PROBE, NAMING_PROBE
from howcome.explainer.key_points.weights import log_odds
from howcome.explainer.language.dictionary import frequency
from howcome.explainer.language.words import word_class, words
from howcome.explainer.questions.writing.proposals import GAP, Proposal
from howcome.explainer.topic import Block, Fact

MAX_MARGIN = 12  # the reader's log-odds
MAX_NAME_WORDS = 4  # of an answer that names a thing, and says nothing of it


class Worth:
    """Scores the questions on the facts of one document."""

    def __init__(self, blocks: Sequence[Block], reader: SpanReader, genre: str) -> None:
        self._reader = reader
        self._genre = genre
        facts = [fact for block in blocks for fact in block.facts]
        self._fact_count = len(facts)
        self._uses = Counter(word for fact in facts for word in stems(fact.text))

    def score(self, proposal: Proposal, fact: Fact, heading: str) -> float:
        """Give the log-odds that a question on a fact is sensible."""
        return log_odds("question", self.features(proposal, fact, heading))

    def features(self, proposal: Proposal, fact: Fact, heading: str) -> dict[str, float]:
        """Describe a question by its kind, its wording and its answer."""
        prompt = proposal.prompt.rpartition("“")[2] if GAP in proposal.prompt else proposal.prompt
        is_name = len(proposal.answer.split()) <= MAX_NAME_WORDS
        told = stems(fact.text)
        return {
            f"kind={proposal.kind}": 1,
            f"kind={proposal.kind} in {self._genre}": 1,
            f"kind={proposal.kind} with options": bool(proposal.wrong),
            "options": bool(proposal.wrong),
            "essential": fact.essential,
            "share_asked": len(stems(f"{prompt} {proposal.answer}") & told) / max(len(told), 1),
            **_wording(prompt, proposal.answer, fact),
            **(self._name(proposal, prompt, fact, heading) if is_name else {}),
        }

    def _name(self, proposal: Proposal, prompt: str, fact: Fact, heading: str) -> dict[str, float]:
        """Describe a short answer: how rare it is, and whether the reader takes it for a term."""
        answer = proposal.answer.strip("`")
        if not any(map(str.isalpha, answer)) or proposal.kind == "yes or no":
            return {}
        own, text = stems(answer), " ".join(plain_sentences(fact.text))
        uses = min((self._uses[word] for word in own), default=0)
        named, meant = self._reader.find_spans(
            [(NAMING_PROBE, text), (DEFINING_PROBE.format(term=answer), text)]
        )
        return {
            "commonness": math.log1p(min(map(frequency, answer.split()))) / 4,
            "one_word": len(answer.split()) == 1,
            "capital": answer[0].isupper(),
            "uses": math.log1p(uses) / 2,
            "pervasive": uses / self._fact_count,
            "in_heading": bool(own) and own <= stems(heading),
            "echo": not own.isdisjoint(stems(prompt)),
            "named": stems(text[named.start : named.end]) == own,
            "explained": max(min(meant.margin / MAX_MARGIN, 1), -1),
        }


def _wording(prompt: str, answer: str, fact: Fact) -> dict[str, float]:
    said, asked = words(prompt), stems(prompt)
    sentences = plain_sentences(fact.text) or ("",)
    sentence = max(sentences, key=lambda text: len(stems(text) & (asked | stems(answer))))
    before_gap, gap, _ = prompt.partition(GAP)
    return {
        "prompt_length": math.log(1 + len(said)) - 3,
        "answer_length": math.log(1 + len(answer.split())) / 2,
        "leans_back": points_back(sentence),
        "pronoun": not word_class("anaphors").isdisjoint(said[:4] + words(answer)),
        "gap_opens": bool(gap) and len(before_gap.split()) < 2,
        "gap_in_condition": bool(gap) and "if" in words(before_gap.rpartition(",")[2]),
        "example": is_example(sentence),
        "past": is_past(sentence),
        "duty": rules.is_duty(sentence),
        "rule_figure": rules.has_rule_figure(sentence),
        "code": "`" in answer,
        "yes": answer == "yes",
    }
