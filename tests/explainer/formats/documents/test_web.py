import base64

import pytest

from drivers.documents import markdown, picture

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
ARTICLE = f"<h1>Bees</h1><p>{PROSE}</p><h2>Cookies</h2><p>{PROSE}</p>"
LINKS = '<a href="/">Home</a> | <a href="/shop">Shop</a>'


def read(page):
    return markdown("a.html", page)


@pytest.mark.parametrize(
    "page",
    [
        f"<p>Free delivery</p><main>{ARTICLE}</main><p>Our address</p>",
        f"<header>The club</header><nav>Go to</nav>{ARTICLE}<footer>Our address</footer>",
        f'<div id="topNav">Go to</div><div class="has-sidebar">{ARTICLE}</div>',
        f"<div>{LINKS}</div>{ARTICLE}<p>{LINKS}</p>",
        f"<table><tr><td>{LINKS} {LINKS}</td><td>{ARTICLE}</td></tr></table>",
        f'{ARTICLE}<div class="cookie-banner">Accept all</div><div id="comments">First!</div>',
        f"<style>p {{}}</style>{ARTICLE}<script>go()</script><!-- todo --><p hidden>Old</p>",
        f"{ARTICLE}<p>Available languages: {LINKS} | {LINKS}</p><p>* * *</p>",
        f"{ARTICLE}<p>Available languages: {LINKS}</p>",
        f"{ARTICLE}<p>You are here: {LINKS.replace('|', '&gt;')}</p>",
        f'<div id="top"><p>Club manual, version 2</p></div><div>{ARTICLE}</div>',
        f'{ARTICLE}<div><a href="#top"><img src="https://example.org/up.gif"></a></div>',
        f"{ARTICLE}<div><pre>In [1]:</pre></div>",
        ARTICLE.replace("</h2>", '<a href="#cookies">¶</a></h2>'),
        ARTICLE.replace("</p>", '<sup><a href="#note">[1]</a></sup></p>'),
        ARTICLE.replace("h1>", "H1>").replace("<p>", "<P>\r\n").replace("</p>", ""),
    ],
)
def test_only_the_content_of_a_page_is_read(page):
    assert read(page) == ["# Bees", PROSE, "## Cookies", PROSE]


