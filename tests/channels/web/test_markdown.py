"""A message's text as HTML."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.bot.channels.web.markdown import title_html, to_html

TAGS = {"div", "p", "br", "a", "code", "pre", "ul", "ol", "li", "strong"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
PIECES = [*"[]()<>`|*_!\"'&\\\n :-", "```", "\n- ", "\n1. ", "\n|-|-|\n", "<script>", "x"]
PIECES += ["javascript:x", "https://a.example/", "](https://a.example", " onclick=", "&#106;"]
LATEX = [r"\text{<script>}", r"\texttt{</math><b>}", r"\textbf{&lt;}", r"\eqref{a}", r"\label{a}"]
LATEX += [r"\color{red}", r"\style{top:0}{x}", r"\hspace{900em}", r"\kern-9em", '" onclick="', "<"]
LATEX += [r"\begin{array}{c|c}1&2\end{array}", r"\operatorname{<i>}", r"\Huge", "x^2", r"\\"]


def tree(text):
    return ElementTree.fromstring(f"<div>{to_html(text).replace('<br>', '<br/>')}</div>")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<!channel> *_[",
        "2*3*4 is not __init__",
        "2**3**4, 2 ** 3 ** 4, **/tests/** and f(**a, **b)",
        r"# C:\temp\* &amp; more",
        "[press](javascript:alert(1))",
    ],
)
def test_anything_but_lists_tables_code_and_links_is_text(text):
    [paragraph] = tree(text)

    assert (paragraph.tag, paragraph.text, list(paragraph)) == ("p", text, [])


def test_a_heading_and_a_stressed_term_are_bold():
    text = "**Pay & `a*b`**\nThe **floor**: 3"

    assert ["".join(bold.itertext()) for bold in tree(text).iter("strong")] == [
        "Pay & a*b",
        "floor",
    ]
    assert title_html("**floor**") == "floor"


def test_a_plain_line_ends_a_list_or_a_table():
    text = "First\n- a\n  still a\n- b\nthen\n| c |\n| - |\n| d |\nlast\n```\n<e>\n```"

    page = tree(text)

    assert [part.tag for part in page] == ["p", "ul", "p", "table", "p", "pre"]
    assert [len(page.findall(path)) for path in (".//li", ".//td")] == [2, 1]
    assert page.findtext("pre/code") == "<e>\n"


def test_addresses_and_remote_pictures_become_links():
    text = "[https://a.example](https://a.example), https://b.example/x. ![c](https://c.example)"

    assert [(link.text, link.get("href")) for link in tree(text).iter("a")] == [
        ("https://a.example", "https://a.example"),
        ("https://b.example/x", "https://b.example/x"),
        ("c", "https://c.example"),
    ]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_text_gives_anything_that_runs_or_loads(text):
    for node in tree(text).iter():
        assert node.tag in TAGS
        assert set(node.keys()) <= {"href", "target", "rel", "class", "start"}
        assert node.get("href", "https://").startswith("https://")


def test_a_formula_is_mathml():
    inline, displayed = tree(r"So $\frac{a}{\|x\|}$ and" + "\n$$\n\\{y\\}\n$$").iter("math")

    assert ["".join(part.itertext()) for part in inline.find(".//mfrac")] == ["a", "‖x‖"]
    assert (displayed.get("display"), "".join(displayed.itertext())) == ("block", "{y}")


@pytest.mark.parametrize("latex", [r"\href{https://a.example}{<b>}", r"\frac{a", "x" * 5000])
def test_a_formula_that_cannot_be_shown_is_its_source(latex):
    assert tree(f"${latex}$").findtext("p/code") == f"${latex}$"


def test_a_title_has_formulas_and_code_but_no_link_or_list():
    assert title_html("1. [<a>](https://a.example) `b` $$c$$") == (
        "1. &lt;a&gt; <code>b</code> <math><mrow><mi>c</mi></mrow></math>"
    )


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(LATEX), min_size=1, max_size=6).map(" ".join))
def test_no_latex_gives_markup_a_link_or_a_style(latex):
    [formula] = tree(f"$${latex}$$").find("p")

    for node in formula.iter():
        assert node.tag == "code" or re.fullmatch("m[a-z]+", node.tag)
        assert not {"href", "id", "style", "onclick", "mathcolor"} & set(node.keys())
        assert node.get("width") != "900em"
