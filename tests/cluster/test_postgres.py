"""One server on PostgreSQL, and moving to it."""

import asyncio
import os
import signal

from harness import BIN, SECRET
from services import Postgres, Tap, WithPostgres, everything, insist, installed
from wire import check_proofs, events, message


class OneServer(WithPostgres):
    async def serve_from(self, url):
        return await self.serve("--database", url)

    async def test_the_store_contract_the_hall_and_the_simulation_pass_on_it(self):
        suites = "StoreContract.*:Durability.*:Rated.*:Competition.*:Company.*:Simulation.*"
        suites += ":Chat.*:Expiring.*:Moderation.Deleting*:StandingStill.Restarts*:Logins.*"
        env = {"DICEHALL_TEST_DATABASE": self.postgres.url, "DICEHALL_ACTIONS": "2000"}
        for suite in suites.split(":"):  # All together could outlast one wait's patience.
            tests = await self.spawn(BIN / "dicehall-tests", f"--gtest_filter={suite}", env=env)
            self.assertRegex((await self.ends(tests)).out, r"PASSED  \] [1-9]")
        self.assertEqual(await self.postgres.sql("SELECT count(*) FROM dicehall.hall"), "1")

    async def test_a_game_outlives_a_crash_of_the_server_and_of_the_database(self):
        server = await self.serve_from(self.postgres.url)
        ada = await server.player()
        table = await ada.create("chuck")
        await ada.act(table, "roll")
        await server.kill()
        await server.start()
        again = await server.player(token=ada.token)
        await again.do("join", table=table, since=0)

        await self.postgres.stop()
        roll = message("act", table=table, action="roll", step=1)
        self.assert_refused(await again.exchange(roll), "unavailable")
        await server.answers("/readyz", 503)
        await self.postgres.start()
        self.assertEqual((await insist(again, roll))["seq"], 2)
        self.assertEqual(again.updates[table][1], ada.updates[table][1])
        self.assertEqual(check_proofs(await server.log(table)), 2)
        self.assertFalse(server.data.exists())

    async def test_a_commit_whose_acknowledgement_is_lost_is_not_made_twice(self):
        async def deaf_after_a_roll(reader):
            async for chunk in everything(reader):
                if b"rolled" in chunk:
                    rolls_written.append(chunk)
                    tap.cut()
                yield chunk

        rolls_written = []
        tap = await Tap(self, self.postgres, deaf_after_a_roll).start()
        server = await self.serve_from(tap.url)
        ada = await server.player()
        table = await ada.create("chuck")
        roll = message("act", table=table, action="roll", step=0)
        self.assert_refused(await ada.exchange(roll), "unavailable")
        self.assertEqual((await insist(ada, roll))["seq"], 1)
        self.assertEqual((len(rolls_written), len(await server.log(table))), (1, 2))

    async def test_a_query_of_a_locked_table_fails_alone(self):
        server = await self.serve_from(self.postgres.url)
        ada = await server.player()
        table = await ada.create("chuck")
        # With one seat and no end, the game writes no result.
        locker = await self.spawn(installed("psql"), "-X", self.postgres.url)
        locker.type("BEGIN; LOCK dicehall.results;\n")
        await locker.prints("LOCK TABLE")
        self.assert_refused(await ada.ask("history"), "unavailable")
        await ada.act(table, "roll")
        await self.ends(locker)
        await ada.do("history")
        self.assertEqual((await server.metrics())["dicehall_commit_failures_total"], 0)

    async def test_a_read_that_hangs_holds_up_no_move_and_a_cut_reader_connects_again(self):
        server = await self.serve_from(self.postgres.url)
        ada, bob = await server.player(), await server.player("Bob")
        table = await ada.create("chuck")
        await bob.do("history")
        reader = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'WITH RECURSIVE played%'"
        backend = int(await self.postgres.sql(reader))
        os.kill(backend, signal.SIGSTOP)
        try:
            history = asyncio.create_task(bob.do("history"))
            await ada.make_updates(table, 20)
            await server.player(token=ada.token)
            self.assertFalse(history.done())
        finally:
            os.kill(backend, signal.SIGCONT)
        await history
        await self.postgres.sql(f"SELECT pg_terminate_backend({backend}, 5000)")
        await bob.do("history")

    async def test_a_database_near_its_stated_size_takes_no_new_table(self):
        server = await self.serve_from(self.postgres.url)
        ada = await server.player()
        table = await ada.create("chuck")
        await server.stop()
        size = int(await self.postgres.sql("SELECT pg_database_size('postgres')"))
        await server.start("--max-store-mb", size // 10**6 + 50, "--min-free-mb", 100)
        ada = await server.player(token=ada.token)
        self.assert_refused(await ada.ask("create", game="chuck"), "too_many_tables")
        await ada.act(table, "roll")

    async def test_a_second_server_and_a_newer_format_are_refused(self):
        server = await self.serve_from(self.postgres.url)
        flags = ("--listen", "127.0.0.1:0", "--database", self.postgres.url)
        self.assertIn("in use by another server", (await self.command(*flags, status=1)).err)
        await server.stop()
        await self.postgres.sql("UPDATE dicehall.hall SET format = 1000")
        self.assertIn("newer", (await self.command(*flags, status=1)).err)
        self.assertEqual(await self.postgres.sql("SELECT format FROM dicehall.hall"), "1000")

    async def test_no_error_shows_a_password(self):
        nobody = f"dicehall:hunter2@127.0.0.1:{self.reserve_port()}"
        for status, *flags in (
            (1, "--database", f"postgres://{nobody}/x"),
            (2, "--database", f"postgres://{nobody}/x?%zz"),
            (1, "--database", self.postgres.url, "--nats", f"nats://{nobody}"),
            (2, "--nats", f"nats://{nobody}"),
        ):
            refused = await self.command("--listen", "127.0.0.1:0", *flags, status=status)
            self.assertRegex(refused.err, "PostgreSQL|--database|--nats")
            self.assertNotIn("hunter2", refused.err)

    async def test_migrate_moves_everything_and_play_goes_on(self):
        old = await self.serve("--admin-secret", SECRET)
        ada, bob = await old.player('A"da \\ ü'), await old.player("Bob")
        for player in (ada, bob):
            await player.do("queue", game="slop")
        rated = (await ada.until(lambda heard: heard["type"] == "joined"))["table"]
        await bob.do("leave", table=rated)
        live = await ada.create("chuck", key="once")
        await ada.make_updates(live, 1300)
        commit = (await ada.act(live, "roll"))["commit"]
        await old.admin("ban", bob.welcome["player"], "--for", "1d", "--reason", "Left")
        await old.admin("notice", "Moving house")
        await ada.do("watch", table=rated)
        await ada.do("report", table=rated, player=bob.welcome["player"])

        async def picture(server):
            again = await server.player(token=ada.token)
            answers = [
                again.welcome,
                *[await again.do(kind) for kind in ("history", "leaderboard")],
            ]
            logs = [await server.log(table) for table in (rated, live)]
            asked = (["orders"], ["reports"], ["player", bob.welcome["player"]])
            told = [(await server.admin(*request)).out for request in asked]
            return [answer | {"re": 0} for answer in answers], logs, told

        before = await picture(old)
        migrate = ("--data", "data", "--database", self.postgres.url, "migrate")
        self.assertIn("in use", (await self.command(*migrate, status=1)).err)
        await old.kill()
        self.assertIn("1302 updates", (await self.command(*migrate)).out)
        self.assertIn("holds a store already", (await self.command(*migrate, status=1)).err)

        new = await self.serve("--admin-secret", SECRET, "--database", self.postgres.url)
        self.assertEqual(await picture(new), before)
        again = await new.player(token=ada.token)
        joined = await again.do("create", game="chuck", key="once")
        self.assertEqual((joined["table"], joined["commit"]), (live, commit))
        await again.act(live, "roll")
        self.assertEqual(check_proofs(await new.log(live)), 2)
        await again.play(await again.create("slop", bots=["simple"]))
        await again.do("watch", table=rated)
        await again.do("report", table=rated, player=bob.welcome["player"], reason="Again")
        self.assertEqual(len((await new.admin("reports", "--json")).out.splitlines()), 2)

        await old.start()
        self.assertIn("rekeyed", (await old.log(live))[-1], "it must not reuse a revealed secret")

    async def test_a_restored_dump_gets_new_dice_once_from_rekey(self):
        server = await self.serve_from(self.postgres.url)
        ada = await server.player()
        table = await ada.create("chuck")
        dump = await self.ends(await self.spawn(installed("pg_dump"), self.postgres.url))
        revealed = (await ada.act(table, "roll"))["proof"]["secret"]

        copy = await Postgres(self).start()
        await self.ends(await self.spawn(installed("psql"), "-X", copy.url), typed=dump.out)
        self.assertIn("admin delete", (await self.command("--database", copy.url, "rekey")).err)
        restored = await self.serve_from(copy.url)
        await restored.log(table)
        await restored.kill()
        again = await (await restored.start()).player(token=ada.token)
        await again.do("join", table=table, since=0)
        rolled = await again.act(table, "roll")
        self.assertTrue(events(await again.update(table, 1), "rekeyed"))
        self.assertEqual(rolled["seq"], 2)
        self.assertNotEqual(rolled["proof"]["secret"], revealed)
