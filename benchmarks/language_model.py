"""What the language model in HOWCOME_LLM_URL and HOWCOME_LLM_MODEL adds, whether fit or not.

PUBLIC_DATA=... python benchmarks/language_model.py additions FILE
PUBLIC_DATA=... python benchmarks/language_model.py grading ANSWERS | replies ARTICLES | why
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import yaml
from checks.answers import answers
from questions.cases import models, xquad
from why_reading import score as why_reading

from howcome.explainer.authoring.enrichment import KINDS, enrich
from howcome.explainer.formats.files import draft
from howcome.explainer.questions.grader import second_opinion
from howcome.explainer.questions.grading import Judgement, grade
from howcome.explainer.retrieval.composing import ComposingRetriever
from howcome.explainer.retrieval.index import TopicIndex
from howcome.explainer.retrieval.passages import quotations
from howcome.explainer.retrieval.reranking import RerankingRetriever
from howcome.explainer.retrieval.retriever import Context
from howcome.service.language_model.client import Client, NonsenseError
from howcome.service.language_model.tasks import ModelComposer, ModelGrader, ModelWhyReader
from howcome.service.language_model.writer import SECONDS, ModelWriter
from howcome.service.setup.settings import Settings
from howcome.service.skills.why.reading.grounding import ground
from howcome.service.skills.why.reading.results import Understood
from howcome.service.skills.why.second_reading import read_with_model
from howcome.service.state.inquiry import PartialQuery

SETTINGS = Settings()
CLIENT = Client(SETTINGS)
EMBED, ENCODERS = models()
ASKED = Counter()


def ask(prompt, schema):
    ASKED[prompt.task] += 1
    with suppress(NonsenseError):
        return CLIENT.ask(prompt, schema, SECONDS)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def additions(file):
    """The share kept of each kind. To label those, read what `topic draft --enrich` writes."""

    def revise(outline):
        tally = enrich(outline, ModelWriter(CLIENT, SETTINGS.cache), ENCODERS, lambda *_: None)
        row("addition", "proposed", "kept")
        for kind in KINDS:
            row(kind, tally.proposed[kind], tally.kept[kind])

    draft(Path(file), None, revise=revise)


def grading(count):
    verdicts = Counter()
    for _, question, text, is_right in random.Random(0).sample([*answers("held_out")], int(count)):
        alone = helped = grade(question, text, EMBED, ENCODERS.entail)
        if alone is Judgement.UNSURE:
            opinion = second_opinion(ModelGrader(ask), question, text, EMBED, ENCODERS.entail)
            helped = opinion.judgement
        for grader, verdict in (("rules", alone), ("with the model", helped)):
            verdicts.update([(grader, is_right, verdict), (grader, is_right)])
    row("grader", "answers", "count", "marked right", "marked wrong")
    for grader in ("rules", "with the model"):
        for is_right in (True, False):
            marked = (verdicts[grader, is_right, it] for it in (Judgement.RIGHT, Judgement.WRONG))
            row(grader, "right" if is_right else "wrong", verdicts[grader, is_right], *marked)


def replies(articles):
    counts = Counter()
    for topic, cases in islice(xquad("held_out"), int(articles)):
        plain = RerankingRetriever(TopicIndex(topic, EMBED, None), ENCODERS)
        retriever = ComposingRetriever(plain, ModelComposer(ask), ENCODERS)
        for case in filter(lambda case: case.is_covered, cases):
            found = retriever.answer(case.question, Context())
            quoted = " ".join(quotations(found.passages))
            counts.update(questions=1, worded=bool(found.reply))
            for name, text in (("quoted", quoted), ("with the model", found.reply or quoted)):
                counts[name, "right"] += case.is_answered_by(text, ())
                counts[name, "words"] += len(text.split())
    row("replies", "questions", "answer in the reply", "words")
    for name in ("quoted", "with the model"):
        words = counts[name, "words"] / counts["questions"]
        row(name, counts["questions"], counts[name, "right"], f"{words:.1f}")
    print(f"{counts['worded']} of the model's replies passed the checks.")


def why():
    """The questions of why_reading/ that the rules ask back about."""
    catalogue = SimpleNamespace(model=SimpleNamespace(why_reader=ModelWhyReader(ask)), embed=EMBED)
    counts = Counter()
    for file in sorted(Path(why_reading.__file__).parent.glob("*.yaml")):
        for world, questions in yaml.safe_load(file.read_text()).items():
            agent = why_reading.agent_of(world)
            for text, label in questions.items():
                label, query = label.removeprefix("ask or "), PartialQuery(text)
                is_what_if = label.startswith(why_reading.WHAT_IF) or text.startswith("what if")
                if is_what_if or isinstance(ground(agent, query, EMBED), Understood):
                    continue
                read = read_with_model(catalogue, agent, query)
                if not isinstance(read, Understood):
                    counts["still asked back"] += 1
                elif label != "ask" and why_reading.is_the_question(agent, read, label):
                    counts["read rightly"] += 1
                else:
                    counts["misread"] += 1
    print(dict(counts))


if __name__ == "__main__":
    {each.__name__: each for each in (additions, grading, replies, why)}[sys.argv[1]](
        *sys.argv[2:]
    )
    print(f"{CLIENT.name} was asked {ASKED.total()} times for a chat's tasks.")
