"""A client of the HTTP API that, as a good one would, sends a message until it is answered."""

import time
import uuid

import httpx

PATIENCE_SECONDS = 300


def text_of(turn):
    return "\n".join(message["text"] for message in turn["messages"])


class Visitor:
    def __init__(self, url, patience=PATIENCE_SECONDS):
        self.url = url
        self._patience = patience
        self.answers = {}
        self._client = httpx.Client(timeout=120)
        token = self._insist("POST", "/api/visitors")["token"]
        self._client.headers["Authorization"] = f"Bearer {token}"

    def say(self, text, message_id=None):
        message_id = message_id or uuid.uuid4().hex
        turn = self._insist("POST", "/api/messages", json={"id": message_id, "text": text})
        self.answers[message_id] = turn
        return turn

    def history(self):
        return self._insist("GET", "/api/messages")

    def results(self, count):
        """The turns that nobody asked for, once there are so many."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while len(late := [turn for turn in self.history() if turn["said"] is None]) < count:
            assert time.monotonic() < deadline, "a search has not been delivered"
            time.sleep(0.5)
        return late

    def _insist(self, method, path, **options):
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            try:
                response = self._client.request(method, self.url + path, **options)
                if response.status_code != httpx.codes.SERVICE_UNAVAILABLE:
                    return response.raise_for_status().json()
            except httpx.TransportError:
                pass
            time.sleep(0.3)
        raise TimeoutError(f"{path} has not been answered")
