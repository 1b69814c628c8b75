"""HTTP/1.1 that declines every offer to upgrade, as RFC 9110 (7.8) allows.

Java's HttpClient and `curl --http2` offer h2c with each request. httptools takes whatever follows such a
request's headers for the new protocol, so uvicorn would lose the body.
"""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class NoUpgradeProtocol(HttpToolsProtocol):
    """Reads such a request again without its Upgrade header. Any other takes the same steps as in uvicorn."""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while True:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserError:
                return self.send_400_response("Invalid HTTP request received.")
            except httptools.HttpParserUpgrade as offer:
                if not self._should_upgrade():
                    return None
                data = self._head_without_upgrade() + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def _should_upgrade(self) -> bool:
        """While this holds, uvicorn does not start the request. CONNECT stops the parser too, but offers nothing."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def _head_without_upgrade(self) -> bytes:
        line = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        return b"\r\n".join(
            [line, *(b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"), b"\r\n"]
        )
