"""The observer is wrong about a physical parameter of an environment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from howcome.rl_explain.model import Model, Rule
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.transforms.transform import Standing, Transform

# Each is tried as a factor and as a divisor.
FACTORS = (1.25, 1.5, 2, 3, 4)


@dataclass(frozen=True, eq=False)
class ParameterChange(Transform):
    """The model stays: an evaluator sets `parameter` to `value` in the environment itself."""

    kind = "parameter"

    parameter: str
    noun: str
    value: float
    factor: float

    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    @property
    def target(self) -> str:
        return f"{self.kind}:{self.parameter}"

    def apply(self, model: Model) -> Model:
        return model


def ground(parameters: Sequence[tuple[str, str, float]]) -> Iterator[ParameterChange]:
    """Given the name, noun and real value of each. The smallest changes come first."""
    for factor in FACTORS:
        for scale in (factor, 1 / factor):
            for name, noun, old in parameters:
                new = old * scale
                words = {"noun": noun, "old": number(old), "new": number(new)}
                fact = say("parameter.fact" if scale > 1 else "parameter.fact_high", **words)
                without = say("parameter.without", **words)
                rule = Rule(f"{name}={new:.4g}", fact, without, subject=name)
                yield ParameterChange(rule, name, noun, new, factor)
