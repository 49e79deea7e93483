"""A stand-in for the Anthropic Messages API, on loopback, that the real `claude` accepts."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INPUT_USAGE = {"input_tokens": 400, "cache_creation_input_tokens": 50, "cache_read_input_tokens": 6}
OUTPUT_TOKENS = 30
TOTAL_TOKENS = 486
ANSWER = ("明日は**10時**から", "定例会議です。")


def tool_use(name, **arguments):
    return [{"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": name, "input": arguments}]


def function_call(name, **arguments):
    """What `tool_use` is to `claude`, for `codex`."""
    return {
        "type": "function_call",
        "call_id": uuid.uuid4().hex,
        "name": name,
        "arguments": json.dumps(arguments),
    }


class ModelApi(ThreadingHTTPServer):
    """Set `status` for an HTTP error, `stop_reason` for another ending, or clear `flowing` to stall mid-answer.

    `reply` is given each request's body, and may return a text or a list of content blocks in place of `ANSWER`.
    It serves `codex` too.
    """

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []  # (headers, body as text)
        self.status, self.plan_limit, self.stop_reason, self.drops_connection = 200, False, "end_turn", False
        self.retry_after = None  # seconds, sent with an HTTP error
        self.reply = lambda body: None
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @property
    def env(self):
        return {
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{self.server_port}",
            "ANTHROPIC_API_KEY": "made-up-key",
        }

    def close(self):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A killed `claude` hangs up mid-reply, which is what several tests are about."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def do_POST(self):
        api = self.server
        body = self.rfile.read(int(self.headers["content-length"])).decode()
        route = self.path.partition("?")[0].removeprefix("/v1/")
        if route not in ("messages", "responses"):
            return self.send_error(404)
        api.requests.append((dict(self.headers), body))
        if api.status != 200:
            return self._refuse(api.status)
        body = json.loads(body)
        reply = api.reply(body)
        self._begin(200, {"content-type": "text/event-stream", "transfer-encoding": "chunked"})
        return self._stream(body["model"], reply) if route == "messages" else self._respond(reply)

    def _respond(self, reply):
        """`reply` is a text, or a whole output item such as a tool call."""
        content = [{"type": "output_text", "text": reply}]
        message = {"type": "message", "id": "msg_1", "role": "assistant", "content": content}
        item = reply if isinstance(reply, dict) else message
        usage = {
            "input_tokens": TOTAL_TOKENS - OUTPUT_TOKENS,
            "output_tokens": OUTPUT_TOKENS,
            "total_tokens": TOTAL_TOKENS,
        }
        self._send("response.created", response={"id": "resp_1"})
        self._send("response.output_item.done", output_index=0, item=item)
        self._send("response.completed", response={"id": "resp_1", "usage": usage})
        self.wfile.write(b"0\r\n\r\n")

    def _refuse(self, status):
        kind = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}.get(
            status, "api_error"
        )
        body = json.dumps(
            {"type": "error", "error": {"type": kind, "message": "refused by the test"}}
        ).encode()
        headers = {"content-type": "application/json", "content-length": len(body)}
        if self.server.retry_after:
            headers["retry-after"] = self.server.retry_after
        if self.server.plan_limit:
            limit = {
                "status": "rejected",
                "reset": int(time.time()) + 3600,
                "representative-claim": "five_hour",
            }
            headers |= {f"anthropic-ratelimit-unified-{key}": value for key, value in limit.items()}
        self._begin(status, headers)
        self.wfile.write(body)

    def _stream(self, model, reply):
        api, blocks = self.server, reply if isinstance(reply, list) else []
        message = {
            "id": f"msg_{len(api.requests)}",
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": [],
        }
        self._send("message_start", message=message | {"usage": INPUT_USAGE | {"output_tokens": 1}})
        for index, block in enumerate(blocks):
            self._send(
                "content_block_start",
                index=index,
                content_block=block | ({"input": {}} if "input" in block else {}),
            )
            if "input" in block:
                delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
                self._send("content_block_delta", index=index, delta=delta)
            self._send("content_block_stop", index=index)
        self._send("content_block_start", index=len(blocks), content_block={"type": "text", "text": ""})
        for piece in [reply] if isinstance(reply, str) else ANSWER:
            self._send("content_block_delta", index=len(blocks), delta={"type": "text_delta", "text": piece})
            api.flowing.wait()
        if api.drops_connection:
            self.close_connection = True
            return
        self._send("content_block_stop", index=len(blocks))
        stop_reason = "tool_use" if any(block["type"] == "tool_use" for block in blocks) else api.stop_reason
        self._send(
            "message_delta", delta={"stop_reason": stop_reason}, usage={"output_tokens": OUTPUT_TOKENS}
        )
        self._send("message_stop")
        self.wfile.write(b"0\r\n\r\n")

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _send(self, kind, **fields):
        chunk = f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n".encode()
        self.wfile.write(f"{len(chunk):x}\r\n".encode() + chunk + b"\r\n")
