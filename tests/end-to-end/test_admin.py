"""What an operator can do to a running server, and the password of a private one."""

import contextlib
import json
import sqlite3
import subprocess

from harness import SECRET, EndToEnd, eventually
from wire import ONE_ROLL_GAME, events


class Administration(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--admin-secret", SECRET)
        self.ada = await self.server.player("Ada Lovelace")
        self.player = self.ada.welcome["player"]

    async def test_it_is_off_without_a_secret_and_refuses_a_wrong_one(self):
        for wrong in (SECRET[:-1], SECRET + "x", SECRET.upper()):
            refused = await self.server.admin("tables", secret=wrong, status=1)
            self.assertIn("HTTP 401", refused.err)
        self.assertEqual((await self.server.http("/v1/admin", "POST", body="{}"))[0], 401)
        await eventually(lambda: "a wrong admin secret" in self.server.program.err, "a warning")
        without = await self.serve(data="second")
        self.assertIn("Administration is off", (await without.admin("tables", status=1)).err)
        headers = {"Authorization": "Bearer "}
        self.assertEqual((await without.http("/v1/admin", "POST", headers, "{}"))[0], 404)
        short = await self.command("--admin-secret", "hunter2", status=2)
        self.assertIn("too short", short.err)
        self.assertNotIn("hunter2", short.err)

    async def test_a_player_cannot_make_the_operators_requests(self):
        self.assert_refused(await self.ada.ask("ban", who=self.player), "bad_request")

    async def test_it_lists_private_tables_over_several_pages_and_players(self):
        bob = await self.server.player("Bob")
        tables = [await who.create("slop", private=True) for who in (self.ada, bob) * 60]
        listed = (await self.server.admin("tables")).out.splitlines()
        self.assertEqual(sorted(line.split()[0] for line in listed), sorted(tables))
        self.assertEqual(sum(f"Ada Lovelace ({self.player})" in line for line in listed), 60)
        players = map(json.loads, (await self.server.admin("players", "--json")).out.splitlines())
        self.assertEqual(
            sorted((player["name"], player["addresses"]) for player in players),
            [("Ada Lovelace", ["127.0.0.1"]), ("Bob", ["127.0.0.1"])],
        )

    async def test_a_closed_table_ends_for_its_players(self):
        table = await self.ada.create("chuck")
        await self.server.admin("close", table.lower())
        update = await self.ada.update(table, 1)
        self.assertEqual(update["status"], "over")
        self.assertEqual(events(update, "closed")[0]["reason"], "operator")
        self.assertIn("is over", (await self.server.admin("close", table, status=1)).err)
        self.assertIn("no table", (await self.server.admin("close", "0000-0000", status=1)).err)

    async def test_a_ban_expels_and_outlives_a_crash_until_it_is_lifted(self):
        for who in (self.player, "127.0.0.1"):
            ada = await self.server.player(token=self.ada.token)
            await self.server.admin("ban", who)
            self.assertEqual(await ada.close_code(), 1008)
            await self.server.kill()
            await self.server.start()
            self.assertEqual((await self.server.admin("bans")).out, who + "\n")
            ada, newcomer = await self.server.connect(), await self.server.connect()
            self.assert_refused(await ada.ask("hello", token=self.ada.token), "banned")
            greeting = await newcomer.ask("hello", name="Bob")
            self.assertEqual(greeting.get("code"), None if who == self.player else "banned")
            await self.server.admin("unban", who)
            await ada.hello(None, self.ada.token)

    async def test_a_mistyped_ban_is_refused(self):
        self.assertIn("no player", (await self.server.admin("ban", "Ada", status=1)).err)
        self.assertIn("network", (await self.server.admin("ban", "10.0.0.0/8", status=2)).err)
        self.assertIn("not banned", (await self.server.admin("unban", self.player, status=2)).err)

    async def test_a_deleted_player_is_in_no_file_and_the_logs_still_replay(self):
        bob = await self.server.player("Bob")
        finished = await self.ada.create("slop", options=ONE_ROLL_GAME)
        live = await bob.create("slop")
        await bob.do("join", table=finished)
        await self.ada.act(finished, "roll")
        await self.ada.do("join", table=live)

        await self.server.admin("delete", self.player)
        self.assertEqual(await self.ada.close_code(), 1008)
        again = await (await self.server.connect()).ask("hello", token=self.ada.token)
        self.assert_refused(again, "bad_token")
        self.assertEqual((await bob.do("history"))["games"][0]["against"], ["Deleted player"])
        seats = (await bob.do("watch", table=finished))["seats"]
        self.assertEqual([seat["name"] for seat in seats], ["Deleted player", "Bob"])
        await bob.play(live)
        for table in (finished, live):
            (self.folder / "log").write_text("\n".join(await self.server.log(table)))
            await self.command("replay", "log")
        await self.server.stop()
        stored = b"".join(file.read_bytes() for file in self.server.data.iterdir())
        with contextlib.closing(sqlite3.connect(self.server.data / "dicehall.sqlite3")) as store:
            rows = store.execute("SELECT packed FROM folds UNION SELECT packed FROM commits")
            packed = b"".join(row for (row,) in rows)
        stored += subprocess.check_output(["zstd", "-d"], input=packed)
        self.assertEqual((b"Bob" in stored, b"Lovelace" in stored), (True, False))

    async def test_a_deleted_players_terminal_does_not_sign_up_again(self):
        terminal = await self.terminal(self.server.url, "Bob", "play", "chuck")
        await terminal.prints("Type `help`")
        listed = (await self.server.admin("players")).out.splitlines()
        await self.server.admin("delete", next(line for line in listed if "Bob" in line).split()[0])
        await eventually(lambda: terminal.status == 1, "the terminal to stop")
        self.assertNotIn("Bob", (await self.server.admin("players")).out)

    async def test_a_notice_reaches_programs_and_the_terminal(self):
        terminal = await self.terminal(self.server.url, "Bob", "play", "chuck")
        await terminal.prints("Type `help`")
        await self.server.admin("notice", "Back at <five>")
        notice = await self.ada.until(lambda heard: heard["type"] == "notice")
        self.assertEqual(notice["text"], "Back at <five>")
        await terminal.prints("The operator says: Back at <five>")
        await self.server.admin("notice", "\x1b[2J", status=2)


class Password(EndToEnd):
    async def test_new_players_need_it_and_their_tokens_do_not(self):
        server = await self.serve("--password", "open sesame")
        ada = await server.connect()
        self.assert_refused(await ada.ask("hello", name="Ada"), "bad_password")
        self.assert_refused(await ada.ask("hello", name="Ada", password="open"), "bad_password")
        welcome = await ada.do("hello", name="Ada", password="open sesame")
        await server.player(token=welcome["token"])

        refused = await self.ends(await self.terminal(server.url, "Bob", "list"), status=2)
        self.assertIn("--password", refused.err)
        await self.ends(await self.terminal(server.url, "Bob", "--password", "open sesame", "list"))

    async def test_guesses_at_it_run_out_even_for_the_right_one(self):
        ada = await (await self.serve("--password", "right", "--guesses-per-ip", 2)).connect()
        answers = [await ada.ask("hello", name="Ada", password=p) for p in ("a", "b", "right")]
        self.assertEqual([a["code"] for a in answers], ["bad_password"] * 2 + ["rate_limited"])
