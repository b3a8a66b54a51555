from concurrent.futures import Future
from io import StringIO

from rich.console import Console

from howcome.bot.channels.delivery.late_replies import LateReplies
from howcome.bot.channels.terminal.prompt import Terminal, button_rows
from howcome.service.messages import Button, Message, Reply, greeting


def test_a_formula_on_a_button_is_shown_and_typed_in_unicode(
    gateway, servers, person_store, bot_settings, visitor
):
    def lines():
        offer = Message("Which?", (Button("$x^2$", "thanks"),))
        person_store.keep(greeting(visitor.key, "offer"), Reply("greet", (offer,)), None, 2)
        yield "x" * 3000  # whose refusal shows the last reply's buttons
        yield "x²"

    connecting, screen = Future(), StringIO()
    connecting.set_result((gateway, LateReplies(bot_settings, servers, person_store)))

    Terminal(connecting, visitor.key, Console(file=screen, markup=False)).chat_piped(lines())

    last = person_store.history(visitor.key)[-1]
    assert "[x²]" in screen.getvalue()
    assert (last.said, last.reply.intent) == ("$x^2$", "thanks")


def test_a_button_is_broken_only_if_it_is_too_wide_and_then_between_words():
    assert button_rows(["Got it", "Go on", "Why not the middle?"], width=15).splitlines() == [
        "  [Got it]",
        "  [Go on]  [Why",
        "  not the",
        "  middle?]",
    ]
