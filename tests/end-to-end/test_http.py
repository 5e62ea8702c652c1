"""What browsers, proxies and probes send."""

import socket

from harness import EndToEnd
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
