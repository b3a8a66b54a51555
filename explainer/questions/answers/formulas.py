"""Whether two formulas are the same, found by working both out for a few values of their letters.

Nothing is run as code: Python only parses the text, and the arithmetic is in floating point.
"""

import ast
import math
import operator
import random
import re
from collections.abc import Callable, Mapping

MAX_CHARACTERS = 120
MAX_LETTERS = 3  # side by side, as in "nRT". More make a word
TRIALS = 6

_OPERATORS: Mapping[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: Mapping[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log10,
    "abs": abs,
}
_LATEX = {
    r"\\frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1)/(\2))",
    r"\\(cdot|times)": "*",
    r"\\(left|right)?": "",
    r"\{": "(",
    r"\}": ")",
    r"\bpi\b": "π",
    r"√(\w+)": r"sqrt(\1)",
    "√": "sqrt",
}
_TOKEN = re.compile(rf"{'|'.join(_FUNCTIONS)}|\d*\.?\d+|\*\*|\S")


def are_equal(typed: str, key: str) -> bool | None:
    """None unless both are formulas. An equation may be turned round, or lack its left side."""
    ours, theirs = ([_values(side) for side in text.split("=")] for text in (typed, key))
    if not all(ours + theirs) or max(len(ours), len(theirs)) > 2:
        return None
    if len(ours) != len(theirs):
        return _agree(ours[-1], theirs[-1])
    return any(all(map(_agree, sides, theirs)) for sides in (ours, ours[::-1]))


def _agree(ours: Mapping[int, float], theirs: Mapping[int, float]) -> bool:
    both = ours.keys() & theirs.keys()
    return bool(both) and all(math.isclose(ours[at], theirs[at], rel_tol=1e-9) for at in both)


def _values(formula: str) -> dict[int, float]:
    """In each trial in which it has a value."""
    try:
        tree = ast.parse(_as_python(formula), mode="eval").body
    except (SyntaxError, ValueError):
        return {}
    values = {}
    for trial in range(TRIALS):
        try:
            values[trial] = _value(tree, trial)
        except (ArithmeticError, ValueError):
            continue
    return values


def _as_python(formula: str) -> str:
    """With the multiplication signs that mathematics leaves out."""
    if len(formula) > MAX_CHARACTERS:
        raise ValueError("too long for a formula")
    for latex, plain in _LATEX.items():
        formula = re.sub(latex, plain, formula)
    letters = re.sub("|".join(_FUNCTIONS), " ", formula)
    if re.search(rf"[^\W\d]{{{MAX_LETTERS + 1}}}|[^\w\s.+*/^()-]|[^\W\d]{{2}} +-*\w", letters):
        raise ValueError("not a formula")
    python, previous = "", "("
    for token in _TOKEN.findall(formula.replace("^", "**")):
        ends_factor = previous not in _FUNCTIONS and (previous[-1].isalnum() or previous == ")")
        python += "*" * (ends_factor and (token[-1].isalnum() or token == "(")) + token
        previous = token
    return python


def _value(node: ast.expr, trial: int) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.Name("π"):
            return math.pi
        case ast.Name(letter):
            draw = random.Random(f"{letter}{trial}")
            return draw.uniform(0.5, 3) * (draw.choice((-1, 1)) if trial > 1 else 1)
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand, trial))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, trial), _value(right, trial))
        case ast.Call(ast.Name(name), [argument]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value(argument, trial))
    raise ValueError("not arithmetic")
