"""A local stand-in for Telegram's Bot API, with polling and a webhook."""

import asyncio
import itertools
import random
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
from aiohttp import web

from drivers.platform_server import BrokenRuleError, Person, PlatformServer, demand, wait_for
from drivers.telegram_rules import (
    buttons_of,
    check_arguments,
    check_update,
    decoded,
    displayed,
    labels,
)

TOKEN = "1000:test-token"
BOT = {"id": 1000, "is_bot": True, "first_name": "howcome", "username": "howcome_test_bot"}


@contextmanager
def telegram_chat():
    """A new person's private chat with a bot that polls."""
    with TelegramServer() as server:
        yield server.person()


def _new_id():
    return random.SystemRandom().randrange(2**40, 2**50)


def _error(status, description, **more):
    body = {"ok": False, "error_code": status, "description": description, **more}
    return web.json_response(body, status=status)


def _chat(chat_id):
    return {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup"}


class TelegramServer(PlatformServer):
    """Updates for a webhook go to its path at `gateway`, as if through a proxy."""

    def __init__(self):
        super().__init__()
        self.migrated = {}  # from a group to its supergroup
        self.barred = {}  # the seconds for which the next call to a chat is told to wait
        self.gateway = None
        self.webhook = None
        self.pending = []
        self.marked = []
        self.unanswered = set()
        self.messages = {}
        self._counter = itertools.count(_new_id())
        self._poller = None

    @property
    def environment(self):
        return {"HOWCOME_TELEGRAM_API_URL": self.url, "HOWCOME_TELEGRAM_TOKEN": TOKEN}

    def person(self):
        user = _new_id()
        return TelegramPerson(self, user, (user, None))

    def group(self, topic=None):
        """Two people in one group."""
        place = -_new_id(), topic
        return TelegramPerson(self, _new_id(), place), TelegramPerson(self, _new_id(), place)

    def new_id(self):
        return next(self._counter)

    def new_message(self, place, author, **fields):
        message = {"message_id": self.new_id(), "date": int(time.time()), "from": author}
        message |= {"chat": _chat(place[0]), **fields}
        if place[1]:
            message |= {"message_thread_id": place[1], "is_topic_message": True}
        self.messages[message["message_id"]] = message
        return message

    def deliver(self, update):
        """Whether it was taken. For polling, that is only whether it was queued."""
        check_update(update)
        if not self.gateway:
            self._loop.call_soon_threadsafe(self.pending.append, update)
            return True
        webhook = wait_for(lambda: self.webhook)
        headers = {"X-Telegram-Bot-Api-Secret-Token": webhook["secret_token"]}
        url = self.gateway + urlsplit(webhook["url"]).path
        return httpx.post(url, json=update, headers=headers, timeout=30).is_success

    def reaches_gateway(self):
        return self.deliver({"update_id": self.new_id()})

    def routes(self):
        return [web.post("/bot{token}/{method}", self._on_call)]

    async def _on_call(self, request):
        method, arguments = request.match_info["method"], decoded(await request.post())
        self.calls.append((method, arguments))
        if request.match_info["token"] != TOKEN:
            return _error(401, "Unauthorized")
        if self.failures[method] and (status := self.failures[method].popleft()):
            return _error(status, "Failed as the test asked")
        if (chat := arguments.get("chat_id")) in self.migrated:
            return _error(
                400, "Bad Request", parameters={"migrate_to_chat_id": self.migrated[chat]}
            )
        if chat in self.barred:
            return _error(
                429, "Too Many Requests", parameters={"retry_after": self.barred.pop(chat)}
            )
        if method in ("sendMessage", "sendPhoto") and self.over_rate():
            return _error(429, "Too Many Requests", parameters={"retry_after": 1})
        try:
            check_arguments(method, arguments)
            if method == "getUpdates":
                return await self._poll(arguments)
            result = getattr(self, "_" + method.lower())(arguments)
        except (BrokenRuleError, AttributeError, KeyError, OSError) as error:
            self.problems.append(f"{method}: {error!r}")
            return _error(400, "Bad Request")
        return web.json_response({"ok": True, "result": result or True})

    async def _poll(self, arguments):
        self._poller = me = object()
        offset = arguments.get("offset", 0)
        self.pending[:] = [update for update in self.pending if update["update_id"] >= offset]
        deadline = time.monotonic() + arguments.get("timeout", 0)
        while self._poller is me and not self.webhook:
            if self.pending or time.monotonic() > deadline:
                return web.json_response({"ok": True, "result": self.pending[:100]})
            await asyncio.sleep(0.01)
        return _error(409, "Conflict")

    def _getme(self, _):
        return BOT

    def _setwebhook(self, arguments):
        demand(arguments["url"].startswith("https://"), "a webhook is HTTPS")
        self.webhook = arguments

    def _deletewebhook(self, arguments):
        demand(not arguments.get("drop_pending_updates"), "waiting messages are kept")
        self.webhook = None

    def _setmycommands(self, arguments):
        for each in arguments["commands"]:
            demand(each["command"].islower() and len(each["command"]) <= 32, "a command's name")
            demand(0 < len(each["description"]) <= 256, "a command's description")

    def _sendchataction(self, arguments):
        demand(arguments["action"] == "typing", "a known action")

    def _sendmessage(self, arguments):
        post = displayed(arguments)
        fields = {name: arguments[name] for name in ("text", "reply_markup") if name in arguments}
        if quoted := arguments.get("reply_parameters"):
            fields["reply_to_message"] = self.messages[quoted["message_id"]]
        post.raw = self.new_message(post.place, BOT, **fields)
        self.posts.append(post)
        return post.raw

    _sendphoto = _sendmessage

    def _editmessagereplymarkup(self, arguments):
        self.marked += labels(arguments)
        return self.messages[arguments["message_id"]]

    def _answercallbackquery(self, arguments):
        query, text = arguments["callback_query_id"], arguments.get("text", "")
        demand(len(text) <= 200, "a notice has at most 200 characters")
        if text:
            self.notices.append((int(query.partition("-")[0]), text))
        self.unanswered.discard(query)


class TelegramPerson(Person):
    """In a group, they mention the bot in all that they say."""

    @property
    def account(self):
        return {"id": self.user, "is_bot": False, "first_name": "Tester"}

    def say(self, text):
        is_group = self.place[0] < 0
        return self.send(self.message(f"@{BOT['username']} {text}" if is_group else text))

    def send_file(self):
        return self.send(self.message(None, document={"file_id": "a", "file_unique_id": "a"}))

    def message(self, text, **fields):
        fields |= {"text": text} if text else {}
        message = self.server.new_message(self.place, self.account, **fields)
        return {"update_id": self.server.new_id(), "message": message}

    def press(self, title, post=None):
        post = post or self.post_with(title)
        query = {
            "id": f"{self.user}-{self.server.new_id()}",
            "from": self.account,
            "chat_instance": str(self.place[0]),
            "message": post.raw,
            "data": buttons_of(post.raw)[post.buttons.index(title)]["callback_data"],
        }
        self.server.unanswered.add(query["id"])
        return self.send({"update_id": self.server.new_id(), "callback_query": query})

    def send(self, update):
        assert self.server.deliver(update), "the webhook refused it"
        return update
