"""A model on loopback that makes the calls it is told to, in three clients' APIs, and keeps what it is handed."""

import json
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from threading import Thread

from tests.support.sites import Server

TOOL = "comp_diff"
INSTALL = "makeready install-browser"
SEARCH = "toolu_search"
MOST_SEARCHES = 10


@dataclass
class Handed:
    """What a client passed on of one reply."""

    text: str
    pictures: list[str]
    """In base64."""


@dataclass
class Script:
    calls: list[dict]
    """Arguments of comp_diff. One whose reply asks for a browser is made again after `install`."""
    install: Callable[[], object]
    handed: list[Handed] = field(default_factory=list)

    def next_call(self, replies):
        self.handed = replies
        done = sum(INSTALL not in each.text for each in replies)
        if len(replies) - done > 1:
            return None
        if replies and INSTALL in replies[-1].text:
            self.install()
        return self.calls[done] if done < len(self.calls) else None


def within(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from within(each)


def handed(value):
    if isinstance(value, str):
        return Handed(value, [])
    parts = list(within(value))
    texts = (part[key] for part in parts for key in ("text", "output", "error") if isinstance(part.get(key), str))
    pictures = (part.get("data") or part.get("image_url", "").partition("base64,")[2] for part in parts)
    return Handed("\n".join(texts), list(filter(None, pictures)))


def offered(request):
    """The tool's description, and the namespace that holds it if there is one."""
    for holder in within(request.get("tools")):
        if str(holder.get("name")).endswith(TOOL):
            return holder["name"], None
        if holder.get("type") == "namespace" and any(each["name"] == TOOL for each in holder["tools"]):
            return TOOL, holder["name"]
    return None, None


def anthropic(request, script):
    results = [each for each in within(request["messages"]) if each.get("type") == "tool_result"]
    replies = [handed(each["content"]) for each in results if not each["tool_use_id"].startswith(SEARCH)]
    name, _ = offered(request)
    arguments, identifier = name and script.next_call(replies), f"toolu_{len(replies)}"
    # Claude Code only names a server's tools, until the model asks for one.
    # While a server is still starting, the search says so, and a model asks again.
    is_starting = results and "connecting" in handed(results[-1]["content"]).text and len(results) < MOST_SEARCHES
    if not name and (is_starting or not results) and request.get("tools"):
        name, arguments, identifier = (
            "ToolSearch",
            {"query": f"select:mcp__makeready__{TOOL}"},
            f"{SEARCH}{len(results)}",
        )
    if arguments:
        block = {"type": "tool_use", "id": identifier, "name": name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{len(results)}", "type": "message", "role": "assistant", "model": request["model"]}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if arguments else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai(request, script):
    replies = [handed(each["output"]) for each in request["input"] if each.get("type") == "function_call_output"]
    name, namespace = offered(request)
    if arguments := name and script.next_call(replies):
        item = {"type": "function_call", "call_id": f"call_{len(replies)}", "arguments": json.dumps(arguments)}
        item |= {"name": name, "namespace": namespace}
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    response = {"id": f"resp_{len(replies)}"}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    ]


def google(request, script):
    turns = (each["parts"] for each in request["contents"])
    replies = [handed(parts) for parts in turns if any("functionResponse" in part for part in parts)]
    name, _ = offered(request)
    arguments = name and script.next_call(replies)
    part = {"functionCall": {"name": name, "args": arguments}} if arguments else {"text": "Done."}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


APIS = {"/messages": anthropic, "/responses": openai, ":streamGenerateContent": google}


@contextmanager
def scripted_model(script):
    """Yields its origin. As a proxy it refuses everything, so a client that is given it reaches nothing else."""

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            api = next((api for end, api in APIS.items() if self.path.partition("?")[0].endswith(end)), None)
            self.send_response(200 if api else 404)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in api(json.loads(body), script) if api else ():
                name = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

        def log_message(self, *_):
            pass

    with Server(("127.0.0.1", 0), Model) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
