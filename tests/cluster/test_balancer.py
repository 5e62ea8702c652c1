"""Where the shipped HAProxy configuration sends a browser."""

import asyncio

from harness import EndToEnd, eventually
from services import Haproxy


class NamedNode:
    """Answers every request with its name."""

    async def start(self, test, name):
        self.name, self.is_ready = name, True
        listener = await asyncio.start_server(self.answer, "127.0.0.1", 0)
        test.addCleanup(listener.close)
        self.listen = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        return self

    async def answer(self, reader, writer):
        await reader.read(4096)
        writer.write(f"HTTP/1.0 {200 if self.is_ready else 503} X\r\n\r\n{self.name}".encode())
        writer.close()


class Balancer(EndToEnd):
    async def test_the_page_and_its_files_come_from_one_node_that_is_ready(self):
        nodes = [await NamedNode().start(self, name) for name in "abc"]
        balancer = await Haproxy(self).start(nodes)

        async def who_serves(path):
            reader, writer = await asyncio.open_connection("127.0.0.1", balancer.port)
            writer.write(f"GET {path} HTTP/1.0\r\n\r\n".encode())
            answer = await reader.read()
            writer.close()
            return answer.decode()[-1]

        async def page_is_from(name):
            return {await who_serves(path) for path in ("/", "/page-0/js/main.js") * 2} == {name}

        self.assertEqual({await who_serves("/v1/games") for _ in nodes}, set("abc"))
        self.assertTrue(await page_is_from("a"))
        nodes[0].is_ready = False
        await eventually(lambda: page_is_from("b"), "the page to move")
