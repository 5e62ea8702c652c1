"""Two players who are never there together, while the server's clocks are stepped."""

from harness import BIN, EndToEnd, eventually

DAY = 24 * 3600


class AMoveADay(EndToEnd):
    elapsed = 0

    async def let_pass(self, days):
        self.elapsed += round(days * DAY)
        (self.folder / "next").symlink_to(str(self.elapsed))
        (self.folder / "next").rename(self.folder / "elapsed")
        if self.server.program:
            # No timer of the kernel's has rung, so this has the server look at its clocks.
            passer_by = await self.server.player("Eve")
            await passer_by.play(await passer_by.create("pig", lineup=["hold20", "hold20"]))
            await passer_by.drop()

    async def visit(self, token):
        player = await self.server.player(token=token)
        await player.do("join", table=self.table)
        return player

    async def take_a_turn(self, token, days_left):
        player = await self.visit(token)
        view = player.views[self.table]
        (turn,) = view["waiting"]
        self.assertEqual(turn["seat"], view["seat"])
        self.assertAlmostEqual((turn["deadline"] - view["at"]) / 1000 / DAY, days_left, places=2)
        view = await player.act(self.table, "roll")
        if view["status"] != "over":
            view = await player.act(self.table, "keep")
        await player.drop()
        return view

    async def test_a_three_day_game_is_played_to_its_end(self):
        self.server = await self.serve()
        await self.server.stop()
        self.server.env = {
            "LD_PRELOAD": str(BIN / "libfalse-clock.so"),
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }
        await self.server.start()
        ada = await self.server.player("Ada")
        self.table = await ada.create(
            "slop",
            turn_seconds=3 * DAY,
            options={"dice": 6, "board": {"snakes": [], "ladders": []}},
            practice={"dice": [[6] * 18, [1] * 12]},
        )
        await ada.drop()
        await self.let_pass(2)
        bob = await self.server.player("Bob")
        self.assertEqual((await bob.do("join", table=self.table))["status"], "open")
        await bob.drop()
        await self.let_pass(5)
        host = await self.visit(ada.token)
        await host.until(lambda heard: heard.get("status") == "playing")
        await host.drop()
        await self.take_a_turn(ada.token, 3)

        # A day of service counts, and four days of none do not.
        await self.let_pass(1)
        await self.server.kill()
        await self.let_pass(4)
        await self.server.start()
        await self.take_a_turn(bob.token, 2)

        async def the_clock_has_played():
            return sum('"timeout":true' in line for line in await self.server.log(self.table)) == 2

        await self.let_pass(3.01)
        await eventually(the_clock_has_played, "the whole of the missed turn")
        await self.take_a_turn(bob.token, 3)
        await self.let_pass(2.5)
        self.assertEqual((await self.take_a_turn(ada.token, 0.5))["outcome"]["winners"], [0])
