"""Run on a lab host: serves /srv/index, and answers 404 to any path that holds the text of /run/index-fails."""

import functools
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        failing = Path("/run/index-fails")
        return self.send_error(404) if failing.exists() and failing.read_text() in self.path else super().send_head()

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), functools.partial(Handler, directory="/srv/index"))
    server.serve_forever()
