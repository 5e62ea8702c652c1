"""Liar's Dice: what is under a cup reaches its player alone, and outlives what the server does."""

import json
import re
import shlex
import sys

from bot_programs import WithBots
from cups import lifts_in, shake
from harness import SECRET
from window import Window

# Ids, hashes, times and the process's own figures differ from one server to the next.
VARYING = (
    r"[0-9a-f]{12,}|\b[0-9A-Z]{4}-[0-9A-Z]{4}\b|(?<=127\.0\.0\.1:)\d+|\d{4}-\d\d-\d\d[T ][\d:.]+"
)
ANY_MOVE = """last if last["action"] != "bid" else last | {"count": 1, "face": 2}"""


class Cups(WithBots):
    async def seat_two(self, server, **fields):
        ada, bob = await server.player("Ada"), await server.player("Bob")
        table = await ada.create("liars", **fields)
        await bob.do("join", table=table)
        return table, ada, bob

    async def all_that_others_learn(self, data, **fields):
        """Ada's cup, and what is said to Bob, a spectator and her big screen, on every route."""
        server = await self.serve("--admin-secret", SECRET, data=data)
        table, ada, bob = await self.seat_two(server, **fields)
        others = [bob, await server.player("Eve"), await server.player(token=ada.token)]
        for spectator in others[1:]:
            await spectator.do("watch", table=table)
        cup, _ = await shake(table, ada, bob)
        await ada.act(table, "bid", count=2, face=3)
        await bob.act(table, "bid", count=3, face=3)
        for client in others:
            for kind in ("stats", "preview", "analysis", "rematch"):
                await client.ask(kind, table=table)
            for kind in ("list", "mine", "history"):
                await client.do(kind)
            await client.do("join" if client is bob else "watch", table=table, since=0)
            await client.ask("act", table=table, action="bid", count=1, face=2)
        said = [
            {key: value for key, value in heard.items() if "practice" in fields or key != "cup"}
            for client in others
            for heard in client.heard
            if "practice" in fields or (client, heard["type"]) != (bob, "cup")
        ]
        said += [await server.log(table), await server.http("/v1/leaderboard?game=liars")]
        said += [{k: v for k, v in (await server.metrics()).items() if "faces" in k}]
        for command in (["table", table], ["player", ada.welcome["player"]], ["tables"]):
            said.append((await server.admin(*command, "--json")).out)
        await server.stop()
        text = json.dumps(said, indent=1)
        return cup, re.sub(rf'{VARYING}|(?<=re": )\d+|(?<=id": )\d+|(?<=id\\":)\d+', "#", text)

    async def test_the_same_moves_over_other_cups_say_the_same_to_everyone_else(self):
        self.maxDiff = None
        one, said = await self.all_that_others_learn("a", practice={"dice": [[1] * 5, [4] * 5]})
        other, again = await self.all_that_others_learn("b", practice={"dice": [[6] * 5, [4] * 5]})
        self.assertEqual((one, other), ([1] * 5, [6] * 5))
        self.assertEqual(said, again)

        # All ten fair dice fall the same once in sixty million.
        _, said = await self.all_that_others_learn("c")
        _, again = await self.all_that_others_learn("d")
        self.assertEqual(said, again)

    async def test_a_cup_outlives_a_kill_and_a_restore_lifts_it_and_shakes_again(self):
        server = await self.serve()
        table, ada, bob = await self.seat_two(server)
        cups = await shake(table, ada, bob)
        await ada.act(table, "bid", count=2, face=3)
        await server.kill()
        await server.start()
        ada = await server.player(token=ada.token)
        self.assertEqual((await ada.do("join", table=table))["cup"], cups[0])

        await self.command("--data", "data", "backup", "copy")
        await self.command("--data", "restored", "restore", "copy")
        server = await self.serve(data="restored")
        ada, bob = await server.player(token=ada.token), await server.player(token=bob.token)
        joined = await ada.do("join", table=table)
        self.assertEqual((joined["state"]["bid"], joined.get("cup")), (None, None))
        await bob.do("join", table=table)
        await bob.act(table, "roll")
        again = [
            (await one.until(lambda heard: heard["type"] == "cup"))["dice"] for one in (ada, bob)
        ]
        await ada.act(table, "bid", count=2, face=3)
        await bob.act(table, "challenge")
        log = await server.log(table)
        self.assertEqual(lifts_in(log), [cups, again])
        await self.command("replay", "-", typed="\n".join(log))

    def assert_asked_with_cups(self, lifts=None):
        asked = self.told("decide")
        self.assertTrue(asked)
        for question in asked:
            self.assertEqual(len(question["cup"]), question["state"]["counts"][question["seat"]])
            if lifts:
                self.assertIn(question["cup"], [cups[question["seat"]] for cups in lifts])
        return asked

    async def test_a_program_is_asked_with_its_cup_in_a_rated_game(self):
        server = await self.serve()
        flags = ("--game", "liars", "--games", 1, "--house-seconds", 0)
        bot = await self.ends(await self.bot(server.url, *flags, answer=ANY_MOVE))
        table = re.search(r"(\S+) \w*rated (won|lost)", bot.out)[1]
        self.assert_asked_with_cups(lifts_in(await server.log(table)))

    async def test_the_arena_never_deals_the_same_cups_twice(self):
        await self.ends(await self.bot("ws://127.0.0.1:1", "--help"))
        program = "mine=" + shlex.join([sys.executable, "-S", "program.py", ANY_MOVE])
        pairs = ("--program", program, "--strategies", "mine,odds,random", "--games", 2)
        await self.command(
            "arena", "--game", "liars", *pairs, "--save", "logs", "--save-games", "all"
        )
        self.assert_asked_with_cups()
        logs = [log.read_text() for log in (self.folder / "logs").iterdir()]
        self.assertEqual(len({re.search(r'"lifted","dice":(.*?]])', log)[1] for log in logs}), 6)
        await self.command("replay", "-", typed=logs[0])

    async def test_the_terminal_shows_my_cup_and_the_lift_in_both_modes(self):
        server = await self.serve()
        game = (
            "play",
            "liars",
            "--against-house",
            "--script",
            "4,1,2,4,6",
            "--script",
            "2,2,3,3,5",
        )
        ada = await self.ends(
            await self.terminal(server.url, "Ada", *game), typed="roll\nbid 9 4\n"
        )
        self.assertRegex(ada.out, r"Ada .* Cup: 1 2 4 4 6\n.* Cup: \? \? \? \? \?\nYour turn: bid")
        self.assertIn(
            "lifted: Ada [1 2 4 4 6], House (odds) [2 2 3 3 5].\n*** Liar! *** 3 found", ada.out
        )

        screen = await Window(self, "Bob").open(server, *game)
        await screen.shows("Your turn: Roll")
        await screen.press("r")
        await screen.shows("1 2 4 4 6", r"\? \? \? \? \?", "Your turn: Bid")
        await screen.press("b")
        await screen.shows("Bid: Count")
        await screen.press("9")
        await screen.shows("Bid 9: Face")
        await screen.press("4")
        await screen.shows(r"1\* 2 4\* 4\* 6", "2 2 3 3 5", "Liar!", r"Bid: 9 x \[4\]")
