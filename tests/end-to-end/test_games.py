"""The descriptions of the games, and a game that the rest of the server has never heard of."""

import json

from harness import EndToEnd
from wire import check_proofs


class Games(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()

    async def test_http_and_a_stranger_on_the_socket_get_the_same_descriptions(self):
        status, text = await self.server.http("/v1/games")
        asked = await (await self.server.connect()).do("games")
        del asked["re"]
        self.assertEqual((status, json.loads(text)), (200, asked))
        self.assertEqual([game["title"] for game in asked["games"][:2]], ["SLOP", "Chuck-a-Luck"])

    async def test_every_described_strategy_can_be_seated(self):
        ada = await self.server.player()
        for game in (await ada.do("games"))["games"]:
            for strategy in game["strategies"]:
                seats = strategy.get("seats", game["seats"]["min"])
                await ada.create(game["game"], lineup=[strategy["strategy"]] * seats)

    async def test_the_leaderboard_of_a_game_is_at_its_name(self):
        for query, game in (("", "slop"), ("?game=pig", "pig"), ("?x=1&game=%70ig", "pig")):
            status, text = await self.server.http("/v1/leaderboard" + query)
            self.assertEqual((status, json.loads(text)["game"]), (200, game))
        status, text = await self.server.http("/v1/leaderboard?game=go")
        self.assertEqual(status, 404)
        self.assertIn("must be one of: slop, chuck", text)

    async def test_pig_goes_on_after_a_kill_and_its_log_replays(self):
        ada = await self.server.player()
        table = await ada.create("pig", bots=["hold25"], options={"target": 30})
        first = await ada.act(table, "roll", entropy="mine")
        await self.server.kill()
        await self.server.start()
        ada = await self.server.player(token=ada.token)
        await ada.do("join", table=table, since=0)
        self.assertEqual(await ada.update(table, 1), first)
        end = await ada.play(table)
        [winner] = end["outcome"]["winners"]
        self.assertGreaterEqual(end["state"]["scores"][winner], 30)
        log = await self.server.log(table)
        told = (await self.command("replay", "-", typed="\n".join(log))).out
        self.assertIn(f"{check_proofs(log)} rolls match their proofs", told)
        self.assertRegex(told, r"banks \d+, and has \d+")

    async def test_the_arena_plays_any_game_that_ends(self):
        played = await self.command("arena", "--game", "pig", "--games", 200, "--json")
        [result, *against_random] = json.loads(played.out)["results"]
        self.assertEqual((result["player"], result["opponent"]), ("hold20", "hold25"))
        self.assertEqual([one["win_rate"] > 0.7 for one in against_random], [True, True])
        self.assertEqual(result["wins"] + result["losses"], 200)
        refused = await self.command("arena", "--game", "chuck", status=2)
        self.assertIn("never ends without `rounds`", refused.err)
