"""As much of an editor as the scripts need to drive a language server."""

import json
import queue
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]
PATIENCE_IN_SECONDS = 120


class Client:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.pid = process.pid
        self.input = process.stdin
        self.inbox: queue.Queue[Json] = queue.Queue()
        threading.Thread(target=self.listen, args=[process.stdout], daemon=True).start()

    def listen(self, output: IO[bytes]) -> None:
        length = 0
        for line in output:
            if line.lower().startswith(b"content-length:"):
                length = int(line.split(b":")[1])
            elif line == b"\r\n":
                self.inbox.put(json.loads(output.read(length)))

    def send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Json:
        message = self.inbox.get(timeout=PATIENCE_IN_SECONDS)
        if "id" in message and "method" in message:
            self.send(id=message["id"], result=None)
        return message

    def request(self, method: str, params: Json) -> Json:
        self.send(id=method, method=method, params=params)
        while (message := self.receive()).get("id") != method:
            pass
        return message

    def open(self, path: Path, text: str) -> None:
        item = {"uri": path.as_uri(), "languageId": "markdown", "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def change(self, path: Path, version: int, change: Json) -> None:
        document = {"uri": path.as_uri(), "version": version}
        self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]})

    def close(self, path: Path) -> None:
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": path.as_uri()}})

    def published(self) -> Json:
        """The next diagnostics that the server sends."""
        while (message := self.receive()).get("method") != "textDocument/publishDiagnostics":
            pass
        params: Json = message["params"]
        return params


@contextmanager
def started(command: Sequence[str], folder: Path) -> Iterator[tuple[Client, Json]]:
    """A client of a running server, and that server's capabilities."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        try:
            client = Client(process)
            answer = client.request("initialize", {"processId": None, "rootUri": folder.as_uri(), "capabilities": {}})
            client.send(method="initialized", params={})
            yield client, answer["result"]["capabilities"]
        finally:
            process.kill()
