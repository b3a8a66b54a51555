"""The chat page and the widget, in real Chromium."""

import hashlib
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image as Raster
from playwright.sync_api import expect

from drivers.widget import WidgetChat
from howcome.service.messages import Button, Image, Message, Reply, greeting, person_key
from howcome.service.phrases import say
from howcome.service.state.invitations import invite, link_to
from howcome.service.state.person_store import PersonStore

PHONE = {"width": 320, "height": 640}
LONG_SUM = " + ".join(f"a_{{{power}}} x^{{{power}}}" for power in range(14))
FORMATTED = rf"""For $5 and $6 we get 2*3*4, 2¹⁰ and $\frac{{a+b}}{{\sqrt{{c}}}}$, or ${LONG_SUM}$.
This is on a new line.
$$
A = \begin{{pmatrix}} 1 & -20 \\ 3 & 4 \end{{pmatrix}}, \quad \sum_{{i=1}}^n i = \binom{{n+1}}{{2}}
$$
$$\frac{{{LONG_SUM}}}{{2}}$$
3. Mix:
   - flour
   - eggs
4. Run:
   ```sh
   bake --heat 180 --minutes 40 --tray middle --fan on --and-then-some-more
   ```

| shape | area |
|---|--:|
| circle | $\pi r^2$ |
Source: Page 12, Baking"""


@pytest.fixture
def chat(page, url):
    return opened(page, url)


@pytest.fixture
def other_site(url, embedding_site):
    return embedding_site(url)


@pytest.fixture
def tell(chat, page, impatient_settings):
    """A function that has the bot say some messages unasked."""

    def store(*messages):
        [token] = map(json.loads, page.evaluate("Object.values(localStorage)"))
        person = person_key("web", hashlib.sha256(token.encode()).hexdigest())
        PersonStore(impatient_settings).keep(
            greeting(person, "x"), Reply("greet", messages), None, 2
        )

    return store


def opened(page, url):
    page.goto(url)
    chat = WidgetChat(page)
    chat.hear("Hello")
    return chat


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def said(page):
    return page.locator(".person .text")


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_lesson_goes_by_buttons_and_survives_a_reload(chat, page):
    chat.press("Explain Quarto")
    assert "Got it" in chat.hear("Part 1").buttons
    chat.press("Got it")
    chat.hear("Part 2")
    chat.say("")
    buttons = chat.hear("").buttons
    shown = page.get_by_role("log").inner_text()

    page.reload()

    assert chat.hear("Part 2").buttons == buttons
    assert page.get_by_role("log").inner_text() == shown
    expect(said(page)).to_have_text(["Explain Quarto", "Got it", "No comment"])


def test_a_cell_of_the_policy_is_asked_about_by_keyboard(chat, page):
    chat.say("show me the frozen lake")
    chat.hear("A walker")
    page.get_by_text("Play it").press("Enter")
    button(page, "Its policy").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".player .status")).to_contain_text("At row 1, column 0, it chooses")
    assert_accessible(page)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    assert chat.hear("you expected it to go down, starting at row 1, column 0")


def test_a_long_search_shows_progress_and_then_its_picture(chat, page, no_cached_searches):
    chat.say("why didn't the taxi go north?")
    expect(page.get_by_text("Searching")).to_be_visible()

    assert chat.hear("burns fuel").pictures == 1
    expect(page.get_by_text("Searching")).to_be_hidden()
    small = page.locator("figure img")
    small.click()
    large = page.get_by_role("dialog").get_by_role("img")
    assert large.bounding_box()["width"] > small.bounding_box()["width"]


