"""Builds the ONNX graph of a BERT or RoBERTa checkpoint, so that running one needs no torch.

The graph takes one sequence at a time. That needs no padding or mask, and a text's score never
depends on the texts that are scored beside it.
"""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

OPSET = 20
IR_VERSION = 9


def write_network(checkpoint: Path, network: Path) -> None:
    """Weights of 7 bits take a quarter of the room, and cannot overflow on older processors.

    They go into a file beside the network. The runtime maps that into memory, so the rows of
    words that nobody uses are never read.
    """
    from onnxruntime.quantization import quantize_dynamic

    logging.disable(logging.WARNING)  # it advises a step that is meant for exported graphs
    try:
        graph, kinds = build_graph(checkpoint), ["MatMul"]
        quantize_dynamic(
            graph,
            network,
            kinds,
            per_channel=True,
            reduce_range=True,
            use_external_data_format=True,
        )
    finally:
        logging.disable(logging.NOTSET)


def build_graph(checkpoint: Path) -> onnx.ModelProto:
    """From `ids` and `segments` to `logits`: a row for the sequence, or for each of its tokens."""
    config = json.loads((checkpoint / "config.json").read_text("utf-8"))
    return _Transformer(config, load_file(checkpoint / "model.safetensors")).model()


class _Transformer:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> None:
        self._config = config
        self._weights = weights
        self._family = config["model_type"]
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def model(self) -> onnx.ModelProto:
        states = self._embeddings(f"{self._family}.embeddings")
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(states, f"{self._family}.encoder.layer.{number}")
        self._nodes.append(helper.make_node("Identity", [self._head(states)], ["logits"]))
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["tokens"])
            for name in ("ids", "segments")
        ]
        output = helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["rows", "labels"])
        graph = helper.make_graph(self._nodes, self._family, inputs, [output], self._constants)
        opsets = [helper.make_opsetid("", OPSET)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)

    def _embeddings(self, name: str) -> str:
        # Half precision halves the largest table, and changes a logit by about 0.001.
        table = self._constant(self._weights[f"{name}.word_embeddings.weight"].astype(np.float16))
        words = self._node("Cast", self._node("Gather", table, "ids"), to=TensorProto.FLOAT)
        first = self._config["pad_token_id"] + 1 if self._family == "roberta" else 0
        table = self._constant(self._weights[f"{name}.position_embeddings.weight"][first:])
        positions = self._node("Slice", table, self._constant([0]), self._node("Shape", "ids"))
        table = self._constant(self._weights[f"{name}.token_type_embeddings.weight"])
        segments = self._node("Gather", table, "segments")
        return self._norm(self._node("Add", words, positions), segments, name)

    def _layer(self, states: str, name: str) -> str:
        attended = self._attention(states, f"{name}.attention.self")
        attended = self._linear(attended, f"{name}.attention.output.dense")
        states = self._norm(states, attended, f"{name}.attention.output")
        hidden = self._node("Gelu", self._linear(states, f"{name}.intermediate.dense"))
        return self._norm(states, self._linear(hidden, f"{name}.output.dense"), f"{name}.output")

    def _attention(self, states: str, name: str) -> str:
        heads, width = self._config["num_attention_heads"], self._config["hidden_size"]

        def by_head(part: str, order: list[int]) -> str:
            projected = self._linear(states, f"{name}.{part}")
            split = self._node("Reshape", projected, self._constant([-1, heads, width // heads]))
            return self._node("Transpose", split, perm=order)

        scores = self._node("MatMul", by_head("query", [1, 0, 2]), by_head("key", [1, 2, 0]))
        scale = self._constant(np.float32((width // heads) ** -0.5))
        weights = self._node("Softmax", self._node("Mul", scores, scale))
        mixed = self._node("MatMul", weights, by_head("value", [1, 0, 2]))
        by_token = self._node("Transpose", mixed, perm=[1, 0, 2])
        return self._node("Reshape", by_token, self._constant([-1, width]))

    def _head(self, states: str) -> str:
        if "qa_outputs.weight" in self._weights:
            return self._linear(states, "qa_outputs")
        pooler, classifier = {
            "bert": ("bert.pooler.dense", "classifier"),
            "roberta": ("classifier.dense", "classifier.out_proj"),
        }[self._family]
        first_token = self._node("Gather", states, self._constant([0]))
        return self._linear(self._node("Tanh", self._linear(first_token, pooler)), classifier)

    def _linear(self, states: str, name: str) -> str:
        product = self._node("MatMul", states, self._constant(self._weights[f"{name}.weight"].T))
        return self._node("Add", product, self._constant(self._weights[f"{name}.bias"]))

    def _norm(self, states: str, residual: str, name: str) -> str:
        return self._node(
            "LayerNormalization",
            self._node("Add", states, residual),
            self._constant(self._weights[f"{name}.LayerNorm.weight"]),
            self._constant(self._weights[f"{name}.LayerNorm.bias"]),
            epsilon=self._config["layer_norm_eps"],
        )

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def _constant(self, value: object) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
