"""The terminal client at a game that only the server knows."""

from harness import EndToEnd
from mock_server import TABLE, NewerServer, serving
from test_dishonest_server import ESCAPES
from window import Window


class UnknownGame(EndToEnd):
    async def visit(self, mock, *arguments, status=0, typed=""):
        async with serving(mock):
            return await self.ends(await self.terminal(mock.url, "Ada", *arguments), status, typed)

    def assert_sent_once(self, mock, kind, **fields):
        [request] = mock.asked(kind)
        self.assertEqual({key: request.get(key) for key in fields}, fields)

    async def test_it_is_listed_without_signing_anyone_up(self):
        mock = NewerServer()
        listing = await self.visit(mock, "games")
        self.assertRegex(listing.out, r"(?s)tarot +Tarot: Cards.*laps .*1 to 5 \[2\].*seer +Knows")
        self.assertEqual(mock.asked("hello"), [])

    async def test_its_options_are_read_by_the_servers_description(self):
        mock = NewerServer()
        await self.visit(mock, "play", "tarot", "--against-house", "--option=laps=3", "--dice=no")
        options = {"laps": 3, "dice": False}
        self.assert_sent_once(mock, "create", game="tarot", options=options, bots=["seer"], seats=2)
        for flag, said in (
            ("--option=laps=6", '"6" is not a whole number from 1 to 5'),
            ("--option=laps", "is not NAME=VALUE"),
            ("--rounds=1", '--rounds: Tarot has no option "rounds"; it has: laps, dice'),
        ):
            refused = await self.visit(NewerServer(), "play", "tarot", flag, status=2)
            self.assertIn(said, refused.err)

    async def test_lines_show_the_legal_values_and_explain_bad_input(self):
        mock = NewerServer()
        typed = "r\n\nred\nred 3\nred 0 0\nred 0 1 2\nra 10 cups\nra 1 c\nleave now\nRED 2, 0\n"
        ada = await self.visit(mock, "join", TABLE, typed=typed)
        for said in (
            "Dice: 6 2 3. Omen: good.\n  > Ada  Luck: 7\n    Eve  Luck: 11\n",
            "KEEP: none, or up to 2, each one of 0 (sun), 1 (moon), 2 (star)\n",
            "Which one: redraw or raise?\nWhich one: redraw or raise or leave?\nKeep is missing",
            'Keep: "3" is not one of 0 (sun)',
            "Keep: 0 is there twice.\nKeep: choose at most 2.\n",
            'Stake: "10" is not a whole number from 1 to 9.\nSuit: "c" is not one of cups, coins',
            "Nothing goes after `leave`.\nAda draws.\n",
            "Game over: Eve has won.\n",
        ):
            self.assertIn(said, ada.out)
        self.assert_sent_once(mock, "act", action="redraw", keep=[2, 0])

    async def test_lines_take_an_empty_list_and_several_arguments(self):
        for typed, fields in (
            ("redraw none\n", {"keep": []}),
            ("raise 4 Co\n", {"stake": 4, "suit": "coins"}),
        ):
            mock = NewerServer()
            await self.visit(mock, "join", TABLE, typed=typed)
            self.assert_sent_once(mock, "act", **fields)

    async def test_a_slash_reaches_a_command_that_an_action_hides(self):
        mock = NewerServer()
        ada = await self.visit(mock, "join", TABLE, typed="help\nleave\n/leave\n")
        self.assertRegex(ada.out, r"(?s)/leave +give up.*Ada draws.*You have left")
        self.assert_sent_once(mock, "act", action="leave")

    async def test_it_ends_although_the_ratings_never_come(self):
        ada = await self.visit(NewerServer(rated=True), "join", TABLE, typed="redraw 1\n")
        self.assertRegex(ada.out, r"Eve has won\.\n(?: \d\. .*\n){2}Ada rolled")

    async def test_its_description_sends_no_escape_sequence(self):
        for arguments in (["games"], ["join", TABLE]):
            typed = "help\nredraw 9\nraise 1 x\nredraw 1\n"
            ada = await self.visit(NewerServer(ESCAPES), *arguments, typed=typed)
            self.assertIn("Keep the best", ada.out)
            self.assertEqual([c for c in ada.out if c != "\n" and not c.isprintable()], [])

    async def test_the_lobby_offers_it_and_a_list_is_ticked(self):
        async with serving(NewerServer()) as mock:
            ada = await Window(self, "Ada").open(mock)
            await ada.shows("Go back to my game", "Rated Tarot")
            await ada.press("Down")
            await ada.shows("> Play the house at Tarot", "Cards, somehow")
            await ada.press("Enter")
            await ada.shows(r"Redraw \(r or Space\), Raise \(a\)", "Omen: good", r"Eve +11")
            await ada.press("r", "c", "a", "b", "Enter")
            await ada.shows("choose at most 2", r"b \[x\] moon")
            await ada.press("Space", "Enter")
            await ada.shows("Game over: Eve has won")
            self.assert_sent_once(mock, "act", action="redraw", keep=[2, 0])

    async def test_the_screen_asks_for_each_argument_and_counts_from_the_servers_time(self):
        async with serving(NewerServer()) as mock:
            ada = await Window(self, "Ada").open(mock, "join", TABLE)
            await ada.shows(r"Your turn: .*\((900|[678]\d\d) s\)")
            await ada.press("r")
            await ada.shows("Redraw: Keep")
            await ada.press("Escape")
            await ada.shows("Your turn: ")
            await ada.press("a", "0", "Enter")
            await ada.shows('"0" is not a whole number')
            await ada.press("BSpace", "4", "Enter", "Down", "Enter")
            await ada.shows("Game over")
            self.assert_sent_once(mock, "act", action="raise", stake=4, suit="coins")
