"""A database that is put back from a copy, with nobody running `rekey`."""

import copies
from harness import eventually
from services import WithPostgres, installed


class PostgresCopies(copies.Copies, WithPostgres):
    async def serve_the_store(self):
        return await self.serve("--database", self.postgres.url)

    async def sql(self, statement):
        await self.postgres.sql(f"SET search_path = dicehall; {statement}")

    async def dump(self):
        pg_dump = await self.spawn(installed("pg_dump"), "--clean", self.postgres.url)
        return (await self.ends(pg_dump)).out

    async def load(self, dump):
        psql = await self.spawn(installed("psql"), "-X1", "-vON_ERROR_STOP=1", self.postgres.url)
        await self.ends(psql, typed=dump)

    async def test_a_dump(self):
        await self.sit_down()
        dump = await self.dump()
        revealed = await self.roll()
        await self.server.stop()
        await self.load(dump)
        await self.assert_no_secret_comes_again(revealed)

    async def test_a_dump_that_is_loaded_beneath_a_server_whose_lease_it_lacks(self):
        await self.sit_down()
        await self.server.stop()
        dump = await self.dump()
        await self.server.start()
        revealed = await self.roll()
        ada = await self.server.player(token=self.ada.token)
        await self.server.freeze()
        await self.postgres.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE application_name LIKE 'dicehall%'"
        )
        await self.load(dump)
        self.server.thaw()
        self.assertEqual(await ada.close_code(), 1012)
        await eventually(lambda: "tables restored" in self.server.program.err, "the tables")
        await self.server.answers("/readyz", 200)
        self.assertNotEqual(await self.roll(), revealed)

    async def test_a_failover_that_no_server_saw(self):
        await self.sit_down()
        standby = await self.postgres.standby()
        revealed = await self.roll()
        await self.server.stop()
        await standby.sql("SELECT pg_promote()")
        self.server.flags = ("--database", standby.url)
        await self.assert_no_secret_comes_again(revealed)

    async def test_a_crash_of_postgresql_that_a_server_saw_through_changes_nothing(self):
        await self.sit_down()
        await self.postgres.stop()
        await self.server.answers("/readyz", 503)
        await self.postgres.start()
        await self.server.answers("/readyz", 200)
        await self.server.stop()
        await self.server.start()
        self.assertEqual(await self.rekeyings(), 0)
