"""A log fetched over HTTP replays, and one that was tampered with does not."""

import json

from harness import EndToEnd


class Replay(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada = await self.server.player()
        # On a bare board no roll ends the game early, and update 3 is always the house's roll.
        options = {"dice": 3, "board": {"snakes": [], "ladders": []}}
        table = await self.ada.create("slop", bots=["simple"], options=options)
        await self.ada.play(table)
        self.log = [json.loads(line) for line in await self.server.log(table)]

    async def replay(self, status):
        (self.folder / "log").write_text("".join(json.dumps(line) + "\n" for line in self.log))
        return await self.command("replay", "log", status=status)

    async def assert_blames(self, seq):
        refused = await self.replay(status=1)
        self.assertRegex(refused.err, rf"update {seq} is (wrong|missing)")
        self.assertNotIn("OK", refused.out)

    async def test_a_true_log_passes_and_its_game_is_told(self):
        told = (await self.replay(status=0)).out
        rolls = sum("proof" in line for line in self.log)
        self.assertIn(" wins!\n", told)
        self.assertRegex(told, rf"OK: {len(self.log) - 1} updates .*; {rolls} rolls match")

    async def test_unfinished_and_practice_games_replay_from_standard_input(self):
        for fields in ({}, {"practice": {"dice": [[1, 2]]}}):
            with self.subTest(fields):
                table = await self.ada.create("chuck", **fields)
                await self.ada.act(table, "bet", bet="field")
                await self.ada.act(table, "roll")
                log = "\n".join(await self.server.log(table))
                replayed = await self.command("replay", "-", typed=log)
                self.assertRegex(replayed.out, "OK: 2 updates .* not over")

    async def test_a_changed_die_is_caught(self):
        dice = self.log[3]["events"][0]["dice"]
        dice[0] = 7 - dice[0]
        await self.assert_blames(3)

    async def test_a_changed_position_is_caught(self):
        self.log[3]["state"]["positions"][0] += 1
        await self.assert_blames(3)

    async def test_a_changed_secret_is_caught(self):
        self.log[3]["proof"]["secret"] = "ab" * 32
        await self.assert_blames(3)

    async def test_a_dropped_update_is_caught(self):
        del self.log[3]
        await self.assert_blames(3)

    async def test_a_dropped_last_update_is_caught(self):
        await self.assert_blames(self.log.pop()["seq"])

    async def test_a_file_that_is_no_log_exits_2(self):
        del self.log[0]
        self.assertIn("does not describe a table", (await self.replay(status=2)).err)
