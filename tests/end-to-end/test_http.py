"""What browsers, proxies and probes send."""

import re
import resource
import socket
import time
import unittest
from email.utils import format_datetime, parsedate_to_datetime

from harness import SANITIZED, EndToEnd
from raw_socket import UPGRADE, RawSocket


class Http(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()

    def exchange(self, request):
        """The head and the body of the answer."""
        raw = RawSocket(self.server)
        raw.socket.sendall(request.encode())
        raw.socket.shutdown(socket.SHUT_WR)
        head, _, body = raw.input.read().decode().partition("\r\n\r\n")
        return head + "\r\n", body

    async def test_a_parent_domains_cookies_reach_the_page_and_the_websocket(self):
        for size in (9_000, 32_000):
            cookies = {"Cookie": "a=" + "b" * size}
            self.assertEqual((await self.server.http("/", headers=cookies))[0], 200)
            self.assertEqual((await self.server.http("/v1/ws", headers=UPGRADE | cookies))[0], 101)

    async def test_headers_past_the_limit_get_a_431_that_arrives_whole(self):
        for headers in (f"Cookie: {'a' * 34_000}\r\n", f"Cookie: {'a' * 100}\r\n" * 5000):
            head, body = self.exchange(f"GET / HTTP/1.1\r\nHost: here\r\n{headers}\r\n")
            self.assertRegex(head, r"^HTTP/1\.1 431 ")
            self.assertIn("32 KiB", body)

    async def test_options_gets_the_status_of_get_and_the_methods_but_no_body(self):
        table = await (await self.server.player()).create("chuck")
        for target, status, allowed in (
            ("/readyz", 200, "GET, HEAD"),
            ("/", 200, "GET, HEAD"),
            ("*", 200, "GET, HEAD"),
            (f"/v1/tables/{table}/log", 200, "GET, HEAD"),
            ("/v1/admin", 200, "POST"),
            ("/nowhere", 404, "GET, HEAD"),
        ):
            for version in ("1.0", "1.1"):
                with self.subTest(target=target, version=version):
                    head, body = self.exchange(f"OPTIONS {target} HTTP/{version}\r\n\r\n")
                    self.assertTrue(head.startswith(f"HTTP/{version} {status} "), head)
                    self.assertIn(f"Allow: {allowed}, OPTIONS\r\n", head)
                    self.assertIn("Content-Length: 0\r\n", head)
                    self.assertNotIn("chunked", head)
                    self.assertEqual(body, "")

    async def test_a_whole_url_as_the_target_is_served_like_its_path(self):
        for url, path in (
            ("http://dice.example/readyz", "/readyz"),
            ("HTTPS://[::1]:7070/healthz?a=[1]", "/healthz"),
            ("http://dice.example", "/"),
            ("http://dice.example?from=/readyz", "/"),
            ("http://dice.example/nowhere", "/nowhere"),
        ):
            with self.subTest(url):
                self.assertEqual(await self.server.http(url), await self.server.http(path))

    async def test_the_origin_is_held_to_the_host_in_such_a_url(self):
        for origin, status in (("http://dice.example:81", 101), ("http://other.example", 403)):
            headers = UPGRADE | {"Host": "other.example", "Origin": origin}
            answer = await self.server.http("http://dice.example:81/v1/ws", headers=headers)
            self.assertEqual(answer[0], status)

    def head_of(self, line, headers):
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return self.exchange(f"{line}\r\nHost: here\r\n{fields}\r\n")[0]

    async def test_every_answer_has_the_date(self):
        table = await (await self.server.player()).create("chuck")
        tag = re.search(r"ETag: (.*)\r", self.head_of("GET /v1/games HTTP/1.1", {}))[1]
        for status, line, headers in (
            (101, "GET /v1/ws HTTP/1.1", UPGRADE),
            (200, f"GET /v1/tables/{table}/log HTTP/1.1", {}),
            (200, "HEAD / HTTP/1.0", {}),
            (304, "GET /v1/games HTTP/1.1", {"If-None-Match": tag}),
            (400, "nonsense", {}),
            (400, "GET /v1/ws HTTP/1.1", UPGRADE | {"Sec-WebSocket-Key": "a" * 99}),
            (404, "GET /nowhere HTTP/1.1", {}),
        ):
            with self.subTest(line):
                before = int(time.time()) - 1  # The server's clock may be a coarser one.
                head = self.head_of(line, headers)
                self.assertEqual(head.split()[1], str(status))
                (text,) = re.findall(r"\nDate: (.*)\r", head)
                date = parsedate_to_datetime(text)
                self.assertEqual(text, format_datetime(date, usegmt=True))
                self.assertTrue(before <= date.timestamp() <= time.time(), text)

    async def test_a_426_names_the_upgrade_and_still_says_whether_it_closes(self):
        for headers, options in (
            ({}, {"upgrade"}),
            ({"Connection": "close"}, {"upgrade", "close"}),
            (UPGRADE | {"Sec-WebSocket-Version": "8"}, {"upgrade"}),
        ):
            head = self.head_of("GET /v1/ws HTTP/1.1", headers)
            self.assertRegex(head, r"(?s)^HTTP/1\.1 426 .*\nUpgrade: websocket\r")
            self.assertEqual(set(re.search(r"\nConnection: (.*)\r", head)[1].split(", ")), options)


def probe(raw):
    raw.socket.sendall(b"HEAD /healthz HTTP/1.1\r\n\r\n")
    assert raw.input.readline().startswith(b"HTTP/1.1 200")
    while raw.input.readline().strip():
        pass
    return raw


class KeptAlive(EndToEnd):
    async def test_idle_outlasts_a_balancer_but_silence_and_half_a_request_do_not(self):
        server = await self.serve("--hello-seconds", 1, "--silence-seconds", 1)
        idle, halting = probe(RawSocket(server)), probe(RawSocket(server))
        halting.socket.sendall(b"GET /healthz HT")
        silent = RawSocket(server)
        self.assertEqual((halting.input.read(), silent.input.read()), (b"", b""))
        probe(idle)
        default = re.search(r"--idle-seconds[^[]*\[(\d+)\]", (await self.command("--help")).out)
        self.assertGreater(int(default[1]), 900)

    @unittest.skipIf(SANITIZED, "the sanitizers need descriptors of their own")
    async def test_idle_connections_give_their_descriptors_to_newcomers(self):
        server = await self.serve()
        limit = server.descriptors() + 5
        resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (limit, limit))
        for _ in range(20):
            probe(RawSocket(server))
        self.assertNotIn("backing off", server.program.err)
