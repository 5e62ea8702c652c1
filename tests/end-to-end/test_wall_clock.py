"""The system's clock is set while the server runs, and between two runs."""

import time

from harness import BIN, EndToEnd, eventually
from wire import ONE_ROLL_GAME

DAY = 24 * 3600


class WallClock(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada = await self.server.player()
        self.finished = await self.ada.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
        await self.ada.play(self.finished)
        self.live = await self.ada.create("slop")
        await self.server.stop()
        self.set_clock(0)
        self.server.env = {
            "LD_PRELOAD": str(BIN / "libfalse-clock.so"),
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }

    def set_clock(self, seconds):
        (self.folder / "next").symlink_to(str(seconds))
        (self.folder / "next").rename(self.folder / "clock")

    async def assert_the_clock_plays(self, ahead):
        """By then the server has also looked for what is old."""
        bob = await self.server.player("Bob")
        joined = await bob.do("create", game="slop", bots=["simple"], turn_seconds=1)
        self.assertAlmostEqual(
            joined["waiting"][0]["deadline"] / 1000, time.time() + ahead, delta=600
        )
        await bob.update(joined["table"], 1)

    async def assert_nothing_is_lost(self):
        ada = await self.server.player(token=self.ada.token)
        self.assertEqual(ada.welcome["tables"], [self.live])
        self.assertEqual((await ada.do("history"))["games"][0]["table"], self.finished)
        await self.server.log(self.finished)

    async def test_steps_while_serving_destroy_and_freeze_nothing(self):
        await self.server.start()
        for ahead in (365 * DAY, -3600):
            self.set_clock(ahead)
            await self.server.answers("/healthz", 200)
            await self.assert_the_clock_plays(ahead)
            await self.assert_nothing_is_lost()
        await eventually(lambda: "clock has moved" in self.server.program.err, "a warning")

    async def test_steps_across_restarts_destroy_and_freeze_nothing(self):
        for ahead in (365 * DAY, 365 * DAY, 0):
            self.set_clock(ahead)
            await self.server.start()
            await self.assert_the_clock_plays(ahead)
            await self.assert_nothing_is_lost()
            await self.server.stop()
