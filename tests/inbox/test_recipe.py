"""The manual's recipe for another channel, against a mock of that channel."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import askuser
from askuser.testing import answers
from tests.inbox.agents import STORE
from tests.samples import samples


def test_the_recipe_relays_questions_but_no_approval_or_secret(monkeypatch):
    posted = []

    class Phone(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'["Postgres", "Only the small ones"]')

    (source,) = [each for each in samples(calling_a_model=False).values() if "RELAY_URL" in each]
    recipe = {}
    exec(source, recipe)
    with HTTPServer(("127.0.0.1", 0), Phone) as server:
        monkeypatch.setenv("RELAY_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        local = askuser.Tool(on_open=recipe["on_open"], frontend=answers("No", "Redis", "hunter2"))
        local.approve("Run this?", command="ls")
        local.handle([STORE, {"question": "Password?", "secret": True}])

        recipe["tool"].configure(headless=True, unattended="inbox", timeout=30)
        outcome = (
            recipe["tool"].handle([STORE, {"question": "Which tables?", "options": ["All", "None"]}]).outcome
        )
        server.shutdown()
    assert [each["questions"][1]["question"] for each in posted] == ["Which tables?"]
    assert [(each.selected, each.text) for each in outcome.answers] == [
        (["Postgres"], None),
        ([], "Only the small ones"),
    ]
    assert outcome.via == "phone"
