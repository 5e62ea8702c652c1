"""The hall at /dice/, behind the nginx and the Caddy that the manual describes."""

import asyncio
import gzip
import re
import urllib.error
import urllib.request

from harness import ROOT, EndToEnd, accepts_connections, eventually
from proxies import start_caddy, start_nginx
from wire import PATIENCE


async def fetch(url, headers=None):
    """The response, after any redirect, with its `body`."""

    def ask():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(urllib.request.Request(url, None, headers or {}), None, PATIENCE)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            response.body = response.read()
        return response

    return await asyncio.to_thread(ask)


class UnderAPath(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.port = self.reserve_port()
        self.site = f"http://127.0.0.1:{self.port}"
        self.hall = self.site + "/dice/"
        self.server = await self.serve("--public-url", self.hall, "--trusted-proxy", "127.0.0.1")

    def from_the_manual(self, language):
        section = (ROOT / "docs/operating.md").read_text().partition("### Under a path")[2]
        block = re.search(f"```{language}\n(.*?)```", section, re.S)[1]
        return block.replace(":7070", f":{self.server.port}")

    async def test_nginx(self):
        location = self.from_the_manual("nginx")
        await start_nginx(self, self.port, f"server {{ listen 127.0.0.1:{self.port}; {location} }}")
        await self.check_the_page()
        await self.check_the_terminal()
        lost = await self.ends(await self.terminal(self.site, "Ada", "list"), status=1)
        self.assertIn("HTTP 404: Not Found", lost.err)

    async def test_caddy(self):
        site = self.from_the_manual("caddyfile").replace("example.org", self.site)
        await start_caddy(self, self.reserve_port(), site)
        await eventually(lambda: accepts_connections(self.port), "Caddy")
        await self.check_the_page()
        await self.check_the_terminal()

    async def check_the_page(self):
        page = await fetch(self.site + "/dice")
        self.assertEqual(page.url, self.hall)
        again = await fetch(self.hall, {"If-None-Match": page.headers["ETag"]})
        self.assertEqual(again.status, 304)
        for file in re.findall(r'(?:href|src)="([^#"]+)"', page.body.decode()):
            packed = await fetch(self.hall + file, {"Accept-Encoding": "gzip"})
            plain = await fetch(self.hall + file)
            self.assertEqual((plain.status, plain.body), (200, gzip.decompress(packed.body)), file)
            # An installed page knows its manifest and its icon by addresses that never change.
            is_versioned = file not in ("app.webmanifest", "icon.png")
            self.assertEqual("immutable" in packed.headers["Cache-Control"], is_versioned, file)

    async def check_the_terminal(self):
        ada = await self.terminal(self.site + "/dice", "Ada", "play", "slop")
        link, table = (await ada.prints(re.escape(self.hall) + r"#/table/([\w-]+)")).group(0, 1)
        await ada.prints(re.escape(f"dicehall --server {self.hall} join {table}"))
        bob = await self.spawn("dicehall", "--name", "Bob", "join", link)
        await asyncio.gather(*(self.ends(one, typed="roll\nkeep\n" * 1000) for one in (ada, bob)))
        self.assertIn("wins", bob.out)
        await self.ends(await self.terminal(self.hall, "Bob", "export", "logs"))
        self.assertIn(table, str(list((self.folder / "logs").iterdir())))

        teacher = await self.terminal(self.hall, "Teacher", "tournament")
        code = (await teacher.prints(re.escape(self.hall) + r"#/tournament/([\w-]+)"))[1]
        standings = await fetch(f"{self.hall}v1/tournaments/{code}/standings.csv")
        self.assertTrue(standings.body.startswith(b"\xef\xbb\xbfrank,"), standings.body)
