"""The explainer's own questions: writing them, and grading the answers."""
