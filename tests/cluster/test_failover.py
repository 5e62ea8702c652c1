"""A server that is replaced, and a database that is."""

import asyncio
import re
import shutil

from harness import ROOT, eventually
from services import AS_POSTGRES, Tap, WithCluster, certify, everything, insist
from wire import check_proofs, events, message

IN_USE = "in use by another server"


class Replacement(WithCluster):
    async def alone(self, url=None):
        return await self.serve("--database", url or self.postgres.url, "--lease-seconds", 2)

    async def test_a_silent_server_is_replaced_and_stops_when_it_wakes(self):
        first = await self.alone()
        ada = await first.player()
        table = await ada.create("chuck")
        await ada.act(table, "roll")
        await first.freeze()
        try:
            second = await self.alone()
        finally:
            first.thaw()
        replaced, first.program = first.program, None
        self.assertIn("taken the database over", (await self.ends(replaced, 1)).err)
        again = await second.player(token=ada.token)
        await again.do("join", table=table)
        self.assertEqual((await again.act(table, "roll"))["seq"], 2)

    async def test_an_idle_server_whose_old_session_lingers_keeps_the_database(self):
        async def never_closed(reader):
            try:
                async for chunk in everything(reader):
                    yield chunk
            finally:
                await test_ended.wait()

        test_ended = asyncio.Event()
        tap = await Tap(self, self.postgres, never_closed).start()
        server = await self.serve("--database", tap.url)
        self.addCleanup(test_ended.set)
        holder = "SELECT pid FROM pg_locks WHERE locktype = 'advisory'"
        old = await self.postgres.sql(holder)
        tap.cut()

        async def has_the_lock_again():
            return await self.postgres.sql(holder) not in ("", old)

        await eventually(has_the_lock_again, "the lock to pass to the new session")
        flags = ("--listen", "127.0.0.1:0", "--database", self.postgres.url)
        self.assertIn(IN_USE, (await self.command(*flags, status=1)).err)
        await server.player()


class Failover(WithCluster):
    async def lose_a_roll(self, start):
        """Fails over to a standby that lacks Ada's roll. `start(url)` gives the servers."""
        self.front = await Tap(self, self.postgres, everything).start()
        self.servers = servers = await start(self.front.url)
        self.ada = await servers[0].player()
        self.table, self.idle = await self.ada.create("chuck"), await self.ada.create("chuck")
        self.watcher = await servers[-1].player("Bob")
        await insist(self.watcher, message("watch", table=self.table))
        standby = await self.postgres.standby()
        self.revealed = (await self.ada.act(self.table, "roll"))["proof"]["secret"]
        await self.watcher.update(self.table, 1)
        await standby.sql("SELECT pg_promote()")
        self.front.is_open = False
        await self.postgres.stop()
        self.postgres = standby
        return servers

    async def assert_sent_away(self, server):
        self.front.service, self.front.is_open = self.postgres, True
        for client in (self.ada, self.watcher):
            self.assertEqual(await client.close_code(), 1012)
        await eventually(lambda: "gone back in time" in server.program.err, "the reason")

    async def assert_rekeyed_once(self, server):
        again = await server.connect()
        await insist(again, message("hello", token=self.ada.token))
        for table in (self.table, self.idle):
            await insist(again, message("join", table=table, since=0))
            rolled = await insist(again, message("act", table=table, action="roll", step=0))
            self.assertTrue(events(await again.update(table, 1), "rekeyed"))
            self.assertEqual(rolled["seq"], 2)
            self.assertNotEqual(rolled["proof"]["secret"], self.revealed)
            self.assertEqual(check_proofs(await server.log(table)), 1)
        # Before the standby, which would be cleaned up first.
        for running in self.servers:
            await running.stop()

    async def one_server(self, url):
        return [await self.serve("--database", url)]

    async def two_nodes(self, url):
        return await self.nodes(2, "--database", url)

    async def test_a_single_server_rekeys_and_plays_on(self):
        (server,) = await self.lose_a_roll(self.one_server)
        await self.assert_sent_away(server)
        await self.assert_rekeyed_once(server)

    async def test_it_is_on_record_before_the_server_reads_a_table_again(self):
        async def until_it_reloads(reader):
            async for chunk in everything(reader):
                if b"DELETE FROM listings" in chunk:
                    return
                yield chunk

        (server,) = await self.lose_a_roll(self.one_server)
        self.front.upstream = until_it_reloads
        await self.assert_sent_away(server)
        await server.kill()
        self.front.upstream = everything
        await self.assert_rekeyed_once(await server.start())

    async def test_nodes_rekey_once_even_if_their_leases_are_gone(self):
        first, second = await self.lose_a_roll(self.two_nodes)
        await self.postgres.sql(
            "DELETE FROM dicehall.leases; UPDATE dicehall.tables SET owner = NULL"
        )
        await self.assert_sent_away(first)
        await self.assert_rekeyed_once(second)

    async def test_nodes_rekey_and_play_on(self):
        first, second = await self.lose_a_roll(self.two_nodes)
        await self.assert_sent_away(first)
        await self.assert_rekeyed_once(second)


class Urls(WithCluster):
    async def test_the_documented_urls_work_and_find_the_primary_behind_a_standby(self):
        certificate, key = await certify(self, "database")
        if AS_POSTGRES:
            shutil.chown(key, **AS_POSTGRES)
        standby = await self.postgres.standby()
        for database in (self.postgres, standby):
            await database.stop()
            await database.start("-l", f"--ssl_cert_file={certificate}", f"--ssl_key_file={key}")

        page = (ROOT / "docs/postgresql.md").read_text()
        lines = re.findall(r"^export DICEHALL_DATABASE=.*", page, re.MULTILINE)
        self.assertEqual(len(lines), 2)
        for line in lines:
            for written, here in (
                ("db1.example.org", f"127.0.0.1:{standby.port}"),
                ("db2.example.org", f"127.0.0.1:{self.postgres.port}"),
                ("db.example.org", f"127.0.0.1:{self.postgres.port}"),
                ("/dicehall?", "/postgres?"),
                ("/etc/ssl/certs/ca-certificates.crt", str(certificate)),
            ):
                line = line.replace(written, here)
            shell = await self.spawn("/bin/sh", "-c", f'{line}\nprintf %s "$DICEHALL_DATABASE"')
            server = await self.serve("--database", (await self.ends(shell)).out)
            await (await server.player()).create("chuck")
            await server.stop()
