"""What an observer expects and may believe, and the words in which they say it."""
