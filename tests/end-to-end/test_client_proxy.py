"""The terminal client through the environment's proxy, and at a site that is no hall."""

import asyncio
import os

from harness import EndToEnd

# Loopback, spelt so that the client does not know it for that. Else it would use no proxy.
FAR_HOST = "127.1"


class Proxied(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.heads, self.answer = [], None
        listener = await asyncio.start_server(self.tunnel_or_answer, "127.0.0.1", 0)
        self.addCleanup(listener.close)
        self.proxy = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"

    async def tunnel_or_answer(self, reader, writer):
        async def copy(source, to):
            while chunk := await source.read(65536):
                to.write(chunk)
            to.close()

        self.heads.append((await reader.readuntil(b"\r\n\r\n")).decode())
        if self.answer:
            writer.write(self.answer.encode())
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", self.server.port)
        writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        await asyncio.gather(copy(reader, onward), copy(answers, writer), return_exceptions=True)

    async def client(self, command="list", status=0, url=None, **variables):
        flags = ("--server", url or f"{FAR_HOST}:{self.server.port}", "--name", "Ada")
        env = {name: "" for name in os.environ if name.lower().endswith("_proxy")} | variables
        return await self.ends(await self.spawn("dicehall", *flags, command, env=env), status)

    async def test_downloads_and_the_websocket_go_through_a_tunnel(self):
        for command in ("leaderboard", "list"):
            await self.client(command, http_proxy=f"http://ada:p%40ss@{self.proxy}/")
            head = self.heads.pop()
            self.assertTrue(head.startswith(f"CONNECT {FAR_HOST}:{self.server.port} HTTP/1.1\r\n"))
            self.assertIn("Proxy-Authorization: Basic YWRhOnBAc3M=\r\n", head)

    async def test_loopback_and_what_no_proxy_names_are_reached_directly(self):
        await self.client(http_proxy=self.proxy, no_proxy=f"example.org,{FAR_HOST}")
        await self.client(http_proxy=self.proxy, url=self.server.url)
        self.assertEqual(self.heads, [])

    async def test_the_variables_are_read_as_curl_reads_them(self):
        dead = f"127.0.0.1:{self.reserve_port()}"
        for variables, tunnels in (
            ({"HTTP_PROXY": self.proxy}, 0),
            ({"ALL_PROXY": self.proxy}, 1),
            ({"all_proxy": self.proxy, "ALL_PROXY": dead}, 1),
            ({"http_proxy": self.proxy, "all_proxy": dead}, 1),
        ):
            self.heads.clear()
            await self.client(**variables)
            self.assertEqual(len(self.heads), tunnels, variables)

    async def test_a_public_name_alone_is_not_reached_in_clear(self):
        self.answer = "HTTP/1.1 403 Forbidden\r\n\r\n"
        proxies = {"http_proxy": self.proxy, "https_proxy": self.proxy}
        refused = await self.client(status=1, url="dice.example.org", **proxies)
        self.assertRegex(self.heads.pop(), r"\ACONNECT dice.example.org:443 ")
        self.assertIn("without TLS, give its port: --server dice.example.org:7070", refused.err)

    async def test_a_token_that_a_release_kept_for_a_public_name_alone_is_still_the_players(self):
        # The tunnel leads to the test's server, whatever name it is asked for.
        await self.client(url="dice.example.org:7070", http_proxy=self.proxy)
        self.answer = "HTTP/1.1 403 Forbidden\r\n\r\n"
        proxies = {"http_proxy": self.proxy, "https_proxy": self.proxy}
        refused = await self.client("link", status=1, url="dice.example.org", **proxies)
        self.assertNotIn("no player", refused.err)
        refused = await self.client("link", status=2, url="wss://dice.example.org", **proxies)
        self.assertIn("no player", refused.err)

    async def test_tls_begins_only_once_the_proxy_for_https_has_agreed(self):
        self.answer = "HTTP/1.1 403 Forbidden\r\n\r\n<html>No.</html>"
        url = f"https://{FAR_HOST}:{self.server.port}/"
        refused = await self.client(status=1, url=url, HTTPS_PROXY=self.proxy)
        self.assertIn(f"the proxy {self.proxy} of HTTPS_PROXY answered HTTP 403", refused.err)

    async def test_trouble_with_the_proxy_is_named_and_its_password_is_not(self):
        self.answer = "HTTP/1.1 407 Who?\r\n\r\n"
        for proxy, status, cause in (
            (self.proxy, 1, "wants a password"),
            (f"ada:sesame@{self.proxy}", 1, "refused the user name and password"),
            (f"ada:sesame@127.0.0.1:{self.reserve_port()}", 1, "http_proxy: Connection refused"),
            (f"socks5://ada:sesame@{self.proxy}", 2, "http_proxy is not like http://HOST:PORT"),
        ):
            refused = await self.client(status=status, http_proxy=proxy)
            self.assertIn(cause, refused.err)
            self.assertNotIn("sesame", refused.err)

    async def test_a_web_page_is_never_printed(self):
        page = "<html>\n<h1>Oops</h1>\n</html>\n"
        for head, cause in (
            ("502 Oops\r\nContent-Type: text/html", "HTTP 502: Bad Gateway"),
            ("404 Oops", "HTTP 404: Not Found"),
            ("200 OK\r\nContent-Type: text/html", "a web page"),
            ("301 Oops\r\nLocation: /elsewhere/", "moved to /elsewhere/"),
        ):
            self.answer = f"HTTP/1.1 {head}\r\nContent-Length: {len(page)}\r\n\r\n{page}"
            for command in ("leaderboard", "games"):
                refused = await self.client(command, status=1, url=self.proxy)
                self.assertIn(cause, refused.err)
                self.assertNotIn("<", refused.out + refused.err)
