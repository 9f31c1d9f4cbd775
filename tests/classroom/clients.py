"""Visitors with no browser, who speak HTTP and the widget protocol as Voilà's scripts do."""

import gzip
import json
import re
import time
import uuid
from dataclasses import dataclass
from html import unescape
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode, urlsplit

import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

PROTOCOL = "v1.kernel.websocket.jupyter.org"
TIMEOUT = 120


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes
    path: str  # after any redirects

    @property
    def text(self):
        is_packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class Visitor:
    """One browser, with its cookies."""

    def __init__(self, url, cookies=()):
        self.host, self.cookies = urlsplit(url).netloc, dict(cookies)
        self._connection = HTTPConnection(self.host, timeout=TIMEOUT)

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, path, form=None, headers=None):
        """A GET or, with a form, a POST."""
        usual = {
            "Cookie": self.cookie_header,
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        method, body = ("GET", None) if form is None else ("POST", urlencode(form))
        self._connection.request(method, path, body, usual | (headers or {}))
        response = self._connection.getresponse()
        reply = Reply(response.status, response.headers, response.read(), path)
        for cookie in reply.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=", 1)
            self.cookies[name] = value
        return self.request(reply.headers["Location"]) if reply.status in (302, 303) else reply

    def join(self, nickname):
        self.request("/")
        return self.request("/join", {"nickname": nickname})

    def connect(self, kernel_id):
        return websocket.create_connection(
            f"ws://{self.host}/api/kernels/{kernel_id}/channels?session_id={uuid.uuid4()}",
            timeout=TIMEOUT,
            subprotocols=[PROTOCOL],
            cookie=self.cookie_header,
        )


class Line:
    """A page's connection to its kernel."""

    def __init__(self, visitor, page):
        self.visitor = visitor
        self.id = re.search(r'"kernelId": "([\w-]+)"', page.text)[1]
        self.shown = re.findall(r'"model_id": "(\w+)"', page.text)
        self.heard = []
        visitor.request(f"/api/kernels/{self.id}")
        self.socket = visitor.connect(self.id)
        self.ask("kernel_info_request", {})
        self.control = uuid.uuid4().hex
        opening = {"comm_id": self.control, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening, {"version": "1.0.0"})
        self.states = self.widget_states()

    def widget_states(self):
        return self.comm(self.control, {"method": "request_states"})[0]["states"]

    def send(self, kind, content, metadata=None, channel="shell"):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "version": "5.2"}
        header |= {"session": self.id, "username": "", "date": "2025-01-01T00:00:00Z"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self.socket.send_binary(serialize_msg_to_ws_v1(parts, channel))
        return header["msg_id"]

    def ask(self, kind, content):
        """The contents of the comm messages that the kernel sends in reply."""
        asked, replies = self.send(kind, content), []
        deadline = time.monotonic() + TIMEOUT  # The server's pings keep the socket's own at bay.
        while time.monotonic() < deadline:
            opcode, frame = self.socket.recv_data(control_frame=True)
            if opcode != websocket.ABNF.OPCODE_BINARY:
                continue
            header, parent, _, reply = map(json.loads, deserialize_msg_from_ws_v1(frame)[1][:4])
            self.heard.append((parent.get("msg_id"), header["msg_type"], reply))
            if parent.get("msg_id") == asked:
                if header["msg_type"] == "comm_msg":
                    replies.append(reply["data"])
                elif (
                    header["msg_type"].endswith("_reply") or reply.get("execution_state") == "idle"
                ):
                    return replies
        raise TimeoutError(f"No reply to {kind}")

    def comm(self, comm_id, data):
        return self.ask("comm_msg", {"comm_id": comm_id, "data": data})

    def custom(self, comm_id, content):
        return self.comm(comm_id, {"method": "custom", "content": content})

    def leave(self):
        self.visitor.request(f"/voila/api/shutdown/{self.id}", {})
        self.socket.shutdown()


class Tab(Line):
    """A page of the class, and the view of its first widget."""

    def __init__(self, visitor, page):
        super().__init__(visitor, page)
        self.say(hello={"page_language": "en"})

    def say(self, **message):
        self.reply = self.custom(self.shown[0], message)[0]["content"]
        self.html = self.reply["html"]
        return self

    @property
    def actions(self):
        return [unescape(name) for name in re.findall(r'data-do="([^"]*)"', self.html)]

    def tap(self, *actions):
        for action in actions:
            assert action in self.actions, f"{action} is not among {self.actions}"
            self.say(do=action)
        return self

    def pulse(self):
        return json.loads(self.visitor.request(f"/pulse/{self.id}").text)["do"]


def pupil(url, nickname):
    visitor = Visitor(url)
    return Tab(visitor, visitor.join(nickname))


def teacher(address):
    visitor = Visitor(address)
    return Tab(visitor, visitor.request(f"/teacher?{urlsplit(address).query}"))
