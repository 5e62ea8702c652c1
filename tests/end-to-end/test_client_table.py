"""At a table, the terminal client says what is going on, and a key means what was shown."""

import json

from harness import EndToEnd
from mock_server import TABLE, MockServer, serving
from window import Window

BOARD = {"board": {"snakes": [[30, 7]], "ladders": [[5, 100], [2, 20]]}}


class ClockedServer(MockServer):
    """Ada has let the clock run out twice, until she joins again. A real clock would not wait."""

    def __init__(self, **absence):
        super().__init__()
        self.absent = [{"seat": 0, "timeouts": 2, **absence}]

    def join(self, request):
        for joined in super().join(request):
            yield joined | ({} if "since" in request else {"absent": self.absent})


class AtATable(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.bob = await self.server.player("Bob")

    async def window(self, *arguments):
        return await Window(self, "Ada").open(self.server, *arguments)

    async def lines(self, *arguments, typed="", name="Ada"):
        client = await self.terminal(self.server.url, name, *arguments)
        return (await self.ends(client, typed=typed)).out

    async def after_bobs_move(self, *flags, **fields):
        table = await self.bob.create(
            "slop", options=BOARD, practice={"dice": [[1], [3]]}, **fields
        )
        ada = await self.window(*flags, "join", table)
        await ada.shows("Waiting for Bob|Type `help`")
        await self.bob.act(table, "roll")
        await self.bob.act(table, "keep")
        await ada.shows("Your turn")
        return table, ada

    async def empty_mat(self, dice, **options):
        table = await self.bob.create("chuck", practice={"dice": [dice]}, options=options)
        await self.bob.do("leave", table=table)
        return table

    async def test_a_second_space_leaves_the_decision_and_its_preview_on_the_screen(self):
        _, ada = await self.after_bobs_move()
        await ada.shows("rolled by Bob")
        await ada.press("Space", "Space", "c", "done", "Enter")
        await ada.shows("<Ada> done", "t toggles", "Where Bob ends up next", r"1 +2 +20 +2\*")
        await ada.press("?")
        await ada.shows(
            "snake", "^Knockback: ", "t toggles the paths, and Space or k", "L give up your seat"
        )

    async def test_a_second_enter_leaves_the_decision_in_lines_too(self):
        _, ada = await self.after_bobs_move("--plain")
        await ada.press("Enter", "Enter")
        await ada.shows("too soon", "Where Bob ends up next", "Your turn: toggle")
        self.assertNotIn("Ada keeps", ada.screen)

    async def test_the_board_in_lines_turns_round_with_the_paths(self):
        arguments = ("play", "slop", "--bots", "simple", "--seed", 1)
        arguments += ("--option", f"board={json.dumps(BOARD['board'])}")
        shown = await self.lines(*arguments, typed="?\nroll\ntoggle\nboard\n")
        self.assertRegex(shown, r"(?s)Snakes: 30 to 7.*preview .*Snakes: 7 to 30")

    async def test_a_slow_line_shows_that_it_waits(self):
        _, ada = await self.after_bobs_move()
        await self.server.freeze()
        try:
            await ada.press("Space")
            await ada.shows("Waiting for the server")
        finally:
            self.server.thaw()
        await ada.shows("t toggles")

    async def test_dice_events_and_chat_are_there_on_coming_back(self):
        table, ada = await self.after_bobs_move()
        await ada.press("q")
        await self.bob.do("chat", table=table, text="your go")
        for flags, dice in (((), "rolled by Bob"), (("--plain",), "Your turn")):
            again = await self.window(*flags, "join", table)
            await again.shows(r"Bob rolls a 1", "<Bob, earlier> your go", dice)

    async def test_against_the_house_alone_there_is_no_clock_unless_one_is_given(self):
        self.server = await self.serve("--turn-seconds", 600, data="timed")
        for flags, seconds in (((), 0), (("--turn-seconds", 90), 90), (("--seats", 3), 600)):
            shown = await self.lines("play", "slop", "--bots", "simple", *flags)
            log = await self.server.log(shown.split()[1].rstrip(":"))
            self.assertEqual(json.loads(log[0])["turn_seconds"], seconds)

    async def test_it_says_when_the_clock_plays_and_offers_one_way_back(self):
        async with serving(ClockedServer(idle=True)) as self.server:
            ada = await self.window("join", TABLE)
            await ada.shows("The clock is playing for you. Press b", "Ada +clock")
            await ada.press("b")
            await ada.shows("Your turn: Space rolls")
        async with serving(ClockedServer(idle=True)) as self.server:
            self.assertIn(
                "The clock is playing for you", await self.lines("join", TABLE, typed="back\n")
            )
            self.assertEqual(len(self.server.asked("join")), 2)

    async def test_it_warns_of_the_timeout_that_loses_a_rated_game(self):
        async with serving(ClockedServer(idle=False, loses_at=3)) as self.server:
            await (await self.window("join", TABLE)).shows("one more timeout")
            self.assertIn("one more timeout loses", await self.lines("join", TABLE))

    async def test_a_loss_on_time_is_told_and_the_review_credits_the_clock(self):
        self.server = await self.serve("--turn-seconds", 0.05, data="timed")
        bob = await self.server.player("Bob")
        await bob.do("queue")
        ada = await self.terminal(self.server.url, "Ada", "queue")
        await ada.prints(r"(?s)has won on time.*is now rated.*The clock, for \w+: decisions")

    async def test_a_leaver_is_credited_with_their_own_moves(self):
        table, ada = await self.after_bobs_move()
        await self.bob.do("leave", table=table)
        await ada.press("L")
        await ada.shows("New game")
        shown = await self.lines("watch", table, name="Cy")
        self.assertRegex(shown, r"(?s)  Bob: luck .*House .* took over from Bob")

    async def test_nobody_is_said_to_leave_when_a_start_closes_the_gaps(self):
        table = await self.bob.create("slop", seats=4)
        cy = await self.server.player("Cy")
        await cy.do("join", table=table)
        ada = await self.terminal(self.server.url, "Ada", "join", table)
        await ada.prints("Type `help`")
        await cy.do("leave", table=table)
        await self.bob.do("start", table=table)
        await ada.prints("Paths: ")
        self.assertEqual(ada.out.count("leaves the table"), 1)
        self.assertNotIn("\n\n", ada.out)

    async def test_a_second_space_spends_no_round_and_a_reset_asks(self):
        ada = await self.window("join", await self.empty_mat([1, 5, 6]))
        await ada.shows("Your turn")
        await ada.press("1", "2", "3", "Space", "Space")
        await ada.shows("Net -1", "Won: ones")
        await ada.press("z")
        await ada.shows(r"start afresh\? \(y/n\)")
        await ada.press("n", "c", "done", "Enter")
        await ada.shows("<Ada> done", "Rounds played: 1", "you 9 cr")
        await ada.press("z")
        await ada.shows(r"\(y/n\)")
        await ada.press("y")
        await ada.shows("you 10 cr")

    async def test_lines_give_the_net_change_and_advice_that_suits_no_credits(self):
        table = await self.empty_mat([6, 6, 5] * 2)
        shown = await self.lines("join", table, typed="1 2 3 4 8\nroll\n" * 2)
        self.assertIn("  Round 2: net -5.\n  You have no credits left: `add 10` or `reset`.", shown)

    async def test_a_latecomer_is_told_that_they_cannot_win(self):
        table = await self.bob.create("chuck", options={"rounds": 3})
        for _ in range(2):
            await self.bob.act(table, "roll")
        await (await self.window("join", table)).shows("Too late to win")
        self.assertIn("too late to win", await self.lines("join", table, name="Cy"))
