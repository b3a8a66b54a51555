"""The engine for a world with a model, which is enumerated and solved."""
