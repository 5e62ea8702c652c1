"""A blocking WebSocket client for what a library will not do: stall, ignore pings, send junk."""

import json
import socket
import struct

from wire import PATIENCE

TEXT, CLOSE, PING, PONG = 0x1, 0x8, 0x9, 0xA
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


class RawSocket:
    def __init__(self, server, narrow=False):
        """A narrow connection leaves the kernel little room to hide unread output in."""
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        if narrow:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1024)
        self.input = self.socket.makefile("rb")
        server.test.addCleanup(self.close)
        self.socket.connect(("127.0.0.1", server.port))

    def close(self):
        self.input.close()
        self.socket.close()

    def upgrade(self):
        headers = "".join(f"{name}: {value}\r\n" for name, value in UPGRADE.items())
        self.socket.sendall(f"GET /v1/ws HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode())
        status = self.input.readline()
        assert status.startswith(b"HTTP/1.1 101"), status
        while self.input.readline().strip():
            pass
        return self

    def send_frame(self, opcode, payload=b""):
        assert len(payload) < 126
        mask_of_zeros = bytes(4)
        self.socket.sendall(bytes([0x80 | opcode, 0x80 | len(payload)]) + mask_of_zeros + payload)

    def read_frame(self):
        """Returns the opcode and the payload, or raises EOFError."""
        first, length = self._read(2)
        if length >= 126:
            length = int.from_bytes(self._read(2 if length == 126 else 8), "big")
        return first & 0xF, self._read(length)

    def _read(self, count):
        data = self.input.read(count)
        if len(data) < count:
            raise EOFError
        return data

    def texts(self):
        """Yields messages until the connection ends, and keeps the close code if one came."""
        self.close_code = None
        try:
            while (frame := self.read_frame())[0] != CLOSE:
                if frame[0] == TEXT:
                    yield frame[1].decode()
            (self.close_code,) = struct.unpack_from("!H", frame[1])
        except (EOFError, ConnectionResetError):
            pass

    def ask(self, kind, **fields):
        self.send_frame(TEXT, json.dumps({"type": kind, "id": 0, **fields}).encode())
        return next(answer for answer in map(json.loads, self.texts()) if "re" in answer)
