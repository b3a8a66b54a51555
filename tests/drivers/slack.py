"""A local stand-in for Slack: its Web API, Socket Mode and signed events."""

import hashlib
import hmac
import html
import itertools
import json
import time
import uuid
from contextlib import contextmanager
from urllib.parse import urlencode

import httpx
from aiohttp import web

from drivers.platform_server import (
    BrokenRuleError,
    Person,
    PlatformServer,
    Post,
    demand,
    opened_picture,
    wait_for,
)
from drivers.slack_rules import check_arguments, displayed

BOT_TOKEN = "xoxb-test-bot"
APP_TOKEN = "xapp-test-app"
SIGNING_SECRET = "test-signing-secret"
BOT = "U0BOT"


@contextmanager
def slack_chat():
    """A new person's direct messages with a bot that connects by Socket Mode."""
    with SlackServer() as server:
        yield server.person()


def signed(body, secret=SIGNING_SECRET, timestamp=None):
    timestamp = timestamp or str(int(time.time()))
    digest = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), hashlib.sha256)
    return {
        "X-Slack-Request-Timestamp": timestamp,
        "X-Slack-Signature": f"v0={digest.hexdigest()}",
    }


def _new_id(prefix):
    return prefix + uuid.uuid4().hex[:10].upper()


def _error(code, status=200, headers=None):
    return web.json_response({"ok": False, "error": code}, status=status, headers=headers)


class SlackServer(PlatformServer):
    """With `gateway` set to its address, events go there by HTTP and not through a socket."""

    def __init__(self):
        super().__init__()
        self.team = _new_id("T")
        self.scopes = "app_mentions:read,chat:write,files:write,im:history"
        self.gateway = None
        self.sockets = []
        self.marked = []
        self._acknowledged = set()
        self._files = {}
        self._counter = itertools.count(1)

    @property
    def environment(self):
        return {
            "HOWCOME_SLACK_API_URL": f"{self.url}/api/",
            "HOWCOME_SLACK_BOT_TOKEN": BOT_TOKEN,
            "HOWCOME_SLACK_APP_TOKEN": APP_TOKEN,
        }

    def person(self):
        return SlackPerson(self, _new_id("U"), (_new_id("D"), None))

    def group(self):
        """Two people in one thread of a channel."""
        place = _new_id("C"), self.new_ts()
        return SlackPerson(self, _new_id("U"), place), SlackPerson(self, _new_id("U"), place)

    def new_ts(self):
        return f"{int(time.time())}.{next(self._counter):06}"

    def deliver(self, payload):
        """Whether it was acknowledged. Sockets take turns, as those of replicas do."""
        is_event = payload["type"] == "event_callback"
        if self.gateway:
            body = json.dumps(payload) if is_event else urlencode({"payload": json.dumps(payload)})
            kind = "application/json" if is_event else "application/x-www-form-urlencoded"
            headers = signed(body) | {"Content-Type": kind}
            answer = httpx.post(
                f"{self.gateway}/slack/events", content=body, headers=headers, timeout=30
            )
            return answer.status_code == 200
        envelope = {
            "type": "events_api" if is_event else "interactive",
            "envelope_id": uuid.uuid4().hex,
            "accepts_response_payload": False,
            "payload": payload,
        }
        self.sockets.append(wait_for(lambda: self.sockets, 120).pop(0))
        self.run(self.sockets[-1].send_json(envelope))
        try:
            return wait_for(lambda: envelope["envelope_id"] in self._acknowledged, 3)
        except TimeoutError:
            return False

    def reaches_gateway(self):
        return self.deliver(self.person().message("Is anyone there?", bot_id="B0OTHER"))

    def deliver_with_retries(self, payload):
        assert any(self.deliver(payload) for _ in range(4)), "it was never acknowledged"
        return payload

    def refresh_socket(self):
        old = wait_for(lambda: self.sockets)[0]
        self.run(old.send_json({"type": "disconnect", "reason": "refresh_requested"}))
        wait_for(lambda: self.sockets and old not in self.sockets)

    def routes(self):
        return [
            web.post("/api/{method}", self._on_call),
            web.post("/upload/{file}", self._on_upload),
            web.get("/socket", self._on_socket),
        ]

    async def _on_socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        self.sockets.append(socket)
        try:
            async for message in socket:
                self._acknowledged.add(message.json()["envelope_id"])
        finally:
            self.sockets.remove(socket)
        return socket

    async def _on_upload(self, request):
        self._files[request.match_info["file"]]["data"] = await request.read()
        return web.Response(text="OK")

    async def _on_call(self, request):
        method, is_json = request.match_info["method"], request.content_type == "application/json"
        arguments = {**request.query, **await (request.json() if is_json else request.post())}
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        self.calls.append((method, arguments))
        if request.headers.get("Authorization") != f"Bearer {token}":
            return _error("invalid_auth")
        if self.failures[method] and (failure := self.failures[method].popleft()):
            return web.Response(status=failure) if isinstance(failure, int) else _error(failure)
        if method == "chat.postMessage" and self.over_rate():
            return _error("ratelimited", 429, {"Retry-After": "1"})
        try:
            check_arguments(method, arguments)
            result = getattr(self, "_" + method.replace(".", "_").lower())(arguments)
        except (BrokenRuleError, AttributeError, KeyError, OSError) as error:
            self.problems.append(f"{method}: {error!r}")
            return _error("invalid_arguments")
        return web.json_response({"ok": True, **result}, headers={"x-oauth-scopes": self.scopes})

    def _auth_test(self, _):
        return {"team": "Test", "team_id": self.team, "user": "howcome", "user_id": BOT}

    def _apps_connections_open(self, _):
        return {"url": self.url.replace("http", "ws") + "/socket"}

    def _chat_postmessage(self, arguments):
        message = {**arguments, "ts": self.new_ts()}
        self.posts.append(displayed((arguments["channel"], arguments.get("thread_ts")), message))
        return {"channel": arguments["channel"], "ts": message["ts"]}

    def _chat_postephemeral(self, arguments):
        self.notices.append((arguments["user"], arguments["text"]))
        return {"message_ts": self.new_ts()}

    def _chat_update(self, arguments):
        demand(any(post.raw.get("ts") == arguments["ts"] for post in self.posts), "its message")
        edited = displayed(None, arguments)
        demand(not edited.pings, "an edit notifies nobody")
        self.marked.append(edited.text)
        return {}

    def _files_getuploadurlexternal(self, arguments):
        file = _new_id("F")
        alt = arguments.get("alt_txt", "")
        demand(len(alt) <= 1000, "alt_txt_too_large")
        self._files[file] = {"length": int(arguments["length"]), "alt": alt}
        return {"file_id": file, "upload_url": f"{self.url}/upload/{file}"}

    def _files_completeuploadexternal(self, arguments):
        files = json.loads(arguments["files"])
        for file in files:
            upload = self._files.pop(file["id"])
            demand(len(upload["data"]) == upload["length"], "a file has the announced length")
            place = arguments["channel_id"], arguments.get("thread_ts")
            picture = opened_picture(upload["data"])
            self.posts.append(Post(place, arguments, picture=picture, description=upload["alt"]))
        return {"files": files}