def test_the_page_has_its_title_where_no_heading_gives_one():
    assert read(f"<title>Bees</title><p>{PROSE}") == ["# Bees", PROSE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_the_declared_encoding_is_used(encoding):
    page = f'<meta charset="{encoding}"><p>Gelée royale</p>'
    assert read(page.encode(encoding)) == ["Gelée royale"]


def test_lists_keep_their_numbers_and_nesting():
    page = '<ol start="3"><li>Light it.<ul><li>Use grass.</ul><li><p>Wait.<pre>sleep 60</pre></ol>'
    assert read(page) == [
        *("3. Light it.", "   - Use grass."),
        *("4. Wait.", "   ```\n   sleep 60\n   ```"),
    ]


def test_a_term_stays_with_its_definition():
    assert read("<dl><dt>Drone<dd><p>A male bee.</dl>") == ["Drone: A male bee."]


def test_a_cell_that_spans_rows_belongs_to_each():
    page = "<table><tr><th>Sex<th>Caste<tr><td rowspan=2>Female<td>Queen<tr><td>Worker</table>"
    assert read(page) == [
        "| Sex | Caste |\n| --- | --- |\n| Female | Queen |\n| Female | Worker |"
    ]


def test_code_keeps_its_language_and_comments_but_not_its_line_numbers():
    code = '<span class="linenos">1</span>x &lt; 2  <span class="comments"># few</span>'
    assert read(f'<p>{PROSE}<pre><code class="language-python">{code}</code></pre>') == [
        PROSE,
        "```python\nx < 2  # few\n```",
    ]


@pytest.mark.parametrize(
    "formula",
    [
        "<math><mfrac><mi>π</mi><mn>2</mn></mfrac></math>",
        r"\(\frac{\pi}{2}\)",
        r'<script src="mathjax.js"></script>$\frac{\pi}{2}$',
        r'<span class="MathJax">π2</span><script type="math/tex">\frac{\pi}{2}</script>',
        r'<img class="math" src="f.png" alt="\frac{\pi}{2}">',
        r'<span class="katex"><math><annotation encoding="application/x-tex">\frac{\pi}{2}'
        "</annotation></math><span>π2</span></span>",
    ],
)
def test_a_formula_becomes_latex_however_it_was_set(formula):
    assert read(f"<p>Turn by {formula} twice.") == [r"Turn by $\frac{\pi}{2}$ twice."]


def test_pictures_come_from_the_folder_or_the_page_itself(tmp_path):
    (tmp_path / "a frame.png").write_bytes(picture())
    inner = base64.b64encode(picture("red")).decode()
    page = (
        '<figure><img src="a%20frame.png?v=2"><figcaption>A frame</figcaption></figure>'
        f'<p><img alt="A cell" src="data:image/png;base64,{inner}">'
        '<img src="a%20frame.png" width="16">'
    )
    passages = markdown(tmp_path / "a.html", page)
    assert [each for each in passages if "![" in each] == [
        "![A frame](picture)",
        "![A cell](picture)",
    ]


def test_only_links_to_the_web_stay_links():
    page = (
        '<p>Ask <a href="https://example.org/a b">the club</a> or <a href="b.html">us</a> first.'
    )
    assert read(page) == ["Ask [the club](https://example.org/a%20b) or us first."]


def test_a_title_and_empty_rows_above_the_header_are_not_the_header():
    rows = "<tr><th colspan=2>Growth<tr><td><td><tr><td>Caste<td>Days<tr><td>Queen<td>16"
    assert read(f"<table>{rows}</table>") == [
        "Growth:",
        "| Caste | Days |\n| --- | --- |\n| Queen | 16 |",
    ]


@pytest.mark.parametrize(("cell", "is_table"), [("td", False), ("th", True)])
def test_two_columns_with_no_header_are_terms_and_their_meanings(cell, is_table):
    rows = f"<tr><{cell}>Drone<{cell}>The male of the honey bee<tr><td>Comb<td>Cells of wax"
    pairs = ["- Drone: The male of the honey bee", "- Comb: Cells of wax"]
    table = ["| Drone | The male of the honey bee |\n| --- | --- |\n| Comb | Cells of wax |"]
    assert read(f"<table>{rows}</table>") == (table if is_table else pairs)


@pytest.mark.parametrize("title", ["<h3>Note</h3>", '<p class="title">Note:</p>'])
def test_the_title_of_a_box_opens_its_text_and_no_section(title):
    page = f"{ARTICLE}<div>{title}<p>Bees sting.</p></div><p>Wear a veil.</p>"
    assert read(page)[4:] == ["Note: Bees sting.", "Wear a veil."]


@pytest.mark.parametrize(
    ("title", "content", "is_taught"),
    [
        ("7 References", "<p>The Club (2020). Bees.", False),
        ("References", "<p>A reference is another name for a value.", True),
        ("Acknowledgements", "<p>We thank the club.", False),
        ("Acknowledgements", "<p>The receiver confirms each segment.", True),
        ("Subject index", "<p>D<p>drone, 4<p>queen, 2, 3", False),
        ("Price index", "<table><tr><td>Year<td>Honey<tr><td>2020<td>104</table>", True),
    ],
)
def test_references_thanks_and_indexes_are_known_by_name_and_content(title, content, is_taught):
    assert (f"## {title}" in read(f"{ARTICLE}<h2>{title}</h2>{content}")) == is_taught


@pytest.mark.parametrize(
    ("box", "label"),
    [
        ('<div class="note"><h3>Note</h3><p>{}</p></div>', "Note"),
        ('<div class="warning"><h2>Mind the guards</h2>{}</div>', "Mind the guards"),
        ('<div class="admonition"><p class="admonition-title">Vorsicht</p>{}</div>', "Vorsicht"),
        ('<div role="note"><h4>Hinweis</h4><p>{}</p></div>', "Hinweis"),
        ("<h4>Tip:</h4><p>{}</p>", "Tip"),
    ],
)
def test_a_box_at_the_end_of_a_section_opens_no_other(box, label):
    page = ARTICLE + box.format("<code>sting()</code> hurts.") + f"<h2>Wax</h2><p>{PROSE}"
    assert read(page)[4:] == [f"{label}: `sting()` hurts.", "## Wax", PROSE]


def test_a_box_is_known_by_its_like_within_the_text():
    box = '<div class="sample"><h3>In May</h3><pre>weigh</pre></div>'
    titled = ["In May:", "```\nweigh\n```"]
    assert read(f"{ARTICLE}{box}<ul><li>Wait.</ul>{box}")[4:] == [*titled, "- Wait.", *titled]


@pytest.mark.parametrize("title", ["Rest", "Note"])
def test_sections_in_their_own_elements_are_no_boxes(title):
    page = "".join(f'<div class="part"><h3>{each}</h3><p>{PROSE}</div>' for each in (title, "Bar"))
    assert read(ARTICLE + page)[4:] == [f"### {title}", PROSE, "### Bar", PROSE]


def test_text_above_the_title_and_links_within_a_sentence_are_kept():
    assert read(f"<p>{PROSE}</p>{ARTICLE}<p>Type {LINKS} there.") == [
        *("# Bees", PROSE, PROSE, "## Cookies", PROSE, "Type Home \\| Shop there.")
    ]


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        (
            '<a href="#n"><sup>1</sup></a>',
            '<section class="footnotes"><h2>Footnotes</h2><ol><li id="n"><p>{}'
            '<a href="#m">↩</a></ol></section>',
        ),
        (
            '<a href="#n">[1]</a>',
            '<p class="rubric">Footnotes</p><aside class="footnote" id="n">'
            '<span>[<a href="#m">1</a>]</span><p>{}</aside>',
        ),
        ('<a href="#n">1</a>', '<dl class="footnote"><dt id="n"><a href="#m">1</a><dd>{}</dl>'),
        (
            '<span>[<a href="a.html#n">1</a>]</span>',
            '<div id="ftn1"><p><a name="n" href="#m">1</a>. {}</div>',
        ),
    ],
)
def test_a_footnote_follows_the_thought_that_cites_it(mark, note):
    page = f"<p>Bees swarm.{mark}<p>This halves the colony.<h2>Wax</h2><p>{PROSE}"
    assert read(f"<h1>Bees</h1>{page}{note.format('Mostly in May.')}")[1:] == [
        *("Bees swarm.", "This halves the colony.", "Mostly in May.", "## Wax", PROSE)
    ]


