"""Yacht, Farkle and an author's own game in the terminal client, which has no code for them."""

import re
from pathlib import Path

from game_folder import TWENTY, folder_with
from harness import EndToEnd
from window import Window

BOXES = [
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "full",
    "four_",
    "little",
    "big",
    "choice",
    "yacht",
]

INSURE = TWENTY.replace("sides", 'actions = { "roll", "insure" }, sides')

# Its one move has a seat and a number that must go together.
BID = TWENTY.replace(
    "return game",
    """
game.actions = { { action = "rob", arguments = { coins = "Integer", victim = "Seat" } } }
game.seats, game.rated = { min = 3 }, false
game.events = { robbed = "{seat} robs {victim:seat} of {coins}." }
function game.moves()
  return { { action = "rob", coins = 1, victim = 2 }, { action = "rob", coins = 5, victim = 3 } }
end
function game.play(state, move, turn)
  turn.tell("robbed", { victim = move.victim, coins = move.coins })
  state.left = 0
end
return game""",
)
PLANT = (Path(__file__).parents[1] / "support/plant.lua").read_text()


class ScriptsInTheTerminal(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(
            "--games", folder_with(self, insure=INSURE, twenty=TWENTY, bid=BID, plant=PLANT)
        )

    async def lines(self, typed, *arguments):
        return (
            await self.ends(
                await self.terminal(self.server.url, "Ada", "play", *arguments), 0, typed
            )
        ).out

    async def test_yacht_in_lines_holds_by_faces_and_shows_every_box(self):
        typed = "\nroll 4\nroll 333\nroll\nscore Full house\n"
        typed += "".join(f"roll\nscore {box}\n" for box in BOXES if box != "full")
        shown = await self.lines(typed, "yacht", "--seats", 1, "--script", "3,3,5,1,3,2,5,5,5")
        for said in (
            "Ada rolls 3, 3, 5, 1 and 3.\n  Dice: 3 3 5 1 3. Throws left: 2.",
            "BOX: ones (1), twos (0), threes (9)",
            'You cannot hold "4" now.',
            "or none [3 3 3]",
            "Dice: 3 3 5 5 3. Throws left: 0.",
            "*** +19 *** Ada scores 19 in Full house.",
            "Game over: Ada has won.",
        ):
            self.assertIn(said, shown)
        self.assertRegex(shown, r"Little straight +-\n")

    async def test_farkle_in_lines_lists_what_may_be_kept(self):
        scripts = ("--script", "1,5,2,3,3,4,1,1,1,4", "--script", "2,2,3,3,4,6")
        typed = "\nbank\nroll 1 2\nroll 5,1\nb 111\n"
        shown = await self.lines(typed, "farkle", "--against-house", "--target", 500, *scripts)
        for said in (
            "KEEP: 5 (50), 1 (100), 1 5 (150)",
            "Keep is missing.",
            "Pot: 150. Set aside: 1 5.",
            "*** Last round! *** Ada has 1150.",
            "*** Farkle! *** House (steady) throws nothing that scores.",
            "Game over: Ada has won.",
        ):
            self.assertIn(said, shown)

    async def test_only_arguments_that_go_together_are_taken(self):
        table = ("bid", "--seats", 3, "--against-house")
        shown = await self.lines("rob 5 2\nrob 5 3\n", *table)
        self.assertRegex(shown, r'(?s)"2" is not one of 3 \(House \(random\) #3\).*#3 of 5')
        ada = await Window(self, "Bo").open(self.server, "play", *map(str, table))
        await ada.shows("Your turn: Rob")
        await ada.press("r", "a")
        await ada.shows(r"a +House \(random\) #2")
        self.assertNotRegex(ada.screen, r"b +House")

    async def test_a_row_shows_the_most_that_it_gives_with_the_dice_that_are_picked(self):
        ada = await Window(self, "Ada").open(self.server, "play", "plant", "--seats", "1")
        await ada.shows(r"Sum +\(9\)", r"Product +\(18\)")
        await ada.press("1")
        await ada.shows("Pick 2 and more", r"Product +\(12\)")
        await ada.press("2")
        await ada.shows("^Pick 2 3 *$", r"Sum +\(5\)", r"Product +\(6\)")

    async def test_a_move_gets_no_key_that_the_table_has_taken(self):
        ada = await Window(self, "Ada").open(self.server, "play", "insure", "--against-house")
        await ada.shows(r"Insure \(u\)")

    async def test_a_d20_is_proved(self):
        shown = await self.lines("\n" * 3, "twenty", "--against-house")
        marks = re.findall(r"rolls \d+ and \d+ \(d20\)\. \((\w+)\)", shown)
        self.assertEqual(marks, ["verified"] * 6)

    async def test_yacht_on_the_full_screen_shows_all_of_eight_seats(self):
        table = ("yacht", "--seats", "8", "--against-house", "--script", "3,3,5,1,3,5,5")
        ada = await Window(self, "Ada").open(self.server, "play", *table)
        await ada.shows("Your turn: Roll")
        await ada.press("r")
        await ada.shows(
            r"Threes +\(9\)( +-){7}", "Press a die's number to hold it", "Throws left: 2"
        )
        await ada.press("1", "2", "5", "Space")
        await ada.shows(r"\[1\] +\[2\] +3 +4 +\[5\]", "Hold 3 3 3", r"Full house +\(19\)")
        await ada.press(*["Up"] * 6)
        await ada.shows(">Full house")
        await ada.press("Enter")
        for turn in range(11):
            await ada.shows(
                r"^Your turn: Roll \(r or Space\) *$",
                rf"(?s)(^ [A-Z][\w ]{{14}} +\d.*){{{turn + 2}}}",
            )
            await ada.press("Space" if turn % 2 else "r")
            await ada.shows("Throws left: 2", "Your turn")
            await ada.press("Down", "Enter")
        await ada.shows("Game over", r"Total( +\d+){8}", r"Little straight( +\d+){8}")
        self.assertNotIn("There is more", ada.screen)

    async def test_farkle_on_the_full_screen_tells_the_worth_and_the_bust(self):
        await self.server.stop()
        await self.server.start("--bot-delay-ms", 100_000)
        table = ("farkle", "--seats", "8", "--against-house", "--script", "1,5,2,3,3,4,2,3,4,6")
        ada = await Window(self, "Ada").open(self.server, "play", *table)
        await ada.shows("Your turn: Roll")
        await ada.press("r")
        await ada.shows("Press a die's number to keep it")
        await ada.press("b")
        await ada.shows("First pick dice")
        await ada.press("3", "1", "2")
        await ada.shows("Keep 1 5: 150 points", "Bank 150", r"H House \(steady\) #8 +0 \.+")
        await ada.press("Space")
        await ada.shows("^ +Farkle! +", "^ +Ada loses the pot of 150")
