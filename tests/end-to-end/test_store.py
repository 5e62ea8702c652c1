"""The data directory: restarts, privacy, refusals, backups and expiry."""

import contextlib
import resource
import shutil
import signal
import sqlite3
import unittest

from harness import SANITIZED, EndToEnd, eventually
from wire import ONE_ROLL_GAME, check_proofs, commit_to, events, message


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def heed_sigint():
    """A shell has its background jobs ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def begin_checkpoint(store):
    """Makes the first write of an SQLite checkpoint: page 1, which counts pages yet to come."""
    log = store.with_name(store.name + "-wal").read_bytes()
    log_header, frame_header, page = 32, 24, int.from_bytes(log[8:12], "big")
    frames = range(log_header, len(log), frame_header + page)
    newest = max(at for at in frames if int.from_bytes(log[at : at + 4], "big") == 1)
    with store.open("r+b") as file:
        file.write(log[newest + frame_header :][:page])


class Store(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada = await self.server.player()
        self.table = await self.ada.create("chuck", key="first")
        await self.ada.act(self.table, "bet", bet="small")
        self.roll = message("act", table=self.table, action="roll", step=1, entropy="mine")
        self.rolled = await self.ada.exchange(self.roll)

    async def crash_and_come_back(self):
        await self.server.kill()
        await self.server.start()
        return await self.server.player(token=self.ada.token)

    async def assert_refused_untouched(self, reason):
        before = contents(self.server.data)
        refused = await self.command("--listen", "127.0.0.1:0", "--data", "data", status=1)
        self.assertIn(reason, refused.err)
        self.assertTrue(contents(self.server.data) == before, "the files have changed")

    async def test_a_retry_by_step_or_key_after_a_crash_gets_the_original(self):
        ada = await self.crash_and_come_back()
        self.assertEqual(ada.welcome["tables"], [self.table])
        await ada.exchange(self.roll)
        self.assertEqual(ada.updates[self.table], {2: self.ada.updates[self.table][2]})
        again = await ada.do("create", game="chuck", key="first")
        self.assertEqual((again["table"], again["seq"]), (self.table, 2))

    async def test_since_after_a_crash_gives_the_original_updates_and_then_live_ones(self):
        ada = await self.crash_and_come_back()
        await ada.do("join", table=self.table, since=0)
        await ada.act(self.table, "clear")
        self.assertEqual([heard["seq"] for heard in ada.heard[2:]], [1, 2, 3])
        for seq, text in self.ada.updates[self.table].items():
            self.assertEqual(ada.updates[self.table][seq], text)

    async def test_a_pending_commit_and_its_entropy_outlive_a_crash(self):
        await self.ada.act(self.table, "clear", entropy="before")
        proof = (await (await self.crash_and_come_back()).act(self.table, "roll"))["proof"]
        self.assertEqual(commit_to(bytes.fromhex(proof["secret"])), self.rolled["commit"])
        self.assertEqual(proof["entropy"][0], "before")

    async def test_a_crash_in_the_middle_of_a_checkpoint_is_recovered_from(self):
        for _ in range(20):  # So that the file has to grow.
            await self.ada.act(self.table, "clear")
        await self.server.kill()
        begin_checkpoint(self.server.data / "dicehall.sqlite3")
        await self.command("--data", "data", "backup", "copy")
        await self.server.start()
        log = await self.server.log(self.table)
        self.assertEqual(log[1:], list(self.ada.updates[self.table].values()))

    async def test_a_since_beyond_the_table_says_to_join_afresh(self):
        refusal = await self.ada.ask("join", table=self.table, since=3)
        self.assert_refused(refusal, "bad_since")
        self.assertIn("afresh", refusal["message"])

    async def test_the_files_are_private_and_hold_no_token(self):
        await self.command("--data", "data", "backup", "copy")
        files = [self.folder / "copy", *self.server.data.iterdir()]
        self.assertEqual(self.server.data.stat().st_mode & 0o777, 0o700)
        self.assertEqual({file.stat().st_mode & 0o777 for file in files}, {0o600})
        stored = b"".join(file.read_bytes() for file in files)
        self.assertTrue(self.ada.welcome["player"].encode() in stored)
        self.assertFalse(self.ada.token.encode() in stored)
        self.assertFalse(bytes.fromhex(self.ada.token) in stored)
        self.assertNotIn(self.ada.token, self.server.program.err)

    async def test_a_second_server_on_the_directory_is_refused(self):
        await self.server.freeze()  # Or it might write to the files itself.
        try:
            await self.assert_refused_untouched("in use by another server")
        finally:
            self.server.thaw()
        await self.server.answers("/readyz", 200)

    async def test_a_store_of_a_newer_format_is_refused(self):
        await self.server.stop()
        with contextlib.closing(sqlite3.connect(self.server.data / "dicehall.sqlite3")) as store:
            store.execute("PRAGMA user_version = 1000")
        await self.assert_refused_untouched("newer")

    async def test_a_restored_backup_gets_new_dice_once_and_its_log_still_replays(self):
        await self.command("--data", "data", "backup", "copy")
        revealed = (await self.ada.act(self.table, "roll"))["proof"]["secret"]
        await self.command("--data", "restored", "restore", "copy")
        self.server = await self.serve(data="restored")

        ada = await self.server.player(token=self.ada.token)
        await ada.do("join", table=self.table, since=2)
        rekeyed = await ada.update(self.table, 3)
        self.assertTrue(events(rekeyed, "rekeyed"))
        self.assertNotEqual(rekeyed["commit"], self.rolled["commit"])
        rolled = await (await self.crash_and_come_back()).act(self.table, "roll")
        self.assertEqual(rolled["seq"], 4)
        self.assertNotEqual(rolled["proof"]["secret"], revealed)
        log = await self.server.log(self.table)
        self.assertEqual(check_proofs(log), 2)
        self.assertIn("OK: 4", (await self.command("replay", "-", typed="\n".join(log))).out)

    async def test_backup_never_overwrites_the_files_of_the_store(self):
        for name in ("dicehall.sqlite3", "dicehall.sqlite3-wal", "dicehall.sqlite3-shm"):
            await self.command("--data", "data", "backup", f"data/{name}", status=1)
        self.assertEqual((await self.crash_and_come_back()).welcome["tables"], [self.table])

    async def test_restore_never_overwrites_a_store(self):
        await self.command("--data", "data", "backup", "copy")
        await self.server.stop()
        before = contents(self.server.data)
        refused = await self.command("--data", "data", "restore", "copy", status=1)
        self.assertIn("empty directory", refused.err)
        self.assertTrue(contents(self.server.data) == before, "the files have changed")

    async def assert_all_refuse_the_log(self):
        before = contents(self.server.data)
        serve = ["--listen", "127.0.0.1:0"]
        for arguments in (["check"], ["restore", "copy"], ["backup", "other"], serve):
            refused = await self.command("--data", "data", *arguments, status=1)
            self.assertRegex(refused.err, "sqlite3-wal: it is left from.*move this file away")
        self.assertTrue(contents(self.server.data) == before, "the files have changed")

    async def test_a_log_without_its_store_is_refused_by_all_with_the_same_advice(self):
        await self.command("--data", "data", "backup", "copy")
        await self.server.kill()
        store = self.server.data / "dicehall.sqlite3"
        store.unlink()
        await self.assert_all_refuse_the_log()
        shutil.copy(self.folder / "copy", store)
        await self.assert_all_refuse_the_log()
        store.unlink()
        store.with_name("dicehall.sqlite3-wal").unlink()
        await self.command("--data", "data", "restore", "copy")
        await self.server.start()
        self.assertEqual(
            (await self.server.player(token=self.ada.token)).welcome["tables"], [self.table]
        )

    @unittest.skipIf(SANITIZED, "the sanitizers map terabytes")
    async def test_check_does_not_hold_a_long_log_in_memory(self):
        def limit_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (12 << 20, 12 << 20))

        await self.server.stop()
        await self.server.start("--work-per-ip", 0)
        ada = await self.server.player(token=self.ada.token)
        await ada.do("join", table=self.table)
        for _ in range(30):
            await ada.make_updates(self.table, 500)
        await self.server.stop()
        check = await self.spawn(
            "dicehall-server", "--data", "data", "check", preexec_fn=limit_memory
        )
        self.assertIn("OK: 1 tables", (await self.ends(check)).out)

    async def test_check_and_backup_leave_no_log_behind(self):
        await self.server.stop()
        before = set(contents(self.server.data))
        for arguments in (["check"], ["backup", "copy"]):
            await self.command("--data", "data", *arguments)
            self.assertEqual(set(contents(self.server.data)), before)

    async def test_a_stopped_backup_leaves_nothing_and_a_killed_one_nothing_for_long(self):
        await self.command("--data", "data", "backup", "good")
        await self.server.stop()
        shelf = self.folder / "shelf"
        shelf.mkdir()

        async def begin_backup(name):
            """It cannot end while the store is locked, and is frozen before it can give up."""
            before = set(shelf.rglob("*.partial"))
            command = ("dicehall-server", "--data", "data", "backup", shelf / name)
            backup = await self.spawn(*command, preexec_fn=heed_sigint)
            (partial,) = await eventually(lambda: set(shelf.rglob("*.partial")) - before, "a start")
            backup.signal(signal.SIGSTOP)
            return backup, partial

        async def end(backup, number):
            backup.signal(number)
            with contextlib.suppress(ProcessLookupError):
                backup.signal(signal.SIGCONT)
            await self.ends(backup, status=-number)

        with contextlib.closing(sqlite3.connect(self.server.data / "dicehall.sqlite3")) as store:
            store.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            await end((await begin_backup("monday"))[0], signal.SIGTERM)
            self.assertEqual(list(shelf.iterdir()), [])

            running, its_file = await begin_backup("tuesday")
            killed, left = await begin_backup("wednesday")
            await end(killed, signal.SIGKILL)
        shutil.copy(self.folder / "good", left)
        refused = await self.command("--data", "restored", "restore", left, status=1)
        self.assertIn("never finished", refused.err)
        await self.command("--data", "data", "backup", shelf / "thursday")
        self.assertEqual((its_file.exists(), left.exists()), (True, False))
        await end(running, signal.SIGINT)
        self.assertEqual(list(contents(shelf)), ["thursday"])

    async def test_old_logs_and_unused_players_expire_but_live_games_do_not(self):
        # Asking after a player would count as use, so the later log tells when to look.
        unused = await self.server.player("Bob")
        finished = await self.ada.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
        await self.ada.play(finished)
        await self.server.stop()
        await self.server.start("--keep-days", "0.00001")
        await self.server.answers(f"/v1/tables/{finished}/log", 404)
        stranger = await self.server.connect()
        self.assert_refused(await stranger.ask("hello", token=unused.token), "bad_token")
        ada = await self.server.player(token=self.ada.token)
        self.assertEqual(ada.welcome["tables"], [self.table])
        self.assertEqual(len(await self.server.log(self.table)), 3)
