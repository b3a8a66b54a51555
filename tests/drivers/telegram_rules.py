"""What Telegram demands of a request, and how it displays a message."""

import json
import re

from drivers.platform_server import Post, demand, opened_picture, specification

_TEXT_FIELDS = {"text", "caption", "callback_query_id", "secret_token", "url", "action"}
_PLAIN_TYPES = {"String": str, "Integer": int, "Boolean": bool, "Float": float, "InputFile": bytes}


def decoded(form):
    """A form has texts as they are, files as files, and all else as JSON."""

    def value_of(name, value):
        if not isinstance(value, str):
            return value.file.read()
        return value if name in _TEXT_FIELDS else json.loads(value)

    return {name: value_of(name, value) for name, value in form.items()}


def check_arguments(method, arguments):
    if api := specification("telegram/api.json"):
        demand(_has_fields(arguments, api["methods"][method], api), "the specified arguments")


def check_update(update):
    """Holds the stand-in itself to the specification."""
    if api := specification("telegram/api.json"):
        assert _has_type(update, "Update", api), update


def _has_fields(value, spec, api):
    fields = {field["name"]: field for field in spec.get("fields", [])}
    required = {name for name, field in fields.items() if field["required"]}
    return required <= set(value) <= set(fields) and all(
        any(_has_type(item, kind, api) for kind in fields[name]["types"])
        for name, item in value.items()
    )


def _has_type(value, kind, api):
    if kind.startswith("Array of "):
        inner = kind.removeprefix("Array of ")
        return isinstance(value, list) and all(_has_type(item, inner, api) for item in value)
    if kind in _PLAIN_TYPES:
        return type(value) is _PLAIN_TYPES[kind]
    spec = api["types"][kind]
    if "subtypes" in spec:
        return any(_has_type(value, subtype, api) for subtype in spec["subtypes"])
    return isinstance(value, dict) and _has_fields(value, spec, api)


def displayed(arguments):
    demand("parse_mode" not in arguments, "markup is not expected")
    place = arguments["chat_id"], arguments.get("message_thread_id")
    post = Post(place, arguments, buttons=labels(arguments))
    if "photo" in arguments:
        post.picture = _photo(arguments["photo"])
        if "caption" in arguments:
            _text(arguments["caption"], arguments.get("caption_entities", []), post)
            demand(len(post.text.encode("utf-16-le")) <= 2 * 1024, "a caption has at most 1,024")
            post.description, post.text = post.text, ""
    else:
        _text(arguments["text"], arguments.get("entities", []), post)
    return post


def buttons_of(message):
    rows = message.get("reply_markup", {}).get("inline_keyboard", [])
    demand(all(0 < len(row) <= 8 for row in rows), "a row has 1 to 8 buttons")
    return [button for row in rows for button in row]


def labels(message):
    buttons = buttons_of(message)
    demand(len(buttons) <= 100, "a keyboard has at most 100 buttons")
    for button in buttons:
        demand(0 < len(button["callback_data"].encode()) <= 64, "data has 1 to 64 bytes")
    return [button["text"] for button in buttons]


def _photo(data):
    picture = opened_picture(data)
    demand(len(data) <= 10 * 2**20, "a photo has at most 10 MB")
    demand(sum(picture.size) <= 10_000, "a photo's sides add up to at most 10,000")
    demand(max(picture.size) <= 20 * min(picture.size), "a photo's ratio is at most 20")
    return picture


def _text(text, entities, post):
    units = text.encode("utf-16-le")
    demand(text.strip() and len(units) <= 2 * 4096, "a text has 1 to 4,096 characters")
    demand(len(entities) <= 100, "a text has at most 100 entities")
    unstyled = bytearray(units)
    for entity in entities:
        start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
        demand(0 <= start < end <= len(units), "an entity lies within its text")
        if entity["type"] == "italic":
            post.italic.append(units[start:end].decode("utf-16-le"))
        if entity["type"] in ("italic", "bold"):  # which still let a mention notify
            continue
        unstyled[start:end] = " ".encode("utf-16-le") * entity["length"]
        if entity["type"] in ("code", "pre"):
            post.code.append(units[start:end].decode("utf-16-le"))
        elif entity["type"] == "text_link" and not entity["url"].startswith("tg:"):
            post.links.append(entity["url"])
        else:
            post.pings.append(entity)
    post.pings += re.findall(r"(?<!\w)@[A-Za-z0-9_]{2,}", unstyled.decode("utf-16-le"))
    post.text = text
