"""The names that howcome takes in a Rasa domain."""

PREFIX = "howcome_"
AWAITING_SLOT = f"{PREFIX}awaiting"
DETAIL_SLOT = f"{PREFIX}detail"
FORM = f"{PREFIX}why_form"
BUTTON_ENTITY = f"{PREFIX}button"
