"""The sentence models: where they come from, and running them."""

import os

# ONNX Runtime reads this when it is imported, and reports usage to its makers otherwise.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