class SlackPerson(Person):
    """In a channel, they mention the bot in all that they say."""

    def say(self, text):
        return self.server.deliver_with_retries(self.message(text))

    def send_file(self):
        payload = self.message("", subtype="file_share", files=[{"id": "F1", "name": "a.png"}])
        return self.server.deliver_with_retries(payload)

    def message(self, text, **fields):
        channel, thread = self.place
        event = {"user": self.user, "channel": channel, "ts": self.server.new_ts()}
        text = html.escape(text, quote=False)
        if thread:
            event |= {"type": "app_mention", "text": f"<@{BOT}> {text}", "thread_ts": thread}
        else:
            event |= {"type": "message", "text": text, "channel_type": "im"}
        return {
            "type": "event_callback",
            "team_id": self.server.team,
            "event_id": _new_id("Ev"),
            "event": event | fields,
        }

    def press(self, title, post=None):
        post = post or self.post_with(title)
        blocks = [block for block in post.raw["blocks"] if block["type"] == "actions"]
        buttons = [
            button | {"block_id": block.get("block_id", "auto")}
            for block in blocks
            for button in block["elements"]
        ]
        return self.server.deliver_with_retries(
            {
                "type": "block_actions",
                "team": {"id": self.server.team},
                "user": {"id": self.user, "team_id": self.server.team},
                "channel": {"id": self.place[0]},
                "message": post.raw,
                "actions": [
                    buttons[post.buttons.index(title)] | {"action_ts": self.server.new_ts()}
                ],
            }
        )
