"""Games that are scripts, from the author's first command to a log that replays by itself."""

import hashlib
import json

from game_folder import EDITED, TWENTY, described, folder_with, until_titled
from harness import ROOT, EndToEnd, eventually
from wire import check_proofs


class Scripts(EndToEnd):
    async def test_a_new_game_is_written_checked_served_and_played(self):
        await self.command("new-game", "mine/Trio")
        self.assertIn(
            "there already", (await self.command("new-game", "mine/Trio.lua", status=2)).err
        )
        self.assertIn("is taken", (await self.command("new-game", "mine/pig.lua", status=2)).err)
        for file in (
            self.folder / "mine/Trio.lua",
            ROOT / "examples/hog.lua",
            *ROOT.glob("games/*"),
        ):
            report = (await self.command("check-game", file, "--games", 3)).out
            self.assertRegex(
                report, r"\A(When all play .*\n)+OK: \w+.lua played 3 games to the end"
            )
        self.assertIn(
            "random",
            (
                await self.command(
                    "arena",
                    "--game",
                    "mine/Trio.lua",
                    "--strategies",
                    "random,random",
                    "--games",
                    4,
                )
            ).out,
        )

        server = await self.serve("--games", "mine")
        ada = await server.player()
        end = await ada.play(await ada.create("trio", bots=["random"], options={"target": 20}))
        self.assertEqual(end["outcome"]["scores"], end["state"]["scores"])
        self.assertIn('"TrioState"', (await server.http("/v1/asyncapi.json"))[1])
        self.assertNotIn("error", server.program.err)

    async def test_a_table_outlasts_an_edit_a_broken_edit_a_deletion_and_a_kill(self):
        file = folder_with(self, twenty=TWENTY) / "twenty.lua"
        server = await self.serve("--games", file.parent)
        ada = await server.player()
        table = await ada.create("twenty", bots=["random"])
        first = await ada.act(table, "roll", entropy="mine")
        self.assertEqual(first["events"][0]["sides"], 20)

        file.write_text(EDITED)
        await until_titled(server, "twenty", "Twenty again")
        file.write_text(EDITED.replace("turn.pass()", "turn.pass("))
        told = "error twenty.lua:8: unexpected symbol near 'end' (the last good version stays)"
        await eventually(lambda: told in server.program.err, told)
        self.assertEqual((await ada.do("create", game="twenty"))["state"]["left"], 2)
        file.unlink()
        await until_titled(server, "twenty", None)

        await server.kill()
        await server.start()
        ada = await server.player(token=ada.token)
        self.assertEqual((await ada.do("join", table=table))["description"]["title"], "Twenty")
        self.assertEqual((await ada.play(table))["seq"], 6)
        log = await server.log(table)
        self.assertEqual(check_proofs(log), 6)
        self.assertRegex(
            (await self.command("replay", "-", typed="\n".join(log))).out,
            r"Ada rolls \d+ and \d+ \(d20\)",
        )
        await self.command("--data", "data", "backup", "copy.sqlite3")
        await server.stop()
        await self.command("--data", "restored", "restore", "copy.sqlite3")
        await self.command("--data", "restored", "check")

    async def test_a_tournament_keeps_its_script_through_a_deletion_and_a_kill(self):
        file = folder_with(self, twenty=TWENTY) / "twenty.lua"
        server = await self.serve("--games", file.parent)
        ada = await server.player()
        code = (await ada.do("create_tournament", name="Cup", game="twenty", house=["random"]))[
            "table"
        ]
        await ada.do("enter", table=code)
        file.unlink()
        await server.kill()
        await server.start()
        ada = await server.player(token=ada.token)
        await ada.do("start", table=code)
        played = set()
        while len(played) < 2:
            invited = {heard["table"] for heard in ada.heard if heard["type"] == "invited"} - played
            if not invited:
                await ada.receive()
            for table in invited:
                await ada.do("join", table=table)
                self.assertEqual((await ada.play(table))["outcome"]["reason"], "finished")
                played.add(table)

        async def is_over():
            return (await ada.do("tournament", table=code))["status"] == "over"

        await eventually(is_over, "the tournament to end")
        await self.command("replay", "-", typed="\n".join(await server.log(code)))

    async def test_files_are_read_as_editors_save_them(self):
        folder = folder_with(
            self, **{".#lock": "junk", "types.d": "junk", "my game": TWENTY, "slop": TWENTY}
        )
        source = TWENTY.replace("Twenty", "Zwölf").replace("\n", "\r\n")
        for name, encoding in (("a.lua", "utf-8-sig"), ("B.LUA", "utf-16"), ("c.lua", "latin-1")):
            (folder / name).write_bytes(source.encode(encoding))
        server = await self.serve("--games", folder)
        games = await described(server)
        self.assertEqual([games[name]["title"] for name in "ab"], ["Zwölf"] * 2)
        await eventually(lambda: server.program.err.count(" error ") == 3, "three complaints")
        for told in (
            "c.lua:2: this is not UTF-8",
            "my game.lua: a game's name is",
            "slop is taken",
        ):
            self.assertIn(told, server.program.err)
        self.assertIn(
            "--games gone: No such file", (await self.command("--games", "gone", status=2)).err
        )

    async def test_a_fault_is_logged_with_its_line_and_the_next_start_is_unharmed(self):
        folder = folder_with(self, twenty=TWENTY.replace("state.left - 1", "state.lfet - 1"))
        server = await self.serve("--games", folder)
        ada = await server.player()
        table = await ada.create("twenty", lineup=["random", None])
        self.assertEqual((await ada.play(table))["outcome"], {"winners": [], "reason": "fault"})
        told = f"{table} is closed for a fault in its game: twenty.lua:6: attempt to perform"
        await eventually(lambda: told in server.program.err, told)
        await server.kill()
        await server.start()
        self.assertIn(
            "twenty.lua:6: ",
            (await self.command("check-game", folder / "twenty.lua", status=1)).err,
        )

    async def test_a_strangers_script_cannot_hold_replay_up(self):
        server = await self.serve(
            "--games", folder_with(self, twenty=TWENTY.replace("3 * seats", "2000"))
        )
        ada = await server.player()
        table = await ada.create("twenty", lineup=["random", "random"], practice={})
        await ada.play(table)
        header, *updates = await server.log(table)

        async def replay_with(prefix, status):
            source = prefix + json.loads(header)["source"]
            own = {"source": source, "script": hashlib.sha256(source.encode()).hexdigest()}
            (self.folder / "log").write_text(
                "\n".join([json.dumps(json.loads(header) | own), *updates])
            )
            return (await self.command("replay", "log", "--seconds", 0.3, status=status)).err

        self.assertIn("so the rest is unchecked", await replay_with("for _ = 1, 900000 do end", 2))
        self.assertIn("2,000,000 instructions", await replay_with("while true do end", 2))
        self.assertIn("a game has no `os`", await replay_with("os.exit(0)", 2))

    async def test_a_program_is_given_the_whole_moves_and_asked_no_forced_one(self):
        (self.folder / "first.py").write_text(
            "import json, sys\n"
            "for line in sys.stdin:\n"
            "    moves = [move for move in json.loads(line).get('moves', []) if 'box' in move]\n"
            "    if moves:\n"
            "        print(json.dumps(max(moves, key=lambda move: move['points'])), flush=True)\n"
        )
        flags = (
            "--program",
            "first=python3 first.py",
            "--strategies",
            "first,random",
            "--games",
            4,
        )
        played = await self.command("arena", "--game", "yacht", *flags, "--json", "--save", "logs")
        self.assertEqual(played.err.count("lost game"), 0)
        self.assertGreater(json.loads(played.out)["results"][0]["wins"], 2)
        await self.command("replay", next(self.folder.glob("logs/*")))
