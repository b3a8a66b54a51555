"""A Rasa intent classifier: kernel ridge regression on meaning, words and spelling.

Embeddings alone confuse "clear" with "not clear" and stumble on typos, which word pairs and
letter groups catch. A kernel method scores a message that resembles no example near zero for
every intent, and that is what the fallback's threshold needs.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.pipeline import make_union

from .clauses import clauses
from .spelling import spelled_out

RIDGE = 0.1
MEANING_WEIGHT = 4  # against 1 for the words, and 1 for the letter groups
RANKED = 3
SUREST = 0.99  # only a button is certain
PLAIN = 0.6
COMMANDS = frozenset(
    {"progress", "quiz", "retest", "teach_missed", "review", "summarize", "recap", "overview"}
    | {"show_all", "everything", "essentials", "bigger_chunks", "smaller_chunks", "hint"}
)
FILE = "classifier.npz"

Matrix = NDArray[np.floating]


class _Kernel:
    """How much a message resembles each training example."""

    def __init__(self, texts: Sequence[str], vectors: Matrix) -> None:
        self._ngrams = make_union(
            TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"[\w']+|\?", sublinear_tf=True),
            TfidfVectorizer(ngram_range=(2, 4), analyzer="char_wb", sublinear_tf=True),
        )
        self._example_ngrams = self._ngrams.fit_transform(texts).T.tocsr()
        self._example_vectors = vectors.T

    def __call__(self, texts: Sequence[str], vectors: Matrix) -> Matrix:
        wording = (self._ngrams.transform(texts) @ self._example_ngrams).toarray()
        meaning = vectors @ self._example_vectors
        mean_cosine = (MEANING_WEIGHT * meaning + wording) / (MEANING_WEIGHT + 2)
        return np.asarray(np.exp(mean_cosine - 1))


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class KernelClassifier(GraphComponent, IntentClassifier):
    def __init__(self, storage: ModelStorage, resource: Resource) -> None:
        self._storage = storage
        self._resource = resource

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> KernelClassifier:
        return cls(model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **_inputs: object,
    ) -> KernelClassifier:
        classifier = cls(model_storage, resource)
        classifier._read()
        return classifier

    def train(self, training_data: TrainingData) -> Resource:
        examples = training_data.intent_examples
        texts, vectors = _features(examples)
        intents, labels = np.unique(
            [example.get(INTENT) for example in examples], return_inverse=True
        )
        similarity = _Kernel(texts, vectors)(texts, vectors)
        ridge = KernelRidge(alpha=RIDGE, kernel="precomputed")
        weights = ridge.fit(similarity, np.eye(len(intents))[labels]).dual_coef_
        with self._storage.write_to(self._resource) as folder:
            np.savez(folder / FILE, texts=texts, vectors=vectors, intents=intents, weights=weights)
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        scores = self._kernel(*_features(messages)) @ self._weights
        for message, whole in zip(messages, scores, strict=True):
            row = self._by_clause(message, whole)
            ranking = [
                {"name": self._intents[best], "confidence": float(np.clip(row[best], 0, SUREST))}
                for best in np.argsort(-row)[:RANKED]
            ]
            message.set(INTENT, ranking[0], add_to_output=True)
            message.set(INTENT_RANKING_KEY, ranking, add_to_output=True)
        return messages

    def _by_clause(self, message: Message, whole: Matrix) -> Matrix:
        """Let a clause that is plainly a command decide, if chat around it has blurred that."""
        texts = [spelled_out(clause) for clause in clauses(message.get(TEXT))]
        if not texts or whole.max() > PLAIN:
            return whole
        rows = self._kernel(texts, message.get_dense_features(TEXT)[0].features) @ self._weights
        commands = [row for row in rows if self._intents[row.argmax()] in COMMANDS]
        best = max(commands, key=np.max, default=whole)
        return best if best.max() > PLAIN else whole

    def _read(self) -> None:
        with self._storage.read_from(self._resource) as folder, np.load(folder / FILE) as saved:
            self._kernel = _Kernel(saved["texts"].tolist(), saved["vectors"])
            self._intents = saved["intents"].tolist()
            self._weights = saved["weights"]


def _features(messages: Sequence[Message]) -> tuple[list[str], Matrix]:
    texts = [spelled_out(message.get(TEXT)) for message in messages]
    sentences = [message.get_dense_features(TEXT)[1].features for message in messages]
    return texts, np.vstack(sentences)
