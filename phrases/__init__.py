"""All that the bot says is data: templates in YAML files, and the English that joins them."""
