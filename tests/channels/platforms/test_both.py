"""What holds on Slack and on Telegram alike."""

import asyncio
import time
import traceback

import pytest
from PIL import Image as Raster

from drivers.databases import free_port
from drivers.platform_server import wait_for
from drivers.slack import SlackServer
from howcome.service.messages import NOT_TEXT, Image, Message
from howcome.service.phrases import say
from howcome.service.setup.errors import SetupError
from howcome.store.errors import StoreError

AWKWARD = "<script>x</script> <!channel> <@U1> @here @someone *_[ *a* __b__ &amp; a\\*b 2<3 :o:ops"


@pytest.fixture
def methods(server):
    """The platform's names for checking a token, for a text and for a picture."""
    if isinstance(server, SlackServer):
        return "auth.test", "chat.postMessage", "files.getUploadURLExternal"
    return "getMe", "sendMessage", "sendPhoto"


@pytest.fixture
def picture(tmp_path):
    Raster.new("RGB", (40, 30), "red").save(tmp_path / "board.png")
    return Image(str(tmp_path / "board.png"), "+--+\n|  |\n+--+")


def checked(platform):
    async def check():
        try:
            return await platform.check()
        finally:
            await platform.close()

    return asyncio.run(check())


@pytest.mark.parametrize("by_http", [False, True])
def test_messages_and_presses_arrive_and_count_once(server, connect, bot, by_http):
    connect(by_http)
    person = server.person()
    bot.will_say("Is that clear?", buttons=["Yes", "No"])

    message = person.say("hello")
    assert person.hear("Is that clear?").buttons == ["Yes", "No"]
    press = person.press("No")
    person.hear("You said: No")
    assert server.deliver(message)
    assert server.deliver(press)
    person.say("bye")

    assert person.hear("bye").text == "You said: bye"
    assert [(each.text, each.button_of) for each in bot.received] == [
        ("hello", None),
        ("No", 1),
        ("bye", None),
    ]
    assert wait_for(lambda: server.marked)[0].endswith("✓ No")


def test_markup_and_mentions_stay_text(person, bot):
    person.say(AWKWARD)

    [post] = person.hear("You said").posts
    assert bot.texts == [AWKWARD]
    assert post.text == f"You said: {AWKWARD}"
    assert post.pings == []


def test_code_lists_and_links_keep_their_form(person, bot):
    text = "😀 Call `f(x)`:\n- see [this](https://example.org/a)\n```py\nif x < 1:\n    f(x)\n```"
    bot.will_say(text, "[Ann](tg://user?id=1)")
    person.say("hello")

    [post] = person.hear("Call").posts
    assert "• see this" in post.text.splitlines()
    assert post.text.endswith("Ann (tg://user?id=1)")
    assert post.code == ["f(x)", "if x < 1:\n    f(x)"]
    assert post.links == ["https://example.org/a"]


@pytest.mark.parametrize("word", ["word{}", "😀😀{}", "`code{}`", "@name{}", "https://a.org/{}"])
def test_a_long_text_is_split_between_words_with_the_buttons_last(person, bot, word):
    words = [word.format(number) for number in range(700)]
    bot.will_say(" ".join(words))
    person.say("hello")

    heard = person.hear("699")
    assert heard.text.split() == [word.strip("`") for word in words]
    assert len(heard.posts) > 1
    assert [post for post in heard.posts if post.buttons] == heard.posts[-1:]


def test_many_buttons_and_long_titles_are_all_usable(person, bot):
    long = "What if " + "the taxi could fly and " * 6 + "swim?"
    bot.will_say("Pick one.", buttons=[*map(str, range(30)), long])
    person.say("hello")

    heard = person.hear("Pick one.")
    assert len(heard.buttons) == 31
    assert long in heard.text
    person.press(heard.buttons[-1])
    assert person.hear("You said").text == f"You said: {long}"


def test_a_picture_stands_between_its_text_and_the_next(person, bot, picture):
    bot.will_say("One.", Message("Two.", image=picture), Message("Three.", image=picture))
    person.say("hello")

    heard = person.hear("Three.")
    shown = [post.text or post.picture.size for post in heard.posts if post.text or post.picture]
    assert shown == ["One.\n\nTwo.", (40, 30), "Three.", (40, 30)]
    assert heard.buttons == ["Go on"]


def test_pictures_without_text_come_in_order_with_descriptions_and_buttons(person, bot, picture):
    descriptions = ["A plot of $x^2$ by @someone", "", "😀 " * 900]
    first, *more = (Image(picture.path, each) for each in descriptions)
    bot.will_say(Message("Three.", image=first), *(Message("", image=each) for each in more))
    person.say("hello")

    heard = person.hear("Three.")
    plot, undescribed, long = (post.description for post in heard.posts if post.picture)
    assert (heard.text, heard.buttons) == ("Three.", ["Go on"])
    assert (plot, undescribed, long[:2], long[-1]) == ("A plot of x² by @someone", "", "😀 ", "…")


def test_a_picture_that_is_gone_is_described(person, bot):
    bot.will_say(Message("", image=Image("gone.png", "A pot")))
    person.say("hello")

    assert person.hear("A pot").text == f"{say('no_picture')}\nA pot"


