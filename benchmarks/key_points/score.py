"""Scores the key points and the written questions against a textbook's glossary and exam.

PUBLIC_DATA=... python benchmarks/key_points/score.py [tuning | held-out | OPENSTAX_CHECKOUT]

A term's defining sentence and a question's answering sentence are found as books.py says. A term
is asked for if it is the answer to a question. Asking for its meaning is counted apart.
"""

import sys
from collections import Counter
from pathlib import Path

from books import openstax, psychology, term_key, topic_of

from howcome.explainer.questions.writing.proposals import GAP
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings

FIGURES = {
    "words in key points": ("key words", "words"),
    "the same, with the scopes that they need": ("told words", "words"),
    "defining sentences held": ("definitions held", "terms"),
    "exam answers held": ("answers held", "exam"),
    "glossary terms that are a question's answer": ("terms asked", "terms"),
    "the same, or whose meaning is asked for": ("terms asked or recalled", "terms"),
    "key points with a question": ("key points asked", "key points"),
    "questions to 100 words": ("questions", "words"),
}


def counts(section, topic):
    """Count what the key points and the questions of one section hold."""
    held = " ".join(fact.text for fact in topic.key_points)
    scopes = {fact.scope for fact in topic.key_points if fact.scope not in held}
    questions = list(topic.question_by_id.values())
    terms = [term_key(term) for term in section.glossary]
    answers = {term_key(question.answer) for question in questions}
    prompts = (question.prompt for question in questions if GAP not in question.prompt)
    recalled = {term_key(prompt.removesuffix(" mean?")) for prompt in prompts}
    return {
        "words": sum(len(fact.text.split()) for fact in topic.facts),
        "key words": len(held.split()),
        "told words": len(held.split()) + sum(len(scope.split()) for scope in scopes),
        "terms": len(terms),
        "definitions held": sum(text in held for text in section.defining_sentences.values()),
        "exam": len(section.exam),
        "answers held": sum(text in held for text in section.answering_sentences),
        "terms asked": sum(term in answers for term in terms),
        "terms asked or recalled": sum(term in answers | recalled for term in terms),
        "key points": len(topic.key_points),
        "key points asked": len({question.fact for question in questions}),
        "questions": len(questions),
    }


def report(sections, models):
    total = Counter()
    for section in sections:
        total.update(counts(section, topic_of(section, models)))
    for figure, (part, whole) in FIGURES.items():
        share = 100 * total[part] / max(total[whole], 1)
        print(f"  {figure:<46}{share:6.1f}  ({total[part]} of {total[whole]})")


def main(book="held-out"):
    sections = list(openstax(book) if Path(book).is_dir() else psychology(book))
    print("With the models")
    report(sections, authoring_models(Settings()))
    print("Without them")
    report(sections, None)


if __name__ == "__main__":
    main(*sys.argv[1:])
