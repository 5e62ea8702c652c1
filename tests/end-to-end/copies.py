"""A store that is put back from a copy, whatever kind of store it is."""

from wire import check_proofs, events

SIGN = "may have been put back from a copy"


class Copies:
    """For an EndToEnd with `serve_the_store()`, and `sql(statement)` for while it is stopped."""

    async def sit_down(self):
        self.server = await self.serve_the_store()
        self.ada = await self.server.player()
        self.table = await self.ada.create("chuck")

    async def roll(self):
        """Returns the secret."""
        ada = await self.server.player(token=self.ada.token)
        await ada.do("join", table=self.table)
        return (await ada.act(self.table, "roll"))["proof"]["secret"]

    async def rekeyings(self):
        await self.roll()
        log = await self.server.log(self.table)
        check_proofs(log)
        return "".join(log).count('"rekeyed"')

    async def assert_no_secret_comes_again(self, revealed):
        await self.server.start()
        self.assertNotEqual(await self.roll(), revealed)
        self.assertIn(SIGN, self.server.program.err)
        watcher = await self.server.player("Bob")
        await watcher.do("watch", table=self.table, since=0)
        self.assertTrue(events(await watcher.update(self.table, 1), "rekeyed"))

    async def test_ordinary_restarts_keep_the_commit(self):
        await self.sit_down()
        for end in (self.server.stop, self.server.kill, self.server.kill, self.server.stop):
            await end()
            await self.server.start()
        self.assertEqual(await self.rekeyings(), 0)
        self.assertNotIn(SIGN, self.server.program.err)

    async def test_so_they_do_after_the_clock_has_once_been_ahead(self):
        await self.sit_down()
        await self.server.stop()
        await self.sql("UPDATE service SET until = until + 3600000")
        for end in (self.server.stop, self.server.kill):
            await self.server.start()
            await self.roll()
            await end()
        await self.server.start()
        self.assertEqual(await self.rekeyings(), 0)

    async def test_a_store_that_was_last_served_long_ago_is_rekeyed_once(self):
        await self.sit_down()
        await self.server.stop()
        await self.sql("UPDATE service SET until = until - 3600000, wall = wall - 3600000")
        await self.server.start()
        await self.roll()
        await self.server.stop()
        await self.server.start()
        self.assertEqual(await self.rekeyings(), 1)
