"""The released terminal client and starter bots, against today's server."""

import json
import shutil
import sys

from harness import EndToEnd
from release import RELEASE, RELEASED_BIN
from wire import check_proofs

WHOLE_GAME = "roll\nkeep\n" * 2000


class ReleasedClients(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(port=self.reserve_port())

    async def client(self, name, *arguments):
        flags = ("--server", self.server.url, "--name", name)
        return await self.spawn(RELEASED_BIN / "dicehall", *flags, *arguments)

    async def bot(self, language, *more):
        program, script = {
            "python": (sys.executable, "bots/python/bot.py"),
            "javascript": (shutil.which("node"), "bots/javascript/bot.js"),
        }[language]
        flags = ("--server", self.server.url, "--name", language)
        return await self.spawn(program, RELEASE / script, *flags, *more)

    async def assert_checked_every_roll(self, client, rolled):
        """The client exits with 1 if a proof has failed, which `ends` has ruled out."""
        log = await self.server.log((await client.prints(r"Table (\S+):"))[1])
        self.assertEqual(json.loads(log[-1])["status"], "over")
        marks = client.out.count("(verified)") + client.out.count("(committed)")
        self.assertEqual((client.out.count(rolled), marks), (check_proofs(log),) * 2)
        self.assertIn("(verified)", client.out)
        self.assertNotIn("FAILED", client.out + client.err)

    async def test_the_client_plays_slop_against_the_house_through_a_crash(self):
        ada = await self.client("Ada", "play", "slop", "--bots", "simple")
        ada.type("roll\n")
        await ada.prints("Your turn: toggle")
        await self.server.kill()
        await self.server.start()
        await self.assert_checked_every_roll(await self.ends(ada, typed=WHOLE_GAME), " rolls [")

    async def test_two_clients_play_each_other(self):
        ada = await self.client("Ada", "play", "slop")
        bob = await self.client("Bob", "join", (await ada.prints(r"Table (\S+):"))[1])
        await ada.prints("Bob sits down")
        ada.type(WHOLE_GAME)
        for client in (await self.ends(bob, typed=WHOLE_GAME), await self.ends(ada)):
            await self.assert_checked_every_roll(client, " rolls [")

    async def test_the_client_plays_chuck_a_luck(self):
        ada = await self.client("Ada", "play", "chuck", "--rounds", 5)
        await self.ends(ada, typed="bet small\nroll\n" * 5)
        await self.assert_checked_every_roll(ada, "The dice fall")

    async def test_the_bots_play_each_other_and_the_client_reads_the_standings(self):
        python, javascript = await self.bot("python"), await self.bot("javascript")
        table, result = (await python.prints(r"(\S+) rated (won|lost)\n")).groups()
        await javascript.prints(f"{table} rated {'lost' if result == 'won' else 'won'}\n")
        self.assertGreater(check_proofs(await self.server.log(table)), 0)
        standings = await self.ends(await self.client("Ada", "leaderboard"))
        for bot, name in ((python, "python"), (javascript, "javascript")):
            self.assertNotIn("refused", bot.out)
            self.assertIn(name, standings.out)

    async def test_the_bots_enter_a_tournament_of_the_servers_by_chat(self):
        olga = await self.server.player("Olga")
        code = (await olga.do("create_tournament", name="Cup", starts_with=2, wait_seconds=0))[
            "table"
        ]
        bots = [
            await self.bot(language, "--tournament", code) for language in ("python", "javascript")
        ]
        await olga.until(lambda heard: heard.get("status") == "over")
        standings = (await olga.do("tournament", table=code))["standings"]
        self.assertEqual(sorted(row["name"] for row in standings), ["javascript", "python"])
        self.assertEqual(sum(row["won"] + row["lost"] for row in standings), 4)
        for bot in bots:
            self.assertNotIn("refused", bot.out)

    async def test_the_client_still_referees_a_tournament_of_its_own(self):
        referee = await self.client("Olga", "tournament", "--entrants", 2, "--wait-seconds", 0)
        code = (await referee.prints(r"Sign-up code: (\S+)\n"))[1]
        for language in ("python", "javascript"):
            await self.bot(language, "--tournament", code)
        self.assertIn("After 1 of 1 games", (await self.ends(referee)).out)
