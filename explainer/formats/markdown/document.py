"""Parses Markdown into passages."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from howcome.explainer.authoring.outline import MAX_CHARACTERS, Entry
from howcome.explainer.authoring.passages import (
    Code,
    Directive,
    Formula,
    Heading,
    Item,
    List,
    Paragraph,
    Passage,
    Table,
    without_links,
)
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.markdown import obsidian
from howcome.explainer.formats.markdown.dialects import Dialect
from howcome.explainer.formats.markdown.directives import UNTAUGHT, directive, name_and_title
from howcome.explainer.formats.markdown.inline import (
    Image,
    chat_text,
    emphasised_phrases,
    is_remote,
    without_bold,
)
from howcome.explainer.formats.markdown.quizzes.lines import ends_in_task
from howcome.explainer.formats.markdown.syntax import block_parser, inline_parser
from howcome.explainer.formats.markdown.templates import attribute
from howcome.explainer.formats.source import limit_depth, limit_length

MAX_PARAGRAPH = 10 * MAX_CHARACTERS
VERBATIM = "{=howcome}"  # Pandoc's mark for a block that one program takes as it stands

_CALLOUT = re.compile(r"\[!(?P<name>[\w-]+)[^\]\n]*\][+-]? *(?P<title>.*)\n?")
_OPTIONS = re.compile(r"\A\s*(?:---\n.*?\n---\n|(?::[\w-]+:[^\n]*(?:\n|\Z))+)", re.DOTALL)
_ONLY_TAGS = re.compile(r"(#[^\W\d][\w/-]*\s*)+")
_CONTAINERS = ("list_item", "blockquote", "directive", "dd", "footnote")
_CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode", "mermaid", "doctest")


@dataclass
class _Box:
    """A directive whose end has not come yet."""

    line: int = 0
    tag: str = ""
    name: str = ""
    title: str = ""
    passages: list[Passage] = field(default_factory=list)


class Document:
    """`picture` gives the entry for an image on a line, or None if it cannot be shown.

    A paragraph also starts at each of the lines in `breaks`. `to_dos` gathers the lines of the
    tasks that were left out, and `emphasised` the phrases in bold or italics on each line.
    """

    def __init__(
        self,
        picture: Callable[[Image, int], Entry | None],
        dialect: Dialect,
        ledger: Ledger,
        breaks: Container[int] = (),
    ) -> None:
        self.to_dos: list[int] = []
        self.emphasised: dict[int, list[str]] = {}
        self._dialect = dialect
        self._ledger = ledger
        self._picture = picture
        self._breaks = breaks
        self._references: dict[str, object] = {}
        self._offset = 0  # of the text being parsed, which may be the inside of a directive
        self._depth = 0

    def parse(self, text: str, parser: MarkdownIt, first_line: int = 1) -> list[Passage]:
        outer = self._offset, self._depth
        self._offset, self._depth = first_line, self._depth + 1
        tokens = parser.parse(text, self._references)
        depth = self._depth - 1
        for token in tokens:
            depth += token.nesting * token.type.startswith(_CONTAINERS)
            limit_depth(depth, self._line(token))
        passages = self._passages(SyntaxTreeNode(tokens).children)
        self._offset, self._depth = outer
        return passages

    def _line(self, node: SyntaxTreeNode | Token) -> int:
        return self._offset + (node.map[0] if node.map else 0)

    def _passages(
        self, nodes: Sequence[SyntaxTreeNode], above: Passage | None = None
    ) -> list[Passage]:
        """Pairs the starts and ends of directives. One that never ends is ignored."""
        boxes = [_Box()]
        for node in nodes:
            box, line = boxes[-1], self._line(node)
            match node.type:
                case "directive_start":
                    boxes.append(_Box(line, node.meta.get("tag", ""), *self._header(node)))
                case "directive_title":
                    box.title = self._header(node)[1]
                case "directive_end" if len(boxes) > 1 and box.tag == node.meta.get("tag", ""):
                    limit_depth(len(boxes), line)
                    boxes.pop()
                    boxes[-1].passages.append(
                        directive(box.line, box.name, box.title, box.passages)
                    )
                case "block_attributes" if box.passages:
                    box.passages.append(_classed(box.passages.pop(), node.meta["header"]))
                case "instruction":
                    self._ledger.leave_out(Rule.MARKUP, node.content)
                case "paragraph" if len(boxes) > 1 and line == box.line + 1:
                    written = self._without_options(node.children[0].content)
                    box.passages += self._paragraphs(written, line)
                case "bullet_list" | "ordered_list":
                    box.passages += self._list(
                        node, box.passages or [above] if above else box.passages
                    )
                case _:
                    box.passages += self._passages_of(node, line)
        return [passage for box in boxes for passage in box.passages]

    def _passages_of(self, node: SyntaxTreeNode, line: int) -> Sequence[Passage]:
        match node.type:
            case "heading":
                text, _ = self._text(node.children[0].content, line)
                title = " ".join(without_links(text).split()).rstrip("¶ ")
                return [Heading(line, title, int(node.tag[1]))]
            case "paragraph":
                return list(self._paragraphs(node.children[0].content, line))
            case "fence" | "code_block":
                return self._fenced(node, line)
            case "display_formula":
                return [Formula(line, node.content)]
            case "table":
                return [self._table(node, line)]
            case "dl":
                return list(self._definitions(node))
            case "blockquote":
                return [self._quotation(node, line)]
            case "directive":
                return [directive(line, *self._header(node), self._passages(node.children))]
            case "footnote_reference":
                return [Directive(line, "background", "", self._passages(node.children))]
            case "html_block":
                return self._html(node.content, line)
        return []

    def _text(self, written: str, line: int) -> tuple[str, tuple[Entry, ...]]:
        if self._dialect.is_plain:
            return without_bold(" ".join(written.split())), ()
        tokens = self._tokens(written, line)
        text, images = chat_text(tokens, self._ledger)
        if phrases := emphasised_phrases(tokens):
            self.emphasised.setdefault(line, []).extend(phrases)
        return text, tuple(filter(None, (self._picture(image, line) for image in images)))

    def _without_options(self, content: str) -> str:
        """Remove the lines such as `:class: tip` with which a directive of MyST starts."""
        options = _OPTIONS.match(content)
        self._ledger.leave_out(Rule.MARKUP, options[0] if options else "")
        return content[options.end() :] if options else content

    def _tokens(self, written: str, line: int) -> list[Token]:
        limit_length(len(written), line, MAX_PARAGRAPH)
        tokens = inline_parser().parseInline(written, self._references)[0].children or []
        # One long address may be referred to many times.
        addresses = sum(len(str(token.attrs.get("href", ""))) for token in tokens)
        limit_length(addresses - 3 * len(written), line)
        return tokens

    def _paragraphs(self, written: str, line: int) -> Iterator[Passage]:
        lines = written.split("\n")
        starts = [at for at in range(1, len(lines)) if line + at in self._breaks]
        for start, end in pairwise([0, *starts, len(lines)]):
            yield from self._paragraph("\n".join(lines[start:end]).strip(), line + start)

    def _paragraph(self, written: str, line: int) -> list[Passage]:
        limit_length(len(written), line, MAX_PARAGRAPH)
        written = obsidian.TASK_BOX.sub("", written)
        if self._dialect.is_plain:
            text, pictures = self._text(written, line)
        else:
            written = obsidian.without_tags(written, self._ledger, in_vault=self._dialect.is_vault)
            text, pictures = self._text(obsidian.with_plain_fields(written), line)
            if _ONLY_TAGS.fullmatch(text) or self._is_navigation(written, line):
                self._ledger.leave_out(Rule.LINKS, text)
                text = ""
        if not re.search(r"\w", text):
            text = ""
        return [Paragraph(line, text, pictures, written)] if text or pictures else []

    def _is_navigation(self, written: str, line: int) -> bool:
        """Whether there is nothing but links to other places in the same notes."""
        if not written.lstrip("*_ ").startswith(("[", "<a")):
            return False
        is_local = has_links = False
        for token in self._tokens(written, line):
            if token.type in ("link_open", "link_close"):
                is_local = token.nesting > 0 and not is_remote(str(token.attrs["href"]))
            has_links |= is_local or token.type == "wikilink"
            is_worded = token.type != "wikilink" and re.search(r"\w", chat_text([token])[0])
            if is_worded and not is_local:
                return False
        return has_links

    def _fenced(self, node: SyntaxTreeNode, line: int) -> Sequence[Passage]:
        """Code, or a directive of MyST, which is written like code."""
        info = node.info.strip()
        if info == VERBATIM:
            return [Paragraph(line, node.content.removesuffix("\n"))]
        myst = re.match(r"\{([\w:-]+)\} *(.*)", info)
        name, argument = (
            myst.groups() if myst else ("".join(re.findall(r"[\w+#-]+", info)[:1]), "")
        )
        content = self._without_options(node.content) if myst else node.content
        if name == "math":
            return [Formula(line, f"{argument}\n{content}")]
        if (name in UNTAUGHT and (myst or name.startswith("dataview"))) or info.startswith("{="):
            self._ledger.leave_out(Rule.MARKUP, content)
            return []
        if myst and name in ("figure", "image"):
            alt = re.search(r"(?m)^:alt: *(.*)", node.content)
            caption = self.parse(content, block_parser(), line + 1)
            return [*caption, *self._paragraph(f"![{alt[1] if alt else ''}](<{argument}>)", line)]
        if myst and name not in (*_CODE_DIRECTIVES, "r", "python", "julia", "bash", "sql"):
            name, title = name_and_title(info)
            passages = self.parse(content, block_parser(), line + 1)
            return [directive(line, name, self._text(title, line)[0], passages)]
        code = content.rstrip().lstrip("\n")
        language = argument if myst and name in _CODE_DIRECTIVES else name
        return [Code(line, code, language)] if code else []

    def _table(self, node: SyntaxTreeNode, line: int) -> Table:
        cells = [
            [self._text(cell.children[0].content, self._line(row)) for cell in row.children]
            for part in node.children
            for row in part.children
        ]
        pictures = tuple(picture for row in cells for _, pictures in row for picture in pictures)
        return Table(line, [[text for text, _ in row] for row in cells], pictures)

    def _list(self, node: SyntaxTreeNode, before: Sequence[Passage]) -> list[Passage]:
        children, previous = node.children, before[-1] if before else None
        is_matter = obsidian.announces_checklist(previous) or ends_in_task(before)
        is_matter |= self._dialect.is_plain
        if any(map(_is_task, children)) and not is_matter:
            self.to_dos += (self._line(child) for child in children if _is_task(child))
            for task in filter(_is_task, children):
                self._ledger.leave_out(Rule.WARNED, self._item(task).text)
            children = [child for child in children if not _is_task(child)]
        items = [item for child in children if (item := self._item(child)).passages]
        return [List(self._line(node), _counted(items))] if items else []

    def _item(self, node: SyntaxTreeNode) -> Item:
        marker = f"{node.info}." if node.info else "-"
        is_ticked = _opening(node).startswith(("[x]", "[X]"))
        line, opening = self._line(node), _opening(node)
        if opening and not self._dialect.is_plain and self._is_navigation(opening, line):
            # A link that has text under it says what that text is about.
            if below := self._passages(node.children[1:]):
                label = Paragraph(line, *self._text(opening, line), opening)
                return Item(line, marker, [label, *below])
            return Item(line, marker, self._passages(node.children[:1]))
        return Item(line, marker, self._passages(node.children), is_ticked=is_ticked)

    def _definitions(self, node: SyntaxTreeNode) -> Iterator[Directive]:
        term = ""
        for child in node.children:
            line = self._line(child)
            if child.type == "dt":
                term, _ = self._text(child.children[0].content, line)
            else:
                yield Directive(line, "definition", term, self._passages(child.children))

    def _quotation(self, node: SyntaxTreeNode, line: int) -> Directive:
        """A quotation, or a callout of Obsidian or GitHub."""
        nodes, written = node.children, _opening(node)
        if callout := _CALLOUT.match(written):
            title, _ = self._text(callout["title"], line)
            passages = self._paragraph(written[callout.end() :], line)
            passages += self._passages(
                nodes[1:], passages[-1] if passages else Heading(line, title, 0)
            )
            return directive(line, callout["name"].lower(), title, passages)
        return directive(line, "quotation", "", self._passages(nodes))

    def _header(self, node: SyntaxTreeNode) -> tuple[str, str]:
        header = node.meta.get("header", "")
        if tag := node.meta.get("tag"):
            name, title = tag.lower(), attribute("(?:title|label)", header)
        else:
            name, title = name_and_title(header)
        title = node.meta.get("title", "").strip('"') or title
        return name, self._text(title, self._line(node))[0]

    def _html(self, markup: str, line: int) -> list[Passage]:
        from howcome.explainer.formats.markdown.html_blocks import as_markdown  # slow to import

        limit_length(len(markup), line, MAX_PARAGRAPH)
        limit_depth(markup.count("<div") - markup.count("</div"), line)
        return self.parse(as_markdown(markup), block_parser(html=False), line)


def _opening(node: SyntaxTreeNode) -> str:
    """The paragraph that an item or a quotation starts with, as it is written."""
    nodes = node.children
    return nodes[0].children[0].content if nodes and nodes[0].type == "paragraph" else ""


def _counted(items: list[Item]) -> list[Item]:
    """Number the items as they are shown: Markdown counts on where each is written as "1."."""
    if {item.marker for item in items} != {"1."}:
        return items
    return [replace(item, marker=f"{number}.") for number, item in enumerate(items, start=1)]


def _is_task(item: SyntaxTreeNode) -> bool:
    return obsidian.TASK_BOX.match(_opening(item)) is not None


def _classed(passage: Passage, attributes: str) -> Passage:
    """Jekyll names the kind of a quotation on the line below it, as in `{: .challenge}`."""
    name, _ = name_and_title(f"{{{attributes}}}")
    return replace(passage, name=name) if name and isinstance(passage, Directive) else passage
