"""What the searches of both engines share: Dijkstra's loop, and the verdict on its result."""
