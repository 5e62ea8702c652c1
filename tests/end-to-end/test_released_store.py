"""A data directory that an earlier release left."""

import contextlib
import json
import shutil
import signal
import sqlite3

import released
from harness import SECRET, EndToEnd, eventually


def unpack(test):
    shutil.unpack_archive(released.STORES / test.release / "sqlite.tar.gz", test.folder / "data")
    test.expected = released.expected_of(test.release, "sqlite")


class ReleasedSqlite(released.ReleasedStore, EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        unpack(self)
        self.server = await self.serve(*released.AGELESS, "--admin-secret", SECRET)


class SecondSqlite(released.SecondRelease, ReleasedSqlite):
    async def test_only_its_casual_logs_expire(self):
        await self.server.stop()
        server = await self.serve("--keep-days", 0.00001, "--abandon-minutes", 0)
        headers = [json.loads(log.split("\n")[0]) for log in self.expected["logs"].values()]
        finished = [h for h in headers if '"outcome"' in self.expected["logs"][h["table"]]]
        for header in sorted(finished, key=lambda header: header["rated"]):
            await server.answers(
                f"/v1/tables/{header['table']}/log", 200 if header["rated"] else 404
            )
        for code in self.expected["tournaments"]:
            await server.answers(f"/v1/tournaments/{code}", 200)
        for player in self.expected["players"]:
            games = (await (await server.player(token=player["token"])).do("history"))["games"]
            self.assertEqual(games, player["history"])


class Upgrade(EndToEnd):
    release = "0acb46d"

    async def asyncSetUp(self):
        await super().asyncSetUp()
        unpack(self)
        self.file = self.folder / "data/dicehall.sqlite3"

    def sql(self, statement):
        with contextlib.closing(sqlite3.connect(self.file, timeout=120)) as store, store:
            return store.execute(statement).fetchall()

    async def assert_opens_whole(self):
        await released.assert_logs_come_back(self, await self.serve(*released.AGELESS))

    async def test_a_store_of_the_first_format_opens_whole(self):
        self.sql("DROP TABLE bans")
        self.sql("PRAGMA user_version = 1")
        self.assertIn("older format", (await self.command("--data", "data", "check", status=1)).err)
        await self.assert_opens_whole()
        await self.command("--data", "data", "check")

    async def test_it_goes_on_after_a_kill_half_way(self):
        # Ballast in the midst of the real updates, so that they are moved in different parts.
        self.sql("UPDATE updates SET position = position + 1000 WHERE position > 400")
        self.sql(
            "INSERT INTO updates SELECT position + 400, 0, position, 0, hex(zeroblob(50000))"
            " FROM updates WHERE position <= 200"
        )
        self.sql(
            "CREATE TRIGGER hang BEFORE DELETE ON updates WHEN old.position = 1500 BEGIN"
            " SELECT count(*) FROM updates a, updates b, updates c, updates d, updates e; END"
        )
        first = await self.spawn("dicehall-server", "--listen", "127.0.0.1:0", "--data", "data")
        await eventually(
            lambda: self.sql("SELECT min(position) FROM updates")[0][0] > 400, "a part"
        )
        first.signal(signal.SIGKILL)
        await first.finish()
        self.assertEqual(self.sql("PRAGMA user_version"), [(7,)])
        self.sql("DROP TRIGGER hang")
        await self.command("--data", "data", "backup", "copy")
        await self.command("--data", "restored", "restore", "copy")
        await self.assert_opens_whole()
        await self.command("--data", "data", "check")
        await self.serve(data="restored")

    async def test_a_damaged_one_says_what_to_do_and_that_works(self):
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        leaves = "SELECT pageno FROM dbstat WHERE name = 'updates' AND pagetype = 'leaf'"
        page = self.sql(leaves)[3][0]
        with self.file.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        refused = await self.command("--listen", "127.0.0.1:0", "--data", "data", status=1)
        self.assertRegex(refused.err, "damaged.*backup")
        lost = (await self.command("--data", "data", "backup", "copy", status=1)).err
        await self.command("--data", "restored", "restore", "copy")
        logs = self.expected["logs"]
        whole = {table: logs[table].splitlines()[1:] for table in logs if table not in lost}
        self.assertEqual(len(whole), len(logs) - 1)
        server = await self.serve(*released.AGELESS, data="restored")
        for table, updates in whole.items():
            self.assertEqual((await server.log(table))[1 : len(updates) + 1], updates)
