"""Starts `auctor app` as a user does, and talks to it on loopback."""

import http.client
import json
import subprocess
import sys
import time
from urllib.parse import urlsplit

PATIENCE = 120  # seconds; the first run of all compiles the kernels


class App:
    def __init__(self, folder):
        self.folder = folder
        command = [sys.executable, "-m", "auctor", "app", str(folder), "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        assert self.address, "the app did not start"
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        with self.process:
            self.process.kill()

    def request(self, method, path, body=None, headers=()):
        """The response, with its bytes as `body`. A path with no slash first gets the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            path = path if path.startswith("/") else self.root + path
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def get(self, path):
        return json.loads(self.request("GET", path).body)

    def send(self, method, path, **values):
        headers = {"Content-Type": "application/json"}
        return json.loads(self.request(method, path, json.dumps(values), headers).body)

    def upload(self, files, path="texts"):
        part = '--cut-here\r\nContent-Disposition: form-data; name="files"; filename="{}"\r\n\r\n'
        body = b"".join(part.format(name).encode() + data + b"\r\n" for name, data in files.items())
        headers = {"Content-Type": "multipart/form-data; boundary=cut-here"}
        return json.loads(self.request("POST", path, body + b"--cut-here--\r\n", headers).body)

    def texts(self):
        return {text["file"]: text for text in self.get("texts")["texts"]}

    def clear(self):
        self.send("DELETE", "texts", files=list(self.texts()))

    def wait(self, path, until):
        deadline = time.monotonic() + PATIENCE
        while not until(answer := self.get(path)):
            assert time.monotonic() < deadline, answer
            time.sleep(0.05)
        return answer

    def start(self, question, **options):
        return self.send("POST", "runs", question=question, options=options)["number"]

    def ended(self, number):
        return self.wait(f"runs/{number}", lambda run: run["status"] not in ("waiting", "running"))
