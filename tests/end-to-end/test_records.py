"""A player's records as JSON and CSV, and the export of their logs."""

import csv
import io
import json
import shlex
import signal

from front import Front, http
from harness import BIN, EndToEnd, eventually
from mock_server import TABLE, MockServer, serving
from window import Window
from wire import ONE_ROLL_GAME

FORMULA = '=1+"1", too'


def rows(program):
    return list(csv.DictReader(io.StringIO(program.out, newline="")))


class Records(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.url, self.logs = self.server.url, self.folder / "logs"

    async def run_client(self, *arguments, name="Ada", status=0):
        return await self.ends(await self.terminal(self.url, name, *arguments), status)

    def tokens(self):
        return list((self.folder / "state").rglob("*.token"))

    async def ada(self):
        await self.run_client("list")
        return await self.server.player(token=self.tokens()[0].read_text().strip())

    async def quick_game(self, player):
        table = await player.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
        await player.play(table)
        return table

    async def rated_game(self, loser):
        winner = await self.server.player(FORMULA)
        for player in (winner, loser):
            await player.do("queue")
        table = (await loser.until(lambda heard: heard["type"] == "joined"))["table"]
        await loser.do("leave", table=table)
        return table

    async def test_the_history_has_every_page_and_the_export_every_log(self):
        ada = await self.ada()
        tables = [await self.quick_game(ada) for _ in range(52)] + [await self.rated_game(ada)]
        games = json.loads((await self.run_client("history", "--json")).out)["games"]
        self.assertEqual([game["table"] for game in games], tables[::-1])
        latest, *earlier = rows(await self.run_client("history", "slop", "--csv"))
        self.assertRegex(latest.pop("ended"), r"\A20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ\Z")
        self.assertEqual(
            list(latest.values()), [tables[-1], "slop", "lost", "'" + FORMULA, "1500", "1338"]
        )
        self.assertEqual(len(earlier), 52)

        tables.append(await ada.create("chuck"))
        self.assertIn("54 saved, 0 there already", (await self.run_client("export", "logs")).out)
        await ada.act(tables[-1], "roll")
        for table, kept in zip(tables, (slice(-1), slice(10)), strict=False):
            file = self.logs / f"{table}.jsonl"
            file.write_bytes(file.read_bytes()[kept])
        self.assertIn("3 saved, 51 there already", (await self.run_client("export", "logs")).out)
        served = {f"{t}.jsonl": (await self.server.http(f"/v1/tables/{t}/log"))[1] for t in tables}
        self.assertEqual({f.name: f.read_bytes().decode() for f in self.logs.iterdir()}, served)

    async def test_a_stranger_reads_the_leaderboard_and_is_not_signed_up(self):
        await self.rated_game(await self.server.player("Bob"))
        board = json.loads((await self.run_client("leaderboard", "--json")).out)
        self.assertEqual([player["name"] for player in board["players"]], [FORMULA, "Bob"])
        ranked = rows(await self.run_client("leaderboard", "--csv"))
        self.assertEqual(
            [(row["rank"], row["name"], row["rating"], row["bot"]) for row in ranked],
            [("1", "'" + FORMULA, "1662", "false"), ("2", "Bob", "1338", "false")],
        )
        self.assertEqual(rows(await self.run_client("leaderboard", "pig", "--csv")), [])
        self.assertEqual((await self.run_client("history", "--json")).out, '{"games":[]}\n')
        for arguments, cause in (
            (("leaderboard", "no such&game"), "slop"),
            (("leaderboard", "--json", "--csv"), "not both"),
            (("stats", "mine"), "not a table's id"),
            (("export", "logs"), "no player under the name Ada"),
        ):
            refused = await self.run_client(*arguments, status=2)
            self.assertEqual((cause in refused.err, refused.out), (True, ""), refused)
        self.assertEqual(self.tokens(), [])

    async def test_a_private_servers_leaderboard_takes_the_password(self):
        self.url = (await self.serve("--password", "sesame", data="private")).url
        self.assertIn("--password", (await self.run_client("leaderboard", status=2)).err)
        shown = await self.run_client("--password", "sesame", "leaderboard", "--json")
        self.assertEqual(json.loads(shown.out), {"game": "slop", "players": []})
        wrong = await self.run_client("--password", "open", "leaderboard", status=2)
        self.assertIn("not this server's password", wrong.err)
        self.assertEqual(self.tokens(), [])

    async def test_a_private_servers_logs_are_fetched_with_the_token(self):
        self.server = await self.serve("--password", "sesame", data="private")
        self.url = self.server.url
        await self.run_client("--password", "sesame", "list")
        table = await self.quick_game(await self.ada())
        self.assertIn("1 saved", (await self.run_client("export", "logs")).out)
        self.assertIn("By the server's log", (await self.run_client("watch", table)).out)

    async def in_a_shell(self, rest, status=0):
        command = shlex.join([str(BIN / "dicehall"), "--server", self.url, "--name", "Ada"])
        return await self.ends(await self.spawn("/bin/sh", "-c", f"{command} {rest}"), status)

    async def test_csv_that_is_saved_opens_in_a_spreadsheet(self):
        ada = await self.ada()
        await ada.do("rename", name="007")
        table = await self.rated_game(ada)
        for command in ("history", "leaderboard", f"stats {table}"):
            piped = (await self.in_a_shell(f"{command} --csv")).out
            await self.in_a_shell(f"{command} --csv > saved.csv")
            self.assertEqual((self.folder / "saved.csv").read_bytes().decode(), "\ufeff" + piped)
            self.assertEqual('"\'007"' in piped, command != "history")

    async def test_no_command_succeeds_whose_output_cannot_be_written(self):
        table = await self.quick_game(await self.ada())
        commands = ["list", "games", "link", "history", "leaderboard --csv", f"stats {table}"]
        commands += ["export logs", f"watch {table}", "play slop", "tournament --entrants 2"]
        for command in [*commands, "--name Robo bot --wait --program 'cat >/dev/null'"]:
            with self.subTest(command):
                failed = await self.in_a_shell(f"{command} > /dev/full", status=1)
                self.assertIn("standard output", failed.err)

    async def test_a_game_of_the_history_whose_log_has_expired_says_so(self):
        class Expired(MockServer):
            def history(self, request):
                game = {"table": TABLE, "game": "slop", "ended": 0, "result": "won", "against": []}
                yield {"type": "history", "games": [game]}

            def own_tables(self):
                return super().own_tables() | {"tables": []}

            join = MockServer.watch

        async with serving(Expired()) as mock:
            self.url = mock.url
            self.assertIn("log has expired", (await self.run_client("stats", TABLE, status=1)).err)
            ada = await Window(self, "Ada").open(mock)
            await ada.shows(f"{TABLE} +won")
            await ada.press("Up", "Enter")
            await ada.shows(r"log\s+has\s+expired")

    async def test_the_statistics_are_the_servers_in_each_format(self):
        bob = await self.server.player(FORMULA)
        table = await bob.create("slop", bots=["simple"])
        await bob.play(table)
        counted = (await bob.do("stats", table=table))["seats"]
        seats = json.loads((await self.run_client("stats", table.lower(), "--json")).out)["seats"]
        self.assertEqual([seat["statistics"] for seat in seats], counted)
        self.assertEqual([seat["name"] for seat in seats], [FORMULA, "House (simple)"])
        rolled = {
            row["label"]: int(row["count"])
            for row in rows(await self.run_client("stats", table, "--csv"))
            if (row["name"], row["statistic"]) == ("'" + FORMULA, "rolled")
        }
        self.assertEqual(rolled, counted[0]["rolled"])
        text = (await self.run_client("stats", table)).out
        self.assertRegex(text, r"(?s)SLOP, over.*Player 2 is House.*too rolled: 1-")

    async def test_the_export_waits_when_told_and_keeps_nothing_of_a_log_that_fails(self):
        front = await Front(self.server).start(self)
        self.url = front.url
        table = await self.quick_game(await self.ada())
        header = (await self.server.log(table))[0] + "\n"
        expired = (await self.server.http(f"/v1/tables/{TABLE}/log"))[1]
        for answer, status, said in (
            (http(404, expired), 0, "the log has expired"),
            (http(404, "nginx"), 1, "HTTP 404: nginx"),
            (http(200, header), 1, "cut short"),
            (http(200, header + "{}\n")[:-2], 1, "cut short"),
        ):
            front.answers = [answer]
            done = await self.run_client("export", "logs", status=status)
            self.assertRegex(done.err, f"{table}: .*{said}")
            self.assertEqual(list(self.logs.iterdir()), [])

        front.answers = [None]
        stalled = await self.terminal(self.url, "Ada", "export", "logs")
        await eventually(lambda: not front.answers, "the request")
        stalled.signal(signal.SIGINT)
        self.assertIn("1 to go", (await self.ends(stalled, 1)).err)
        self.assertEqual(list(self.logs.iterdir()), [])

        front.answers = [http(429, "Too many"), http(503, "Not ready")]
        self.assertIn("Waiting, since", (await self.run_client("export", "logs")).err)
        self.assertEqual([file.name for file in self.logs.iterdir()], [f"{table}.jsonl"])

    async def test_a_server_can_neither_name_a_file_nor_write_to_the_terminal(self):
        class Hostile(MockServer):
            table = "../escape"

            def history(self, request):
                game = {"table": self.table, "game": "slop", "ended": 0, "result": "won"}
                yield {"type": "history", "games": [game | {"against": ["\x1b[2J\x9b\u202e"]}]}

        async with serving(Hostile()) as mock:
            self.url = mock.url
            await self.run_client("list")
            self.assertIn("../escape", (await self.run_client("export", "logs", status=1)).err)
            mock.table = TABLE
            for flag in ("--json", "--csv"):
                shown = (await self.run_client("history", flag)).out
                self.assertIn("\ufffd[2J\ufffd\ufffd", shown)