def test_markup_from_a_person_or_a_topic_stays_text(chat, page, odd_topic):
    typed = "<script>window.ran = 1</script> <img src=x onerror='ran=1'> <!channel> *_[ `a`"
    chat.say(typed)
    expect(said(page)).to_have_text([typed])
    chat.say("explain odd signs")
    chat.say("show me everything")

    text = chat.hear('print("<b>")').text

    assert "<script>window.ran = 1</script> and <!channel> and *_[ as they" in text
    log = page.get_by_role("log")
    assert {link.get_attribute("href") for link in log.get_by_role("link").all()} == {
        "https://example.org/manual"
    }
    expect(log.get_by_role("cell").last).to_have_text("many")
    expect(log.locator("pre").last).to_have_text('if a < b: print("<b>")')
    expect(page.locator("#topics")).to_contain_text("<script>window.ran = 1</script>")
    assert page.evaluate("window.ran") is None
    assert_accessible(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_formulas_lists_and_a_source_are_laid_out_on_a_phone(chat, page, tell, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    tell(Message(FORMATTED))

    text = chat.hear("Source: Page 12").text

    assert "For $5 and $6 we get 2*3*4, 2¹⁰" in text
    assert "\nThis is on a new line." in text
    above, below = (part.bounding_box() for part in page.locator("mfrac > *").all()[:2])
    assert above["y"] + above["height"] <= below["y"]
    expect(page.locator(".bot ol[start='3'] > li > ul > li")).to_have_text(["flour", "eggs"])
    expect(page.locator(".bot .source")).to_have_text("Source: Page 12, Baking")
    assert page.locator(".bot .text").last.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert_accessible(page)


def test_every_picture_is_shown_with_its_description(chat, page, tell, tmp_path):
    sizes = {"a.png": (6000, 4000), "b.jpg": (300, 2000), "c.gif": (8, 8), "d.webp": (900, 20)}
    for name, size in sizes.items():
        Raster.new("RGB", size, "teal").save(tmp_path / name)
    (tmp_path / "e.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'
    )
    names = [*sizes, "e.svg"]
    images = [Image(str(tmp_path / name), f"<{name}>") for name in [*names, "gone.png"]]
    tell(Message("Look."), *(Message("", image=image) for image in images))

    assert chat.hear("Look.").pictures == len(names)
    for name in names:
        box = page.get_by_role("img", name=f"<{name}>").bounding_box()
        assert 24 <= min(box["width"], box["height"]) <= max(box["width"], box["height"]) < 720
    expect(page.get_by_text("The picture could not be loaded. <gone.png>")).to_be_visible()
    assert_accessible(page)


def test_a_formula_is_shown_on_a_button_and_once_it_is_pressed(chat, page, tell):
    tell(Message("Which?", (Button("$x^2$ <b>", "thanks"),)))
    chat.hear("Which?")

    page.locator(".suggestion msup").click()

    chat.hear("")
    expect(said(page).locator("msup")).to_be_visible()
    expect(said(page)).to_contain_text("<b>")


def test_the_panel_shows_the_formulas_of_facts_and_titles(chat, page, add_topic):
    add_topic("circles", "# Circles\n\n## Area $A_1$\n\n- A circle covers $\\pi r^2$.\n")
    chat.say("explain circles")

    expect(page.locator("#topics li msup")).to_be_visible()
    expect(page.locator("#topics summary msub")).to_be_visible()


def test_a_message_whose_answer_is_lost_counts_once(page, url):
    def lose_the_answer(route):
        expect(page.get_by_role("img", name="howcome is typing")).to_be_visible()
        route.fetch()
        route.abort()

    page.route("**/api/events*", lambda route: route.abort())
    chat = opened(page, url)
    page.route("**/api/messages", lose_the_answer, times=1)

    chat.say("explain quarto")
    chat.say("ok")

    assert chat.hear("Part 2").text.count("Part 1") == 1
    page.unroute("**/api/events*")
    page.reload()
    expect(said(page)).to_have_text(["explain quarto", "ok"])


def test_messages_wait_for_the_gateway_even_over_a_reload(page, serving):
    with serving() as url:
        chat = opened(page, url)
    chat.say("explain quarto")
    chat.say("ok")
    notice = page.locator("#notice")
    expect(notice).to_contain_text("can't reach the server")

    page.route("**/api/**", lambda route: route.abort())
    with serving(port=int(url.rpartition(":")[2])):
        page.reload()
        expect(said(page)).to_have_text(["explain quarto", "ok"])
        page.unroute("**/api/**")

        assert chat.hear("Part 2").text.count("Part 1") == 1
        expect(said(page)).to_have_text(["explain quarto", "ok"])
        expect(notice).to_be_empty()


def test_a_refused_or_overlong_message_is_not_lost(chat, page):
    chat.say("x" * 2001)
    expect(page.get_by_text("Please cut 1.")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_value("x" * 2001)

    refusal = {"status": 409, "json": {"detail": "Not now."}}
    page.route("**/api/messages", lambda route: route.fulfill(**refusal), times=1)
    chat.say("help")
    expect(page.get_by_text("Not now.")).to_be_visible()
    button(page, "Send again").click()

    chat.hear("I can teach you")
    expect(said(page)).to_have_text(["help"])


def test_a_token_that_the_server_does_not_know_is_replaced(chat, page, url):
    page.evaluate("key => localStorage[key] = JSON.stringify('lost')", f"howcome token {url}")
    page.reload()

    assert "Explain Quarto" in chat.hear("Hello").buttons


def test_two_tabs_show_one_conversation(chat, page, url):
    other = opened(page.context.new_page(), url)

    chat.say("explain quarto")

    assert other.hear("Part 1") == chat.hear("Part 1")
    expect(said(other.page)).to_have_text(["explain quarto"])


def test_a_tick_shows_in_the_other_tab(chat, page, url):
    chat.say("explain quarto")
    other = opened(page.context.new_page(), url).page
    there = other.get_by_role("checkbox", name="Quarto takes two players")
    expect(there).not_to_be_checked()

    page.get_by_role("checkbox", name="Quarto takes two players").check()

    expect(there).to_be_checked()


def test_knowledge_is_corrected_exported_and_deleted(chat, page):
    chat.say("explain quarto")
    fact = page.get_by_role("checkbox", name="Quarto takes two players")
    fact.check()
    expect(fact).to_have_accessible_name("Quarto takes two players. told but not tested")
    expect(fact).to_be_focused()

    with page.expect_download() as download:
        button(page, "Export").click()
    assert (
        0.9 in json.loads(download.value.path().read_text())["topics"]["quarto"]["facts"].values()
    )

    button(page, "Delete everything").click()
    button(page, "Cancel").click()
    expect(fact).to_be_checked()
    button(page, "Delete everything").click()
    button(page, "Yes, delete").click()
    expect(page.locator("#log .bot")).to_contain_text(["forgotten you", "Hello"])
    expect(said(page)).to_have_count(0)
    expect(page.get_by_text("Nothing yet.")).to_be_visible()


def test_a_draft_outlasts_a_reload(chat, page):
    page.get_by_role("textbox").fill("so the board")

    page.reload()

    expect(page.get_by_role("textbox")).to_have_value("so the board")


def test_messages_keep_their_order_when_the_first_is_given_up(chat, page):
    def refuse(route):
        route.fulfill(status=503, json={"detail": "Not now."})

    page.clock.install()
    page.route("**/api/messages", refuse, times=5)
    chat.say("help")
    chat.say("thanks")
    while not button(page, "Send again").count():
        page.clock.run_for(8000)
    button(page, "Send again").first.click()

    chat.hear("welcome")
    expect(said(page)).to_have_text(["help", "thanks"])


def test_five_long_suggestions_are_all_in_sight_on_a_phone(chat, page, tell):
    page.set_viewport_size(PHONE)
    titles = [f"Option {number}: a choice that takes two lines to say" for number in range(5)]

    tell(Message("Pick one.", tuple(Button(title, "answer") for title in titles)))

    expect(button(page, titles[-1])).to_be_in_viewport(ratio=1)


def test_the_page_layout_shows_with_its_script_in_the_head(page, other_site, url, tmp_path):
    script = f'<script src="{url}/widget.js" data-layout="page"></script>'
    (tmp_path / "head.html").write_text(f"<!doctype html><head>{script}</head><body></body>")

    page.goto(f"{other_site}/head.html")

    expect(page.get_by_role("textbox")).to_be_visible()


def test_the_widget_outlasts_a_new_body_and_keeps_tab_within_it_on_a_phone(page, other_site):
    page.set_viewport_size(PHONE)
    page.goto(other_site)
    page.evaluate("document.body = document.createElement('body')")
    button(page, "Open the chat").click()
    button(page, "Send").focus()

    page.keyboard.press("Tab")

    expect(button(page, "Start over")).to_be_focused()


def test_a_lesson_can_be_started_over(chat, page):
    chat.say("explain quarto")
    chat.say("ok")
    chat.hear("Part 2")

    button(page, "Start over").click()
    button(page, "This lesson").click()

    assert "Got it" in chat.hear("Part 1").buttons


@pytest.mark.parametrize(("scheme", "ink"), [("light", "24, 35, 33"), ("dark", "230, 236, 234")])
def test_the_pages_are_accessible_in_both_schemes_and_on_a_phone(chat, page, url, scheme, ink):
    page.emulate_media(color_scheme=scheme)
    for text in ("explain quarto", "huh?", "show me the taxi"):
        chat.say(text)
    assert chat.hear("Shall we go on").pictures == 1
    expect(page.get_by_role("checkbox").first).to_be_visible()
    expect(page.get_by_role("log")).to_have_css("color", f"rgb({ink})")
    assert_accessible(page)

    page.set_viewport_size(PHONE)
    for part in (button(page, "Send"), button(page, "What I think you know")):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator("#scroller").evaluate("it => it.scrollWidth <= it.clientWidth")
    button(page, "Start over").click()
    assert_accessible(page)

    page.goto(f"{url}/docs")
    expect(page.get_by_role("heading", name="POST /api/messages")).to_be_visible()
    assert_accessible(page)


def test_the_widget_works_by_keyboard_on_a_site_with_hostile_styles(page, other_site):
    requests, chat = [], WidgetChat(page)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(other_site)
    page.evaluate("addEventListener('keydown', ({key}) => window.shortcut = key)")
    launcher = button(page, "Open the chat")
    expect(launcher).to_be_in_viewport()
    assert not any("/api/" in each for each in requests)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    chat.hear("Hello")
    page.keyboard.type("explain quarto\n")
    for _ in chat.hear("Part 1").buttons:
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    chat.hear("Part 2")

    expect(button(page, "Got it")).to_be_focused()
    assert page.evaluate("window.shortcut") == "Tab"
    message = page.locator(".bot .text").first
    for name, value in {"font-size": "15px", "text-transform": "none", "direction": "ltr"}.items():
        expect(message).to_have_css(name, value)
    expect(page.get_by_text("Its own text")).to_have_css("padding-left", "0px")
    assert Axe().run(page, "howcome-chat").violations_count == 0

    page.set_viewport_size(PHONE)
    assert page.locator("#frame").bounding_box() == {"x": 0, "y": 0, **PHONE}
    page.keyboard.press("Escape")
    expect(launcher).to_be_focused()
    launcher.click()  # nothing covers it


def test_an_invitations_link_signs_in_once_and_leaves_the_address_bar(
    page, url, add_topic, impatient_settings
):
    add_topic("pay", "# Pay\n\n- The salary floor is 61,500 a year.\n", is_public=False)
    link = link_to(url, invite(PersonStore(impatient_settings).members, "gil"))

    chat = opened(page, link)
    chat.say("what is the salary floor?")

    chat.hear("61,500")
    assert page.url == f"{url}/"
    page.goto(link)
    expect(page.get_by_text(say("invitation_invalid"))).to_be_visible()


def test_a_tag_opens_its_topic_as_a_module_and_moves_nothing(page, url, other_site, tmp_path):
    tag = f'<script type="module" src="{url}/widget.js" data-topic="quarto"></script>'
    body = '<body style="display: grid; height: 600px; margin: 0"><main></main>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{body}{tag}")
    page.goto(other_site)

    button(page, "Open the chat").click()

    expect(said(page)).to_have_text(["Explain quarto"])
    assert page.locator("body > main").bounding_box()["height"] == 600


def test_the_page_layout_fills_the_window_from_within_a_transform(page, url, other_site, tmp_path):
    navbar = '<nav style="position: fixed; inset: 0 0 auto; height: 90px; z-index: 9"></nav>'
    tag = f'<script src="{url}/widget.js" data-layout="page"></script>'
    (tmp_path / "index.html").write_text(f'{navbar}<div style="transform: scale(1)">{tag}</div>')
    page.goto(other_site)

    assert page.locator("#frame").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    assert page.evaluate("document.elementFromPoint(100, 20).localName") == "howcome-chat"


def test_messages_outlast_a_proxys_errors_and_go_in_order(chat, page):
    failures = []

    def fail(route):
        failures.append(route.fulfill(status=502, body="Bad Gateway"))

    page.route("**/api/messages", fail, times=7)
    chat.say("help")
    chat.say("thanks")
    for _ in range(200):
        if len(failures) == 7:
            break
        page.wait_for_timeout(20)
        page.evaluate("dispatchEvent(new Event('online'))")  # which ends the pause between tries
    page.evaluate("dispatchEvent(new Event('online'))")

    chat.hear("You're welcome")
    expect(said(page)).to_have_text(["help", "thanks"])


def test_being_forgotten_clears_the_draft(chat, page):
    box = page.get_by_role("textbox", name="Your message")
    chat.say("forget me")
    box.fill("a secret")

    chat.press("Yes, forget me")

    expect(box).to_have_value("")
    assert "secret" not in page.evaluate("JSON.stringify(sessionStorage)")
