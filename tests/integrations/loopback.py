"""A scripted model on 127.0.0.1 that speaks Chat Completions, Responses and Anthropic's Messages."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple

PIECE = 7  # Characters in each streamed piece.


class Call(NamedTuple):
    id: str
    arguments: object
    name: str | None = None
    hits_token_limit: bool = False
    # These two are streamed over Chat Completions alone.
    reasoning: str = ""  # DeepSeek's `reasoning_content`, which comes before the call.
    extra: dict | None = None  # More fields for the call's first piece, such as Gemini's `extra_content`.

    @property
    def text(self):
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


class Request:
    """What the model was sent, in any of the three protocols."""

    def __init__(self, body):
        self.body = body
        self.messages = body.get("messages") or body["input"]

    @property
    def tools(self):
        defined = (tool.get("function", tool) for tool in self.body.get("tools") or [])
        return {tool["name"]: tool for tool in defined}

    @property
    def items(self):
        """The messages, with Anthropic's blocks beside them."""
        lists = (each["content"] for each in self.messages if isinstance(each.get("content"), list))
        return [*self.messages, *(block for blocks in lists for block in blocks)]

    @property
    def call_ids(self):
        ids = [call["id"] for item in self.items for call in item.get("tool_calls") or []]
        ids += [item["call_id"] for item in self.items if item.get("type") == "function_call"]
        return ids + [item["id"] for item in self.items if item.get("type") == "tool_use"]

    @property
    def results(self):
        """The text of each tool result, by the id of its call."""
        found = {}
        for item in self.items:
            if item.get("role") == "tool":
                found[item["tool_call_id"]] = _text(item["content"])
            elif item.get("type") == "function_call_output":
                found[item["call_id"]] = _text(item["output"])
            elif item.get("type") == "tool_result":
                found[item["tool_use_id"]] = _text(item["content"])
        return found

    @property
    def images(self):
        return re.findall(r"data:image/png;base64,([A-Za-z0-9+/=]+)", json.dumps(self.messages))

    @property
    def roles(self):
        return [message.get("role") for message in self.messages]


class Model:
    """Gives each request the next reply of its script: text, a `Call`, or a list of them."""

    def __init__(self):
        self.script = []
        self.requests = []
        self.strays = []
        self.tool_name = "ask_user"
        self.may_reply = threading.Event()
        self.may_reply.set()
        self._numbers = count(1)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def says(self, *replies):
        self.script += replies

    def close(self):
        self.may_reply.set()
        self._server.shutdown()
        self._server.server_close()

    def reply_to(self, body):
        self.requests.append(Request(body))
        self.may_reply.wait()
        reply = self.script.pop(0) if self.script else "The script has run out."
        parts = reply if isinstance(reply, list) else [reply]
        text = "".join(part for part in parts if isinstance(part, str))
        calls = [part._replace(name=part.name or self.tool_name) for part in parts if isinstance(part, Call)]
        return f"reply_{next(self._numbers)}", text, calls


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        protocols = {"/v1/chat/completions": _chat, "/v1/responses": _responses, "/v1/messages": _anthropic}
        protocol = protocols.get(self.path.split("?")[0])
        if protocol is None:
            self.do_GET()
            return
        reply = protocol(body, *self.server.model.reply_to(body))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if body.get("stream") else "application/json")
        self.end_headers()
        if not body.get("stream"):
            self.wfile.write(json.dumps(reply).encode())
            return
        for event in reply:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def do_GET(self):
        # The tests make this server the proxy too, so a request for another host ends here.
        if not self.path.startswith("/"):
            self.server.model.strays.append(self.path)
        self.send_error(404)

    do_CONNECT = do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def _pieces(text):
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def _chat(body, reply_id, text, calls):
    head = {"id": reply_id, "created": 1, "model": body["model"]}
    finish = "stop" if not calls else "length" if calls[-1].hits_token_limit else "tool_calls"

    def tool_call(call, arguments):
        return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}

    if not body.get("stream"):
        message = {"role": "assistant", "content": text or None}
        if calls:
            message["tool_calls"] = [tool_call(call, call.text) for call in calls]
        choice = {"index": 0, "message": message, "finish_reason": finish}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        return {**head, "object": "chat.completion", "choices": [choice], "usage": usage}
    deltas = [{"role": "assistant"}, *({"content": piece} for piece in _pieces(text))]
    for index, call in enumerate(calls):
        first = {"index": index, **tool_call(call, ""), **(call.extra or {})}
        rest = [{"index": first["index"], "function": {"arguments": piece}} for piece in _pieces(call.text)]
        deltas += [{"reasoning_content": piece} for piece in _pieces(call.reasoning)]
        deltas += [{"tool_calls": [piece]} for piece in (first, *rest)]
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": finish})
    return [{**head, "object": "chat.completion.chunk", "choices": [choice]} for choice in choices]


def _responses(body, reply_id, text, calls):
    words = [{"type": "output_text", "text": text, "annotations": []}]
    message = {"type": "message", "id": f"msg_{reply_id}", "role": "assistant", "content": words}
    output = [message] if text else []
    output += [
        {"type": "function_call", "id": f"fc_{c.id}", "call_id": c.id, "name": c.name, "arguments": c.text}
        for c in calls
    ]
    return {
        "id": reply_id,
        "object": "response",
        "created_at": 1,
        "model": body["model"],
        "status": "completed",
        "output": [{**item, "status": "completed"} for item in output],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
    }


def _anthropic(body, reply_id, text, calls):
    blocks = [({"type": "text", "text": ""}, "text_delta", "text", text)] if text else []
    blocks += [
        (
            {"type": "tool_use", "id": c.id, "name": c.name, "input": {}},
            "input_json_delta",
            "partial_json",
            c.text,
        )
        for c in calls
    ]
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": reply_id, "type": "message", "role": "assistant", "model": body["model"], "content": []}
    yield {"type": "message_start", "message": {**message, "stop_reason": None, "usage": usage}}
    for index, (block, kind, key, whole) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for piece in _pieces(whole):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, key: piece}}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": "tool_use" if calls else "end_turn", "stop_sequence": None}
    yield {"type": "message_delta", "delta": stop, "usage": usage}
    yield {"type": "message_stop"}
