"""What the local stand-ins for Slack and Telegram share: a server, and a person in one chat."""

import asyncio
import io
import json
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cache

from aiohttp import web
from PIL import Image

from drivers.public_data import PUBLIC_DATA

SETTLE_SECONDS = 3


@cache
def specification(name):
    """None where the platforms' specifications are not at hand."""
    path = PUBLIC_DATA / name
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None


def wait_for(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("what was waited for did not happen")
        time.sleep(0.01)
    return result


def opened_picture(data):
    picture = Image.open(io.BytesIO(data))
    picture.load()
    return picture


class BrokenRuleError(Exception):
    """A request that the platform would refuse."""


def demand(condition, rule):
    if not condition:
        raise BrokenRuleError(rule)


@dataclass
class Post:
    """A message of the bot's, as it is displayed."""

    place: tuple
    raw: dict
    text: str = ""
    buttons: list = field(default_factory=list)
    picture: Image.Image | None = None
    description: str = ""
    pings: list = field(default_factory=list)
    links: list = field(default_factory=list)
    code: list = field(default_factory=list)
    italic: list = field(default_factory=list)


@dataclass
class Heard:
    posts: list

    @property
    def text(self):
        return "\n\n".join(post.text for post in self.posts if post.text)

    @property
    def buttons(self):
        return next((post.buttons for post in reversed(self.posts) if post.buttons), [])

    @property
    def pictures(self):
        return sum(post.picture is not None for post in self.posts)


class PlatformServer:
    """Serves on a thread. On leaving it fails if any request broke a rule or notified anyone."""

    posts_per_second = 30

    def __init__(self):
        self.posts = []
        self.notices = []  # (user, text) of what only one person sees
        self.calls = []  # (method, arguments)
        self.problems = []
        self.failures = defaultdict(deque)  # the next answers to a method; None lets one through
        self.throttled = 0
        self.is_overloaded = False  # the next post is over the rate, however few came before
        self._post_times = deque()
        self._barred_until = 0.0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.run(self._start())
        return self

    def __exit__(self, kind, *_):
        self.run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        if kind is None:
            assert self.problems == []
            assert [post.pings for post in self.posts if post.pings] == []

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(90)

    def called(self, method):
        return [arguments for name, arguments in self.calls if name == method]

    def over_rate(self):
        """Whether this post gets a 429, which asks for a pause of one second."""
        now = time.monotonic()
        while self._post_times and self._post_times[0] < now - 1:
            self._post_times.popleft()
        is_full = self.is_overloaded or len(self._post_times) >= self.posts_per_second
        self.is_overloaded = False
        if now >= self._barred_until and not is_full:
            self._post_times.append(now)
            return False
        self._barred_until = max(self._barred_until, now + 1)
        self.throttled += 1
        return True

    async def _start(self):
        app = web.Application(client_max_size=64 * 2**20)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"


class Person:
    """Someone who reads one chat. A platform adds `say` and `press`."""

    def __init__(self, server, user, place):
        self.server = server
        self.user = user
        self.place = place
        self._heard = len(self.posts)

    @property
    def environment(self):
        return self.server.environment

    @property
    def posts(self):
        return [post for post in self.server.posts if post.place == self.place]

    @property
    def notices(self):
        return [text for user, text in self.server.notices if user == self.user]

    def hear(self, expected, timeout=60):
        """All that is new, to the end of the reply that has `expected`. Buttons mark that end."""

        def through(is_last, start):
            posts = enumerate(self.posts, 1)
            return next((count for count, post in posts if count > start and is_last(post)), 0)

        try:
            end = wait_for(
                lambda: through(lambda post: expected in post.text, self._heard), timeout
            )
        except TimeoutError:
            said, problems = Heard(self.posts[self._heard :]).text, self.server.problems
            raise AssertionError(f"{expected!r} is not in {said!r}; refused: {problems}") from None
        try:
            end = wait_for(lambda: through(lambda post: post.buttons, end - 1), SETTLE_SECONDS)
        except TimeoutError:
            end = len(self.posts)
        heard, self._heard = Heard(self.posts[self._heard : end]), end
        return heard

    def post_with(self, title):
        """The latest that has this button, or had it."""
        posts = [post for post in self.posts if title in post.buttons]
        assert posts, f"there is no button {title!r}"
        return posts[-1]
