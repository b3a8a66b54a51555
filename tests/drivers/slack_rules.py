"""What Slack demands of a request, and how it displays a message."""

import json
import re

from drivers.platform_server import Post, demand, specification

_MENTION = re.compile(r"<[!@][^>]*>")
_TYPES = {"string": str, "boolean": bool, "integer": int, "array": list}


def check_arguments(method, arguments):
    if not (spec := specification(f"slack/{method}.json")):
        return
    known = spec["args"]
    required = {name for name, field in known.items() if field["required"]}
    demand(required <= set(arguments), f"{method} needs {required}")
    for name, value in arguments.items():
        demand(name in known, f"{method} has no argument {name}")
        demand(_has_type(value, known[name]), f"{name} of {method} has the wrong type")


def _has_type(value, field):
    """A form holds every value as text, and a JSON body holds JSON as it is."""
    names = field.get("type", "string")
    kinds = tuple(_TYPES.get(name, str) for name in ([names] if isinstance(names, str) else names))
    if field.get("format") == "json":
        kinds = (list, dict)
    if isinstance(value, str) and str not in kinds:
        try:
            value = json.loads(value)
        except ValueError:
            return False
    return isinstance(value, kinds)


def displayed(place, message):
    blocks, fallback = message.get("blocks", []), message.get("text", "")
    demand(0 < len(fallback) <= 40_000, "text has 1 to 40,000 characters")
    demand(len(blocks) <= 50, "a message has at most 50 blocks")
    demand(len(json.dumps(blocks, ensure_ascii=False)) <= 13_000, "msg_blocks_too_long")
    post = Post(place, message, pings=_MENTION.findall(fallback))
    lines = [line for block in blocks for line in _block(block, post)]
    post.text = "\n".join(lines)
    return post


def _block(block, post):
    elements = block.get("elements")
    demand(elements, "a block has elements")
    match block["type"]:
        case "rich_text":
            lines = [_section(section, post) for section in elements]
            demand(sum(map(len, lines)) <= 3000, "a block has at most 3,000 characters")
            return lines
        case "actions":
            demand(len(elements) <= 25, "an actions block has at most 25 elements")
            ids = {button["action_id"] for button in elements}
            demand(len(ids) == len(elements), "action ids differ")
            post.buttons += map(_button, elements)
            return []
        case "context":
            return [_plain_text(element, 3000) for element in elements]
    return demand(False, f"a block of the type {block['type']} is not expected")


def _section(section, post):
    demand(section["type"] in ("rich_text_section", "rich_text_preformatted"), "a known section")
    demand(section["elements"], "a section has elements")
    for element in section["elements"]:
        if element["type"] == "link":
            post.links.append(element["url"])
        elif element["type"] != "text":
            post.pings.append(element)
        demand(element.get("text"), "a text is not empty")
        if element.get("style", {}).get("code") or section["type"] == "rich_text_preformatted":
            post.code.append(element["text"])
        if element.get("style", {}).get("italic"):
            post.italic.append(element["text"])
    return "".join(element["text"] for element in section["elements"])


def _button(button):
    demand(button["type"] == "button", "an action is a button")
    demand(len(button["action_id"]) <= 255, "an action id has at most 255 characters")
    demand(len(button["value"]) <= 2000, "a value has at most 2,000 characters")
    return _plain_text(button["text"], 75)


def _plain_text(text, limit):
    demand(text["type"] == "plain_text", "this text is plain")
    demand(0 < len(text["text"]) <= limit, f"this text has 1 to {limit} characters")
    return text["text"]
