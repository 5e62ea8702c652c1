"""Bad pages and bad bytes in the data directory."""

import contextlib
import http.client
import secrets
import sqlite3

from harness import SECRET, EndToEnd, eventually
from logins import SITES, flags_for, log_in
from wire import ONE_ROLL_GAME, check_proofs, events

PAGE = 4096


class Damage(EndToEnd):
    """An old game with a long log, a rated one, and then two that are under way."""

    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--admin-secret", SECRET)
        self.file = self.server.data / "dicehall.sqlite3"
        self.ada, bob = await self.server.player("Ada"), await self.server.player("Bob")
        self.old = await self.ada.create("chuck")
        self.bob = bob.welcome["player"]
        await self.make_noise(self.old, 250)
        await self.server.admin("close", self.old)
        for player in (self.ada, bob):
            await player.do("queue", game="slop")
        self.rated = (await bob.until(lambda heard: heard["type"] == "joined"))["table"]
        await bob.do("leave", table=self.rated)
        self.live = [await self.ada.create("chuck") for _ in range(2)]
        for table in self.live:
            await self.make_noise(table, 30)
            await self.ada.act(table, "roll")

    async def make_noise(self, table, count):
        """Updates that each have a commit, and pack badly."""
        for _ in range(count):
            await self.ada.act(table, "clear", entropy=secrets.token_urlsafe(48))

    def sql(self, statement, *parameters):
        with contextlib.closing(sqlite3.connect(self.file)) as store, store:
            return store.execute(statement, parameters).fetchall()

    def zero_page(self, number):
        with self.file.open("r+b") as file:
            file.seek((number - 1) * PAGE)
            file.write(bytes(PAGE))

    def place_of(self, packed):
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return self.file.read_bytes().index(packed[:32])

    def middle_of_the_old_log(self):
        """It is on a page of its own."""
        ((packed,),) = self.sql("SELECT packed FROM folds ORDER BY length(packed) DESC LIMIT 1")
        return self.place_of(packed[-6000:])

    def zero_page_of_the_old_log(self):
        self.zero_page(self.middle_of_the_old_log() // PAGE + 1)

    def zero_page_of_commit(self, from_the_end):
        latest = "SELECT packed FROM commits ORDER BY number DESC LIMIT 1 OFFSET ?"
        self.zero_page(self.place_of(self.sql(latest, from_the_end)[0][0][-32:]) // PAGE + 1)

    def zero_root_of(self, name):
        self.zero_page(self.sql("SELECT rootpage FROM sqlite_schema WHERE name = ?", name)[0][0])

    async def come_back(self, *flags):
        self.ada = await (await self.server.start(*flags)).player(token=self.ada.token)

    async def come_back_from_the_copy(self, *flags):
        await self.command("--data", "restored", "restore", "copy")
        self.server.data = self.folder / "restored"
        await self.come_back(*flags)

    async def assert_plays_on(self, table):
        await self.ada.do("join", table=table)
        await self.ada.act(table, "roll")
        self.assertEqual(check_proofs(await self.server.log(table)), 2)
        self.assertEqual((await self.server.http("/readyz"))[0], 200)

    async def assert_first_is_set_aside(self):
        await self.come_back()
        refusal = await self.ada.ask("join", table=self.live[0])
        self.assert_refused(refusal, "damaged")
        self.assertIn(self.live[0], refusal["message"])
        self.assertEqual(self.ada.welcome["tables"], [self.live[1]])
        self.assertEqual((await self.server.metrics())["dicehall_tables_set_aside"], 1)
        await self.assert_plays_on(self.live[1])
        await eventually(lambda: self.live[0] in self.server.program.err, "the log to name it")
        self.assertIn(self.live[0], (await self.command("--data", "data", "check", status=1)).out)

    async def test_check_passes_a_sound_store_while_it_is_served(self):
        self.assertIn("OK: 4 tables", (await self.command("--data", "data", "check")).out)

    async def test_a_bad_page_in_an_old_log_costs_that_log_alone(self):
        await self.server.stop()
        self.zero_page_of_the_old_log()
        await self.come_back()
        with self.assertRaises(http.client.IncompleteRead):
            await self.server.log(self.old)
        await self.assert_plays_on(self.live[0])
        self.assertEqual((await self.server.metrics())["dicehall_store_damage_total"], 1)
        self.assertNotIn("cannot write", self.server.program.err)
        self.assertIn(self.old, (await self.command("--data", "data", "check", status=1)).out)

    async def test_a_bad_byte_in_an_old_log_is_found_and_never_served(self):
        await self.server.stop()
        stored = bytearray(self.file.read_bytes())
        stored[self.middle_of_the_old_log()] ^= 1
        self.file.write_bytes(stored)
        await self.come_back()
        with self.assertRaises(http.client.IncompleteRead):
            await self.server.log(self.old)
        self.assertIn(self.old, (await self.command("--data", "data", "check", status=1)).out)

    async def test_commits_are_deleted_once_folded_though_some_are_on_a_bad_page(self):
        await self.make_noise(self.live[0], 300)
        await self.server.stop()
        self.zero_page_of_commit(500)
        await self.come_back()
        later = "SELECT count(*) FROM commits WHERE number > 400"
        await eventually(lambda: self.sql(later) == [(0,)], "the rest to go")
        self.assertIn("some updates", (await self.server.admin("delete", self.bob, status=1)).err)
        await self.assert_plays_on(self.live[1])

    async def test_a_log_that_cannot_expire_holds_up_neither_play_nor_the_next(self):
        await self.server.stop()
        self.zero_page_of_the_old_log()
        await self.come_back("--forget-days", "0.00002")
        await self.server.answers(f"/v1/tables/{self.rated}/log", 404)
        await self.assert_plays_on(self.live[0])
        await eventually(lambda: "expired and deleted" in self.server.program.err, "its report")

    async def test_a_bad_index_page_fails_the_leaderboard_alone(self):
        await self.server.stop()
        self.zero_root_of("ratings_by_rank")
        await self.come_back()
        self.assertEqual((await self.server.http("/v1/leaderboard"))[0], 500)
        self.assert_refused(await self.ada.ask("leaderboard"), "damaged")
        await self.assert_plays_on(self.live[0])

    async def test_a_bad_page_of_players_costs_only_those_on_it(self):
        others = [await self.server.player(f"Player {number}") for number in range(80)]
        for player in others:
            await player.create("chuck")
        await self.server.stop()
        self.sql("VACUUM")
        self.sql("UPDATE players SET last_seen = last_seen - 1000")
        before = self.sql("SELECT max(last_seen) FROM players")[0][0]
        pages = self.sql("SELECT pageno FROM dbstat WHERE name = 'players' AND pagetype = 'leaf'")
        self.zero_page(pages[0][0])
        await self.server.start()
        last = max(player.welcome["player"] for player in others)
        seen = "SELECT last_seen FROM players WHERE id = ?"
        await eventually(lambda: self.sql(seen, last)[0][0] > before, "the others to be noted")
        self.assertEqual((await self.server.http("/readyz"))[0], 200)

    async def test_a_player_whose_return_cannot_be_noted_plays_on(self):
        await self.server.stop()
        self.zero_root_of("players_by_last_seen")
        await self.come_back("--keep-days", "0")
        await self.assert_plays_on(self.live[0])

    async def test_a_bad_page_of_times_of_service_stops_only_expiry(self):
        await self.server.stop()
        self.zero_root_of("service")
        await self.come_back()
        await self.assert_plays_on(self.live[0])

    async def test_a_player_is_deleted_past_damage_which_is_named(self):
        await self.server.stop()
        self.sql("UPDATE tables SET snapshot = substr(snapshot, 2) WHERE number = 2")
        self.zero_page_of_the_old_log()
        await self.come_back()
        told = (await self.server.admin("delete", self.bob, status=1)).err
        self.assertRegex(told, f"(?s)deleted.*table {self.rated}")
        self.assertNotIn(self.old, told, "he never sat there")
        self.assertNotIn("Bob", (await self.server.admin("players")).out)
        self.assertNotIn("Bob", "".join(await self.server.log(self.rated)))
        self.assertNotIn("Bob", str(await self.ada.do("history")))

    async def test_the_operator_sees_a_table_that_is_set_aside_and_closes_it_for_good(self):
        await self.server.kill()
        self.sql("UPDATE tables SET snapshot = substr(snapshot, 2) WHERE number = 3")
        await self.come_back("--forget-days", "0.00002")
        self.assertRegex((await self.server.admin("tables")).out, f"{self.live[0]} +damaged")
        await self.server.admin("close", self.live[0])
        self.assertNotIn(self.live[0], (await self.server.admin("tables")).out)
        self.assertEqual((await self.server.metrics())["dicehall_tables_set_aside"], 0)
        await self.server.answers(f"/v1/tables/{self.live[0]}/log", 404)
        await self.server.stop()
        self.assertEqual(self.sql("SELECT count(DISTINCT table_id) FROM folds"), [(1,)])
        self.assertEqual(self.sql("SELECT count(DISTINCT table_id) FROM mentions"), [(1,)])
        self.assertEqual(self.sql("SELECT 1 FROM hall, commits WHERE number >= scan_start"), [])

    async def count_rekeyings(self, table):
        return "".join(await self.server.log(table)).count('"rekeyed"')

    async def test_each_table_of_a_backup_gets_new_dice_once_though_one_is_set_aside(self):
        await self.server.stop()
        self.sql("UPDATE hall SET from_backup = 1")
        self.sql("UPDATE tables SET snapshot = '!' || snapshot WHERE number = 3")
        for _ in range(2):
            await self.come_back()
            await self.server.stop()
        self.sql("UPDATE tables SET snapshot = ltrim(snapshot, '!')")
        await self.come_back()
        self.assertEqual([await self.count_rekeyings(table) for table in self.live], [1, 1])

    async def test_a_bad_page_among_the_latest_updates_costs_the_others_their_dice_once(self):
        await self.server.kill()
        self.zero_page_of_commit(46)  # The first live table's 16th.
        await self.come_back()
        await self.server.stop()
        await self.come_back()
        self.assertEqual(await self.count_rekeyings(self.live[1]), 1)

    async def test_a_table_with_a_bad_byte_is_set_aside(self):
        await self.server.stop()
        self.sql("UPDATE tables SET snapshot = substr(snapshot, 2) WHERE number = 3")
        await self.assert_first_is_set_aside()

    async def test_a_table_whose_dice_have_quietly_changed_is_set_aside(self):
        await self.server.stop()
        change = "replace(snapshot, '\"rolls\":1', '\"rolls\":0')"
        self.sql(f"UPDATE tables SET snapshot = {change} WHERE number = 3")
        await self.assert_first_is_set_aside()

    async def test_a_table_whose_update_the_rules_would_write_differently_is_set_aside(self):
        await self.server.kill()
        change = "replace(snapshot, '\"credits\":', '\"credits\":1')"
        self.sql(f"UPDATE tables SET snapshot = {change} WHERE number = 3")
        await self.assert_first_is_set_aside()

    async def test_a_bad_page_among_the_latest_updates_costs_its_table_and_the_others_dice(self):
        await self.server.kill()
        self.zero_page_of_commit(46)  # The first live table's 16th.
        await self.assert_first_is_set_aside()
        self.assertTrue(events(await self.ada.update(self.live[1], 33), "rolled"))
        self.assertIn("rekeyed", (await self.server.log(self.live[1]))[32])

    async def test_damage_that_stops_writing_ends_the_server_and_says_what_to_do(self):
        await self.server.stop()
        self.zero_root_of("results_by_player")
        await self.come_back()
        table = await self.ada.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
        await self.ada.send({"type": "act", "table": table, "action": "roll"})
        program, self.server.program = self.server.program, None
        self.assertRegex((await self.ends(program, status=1)).err, "damaged.*check.*backup")

    async def test_a_store_cut_to_nothing_is_refused_and_its_log_kept(self):
        await self.server.kill()
        self.file.write_bytes(b"")
        log = self.file.with_name("dicehall.sqlite3-wal").read_bytes()
        for arguments in (["--listen", "127.0.0.1:0"], ["check"], ["backup", "copy"]):
            refused = await self.command("--data", "data", *arguments, status=1)
            self.assertIn("cut short", refused.err)
        self.assertEqual(self.file.with_name("dicehall.sqlite3-wal").read_bytes(), log)

    async def test_a_bad_first_page_is_reported_with_the_file_and_what_to_do(self):
        await self.server.stop()
        self.zero_page(1)
        for arguments in (["--listen", "127.0.0.1:0"], ["check"], ["backup", "copy"]):
            refused = await self.command("--data", "data", *arguments, status=1)
            self.assertRegex(refused.err, "dicehall.sqlite3.*first pages.*earlier backup")

    async def test_check_goes_on_past_a_bad_last_page_of_updates(self):
        await self.server.kill()
        self.zero_page_of_commit(0)
        report = (await self.command("--data", "data", "check", status=1)).out
        self.assertRegex(report, "(?s)the latest updates.*4 tables are sound")

    async def test_backup_after_a_crash_saves_the_updates_that_are_not_yet_folded(self):
        log = await self.server.log(self.live[1])
        await self.server.kill()
        self.zero_page_of_the_old_log()
        await self.command("--data", "data", "backup", "copy", status=1)
        await self.come_back_from_the_copy()
        self.assertEqual((await self.server.log(self.live[1]))[1:-1], log[1:])
        await self.server.admin("delete", self.bob)
        self.assertNotIn("Bob", "".join(await self.server.log(self.rated)))

    async def test_updates_behind_a_bad_index_of_folds_are_kept_for_a_backup(self):
        log = await self.server.log(self.live[1])
        await self.server.kill()
        self.zero_root_of("folds_by_table")
        await self.come_back()
        self.assert_refused(await self.ada.ask("join", table=self.live[1]), "damaged")
        await self.server.stop()
        await self.command("--data", "data", "backup", "copy", status=1)
        await self.come_back_from_the_copy()
        self.assertEqual((await self.server.log(self.live[1]))[1:-1], log[1:])

    async def test_a_bad_index_of_tables_ends_the_server_and_takes_no_game_back(self):
        log = await self.server.log(self.live[1])
        await self.server.kill()
        self.zero_root_of("sqlite_autoindex_tables_1")
        ended = await self.command("--data", "data", "--listen", "127.0.0.1:0", status=1)
        self.assertRegex(ended.err, "damaged.*check.*backup")
        await self.command("--data", "data", "backup", "copy", status=1)
        await self.come_back_from_the_copy()
        self.assertEqual((await self.server.log(self.live[1]))[1:-1], log[1:])

    async def test_a_lossy_backup_replaces_no_file(self):
        await self.command("--data", "data", "backup", "copy")
        good = (self.folder / "copy").read_bytes()
        await self.server.stop()
        self.zero_page_of_the_old_log()
        for beside in ("copy.damaged-1", "copy.damaged-2"):
            saved = await self.command("--data", "data", "backup", "copy", status=1)
            self.assertIn(f"backed up to {beside}", saved.out)
            self.assertTrue((self.folder / beside).exists())
        self.assertEqual((self.folder / "copy").read_bytes(), good)

    async def test_backup_tells_of_damage_that_cost_it_nothing(self):
        await self.server.stop()
        self.zero_root_of("results_by_player")
        saved = await self.command("--data", "data", "backup", "copy", status=1)
        self.assertRegex(saved.err, "damaged.*lacks nothing")

    async def test_backup_saves_what_is_sound_and_lists_the_rest(self):
        leaderboard = await self.server.http("/v1/leaderboard")
        await self.server.stop()
        self.zero_page_of_the_old_log()
        self.zero_root_of("results_by_player")
        saved = await self.command("--data", "data", "backup", "copy", status=1)
        self.assertIn(f"part of the log of table {self.old}", saved.err)
        self.assertNotIn(self.live[0], saved.err)

        await self.come_back_from_the_copy()
        self.assertEqual(await self.server.http("/v1/leaderboard"), leaderboard)
        self.assertEqual(len((await self.ada.do("history"))["games"]), 1)
        for table in self.live:
            await self.assert_plays_on(table)

    async def test_a_lost_row_of_hall_stops_the_server_with_advice(self):
        await self.server.kill()
        self.sql("DELETE FROM hall")
        refused = await self.command("--listen", "127.0.0.1:0", "--data", "data", status=1)
        self.assertRegex(refused.err, "damaged.*backup")

    async def test_backup_saves_everything_whatever_is_wrong_on_the_page_of_hall(self):
        def rows_of(file):
            with contextlib.closing(sqlite3.connect(file)) as store:
                names = store.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
                others = {name for (name,) in names} - {"hall", "mentions", "sqlite_sequence"}
                return {name: set(store.execute(f"SELECT * FROM {name}")) for name in others}

        log = await self.server.log(self.live[1])
        await self.server.kill()
        page = (self.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'hall'")[0][0] - 1) * PAGE
        rows, sound = rows_of(self.file), self.file.read_bytes()
        first_commit = min(rows["commits"])[0]
        row_begins = int.from_bytes(sound[page + 8 : page + 10], "big")
        # The page's header and the start of its row, with a low and a high bit of each byte.
        for place in (*range(10), *range(row_begins, min(row_begins + 14, PAGE))):
            for bit in (0x01, 0x40):
                with self.subTest(place=place, bit=bit):
                    damaged = bytearray(sound)
                    damaged[page + place] ^= bit
                    self.file.write_bytes(damaged)
                    backup = await self.spawn("dicehall-server", "--data", "data", "backup", "copy")
                    self.assertEqual((await backup.finish()).out, "backed up to copy\n", backup)
                    self.assertTrue(rows_of(self.folder / "copy") == rows)
                    with contextlib.closing(sqlite3.connect(self.folder / "copy")) as copy:
                        hall = copy.execute("SELECT scan_start, from_backup FROM hall").fetchall()
                    self.assertEqual(hall, [(first_commit, 1)])
        await self.come_back_from_the_copy()
        self.assertEqual((await self.server.log(self.live[1]))[1:-1], log[1:])

    async def test_backup_leaves_out_and_lists_a_row_that_has_lost_a_value(self):
        await self.server.admin("notice", "Hello")
        await self.server.stop()
        with contextlib.closing(sqlite3.connect(self.file)) as store:
            # As a wrong bit in a row's header does it, behind the schema's back.
            change = "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, %s);"
            store.executescript(
                change % "'TEXT NOT NULL', 'TEXT/**/'" + "PRAGMA writable_schema = RESET"
            )
            store.execute("UPDATE players SET name = NULL WHERE id = ?", [self.bob])
            store.executescript("UPDATE orders SET text = NULL;" + change % "'/**/', ' NOT NULL'")
        saved = await self.command("--data", "data", "backup", "copy", status=1)
        self.assertRegex(saved.err, f"(?s)lacks:.*player {self.bob}.*orders")
        await self.come_back_from_the_copy()
        await self.assert_plays_on(self.live[0])

    async def test_backup_saves_logins_from_a_damaged_store(self):
        await self.server.stop()
        flags = flags_for(self, SITES[0])
        before = (await log_in(await self.server.start(*flags), SITES[0]["good"])).welcome
        await self.server.stop()
        self.zero_page_of_the_old_log()
        await self.command("--data", "data", "backup", "copy", status=1)
        await self.come_back_from_the_copy(*flags)
        self.assertIn("login_until", (await self.server.player(token=before["token"])).welcome)
        after = (await log_in(self.server, SITES[0]["good"])).welcome
        self.assertEqual(after["player"], before["player"])

    async def test_backup_gets_past_a_page_that_counts_more_rows_than_it_has(self):
        await self.server.kill()
        leaves = self.sql("SELECT pageno FROM dbstat WHERE name = 'commits' AND pagetype = 'leaf'")
        stored = bytearray(self.file.read_bytes())
        for (number,) in leaves[1:-1]:
            stored[(number - 1) * PAGE + 3] ^= 2
        self.file.write_bytes(stored)
        await self.command("--data", "data", "backup", "copy", status=1)
        await self.come_back_from_the_copy()
        self.assertEqual(len((await self.ada.do("history"))["games"]), 1)
