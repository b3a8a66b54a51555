"""An agent that was exported to ONNX."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from howcome.rl_explain.actors.controller import Controller, Ratings, Situation
from howcome.rl_explain.actors.pretrained.functions import Answers
from howcome.rl_explain.actors.pretrained.inputs import Inputs
from howcome.rl_explain.errors import InputError

_TYPES = {"float": "float32", "double": "float64"}


class OnnxAgent(Controller):
    """Its input is the observation, or has one for each key of a `Dict`.

    Its first output is an action or a rating of each. Continuous actions are clipped to the space.
    """

    def __init__(self, path: Path, inputs: Inputs, actions: Space[Any], answers: Answers) -> None:
        self._graph, self._inputs = self_contained(path), inputs
        self._actions, self._answers = actions, answers
        try:
            observation = inputs.space.sample()
            self._outputs([observation])
        except Exception as error:
            ports = [*self._session.get_inputs(), self._session.get_outputs()[0]]
            *given, output = (f"{port.name} {port.shape}" for port in ports)
            raise InputError(
                f"The agent maps {', '.join(given)} to {output}, and the environment has the "
                f"observations {inputs.space} and the actions {actions}."
            ) from error
        if isinstance(actions, spaces.Box) and self._is_squashed():
            self.action_space = spaces.Box(-1, 1, actions.shape)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_session"}

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        outputs = self._outputs([situation.observation for situation in situations])
        actions = list(map(self._answers.action, outputs, situations))
        if isinstance(space := self._actions, spaces.Box):
            return [np.clip(action, space.low, space.high) for action in actions]
        return actions

    def rate(self, observations: Sequence[Any]) -> Ratings:
        return np.array([self._answers.ratings(output) for output in self._outputs(observations)])

    def _is_squashed(self) -> bool:
        """Tell whether its actions end in a tanh, which the library's `predict` would rescale."""
        space = self._inputs.space
        if not isinstance(space, spaces.Box) or space.dtype.kind != "f":
            return False
        extreme = np.random.default_rng(0).normal(0, 1e4, (32, *space.shape))
        outputs = np.array(self._outputs(list(extreme)))
        return bool(np.isclose(np.abs(outputs).max(), 1, atol=1e-4) and outputs.min() < 0)

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            return onnxruntime.InferenceSession(self._graph, options, ["CPUExecutionProvider"])
        except Exception as error:
            raise InputError(f"This is no ONNX model that can be run: {error!s:.200}") from None

    def _outputs(self, observations: Sequence[Any]) -> list[Any]:
        ports = self._session.get_inputs()
        rows = [
            self._feed(self._inputs.present(observation), ports) for observation in observations
        ]
        if all(isinstance(size, int) for size in ports[0].shape):  # exported for one at a time
            return [self._session.run(None, row)[0] for row in rows]
        batch = {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}
        return list(self._session.run(None, batch)[0])

    def _feed(self, observation: Any, ports: Sequence[Any]) -> dict[str, Any]:
        feed = {}
        for port in ports:
            value = np.asarray(
                observation[port.name] if isinstance(observation, Mapping) else observation
            )
            shape = [size if isinstance(size, int) else 1 for size in port.shape]
            if isinstance(self._inputs.space, spaces.Discrete) and np.prod(shape) > 1:
                value = np.asarray(spaces.flatten(self._inputs.space, observation))
            elif value.ndim == 3 and shape[-3:] != list(value.shape):
                value = value.transpose(2, 0, 1)  # Networks take an image's channels first.
            kind = port.type.removeprefix("tensor(").removesuffix(")")
            feed[port.name] = value.astype(_TYPES.get(kind, kind)).reshape(shape)
        return feed


def self_contained(path: Path) -> bytes:
    """The model with the weights that an exporter may have put in a file beside it."""
    import onnx
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped,unused-ignore]

    try:
        return bytes(onnx.load(path, format="protobuf").SerializeToString())
    except (DecodeError, onnx.checker.ValidationError) as error:
        raise InputError(f"This is no ONNX model that can be read: {error!s:.200}") from None
