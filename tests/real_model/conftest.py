"""llama.cpp's server with a small model, behind a relay. Both listen on 127.0.0.1 alone."""

import json
import shutil
import socket
import subprocess
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.real_model.convert import convert

HOST = "127.0.0.1"


@pytest.fixture(scope="session")
def server_port(pytestconfig, tmp_path_factory):
    program = shutil.which("llama-server")
    assert program, "llama-server is not on PATH: conda-forge has it in the package llama.cpp"
    weights = pytestconfig.cache.mkdir("model") / "smollm2.gguf"
    if not weights.exists():
        convert(weights)
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    command = [program, "--model", weights, "--host", HOST, "--port", str(port), "--offline"]
    command += ["--threads", "1", "--parallel", "1", "--ctx-size", "4096", "--temp", "0"]
    command += ["--jinja", "--chat-template-file", Path(__file__).with_name("tools.jinja")]
    log = tmp_path_factory.mktemp("server") / "log"
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            while not _is_ready(port):
                assert server.poll() is None, log.read_text()
                time.sleep(0.5)
            yield port
        finally:
            server.kill()


def _is_ready(port):
    with suppress(OSError), closing(HTTPConnection(HOST, port)) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


class Relay(HTTPServer):
    """Passes each request on with the fields that `steer` returns for it, and each reply back unchanged.

    A model this small calls a tool only if it must, which the chat example has no flag for.
    """

    def __init__(self, server_port):
        super().__init__((HOST, 0), _Handler)
        self.url = f"http://{HOST}:{self.server_port}/v1"
        self.upstream_port = server_port
        self.steer = lambda messages: {}
        self.histories = []
        self.statuses = []


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        relay = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        relay.histories.append(request["messages"])
        with closing(HTTPConnection(HOST, relay.upstream_port)) as connection:
            connection.request("POST", self.path, json.dumps(request | relay.steer(request["messages"])))
            reply = connection.getresponse()
            relay.statuses.append(reply.status)
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.end_headers()
            self.wfile.writelines(reply)

    def log_message(self, *details):
        pass


@pytest.fixture
def relay(server_port):
    with Relay(server_port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()
