"""The terminal client seals its shares of the dice, and says what each roll proved."""

import asyncio
import json
import re
import shutil

from harness import EndToEnd
from wire import seal_of

ENOUGH_ENTERS = "\n" * 10_000


def marks(terminal):
    return re.findall(r"^(.+) rolls a \d\. \((\w+)\)$", terminal.out, re.M)


class Seals(EndToEnd):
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

    async def test_two_honest_clients_verify_every_roll_but_the_opponents_first(self):
        ada = await self.client("Ada", "play", "slop")
        table = (await ada.prints(r"Table (\S+):"))[1]
        bob = await self.client("Bob", "join", table)
        await ada.prints("Your turn")
        ada.type(ENOUGH_ENTERS)
        await self.ends(bob, typed=ENOUGH_ENTERS)
        await self.ends(ada)

        rolls = len(marks(ada))
        verdict = f"Dice: {rolls} rolls match their proofs, and no one could steer {rolls - 2}.\n"
        for name in ("Ada", "Bob"):
            verdict += f"{name} can rule out steering in {rolls - 1} rolls, "
            verdict += "and left no seal unopened.\n"
        for terminal, first in ((ada, (1, "Bob")), (bob, (0, "Ada"))):
            doubted = [
                (n, who) for n, (who, mark) in enumerate(marks(terminal)) if mark != "verified"
            ]
            self.assertEqual(doubted, [first])
            self.assertIn(verdict, terminal.out)
            self.assertNotIn("By the server's log", terminal.out)
        self.assertIn(verdict, await self.replay(table))
        self.assertEqual(self.share_files(), [])

        latecomer = await self.ends(await self.client("Cy", "watch", table))
        self.assertIn("as this client missed some rolls:\n" + verdict, latecomer.out)

    async def test_against_the_house_every_roll_is_verified(self):
        ada = await self.client("Ada", "play", "slop", "--bots", "simple")
        await self.ends(ada, typed=ENOUGH_ENTERS)
        self.assertEqual(set(marks(ada)), {("Ada", "verified"), ("House (simple)", "verified")})

    async def test_a_share_outlives_the_client_and_the_server_and_a_lost_one_stops_nothing(self):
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
        self.assertRegex(ada.out, r"had seen your share before it committed\.\n.*\(verified\)")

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
            r"no share of yours was in it\.\nAda rolls .*\n  Your share was in this roll.*\n"
            r"Bob rolls .*\(committed\)\n  .*Bob's client did not seal its share",
        )

    async def test_a_practice_game_has_no_seals_and_no_verdict(self):
        bob = await self.server.player("Bob")
        table = await bob.create("slop", options={"dice": 10, "board": {}}, practice={})
        ada = await self.client("Ada", "join", table)
        await asyncio.gather(bob.play(table), self.ends(ada, typed=ENOUGH_ENTERS))
        self.assertIn("Ada rolls", ada.out)
        self.assertNotIn("Dice:", ada.out + await self.replay(table))
        self.assertNotIn("seal", "".join(await self.server.log(table)))
