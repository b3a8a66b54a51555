"""Settings, logs and errors, which every part may use."""
