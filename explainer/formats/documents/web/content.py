"""Which part of a page is its content, and which belongs to the site around it."""

import re
from collections import Counter
from itertools import takewhile

from lxml.html import HtmlElement

from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.web.shown import BLOCKS, HEADINGS, text_in
from howcome.explainer.language.sentences import is_finished

LINKED = 0.75  # the share of a menu's text that lies in links
LABEL_LETTERS = 40  # before a row of links
BANNER_WORDS = 20
PROSE_WORDS = 8
EMBEDDED = ("iframe", "object", "audio", "video")

_UNSEEN = (
    *(
        "head",
        "script",
        "style",
        "template",
        "noscript",
        "svg",
        "canvas",
    ),
    *("select", "textarea", "input", "rt", "rp", "title"),
)
_STRUCK = ("del", "s", "strike")
_LINE_THROUGH = re.compile(r"text-decoration[^;]*line-through", re.IGNORECASE)
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_PROMPT = re.compile(r"(In|Out)?\s?\[[\d\s]*\]:")
_SEPARATORS = frozenset("|·•»>")
_SITE_TAGS = ("nav", "footer", "dialog", "menu", "search", "button")
_SITE_ROLES = (
    *("navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog"),
    *("menu", "menubar", "toolbar", "tablist", "doc-toc", "doc-backlink", "doc-noteref"),
)
# Words of class names and ids, for the many pages that use no roles.
_SITE_NAME = re.compile(
    r"\b((top|side|sub)?nav(bar|box|igation|header|footer)?|menu|breadcrumbs?|sidebar|footer|toc"
    r"|masthead|cookies?|consent|gdpr|newsletter|share|social|related|comments|ads?|advert\w*"
    r"|promo|popup|modal|pagination|noprint|editsection|linenos?|sr only|visually hidden)\b"
)


def main_content(page: HtmlElement, ledger: Ledger) -> HtmlElement:
    """The element that holds the content, with all else taken out of it."""
    for element in list(page.iter(*_UNSEEN, *_STRUCK)):
        is_struck = element.tag in _STRUCK
        _drop(element, Rule.STRUCK if is_struck else Rule.HIDDEN, ledger)
    lengths, linked = _lengths(page)
    content = _landmark(page, lengths - linked)
    ledger.leave_out(Rule.NAVIGATION, text_in(page, without=content))
    title = next(content.iter("h1"), None)
    holds_title = set() if title is None else {title, *title.iterancestors()}
    within_code = {
        element for code in content.iter("pre", "code") for element in code.iterdescendants()
    }
    dropped: set[HtmlElement] = set()
    for element in list(content.iterdescendants()):
        # A wrapper may be named after what stands beside the text, as in "has-sidebar".
        is_most = 2 * (lengths[element] - linked[element]) > lengths[content] - linked[content]
        if is_most or element in holds_title or element in dropped:
            continue
        if element in within_code:
            rule = Rule.MARKUP if "lineno" in element.get("class", "") else None
        else:
            rule = _rule_against(element, content, lengths[element], linked[element])
        if rule:
            dropped.update(element.iter())
            _drop(element, rule, ledger)
    if title is not None:
        _drop_banner(title, content, ledger)
    return content


def _rule_against(
    element: HtmlElement, content: HtmlElement, length: int, linked: int
) -> Rule | None:
    if _is_hidden(element):
        return Rule.HIDDEN
    if _LINE_THROUGH.search(element.get("style", "")):
        return Rule.STRUCK
    if _is_of_site(element, content) or (length < LABEL_LETTERS and _is_prompt(element)):
        return Rule.NAVIGATION
    return Rule.LINKS if _is_menu(element, length, linked) else None


def _drop(element: HtmlElement, rule: Rule, ledger: Ledger) -> None:
    """Take an element out. A cell is only emptied, or those after it would change columns."""
    # Only its name speaks against such a passage, so the author gets a warning of it.
    is_doubtful = (
        rule is Rule.NAVIGATION and element.tag not in _SITE_TAGS and _is_bare_prose(element)
    )
    if not is_doubtful:
        ledger.leave_out(rule, text_in(element))
    if element.tag in ("td", "th") and not _is_hidden(element):
        element.text, element[:] = None, []
    else:
        element.drop_tree()


def _drop_banner(title: HtmlElement, content: HtmlElement, ledger: Ledger) -> None:
    """A few words above the title, which make no sentence, name the site."""
    within = [title, *takewhile(lambda ancestor: ancestor is not content, title.iterancestors())]
    above = [sibling for element in within for sibling in element.itersiblings(preceding=True)]
    texts = [sibling.text_content().strip() for sibling in above]
    if len(" ".join(texts).split()) <= BANNER_WORDS and not any(map(is_finished, texts)):
        for element, text in zip(above, texts, strict=True):
            if text or element.find(".//a") is not None:
                _drop(element, Rule.NAVIGATION, ledger)


def _lengths(page: HtmlElement) -> tuple[Counter[HtmlElement], Counter[HtmlElement]]:
    """How much text each element holds, and how much of that lies in links."""
    lengths: Counter[HtmlElement] = Counter()
    linked: Counter[HtmlElement] = Counter()
    for element in reversed(list(page.iter())):
        own = (element.text or "") + "".join(child.tail or "" for child in element)
        lengths[element] = sum(map(str.isalnum, own)) + sum(lengths[child] for child in element)
        is_link = element.tag == "a" and "href" in element.attrib
        linked[element] = lengths[element] if is_link else sum(linked[child] for child in element)
    return lengths, linked


