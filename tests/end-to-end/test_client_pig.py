"""Pig in the terminal client, which has no code for it."""

import asyncio
import itertools
import json
import re

from harness import ROOT, EndToEnd
from window import Window
from wire import check_proofs

# A move that is not allowed is refused, and the next is tried.
WHOLE_GAME = "r\nr\nh\n" * 3000


class Pig(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()

    async def run_client(self, name, *arguments, typed="", status=0):
        client = await self.terminal(self.server.url, name, *arguments)
        return await self.ends(client, status, typed)

    async def matched_with_bob(self):
        bob = await self.server.player("Bob")
        await bob.do("queue", game="pig")
        return (await bob.until(lambda heard: heard["type"] == "joined"))["table"]

    def test_no_line_of_the_client_names_it_or_a_script(self):
        for file in (ROOT / "client-cli").rglob("*.*"):
            self.assertNotRegex(file.read_text(), r"(?i)\b(pig|yacht|farkle)\b", file)

    async def test_the_help_has_its_summary_its_option_and_its_bots(self):
        shown = (await self.run_client("Ada", "play", "--help")).out
        self.assertRegex(shown, r"(?s)--target N +Points to win.*Pig: One die.*hold25 +Holds at")

    async def test_it_is_played_to_the_end_in_lines_with_every_proof_checked(self):
        arguments = ("play", "pig", "--against-house", "--target", 30)
        ada = await self.run_client("Ada", *arguments, typed=WHOLE_GAME)
        log = await self.server.log((await ada.prints(r"Table (\S+): Pig"))[1])
        marks = re.findall(r" rolls a \d\. \((verified|committed)\)", ada.out)
        self.assertEqual(len(marks), check_proofs(log))
        self.assertIn("verified", marks)
        self.assertRegex(ada.out, r"Pot: 0\. Points to win: 30\.\n  > Ada +\.{20}  Score: 0\n")
        winner = ("Ada", "House (hold20)")[json.loads(log[-1])["outcome"]["winners"][0]]
        self.assertIn(f"Game over: {winner} has won.", ada.out)

    async def test_it_is_set_up_and_played_to_the_end_on_the_full_screen(self):
        ada = await Window(self, "Ada").open(self.server)
        await ada.shows("Play the house at Pig")
        while "> Set up a table" not in ada.screen:
            selected = re.search(r"^> .*", ada.screen, re.M)[0]
            await ada.press("Down")
            await ada.shows(rf"^(?!{re.escape(selected)}$)> ")
        await ada.press("Enter")
        while (game := (await ada.shows(r"Game +< (.*) >"))[1]) != "Pig":
            await ada.press("Right")
            await ada.shows(rf"Game +< (?!{game} >)")
        await ada.press("Down", "Down", "Right", "Down", "Down", "5", "Enter")
        await ada.shows('Points to win: "5" is not a whole number from 10 to 1000')
        await ada.press("2", "0", "Enter")
        table = (await ada.shows(r"^Pig +(\S+)", "Points to win: 20", r"House \(hold20\) +0"))[1]
        await ada.shows(r"Your turn: Roll \(r or Space\)")

        # A key that comes too late is refused, and does no harm. The same twice is a double tap.
        rolls = itertools.cycle(("Space", "r"))
        while pot := (await ada.shows(r"(?s)^Your turn.*^Pot: (\d+)|Game over"))[1]:
            await ada.press("h" if int(pot) >= 10 else next(rolls))
        await ada.shows("Game over: .* has won", r"rolls a \d\.", r"#{14}")
        await ada.press("s")
        await ada.shows("Ada rolled", r"All \d+ rolls match their proofs")
        self.assertGreater(check_proofs(await self.server.log(table)), 0)
        await ada.press("q")
        await ada.shows("restored, status 0", "Ada rolled")

    async def test_it_is_rated_through_its_own_queue(self):
        players = await asyncio.gather(
            *(self.run_client(name, "queue", "pig", typed=WHOLE_GAME) for name in ("Ada", "Bob"))
        )
        for player in players:
            winner = (await player.prints(r"Game over: (\w+) has won"))[1]
            self.assertIn(f"{winner} is now rated 1662 (from 1500, +162).", player.out)
            self.assertIn("is now rated 1338 (from 1500, -162).", player.out)
        self.assertRegex((await self.run_client("Cy", "leaderboard", "pig")).out, f"1662.*{winner}")
        self.assertIn("Nobody is rated", (await self.run_client("Cy", "leaderboard")).out)
        history = await self.run_client(winner, "history")
        self.assertRegex(history.out, r"pig +won +against \w+, then rated 1662 \(from 1500\)")
        self.assertIn("no game yet", (await self.run_client(winner, "history", "slop")).out)

    async def test_whoever_forfeits_and_whoever_comes_later_are_told_the_result(self):
        ada, table = await asyncio.gather(
            self.run_client("Ada", "queue", "pig", typed="leave\n"), self.matched_with_bob()
        )
        cy = await self.run_client("Cy", "watch", table)
        self.assertIn("Game over: Bob has won by forfeit.", cy.out)
        for client in (ada, cy):
            self.assertIn("Ada is now rated 1338 (from 1500, -162).", client.out)
        late = await Window(self, "Di").open(self.server, "watch", table)
        await late.shows("Bob has won by forfeit", "Bob is now rated 1662")

    async def test_the_lobby_tells_the_rating_of_whoever_has_just_forfeited(self):
        ada = await Window(self, "Ada").open(self.server, "queue", "pig")
        await self.matched_with_bob()
        await ada.shows("This game is rated")
        await ada.press("L")
        await ada.shows("Leaving loses this rated game")
        await ada.press("n", "c", "still here", "Enter")
        await ada.shows("<Ada> still here")
        await ada.press("L", "y")
        await ada.shows("New game", "Ada is now rated 1338", r"lost +Pig against Bob.*\(-162\)")

    async def test_the_arena_plays_it_and_refuses_a_game_without_fixed_seats(self):
        bot = await self.server.player("Bot")
        arguments = ("arena", "--player", bot.welcome["player"], "--games", 1, "--json", "--game")
        refused = await self.run_client("Ada", *arguments, "chuck", status=2)
        self.assertIn("not a game for two fixed seats", refused.err)

        arena = await self.terminal(self.server.url, "Ada", *arguments, "pig")
        table = (await bot.until(lambda heard: heard["type"] == "invited"))["table"]
        await bot.do("join", table=table)
        await bot.play(table)  # It never holds, and so cannot win.
        self.assertRegex((await self.ends(arena)).out, r'"hold20".*"wins":0,.*"losses":1')
