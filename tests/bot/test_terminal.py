from howcome.bot.channels.terminal import button_rows


def test_a_button_is_broken_only_if_it_is_too_wide_and_then_between_words():
    assert button_rows(["Got it", "Go on", "Why not the middle?"], width=15).splitlines() == [
        "  [Got it]",
        "  [Go on]  [Why",
        "  not the",
        "  middle?]",
    ]