def _landmark(page: HtmlElement, prose: Counter[HtmlElement]) -> HtmlElement:
    """The innermost element that is marked as the content and holds enough to be it."""
    content = page
    for path, share in ((".//main | .//*[@role='main']", 0.2), (".//article", 0.6)):
        largest = max(content.xpath(path), key=prose.__getitem__, default=None)
        if largest is not None and prose[largest] > share * prose[content]:
            titles = content.findall(".//h1")
            if len(titles) == 1 and largest not in titles[0].iterancestors():
                titles[0].tail = None
                largest.insert(0, titles[0])
            content = largest
    return content


def _is_hidden(element: HtmlElement) -> bool:
    """A tab or a folded answer is hidden only until it is opened."""
    if element.get("role") == "tabpanel" or element.get("hidden") == "until-found":
        return False
    return (
        "hidden" in element.attrib
        or element.get("aria-hidden") == "true"
        or _INVISIBLE.search(element.get("style", "")) is not None
    )


def _is_of_site(element: HtmlElement, content: HtmlElement) -> bool:
    if element.tag in _SITE_TAGS or element.get("role") in _SITE_ROLES:
        return next(element.iterancestors(*HEADINGS), None) is None
    if element.tag in ("header", "aside", "form") and content.tag == "html":
        is_remark = element.tag == "aside" and _is_bare_prose(element)
        return not is_remark and next(element.iterancestors("article", "section"), None) is None
    names = element.get("class", "")
    # The id of a section is made from its title, which may well be "Cookies".
    if element.tag in BLOCKS and element.tag not in HEADINGS and not _is_named_by_title(element):
        names += " " + element.get("id", "")
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", names).lower()
    is_in_heading = element.tag == "a" and next(element.iterancestors(*HEADINGS), None) is not None
    return (
        _SITE_NAME.search(words) is not None and not is_in_heading and element.tag not in HEADINGS
    )


def _is_bare_prose(element: HtmlElement) -> bool:
    """Tell whether it holds whole sentences, and nothing to click."""
    text = element.text_content().strip()
    is_passive = next(element.iter("a", "button", "form"), None) is None
    return is_passive and len(text.split()) >= PROSE_WORDS and is_finished(text)


def _is_prompt(element: HtmlElement) -> bool:
    """The number beside a cell of an exported notebook."""
    return element.tag == "div" and _PROMPT.fullmatch(element.text_content().strip()) is not None


def _is_named_by_title(element: HtmlElement) -> bool:
    heading = next(element.iterchildren(*HEADINGS), None)
    return heading is not None and (element.tag == "section" or "sect" in element.get("class", ""))


def _is_menu(element: HtmlElement, length: int, linked: int) -> bool:
    """Links with hardly a word between them, a heading's anchor, or the mark of a citation."""
    if element.tag == "a":
        is_raised = len(element) == 1 and element[0].tag == "sup" and not element.text
        is_sign = is_raised or (not length and element.text_content().strip() != "")
        is_arrow = not length and element.get("href", "").startswith("#")
        is_arrow = is_arrow and next(element.iterancestors("figure"), None) is None
        return is_arrow or (is_sign and "#" in element.get("href", ""))
    if element.tag == "sup":
        return linked == length > 0
    if length - linked < LABEL_LETTERS and _is_row_of_links(element):
        return True
    if (
        element.tag not in ("ul", "ol", "dl", "div", "p", "table", "td")
        or linked <= LINKED * length
    ):
        return False
    if element.tag in ("ul", "ol") and _is_announced(element):
        return False
    addresses = [link.get("href", "") for link in element.iter("a") if "href" in link.attrib]
    if element.find(".//pre") is not None or _has_linked_heading(element, addresses):
        return False
    is_cell = next(element.iterancestors("td", "th", "li"), element).tag in ("td", "th", "li")
    if is_cell:
        is_data = bool(element.xpath("ancestor::table[1][tr/th or */tr/th]"))
        return element.tag in ("td", "ul") and len(addresses) > 3 and not is_data
    return len(addresses) > 1 or not addresses[0].startswith(("http", "mailto:", "tel:"))


def _is_announced(listing: HtmlElement) -> bool:
    """Tell whether a sentence ends in a list, which is then part of what it says."""
    above = listing.getprevious()
    text = above.text_content().strip() if above is not None and above.tag == "p" else ""
    return text.endswith(":") and len(text.split()) >= PROSE_WORDS


def _is_row_of_links(element: HtmlElement) -> bool:
    """Signs such as "|" part them, and no sentence goes on after them."""
    tails = [(link.tail or "").strip() for link in element.iterchildren("a")]
    signs = sum(tail in _SEPARATORS for tail in tails)
    return signs > 1 or (signs == len(tails) - 1 == 1 and not tails[-1] and element.tag != "td")


def _has_linked_heading(element: HtmlElement, addresses: list[str]) -> bool:
    return len(addresses) <= 2 and next(element.iter(*HEADINGS), None) is not None
