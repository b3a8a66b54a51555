"""A scripted OpenAI-compatible server, for faults and replies that no real one gives on cue."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return 200, json.dumps({"choices": [choice]})


def refusal(status, message="no"):
    return status, json.dumps({"error": {"message": message}})


TRICKLE = 200, None  # a byte now and then, for ever


class ModelServer(ThreadingHTTPServer):
    """`script` gives a status and a body for each request's JSON."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.headers = [], []
        self.script = lambda request: refusal(500)
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def always(self, response):
        self.script = lambda request: response

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


def data_of(request):
    return json.loads(request["messages"][-1]["content"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        status, body = self.server.script(request)
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            while body is None and not self.server.closing.wait(0.05):
                self.wfile.write(b" ")
            self.wfile.write((body or "").encode())

    def log_message(self, *_):
        pass
