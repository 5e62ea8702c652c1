"""Tournaments in the full screen."""

from harness import EndToEnd
from window import Window
from wire import ONE_ROLL_GAME


class TournamentScreen(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()

    async def test_an_entrant_is_taken_to_each_game_and_back_to_the_result(self):
        bob = await self.server.player("Bob")
        terms = {"name": "Cup", "options": ONE_ROLL_GAME, "starts_with": 2}
        code = (await bob.do("create_tournament", **terms))["table"]
        await bob.do("enter", table=code)
        ada = await Window(self, "Ada").open(self.server, "join", code)
        await ada.shows(f"TOURNAMENT +{code} +Cup", "2 games a pair", r"1\. Bob", "e enter")
        await ada.press("e")
        await ada.shows(r"You play Bob in \d s")
        await ada.press("p")
        first = (await ada.shows(r"SLOP +(\S+) +Paths", r"Bob to come within \d+ s"))[1]
        await ada.press("L")
        await ada.shows("Leaving loses this tournament game")
        await ada.press("y")

        await ada.shows(rf"SLOP +(?!{first})\S+ +Paths")
        second = (await bob.do("tournament", table=code))["playing"][0]["table"]
        await bob.do("leave", table=second)
        await ada.shows("Ada has won by walkover")
        self.assertNotIn("rematch", ada.screen)
        await ada.shows("share first place", "You are ranked 1 of 2", "Tie 1, ", "timeouts")
        await ada.press("x")
        await ada.shows(r"^ +1 +\w+ +x +1$")
        await ada.press("Enter")
        await ada.shows(rf"{second} +against \w+: \w+ by walkover")
        await ada.press("q")
        await ada.shows("restored, status 0", r"Ada \(you\)")

    async def test_the_lobby_makes_one_and_lists_it_for_its_organiser(self):
        ada = await Window(self, "Ada").open(self.server)
        await ada.shows("Hold a tournament")
        await ada.shows("Play the house at Farkle")
        choices = [line for line in ada.screen.splitlines() if "Play the house" in line]
        await ada.press(*["Down"] * (len(choices) + 1), "Enter")
        await ada.shows("New tournament")
        await ada.press("Down", "Right", "Down", "Right", "Enter", "Club night", "Enter")
        code = (await ada.shows(r"TOURNAMENT +(\S+) +Club night", "Swiss", r"1\. House"))[1]
        await (await self.server.player("Bob")).do("enter", table=code)
        await ada.shows(r"2\. Bob")
        await ada.press("l")
        await ada.shows(f"> {code} +organiser +Club night, 2 entered")
        await ada.press("Enter")
        await ada.shows("R remove")
        await ada.press("R", "y")
        await ada.shows(r"1\. Bob")
        await ada.press("g")
        await ada.shows("Refused: it takes two entrants")
        await ada.press("C", "y")
        await ada.shows("The tournament was called off")
