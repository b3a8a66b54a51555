"""The studio, in which the owner reads files in, edits them and publishes them."""
