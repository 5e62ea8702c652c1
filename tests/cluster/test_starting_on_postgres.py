"""What a start meets in PostgreSQL: nothing, a pool, a dump under way, or an older server."""

import asyncio
import gzip
import signal

from harness import ROOT, eventually
from services import PgBouncer, Tap, WithCluster, WithPostgres, everything, insist, installed
from wire import message

ANY_PORT = ("--listen", "127.0.0.1:0")
HAS_SCHEMA = "SELECT count(*) FROM pg_namespace WHERE nspname = 'dicehall'"


class NewStore(WithPostgres):
    async def test_only_a_server_makes_a_store_and_it_says_so_once(self):
        url = self.postgres.url.replace("dicehall@", "dicehall:hunter2@")
        for command in ("check", "rekey", "migrate"):
            self.assertIn(
                "no store", (await self.command("--database", url, command, status=1)).err
            )
        self.assertEqual(await self.postgres.sql(HAS_SCHEMA), "0")
        self.assertFalse((self.folder / "dicehall-data").exists())

        server, logs = await self.serve("--database", url), []
        for _ in range(2):
            program = server.program
            await server.stop()
            logs.append(program.err)
            await server.start()
        self.assertRegex(logs[0], f"warning made a new.*postgres at 127.0.0.1:{self.postgres.port}")
        self.assertNotIn("hunter2", logs[0])
        self.assertNotIn("made a new", logs[1])


class Pools(WithPostgres):
    async def test_transaction_mode_is_refused_at_once_and_nothing_is_left(self):
        for settings in ("", "default_pool_size = 1", "server_round_robin = 1"):
            pool = await PgBouncer(self).start(self.postgres, "transaction", settings)
            if "robin" in settings:
                psql = (installed("psql"), "-Xc", "SELECT pg_sleep(0.2)", pool.url)
                for client in [await self.spawn(*psql) for _ in range(3)]:
                    await self.ends(client)
            for arguments in (["check"], ["rekey"], ANY_PORT):
                refused = await self.command("--database", pool.url, *arguments, status=1)
                self.assertRegex(refused.err, "transaction mode.*pool_mode")
        self.assertEqual(await self.postgres.sql(HAS_SCHEMA), "0")
        locks = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
        self.assertEqual(await self.postgres.sql(locks), "0")

    async def test_session_mode_serves_through_restarts_and_ends_nobodys_session(self):
        pool = await PgBouncer(self).start(self.postgres, "session")
        tap = await Tap(self, pool, everything).start()
        server = await self.serve("--database", tap.url)
        ada = await server.player()
        table = await ada.create("chuck")
        for step, number in enumerate((signal.SIGTERM, signal.SIGKILL)):
            await server.stop(number)
            ada = await (await server.start()).player(token=ada.token)
            await ada.do("join", table=table)
            await insist(ada, message("act", table=table, action="roll", step=step))
        await self.command("--database", pool.url, "check")

        # The pool hands the server's session on to somebody else, before the server is back.
        await server.freeze()
        tap.cut()
        others = [await self.spawn(installed("psql"), "-XAt", pool.url) for _ in range(3)]
        for other in others:
            other.type("SELECT 'here';\n")
            await other.prints("here")
        server.thaw()
        await insist(ada, message("act", table=table, action="roll", step=2))
        for other in others:
            await self.ends(other, typed="SELECT 'still here';\n")


class Upgrade(WithCluster):
    """The oldest format, with no lease."""

    async def asyncSetUp(self):
        await super().asyncSetUp()
        file = ROOT / "tests/released/0acb46d/postgres.sql.gz"
        dump = gzip.decompress(file.read_bytes()).decode()
        await self.ends(await self.spawn(installed("psql"), "-X", self.postgres.url), typed=dump)
        # Whatever this machine's clock says, the dump is from the past.
        await self.postgres.sql("UPDATE dicehall.players SET last_seen = 0")
        await self.end_lease_in("0 s")
        self.alone = ("--database", self.postgres.url, *ANY_PORT)
        self.as_node = (*self.alone, "--nats", self.nats.url)

    async def end_lease_in(self, time):
        await self.postgres.sql(f"UPDATE dicehall.leases SET expires = now() + '{time}'")

    async def session(self, statements):
        psql = await self.spawn(installed("psql"), "-XAt", self.postgres.url)
        psql.type(f"{statements}; SELECT 'begun';\n")
        await psql.prints("begun")
        return psql

    async def assert_refused_unchanged(self, *arguments):
        refused = await self.command(*arguments, status=1)
        self.assertRegex(refused.err, "older server holds a lease")
        self.assertEqual(await self.postgres.sql("SELECT format FROM dicehall.hall"), "1")

    async def test_it_outwaits_a_dump_and_the_roles_limits_and_says_what_it_waits_for(self):
        dump = await self.session(
            "SET application_name = pg_dump; BEGIN; LOCK dicehall.results IN ACCESS SHARE MODE"
        )
        await self.postgres.sql("ALTER ROLE dicehall SET statement_timeout = '5 s'")

        def reports(program):
            return program.err.count("(pg_dump)")

        # One that is stopped meanwhile must not keep the next out.
        stopped = await self.spawn("dicehall-server", *self.alone)
        await eventually(lambda: reports(stopped) or stopped.status is not None, "a report")
        stopped.signal(signal.SIGTERM)
        await stopped.finish()
        server = await self.spawn("dicehall-server", *self.alone)
        await eventually(lambda: reports(server) == 2 or server.status is not None, "ten seconds")
        await self.ends(dump)
        await server.prints("listening")

    async def test_it_is_refused_while_an_older_server_holds_a_lease(self):
        await self.end_lease_in("1 hour")
        for arguments in (self.alone, self.as_node, (*self.alone, "rekey")):
            await self.assert_refused_unchanged(*arguments)

        await self.end_lease_in("9 s")
        older = await self.session("SELECT pg_advisory_lock_shared(hashtext('dicehall'))")
        older.type("UPDATE dicehall.leases SET expires = now() + '9 s' \\watch 0.1\n")
        await asyncio.gather(
            *(self.assert_refused_unchanged(*way) for way in (self.alone, self.as_node))
        )

    async def test_a_lease_that_is_not_renewed_is_waited_out_and_then_gone(self):
        await self.end_lease_in("2 s")
        ends = await self.postgres.sql("SELECT expires FROM dicehall.leases")
        await self.node()
        verdict = f"SELECT now() > '{ends}', count(*) FROM dicehall.leases WHERE epoch = 1"
        self.assertEqual(await self.postgres.sql(verdict), "t|0")

    async def test_a_lease_from_a_clock_that_was_far_ahead_is_not_waited_out(self):
        await self.end_lease_in("1 year")
        ahead = "extract(epoch FROM now() + '1 year') * 1000"
        await self.postgres.sql(f"UPDATE dicehall.players SET last_seen = {ahead}")
        await (await self.node()).answers("/readyz", 200)