def test_formulas_are_unicode_and_a_source_follows_a_block(person, bot):
    matrix = r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}"
    bot.will_say(f"For $5, $\\sqrt{{x^2}}$ and\n$${matrix}$$\nSource: Sums, page 2")
    person.say("hello")

    [post] = person.hear("For").posts
    assert post.text == "For $5, √(x²) and\n⎛ 1  0 ⎞\n⎝ 0  1 ⎠\nSource: Sums, page 2"
    assert post.code == ["⎛ 1  0 ⎞\n⎝ 0  1 ⎠"]
    assert post.italic == ["Source: Sums, page 2"]


def test_a_name_in_a_formula_or_a_source_notifies_nobody(person, bot):
    bot.will_say("Ask $\\text{@someone}$.\nSource: Notes by @someone")
    person.say("hello")

    [post] = person.hear("Ask").posts
    assert (post.text, post.pings) == ("Ask @someone.\nSource: Notes by @someone", [])


def test_a_picture_that_is_gone_or_refused_is_drawn_in_characters(person, bot, picture, methods):
    refusal = "file_uploads_disabled" if isinstance(person.server, SlackServer) else 400
    person.server.failures[methods[2]].append(refusal)
    gone = Image(picture.path + ".gone", "")
    bot.will_say(Message("One.", image=picture), Message("Two.", image=gone))
    person.say("hello")

    heard = person.hear(say("no_picture"))
    assert [code for post in heard.posts for code in post.code] == [picture.drawing]
    assert (heard.pictures, heard.buttons) == (0, ["Go on"])


def test_a_text_whose_link_is_refused_is_sent_without_it(person, bot, methods):
    refusal = "invalid_blocks" if isinstance(person.server, SlackServer) else 400
    person.server.failures[methods[1]].append(refusal)
    bot.will_say("See [this](https://example.org).")
    person.say("hello")

    assert person.hear("See").text == "See this (https://example.org)."


def test_a_rate_limit_is_waited_out(person):
    person.server.is_overloaded = True
    for word in ("one", "two", "three"):
        person.say(word)

    assert person.hear("three").text.split()[2::3] == ["one", "two", "three"]
    assert person.server.throttled == 1  # a second would have come before the pause had ended


def test_a_short_failure_repeats_only_the_post_that_failed(person, bot, picture, methods):
    person.server.failures[methods[1]].extend([None, 502, 503])
    bot.will_say(Message("One.", image=picture), "Two.")
    person.say("hello")

    heard = person.hear("Two.")
    assert (heard.text, heard.pictures) == ("One.\n\nTwo.", 1)


def test_replicas_answer_each_message_once_and_in_order(server, connect, bot):
    connect()
    connect()
    bot.before_answering = lambda incoming: time.sleep(0.2 * (incoming.text == "0"))
    person, numbers = server.person(), list(map(str, range(6)))
    for number in numbers:
        person.say(number)

    assert person.hear("5").text.split()[2::3] == numbers
    assert bot.texts == numbers


def test_in_a_group_each_has_a_conversation_and_buttons_of_their_own(server, connect, bot):
    connect()
    first, second = server.group()
    first.say("one")
    first.hear("one")

    second.press("Go on")
    assert wait_for(lambda: second.notices) == [say("not_your_button")]
    assert (first.notices, server.marked) == ([], [])
    first.press("Go on")
    first.hear("You said: Go on")
    second.say("two")
    second.hear("two")

    assert bot.texts == ["one", "Go on", "two"]
    persons = [each.person for each in bot.received]
    assert persons[0] == persons[1] != persons[2]


def test_a_file_is_an_event_and_not_an_empty_message(person, bot):
    person.send_file()
    person.hear("")

    assert [each.event for each in bot.received] == [NOT_TEXT]


@pytest.mark.parametrize("by_http", [False, True])
def test_what_could_not_be_stored_is_not_confirmed(server, connect, deliveries, bot, by_http):
    def fail_once(*_):
        del deliveries.receive
        raise StoreError("The database is away.")

    deliveries.receive = fail_once
    connect(by_http)
    person = server.person()
    message = person.message("hello")
    wait_for(lambda: server.deliver(message))

    person.hear("hello")
    assert bot.texts == ["hello"]


def test_a_platform_that_is_away_at_the_start_is_waited_for(server, connect, methods):
    server.failures[methods[0]].extend([502] * 5)
    connect()
    person = server.person()
    person.say("hello")

    assert person.hear("hello").buttons


def test_check_names_the_bot(server, platform_for):
    assert checked(platform_for(server)).startswith("@howcome")


@pytest.mark.parametrize("spoil", [lambda token: token + "x", lambda token: "nonsense " + token])
def test_a_wrong_token_is_named_but_never_shown(server, platform_for, spoil):
    for name, token in server.environment.items():
        if name.endswith("TOKEN"):
            with pytest.raises(SetupError, match=name) as caught:
                checked(platform_for(server, **{name: spoil(token)}))
            assert token not in "".join(traceback.format_exception(caught.value))
            with pytest.raises(SetupError, match=name):
                asyncio.run(platform_for(server, **{name: spoil(token)}).listen(None))


def test_check_says_when_the_platform_cannot_be_reached(server, platform_for):
    [name] = (name for name in server.environment if name.endswith("API_URL"))
    with pytest.raises(SetupError, match="Cannot reach"):
        checked(platform_for(server, **{name: f"http://127.0.0.1:{free_port()}"}))
