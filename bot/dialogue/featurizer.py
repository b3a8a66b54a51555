"""A Rasa featurizer that gives each message and its clauses their all-MiniLM-L6-v2 embeddings."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from tokenizers import Tokenizer

from .clauses import clauses
from .spelling import spelled_out

MAX_TOKENS = 128


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=False)
class SentenceFeaturizer(DenseFeaturizer, GraphComponent):
    def __init__(self, name: str, config: dict[str, Any], folder: Path) -> None:
        super().__init__(name, config)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "onnx" / "model.onnx", options)

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> SentenceFeaturizer:
        # The folder is no part of the trained model, which stays valid if the folder moves.
        return cls(execution_context.node_name, config, Path(os.environ["HOWCOME_EMBEDDINGS"]))

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        """There are no options."""

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            if text := message.get(TEXT):
                parts = [self._embed(clause) for clause in clauses(text)]
                sequence = np.vstack(parts) if parts else None
                self.add_features_to_message(sequence, self._embed(text), TEXT, message)
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        for example in training_data.training_examples:
            if text := example.get(TEXT):
                self.add_features_to_message(None, self._embed(text), TEXT, example)
        return training_data

    def _embed(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(spelled_out(text)).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        pooled = self._session.run(None, feed)[0].mean(axis=1)
        return np.asarray(pooled / np.linalg.norm(pooled), dtype=np.float32)
