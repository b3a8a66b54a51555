# ruff: noqa: RUF001
"""Formulas in plain Unicode."""

import math
import re
import unicodedata

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from howcome.bot.channels.formatting.unicode_math import to_unicode

VALUES = {"a": 1.3, "b": 0.7, "x": 2.1, "q": 1.9}


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\frac{a+b}{c}", "(a+b)/c"),
        (r"\frac{1}{2a}", "1/(2a)"),
        (r"\frac{1}{2}x - \frac{dy}{dx}", "(1/2)x − dy/dx"),
        (r"2\frac{1}{2}", "2 1/2"),
        (r"\left(\frac{a}{b}\right)^2", "(a/b)²"),
        (r"\sqrt{x+1} + \sqrt[3]{8} + \sqrt{2}x", "√(x + 1) + ∛8 + (√2)x"),
        (r"2\sqrt[5]{x}", "2x^(1/5)"),
        (r"2^{10} x_{n+1}^{-1}", "2¹⁰xₙ₊₁⁻¹"),
        (r"e^{i\pi} x_b y", "e^(iπ) x_b y"),
        (r"\{x\} \subseteq \mathbb{R}^n", "{x} ⊆ ℝⁿ"),
        (r"\|x\|_2 \le \alpha", "‖x‖₂ ≤ α"),
        (r"\sum_{i=1}^n x_i = -1", "∑ᵢ₌₁ⁿ xᵢ = −1"),
        (r"\lim_{x \to 0} 2\sin x", "lim_(x→0) 2 sin x"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\bar{x} + \overline{A}\overline{B} + \overline{AB}", "x̄ + A̅B̅ + (AB)‾"),
        (r"f'(90^\circ)", "f′(90°)"),
        (r"1,000 \cdot 50% + 1", "1,000 ⋅ 50% + 1"),
        (r"\alpha*\text{step_size}", "α ∗ step_size"),
        (r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}^T", "(1, −2; 3, 4)ᵀ"),
        (r"a \\ b", "a; b"),
    ],
)
def test_a_formula_within_a_line(latex, shown):
    assert to_unicode(latex, display=False) == shown


@pytest.mark.parametrize(
    ("latex", "lines"),
    [
        (
            r"A = \begin{bmatrix} 1 & -20 \\ 3 & 4 \\ 5 & 6 \end{bmatrix} x",
            ["    ⎡ 1  −20 ⎤", "A = ⎢ 3    4 ⎥x", "    ⎣ 5    6 ⎦"],
        ),
        (
            r"\begin{align} f(x) &= a + b \label{f} \\[2pt] &= c \tag{7} \end{align}",
            ["f(x) = a + b", "     = c   (7)"],
        ),
        (
            r"|x| = \begin{cases} x & \text{if $x>0$} \\ -x & \text{else} \end{cases}",
            ["|x| = ⎧ x   if x > 0", "      ⎩ −x  else"],
        ),
        ("\\begin{equation}\nE = mc^2 % Einstein\n\n\\end{equation}", ["E = mc²"]),
    ],
)
def test_a_displayed_formula_keeps_its_rows_and_gets_no_number_of_ours(latex, lines):
    assert to_unicode(latex, display=True).splitlines() == lines


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{a",
        r"\unheardof x",
        " ",
        "x\ud800",
        "x+" * 3000 + "x",
        "x^{" * 500 + "x" + "}" * 500,
        r"\def\a{\a\a}\a",
        r"\def\a#1{\a{#1#1#1#1}}\a x",
    ],
    ids=lambda latex: ascii(latex[:20]),
)
def test_faulty_or_huge_latex_is_not_converted(latex):
    assert to_unicode(latex, display=True) is None


def combined(template, operation, *parts):
    """Pairs of LaTeX and its value, as one more."""
    return st.tuples(*parts).map(
        lambda pairs: (
            template % tuple(latex for latex, _ in pairs),
            operation(*(value for _, value in pairs)),
        )
    )


def grown(terms):
    factors = st.one_of(
        LETTERS,
        combined(r"\frac{%s}{%s}", lambda a, b: a / b, terms, terms),
        combined(r"\sqrt{%s}", math.sqrt, terms),
        combined(r"\sqrt[3]{%s}", math.cbrt, terms),
        combined(r"\sqrt[5]{%s}", lambda a: a**0.2, terms),
        combined(r"\left(%s\right)", float, terms),
        combined("(%s)", float, terms),
    )
    powers = factors | combined("%s^{%s}", lambda a, b: a**b, factors, SMALL)
    return st.one_of(
        powers,
        combined("%s + %s", lambda a, b: a + b, terms, terms),
        combined("%s %s", lambda a, b: a * b, powers, powers),
        combined(r"%s \cdot %s", lambda a, b: a * b, powers, powers),
        combined(r"%s \div %s", lambda a, b: a / b, powers, powers),
    )


LETTERS = st.sampled_from(list(VALUES.items()))
SMALL = st.sampled_from([("2", 2), ("-1", -1), ("q", 1.9), ("a+b", 2), (r"\frac{1}{2}", 0.5)])


def value_of(text, product):
    """Reads as one to whom `ab` binds more "tightly" than a division, or as "loosely"."""
    text = re.sub(
        "[⁻⁺²¹ᵃᵇ]+", lambda raised: f"^({unicodedata.normalize('NFKC', raised[0])})", text
    )
    tokens = re.findall(r"\d+|\S", text.translate(str.maketrans("−⋅÷", "-*/")))

    def chain(operand, operations):
        value = operand()
        while tokens and (sign := tokens[0] if tokens[0] in "+-*/)" else "") in operations:
            del tokens[: len(sign)]
            value = f"({value} {operations[sign]} {operand()})"
        return value

    def total():
        operations = {"*": "*", "/": "/"} | ({} if product == "tightly" else {"": "*"})
        term = (lambda: chain(power, {"": "*"})) if product == "tightly" else power
        return chain(lambda: chain(term, operations), {"+": "+", "-": "-"})

    def power():
        base = atom()
        return f"({base} ** {atom()})" if tokens[:1] == ["^"] and tokens.pop(0) else base

    def atom():
        match tokens.pop(0):
            case "(":
                return total() + tokens.pop(0).strip(")")
            case "-":
                return f"(-{atom()})"
            case "√" | "∛" as radical:
                return f"({power()} ** (1 / {2 if radical == '√' else 3}))"
            case other:
                return other

    python = total()
    assert not tokens
    return eval(python, dict(VALUES))


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.recursive(LETTERS | st.just(("12", 12)), grown, max_leaves=8), st.booleans())
def test_the_text_has_the_formulas_value_however_a_product_is_read(formula, display):
    latex, value = formula
    assume(1e-9 < value < 1e9)
    text = to_unicode(latex, display=display)

    assert [value_of(text, "tightly"), value_of(text, "loosely")] == pytest.approx([value] * 2)
