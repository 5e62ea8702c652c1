"""What a browser may keep of the page, and the connections that it fetches it on."""

import gzip
import http.client
import re
import shutil

from harness import BIN, ROOT, EndToEnd
from raw_socket import RawSocket
from wire import PATIENCE


class Visit:
    """One connection, for any number of requests."""

    def __init__(self, server):
        self.link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        server.test.addCleanup(self.link.close)
        self.link.connect()
        self.link.auto_open = False

    def get(self, path, headers=None, method="GET"):
        self.link.request(method, path, headers=headers or {})
        response = self.link.getresponse()
        response.body = response.read()
        return response

    def is_closed_by_the_server(self):
        return self.link.sock.recv(1) == b""


class Caching(EndToEnd):
    async def test_the_files_that_the_page_names_are_compressed_and_kept_for_good(self):
        visit = Visit(await self.serve())
        files = re.findall(r'(?:href|src)="(\w[^"]*)"', visit.get("/").body.decode())
        self.assertLess(len(files), 10, "the page is bundled")
        files = [file for file in files if file.startswith("page-")]
        for file in files:
            packed = visit.get("/" + file, {"Accept-Encoding": "br, gzip;q=0.5"})
            source = (BIN.parent / "server/web/page" / file.partition("/")[2]).read_bytes()
            self.assertEqual(gzip.decompress(packed.body), source)
            self.assertIn("immutable", packed.headers["Cache-Control"])
            self.assertEqual(packed.headers["Vary"], "Accept-Encoding")
        for codings in ("identity", "gzip;q=0, *", "br"):
            plain = visit.get("/" + file, {"Accept-Encoding": codings})
            self.assertEqual(plain.body, source)

    async def test_what_has_no_version_in_its_path_is_checked_by_its_tag(self):
        visit = Visit(await self.serve())
        for path in ("/", "/js/main.js", "/v1/games"):
            first = visit.get(path)
            self.assertEqual(first.headers["Cache-Control"], "no-cache")
            again = visit.get(path, {"If-None-Match": first.headers["ETag"]})
            self.assertEqual((again.status, again.body), (304, b""))
            self.assertEqual(visit.get(path, {"If-None-Match": 'W/"older"'}).body, first.body)

    async def test_another_versions_file_is_never_answered_with_this_ones(self):
        missing = Visit(await self.serve()).get("/page-0123456789abcdef/js/main.js")
        self.assertEqual((missing.status, missing.headers["Cache-Control"]), (404, "no-store"))

    async def test_a_change_to_any_file_changes_the_folder_and_the_pages_tag(self):
        root = self.folder / "static"
        root.mkdir()
        (root / "index.html").write_text('<script src="js/main.js"></script>')

        async def built_with(style):
            (root / "deep.css").write_text(style)
            flags = (f"-DROOT={root}", "-DOUTPUT=out", "-P", ROOT / "server/web/embed.cmake")
            await self.ends(await self.spawn(shutil.which("cmake"), *flags))
            return re.findall(r'/page-\w+|/index.html", "\w+', (self.folder / "out").read_text())

        first, changed, same = [await built_with(style) for style in ("a", "b", "a")]
        self.assertEqual(first, same)
        self.assertEqual(len({*first, *changed}), 4)


class KeepAlive(EndToEnd):
    async def test_every_kind_of_answer_leaves_the_connection_ready_for_the_next(self):
        server = await self.serve()
        log = f"/v1/tables/{await (await server.player()).create('chuck')}/log"
        visit = Visit(server)
        for method in ("GET", "HEAD", "OPTIONS"):
            for path, status in ((log, 200), ("/nowhere", 404), ("/v1/leaderboard", 200)):
                self.assertEqual(visit.get(path, method=method).status, status)

    async def test_nothing_is_read_after_a_body_an_upgrade_or_a_wish_to_close(self):
        server = await self.serve()
        for rest, answers in (
            ("\r\n", 2),
            ("Connection: close\r\n\r\n", 1),
            ("Upgrade: h2c\r\n\r\n", 1),
            ("Content-Length: 2\r\n\r\nhi", 1),
            ("Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 1),
        ):
            raw = RawSocket(server)
            raw.socket.sendall(f"GET /healthz HTTP/1.1\r\n{rest}GET / HTTP/1.0\r\n\r\n".encode())
            self.assertEqual(raw.input.read().count(b" 200 OK\r\n"), answers, rest)

    async def test_an_idle_connection_is_closed_in_the_end(self):
        visit = Visit(await self.serve("--idle-seconds", 1, "--silence-seconds", 0))
        visit.get("/")
        self.assertTrue(visit.is_closed_by_the_server())

    async def test_an_idle_connection_does_not_outlast_a_stop(self):
        server = await self.serve()
        visit = Visit(server)
        visit.get("/")
        await server.stop()
        self.assertTrue(visit.is_closed_by_the_server())

    async def test_idle_connections_give_their_places_to_players(self):
        for limit, refusal in (("--connections-per-ip", 429), ("--max-connections", 503)):
            server = await self.serve(limit, 3, data=limit)
            visits = [Visit(server) for _ in range(3)]
            self.assertEqual([visit.get("/").status for visit in visits], [200] * 3)
            for name in ("Ada", "Bob", "Cy"):
                await server.player(name)
            self.assertTrue(all(visit.is_closed_by_the_server() for visit in visits))
            self.assertEqual((await server.http("/"))[0], refusal)

    async def test_each_request_on_a_proxys_connection_counts_against_its_own_client(self):
        server = await self.serve("--connections-per-ip", 1, "--trusted-proxy", "127.0.0.1")
        ada, bob = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in (1, 2))
        proxy = Visit(server)
        self.assertEqual(proxy.get("/", ada).status, 200)
        await server.connect(headers=ada)
        self.assertEqual([proxy.get("/", client).status for client in (bob, ada)], [200, 429])
