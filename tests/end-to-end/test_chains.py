"""The terminal client sends its shares from a chain, and says what each roll proved."""

import asyncio
import json
import re
import shutil

from harness import EndToEnd
from wire import seal_of

ENOUGH_ENTERS = "\n" * 10_000
BOXES = "ones twos threes fours fives sixes full four_ little big choice yacht"
# Whatever is not legal at the time is refused, and the next line is tried.
GAMES = {
    "slop": (["--dice", "3"], ENOUGH_ENTERS),
    "pig": (["--option", "target=40"], "roll\nroll\nhold\n" * 1000),
    "yacht": ([], "".join(f"roll\nroll\nscore {box}\n" for box in BOXES.split())),
    "liars": (["--option", "dice=3"], "roll\nchallenge\nbid 2 4\n" * 1000),
}
VERDICT = (
    r"All (\d+) rolls match their proofs, and after the first rounds nobody could have chosen one"
)


def marks(terminal):
    """Each roll's thrower, or "The cups", with its mark."""
    return re.findall(r"^(.+?) (?:rolls|are lifted:) .*\. \((\w+)\)$", terminal.out, re.M)


def from_second_turn(rolls, name):
    if rolls[0][0] == "The cups":
        return rolls[1:]
    throwers = [None] + [who for who, _ in rolls]
    turns = [at for at in range(len(rolls)) if throwers[at + 1] == name != throwers[at]]
    return rolls[turns[1] :]


class Chains(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(port=self.reserve_port())

    def client(self, name, *arguments):
        return self.terminal(self.server.url, name, *arguments)

    def share_files(self):
        return list((self.folder / "state").rglob("*.shares"))

    async def replay(self, table):
        log = "\n".join(await self.server.log(table))
        return (await self.command("replay", "-", typed=log)).out

    async def assert_all_verify(self, game, seats):
        flags, typed = GAMES[game]
        names = [f"{game}{seat}" for seat in range(seats)]
        players = [await self.client(names[0], "play", game, "--seats", seats, *flags)]
        table = (await players[0].prints(r"Table (\S+):"))[1]
        players += [await self.client(name, "join", table) for name in names[1:]]
        await asyncio.gather(*(self.ends(player, typed=typed) for player in players))

        for name, player in zip(names, players, strict=True):
            later = from_second_turn(marks(player), name)
            self.assertEqual({mark for _, mark in later}, {"verified"}, player.out)
            self.assertRegex(player.out, r"\nAll \d+ rolls match .* nobody could have chosen one")
        self.assertEqual(int(re.search(VERDICT, await self.replay(table))[1]), len(marks(player)))
        self.assertEqual(self.share_files(), [])

    async def test_honest_clients_verify_every_roll_from_their_second_turn_on(self):
        for game in GAMES:
            for seats in (2, 6):
                with self.subTest(game=game, seats=seats):
                    await self.assert_all_verify(game, seats)

    async def test_against_the_house_every_roll_is_verified_and_the_log_says_the_same(self):
        ada = await self.client("Ada", "play", "slop", "--bots", "simple")
        await self.ends(ada, typed=ENOUGH_ENTERS)
        self.assertEqual(set(marks(ada)), {("Ada", "verified"), ("House (simple)", "verified")})
        verdict = (
            f"All {len(marks(ada))} rolls match their proofs, and nobody could have chosen one.\n"
        )
        self.assertIn("\n" + verdict, ada.out)
        table = re.search(r"Table (\S+):", ada.out)[1]
        self.assertIn(verdict, await self.replay(table))
        latecomer = await self.ends(await self.client("Cy", "watch", table))
        self.assertIn("By the server's log: " + verdict, latecomer.out)

    async def test_a_chain_outlives_the_client_and_the_server_and_a_lost_one_stops_nothing(self):
        ada = await self.ends(await self.client("Ada", "play", "chuck"), typed="roll\n")
        table = re.search(r"Table (\S+):", ada.out)[1]
        [file] = self.share_files()
        self.assertEqual(file.stat().st_mode & 0o777, 0o600)
        await self.server.kill()
        await self.server.start()
        await self.ends(await self.client("Ada", "join", table), typed="roll\n")
        file.write_bytes(b"\xff\x00 damaged")
        ada = await self.ends(await self.client("Ada", "join", table), typed="roll\nroll\nleave\n")
        self.assertEqual(ada.out.count("(verified)"), 2)
        self.assertEqual(self.share_files(), [])

        updates = map(json.loads, (await self.server.log(table))[1:])
        causes = [update["cause"] for update in updates if update["cause"]]
        opened = [
            seal_of(b["entropy"]) == a["seal"] for a, b in zip(causes, causes[1:], strict=False)
        ]
        self.assertEqual(opened, [True, False, True])

    async def test_a_chain_that_runs_out_is_followed_by_another(self):
        ada = await self.client("Ada", "play", "chuck", "--seats", 1)
        await self.ends(ada, typed="roll\n" * 260)
        self.assertEqual(ada.out.count("(verified)"), 260)

    async def test_a_share_that_was_sent_before_a_restart_verifies_nothing(self):
        ada = await self.ends(await self.client("Ada", "play", "chuck"), typed="roll\n")
        table = re.search(r"Table (\S+):", ada.out)[1]
        await self.server.stop()
        shutil.copytree(self.server.data, self.folder / "earlier")
        await self.server.start()
        await self.ends(await self.client("Ada", "join", table), typed="roll\n")

        # The server has seen the share, and pretends that it has not.
        await self.server.stop()
        self.server.data = self.folder / "earlier"
        await self.server.start()
        ada = await self.ends(await self.client("Ada", "join", table), typed="roll\nroll\nwhy\n")
        self.assertRegex(ada.out, r"had seen your share before\.\n.*\(verified\)")

    async def test_why_explains_the_latest_marks(self):
        bob = await self.server.player("Bob")
        table = await bob.create("slop", options={"board": {}})
        ada = await self.client("Ada", "join", table)
        await bob.update(table, 1)
        await bob.act(table, "roll", entropy="unsealed")
        await bob.act(table, "keep")
        ada.type("roll\nkeep\n")
        await bob.update(table, 5)
        await bob.act(table, "roll", entropy="unsealed")
        await bob.act(table, "keep")
        await ada.prints(r"(?s)Bob rolls.*Bob rolls")
        await self.ends(ada, typed="why\n")
        self.assertRegex(
            ada.out,
            r"Ada had not rolled yet\.\nAda rolls .*\n  Your share is in these dice.*\n"
            r"Bob rolls .*\(committed\)\n  .*Bob did not open a seal.*\n\n"
            r".*All 3 rolls match their proofs, and nobody could have chosen 1 of them",
        )

    async def test_a_practice_game_has_no_shares_and_no_verdict(self):
        bob = await self.server.player("Bob")
        table = await bob.create("slop", options={"dice": 10, "board": {}}, practice={})
        ada = await self.client("Ada", "join", table)
        await asyncio.gather(bob.play(table), self.ends(ada, typed=ENOUGH_ENTERS))
        self.assertIn("Ada rolls", ada.out)
        self.assertNotIn("their proofs", ada.out + await self.replay(table))
        self.assertNotIn("seal", "".join(await self.server.log(table)))