def test_each_row_of_a_single_column_is_one_item():
    rows = "".join(f"<tr><td><p>{name}<p>Takes a hive." for name in ("weigh", "open"))
    assert read(f"<table><tr><th><p>Function<p>Use{rows}</table>") == [
        *("Function / Use:", "- weigh\\\n  Takes a hive.", "- open\\\n  Takes a hive.")
    ]


@pytest.mark.parametrize(
    ("rows", "table"),
    [
        (
            "<tr><th rowspan=2>Drug<th colspan=2>Dose<tr><th>Adult<th>Child"
            "<tr><td>A<td colspan=2>5 mg<tr><td class=related>B<td><s>9</s>4<td>1",
            ["| Drug | Dose: Adult | Dose: Child |", "| A | 5 mg | 5 mg |", "|  | 4 | 1 |"],
        ),
        (
            "<tr><th>Bird<th>Calls<th>Homes<tr><td>Duck"
            "<td><table><tr><th>Kind<th>Sound<tr><td>long<td>quack</table>"
            "<td><ul><li>pond<li>marsh</ul>",
            ["| Bird | Calls | Homes |", "| Duck | (Kind / Sound; long / quack) | pond; marsh |"],
        ),
    ],
)
def test_each_value_stays_under_its_heading(rows, table):
    header, _, *body = read(f"<table>{rows}</table>")[0].splitlines()
    assert [header, *body] == table


def test_cells_too_long_for_a_table_are_told_behind_their_headings():
    long = " ".join([PROSE] * 12)
    page = f"<table><tr><th>Caste<th>Work<tr><td>Worker<td>{long}</table>"
    assert read(page) == ["Caste: Worker", f"Work: {long}"]


def test_lists_keep_their_labels_and_terms_their_meanings():
    page = (
        '<ol type="a" start="2"><li>wax<li value="4">honey</ol><dl><dt>Drone<dd>male<dd>idle</dl>'
    )
    assert read(page) == ["- b. wax", "- d. honey", "Drone:", "- male", "- idle"]
