"""What the gate and the store's room come to over real sockets and files."""

import asyncio
import csv
import http.client
import re
import runpy

from harness import ROOT, EndToEnd, eventually
from raw_socket import RawSocket

SCRIPTS = {"dice": [[6] * 10_000] * 2}


class Gate(EndToEnd):
    async def test_a_full_store_takes_no_table_but_plays_on_and_expires_its_way_out(self):
        server = await self.serve("--max-store-mb", 4)
        ada = await server.player()
        game = await ada.create("chuck")
        while (answer := await ada.ask("create", game="slop", practice=SCRIPTS))["type"] != "error":
            await ada.do("leave", table=answer["table"])
        self.assert_refused(answer, "too_many_tables")
        self.assertIn("disk is nearly full", answer["message"])
        await ada.act(game, "roll")
        self.assertEqual((await server.metrics())["dicehall_store_short_of_room"], 1)
        await eventually(lambda: "new tables are refused" in server.program.err, "a warning")

        await server.stop()
        await server.start("--keep-days", 0.00001)
        ada = await server.player(token=ada.token)

        async def may_create():
            return (await ada.ask("create", game="slop"))["type"] == "joined"

        await eventually(may_create, "room for a table")
        await ada.act(game, "roll")

    async def test_a_long_csv_comes_in_chunks_and_its_head_leaves_the_connection_good(self):
        server = await self.serve()
        ada = await server.player()
        terms = {"name": "Cup", "house": ["never"] * 8, "games_per_pair": 20}
        cup = (await ada.do("create_tournament", **terms))["table"]
        for kind in ("enter", "start", "call_off"):
            await ada.do(kind, table=cup)

        def fetch():
            link = http.client.HTTPConnection("127.0.0.1", server.port)
            self.addCleanup(link.close)
            for method in ("HEAD", "GET"):
                link.request(method, f"/v1/tournaments/{cup}/games.csv")
                response = link.getresponse()
                body = response.read().decode("utf-8-sig")
            return response.headers["Transfer-Encoding"], list(csv.DictReader(body.splitlines()))

        encoding, games = await asyncio.to_thread(fetch)
        self.assertEqual(encoding, "chunked")
        self.assertEqual([int(game["game"]) for game in games], list(range(1, 721)))

    async def test_an_address_that_does_not_read_loses_the_connections_beyond_its_share(self):
        server = await self.serve("--silence-seconds", 0)
        ada = await server.player()
        table = await ada.create("chuck")
        room = 2**26 // len((await server.http("/v1/asyncapi.json"))[1])
        for _ in range(room + 20):
            stalled = RawSocket(server, narrow=True)
            stalled.socket.sendall(b"GET /v1/asyncapi.json HTTP/1.1\r\nHost: here\r\n\r\n" * 20)

        async def is_at_the_limit():
            metrics = await server.metrics()
            return (
                metrics["dicehall_connections"] < room + 10
                and 2**25 < metrics["dicehall_unsent_bytes"] < 2**26 + 2**20
            )

        await eventually(is_at_the_limit, "some connections to be dropped")
        await ada.act(table, "roll")

    async def test_the_benchmark_has_a_flood_for_each_request_and_route(self):
        floods = runpy.run_path(ROOT / "tests/bench/floods.py")["all_floods"]()
        server = await self.serve()
        refusal = await (await server.player()).ask("none_of_them")
        known = refusal["message"].split(": ")[-1].split(", ")
        self.assertGreater(len(known), 20, refusal)
        titles = {flood.title for flood in floods}
        self.assertLessEqual({f"`{kind}`" for kind in known}, titles)
        source = (ROOT / "server/net/routes.cpp").read_text()
        for route in re.findall(r'"(/(?:v1/|metrics|\w+z)[^"]*)"', source):
            if route != "/v1/admin":
                self.assertIn(f"GET `{route.replace('<table id>', '<id>')}`", titles)
