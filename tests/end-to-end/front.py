"""A proxy that can answer requests for logs itself."""

import asyncio


class Front:
    """Stands before a server. Each of `answers` answers one request for a log. None stalls it."""

    def __init__(self, server):
        self.server, self.answers = server, []

    async def start(self, test):
        listener = await asyncio.start_server(self.serve, "127.0.0.1", 0)
        test.addCleanup(listener.close)
        self.url = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        return self

    async def serve(self, reader, writer):
        async def copy(source, to):
            while chunk := await source.read(65536):
                to.write(chunk)
            to.close()

        head = await reader.readuntil(b"\r\n\r\n")
        if b"/log " in head and self.answers:
            answer = self.answers.pop(0)
            writer.write(answer or b"")
            if answer is None:
                await reader.read()
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", self.server.port)
        onward.write(head)
        await asyncio.gather(copy(reader, onward), copy(answers, writer), return_exceptions=True)


def http(status, body):
    head = f"HTTP/1.1 {status} X\r\nRetry-After: 0\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()
