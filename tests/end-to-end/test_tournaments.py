"""Tournaments on a real server, with clients that share none of its code."""

import json

from crowd import WithCrowd
from harness import SANITIZED


class Tournaments(WithCrowd):
    async def test_sixty_bots_finish_a_round_robin_while_the_server_is_killed_twice(self):
        server = await self.serve(port=self.reserve_port())
        await self.open_tournament(server, [server.url], 20 if SANITIZED else 60)
        for share in (0.2, 0.5):
            await self.progress(server, share)
            await server.kill()
            await server.start()
        await self.assert_every_game_counts_once(server)

    async def test_only_a_tournaments_code_has_a_page(self):
        server = await self.serve()
        ada = await server.player()
        code = (await ada.do("create_tournament", name="<b>Cup", house=["simple"]))["table"]
        status, body = await server.http(f"/v1/tournaments/{code.lower()}")
        report = json.loads(body)
        self.assertEqual((status, report["status"], report["name"]), (200, "open", "<b>Cup"))
        self.assertEqual([row["name"] for row in report["standings"]], ["House (simple)"])
        for path in (await ada.create("slop"), "AAAA-AAAA", "nonsense", f"{code}/other.csv"):
            self.assertEqual((await server.http(f"/v1/tournaments/{path}"))[0], 404, path)
