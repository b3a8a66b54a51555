"""An answer in words, as a picture and as a page."""
