"""What the terminal client tells of a player's other games, of the queue and of rematches."""

import re
from datetime import datetime, timedelta

from harness import EndToEnd
from window import Window
from wire import ONE_ROLL_GAME


class MyGames(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.bob = await self.server.player("Bob")
        # The wire's Ada is another device of the window's.
        self.ada = await self.server.player("Ada")
        code = (await self.ada.do("link"))["code"]
        await self.ends(await self.terminal("sign-in", code))

    async def terminal(self, *arguments):
        flags = ("--server", self.server.url, "--name", "Ada")
        return await self.spawn("dicehall", *flags, *arguments, env={"XDG_STATE_HOME": self.folder})

    async def window(self, *arguments):
        return await Window(self, "Ada").open(self.server, *arguments)

    async def against_bob(self, **fields):
        table = await self.bob.create("slop", private=True, **fields)
        await self.ada.do("join", table=table)
        return table

    async def bob_moves(self, table):
        await self.bob.act(table, "roll")
        await self.bob.act(table, "keep")

    async def rated_game(self):
        await self.bob.do("queue")
        await self.ada.do("queue")
        return (await self.bob.until(lambda heard: heard["type"] == "joined"))["table"]

    async def test_the_lobby_follows_my_games_from_their_start_to_their_result(self):
        ada = await self.window()
        await ada.shows("New game")
        table, short = await self.against_bob(), await self.against_bob(options=ONE_ROLL_GAME)
        await ada.shows(f"{table} +their turn +SLOP against Bob", f"{short} +their turn")
        await self.bob_moves(table)
        await ada.shows(f"Your games\n> {table} +your turn", "Your turn in 1 game")
        await self.bob.act(short, "roll")
        await ada.shows(f"{short} +lost +SLOP against Bob")
        listing = await self.ends(await self.terminal("list"))
        self.assertIn(f"seat at {table}.\n  SLOP against Bob: your turn\n", listing.out)

    async def test_a_table_shows_that_another_game_waits_and_rings_only_if_asked(self):
        here, there = await self.against_bob(), await self.against_bob()
        quiet, ringing = await self.window("join", here), await self.window("--bell", "join", here)
        plain = await self.window("--plain", "join", here)
        for window in (quiet, ringing, plain):
            await window.shows("Waiting for Bob|Type `help`")
        await self.bob_moves(there)
        await plain.shows("Another game waits for you, SLOP against Bob")
        for window, rung in ((quiet, "0\n"), (ringing, "1\n")):
            await window.shows("Another game waits: Tab")
            self.assertEqual(await window.tmux("display", "-p", "#{window_bell_flag}"), rung)
        await quiet.press("Tab")
        await quiet.shows(f"^SLOP +{there}", "Your turn")

    async def test_a_cancelled_invitation_goes_and_one_can_be_declined(self):
        ada = await self.window()
        await ada.shows("New game")
        players = [self.ada.welcome["player"], self.bob.welcome["player"]]
        first = await self.bob.create("slop", players=players)
        await ada.shows(f"{first} +invitation")
        await self.bob.do("leave", table=first)
        await ada.shows("called off", rf"\A(?![\s\S]*{first})")
        second = await self.bob.create("slop", players=players)
        await ada.shows(f"> {second} +invitation")
        await ada.press("d")
        await self.bob.until(lambda heard: heard.get("outcome") and heard["table"] == second)

    async def test_a_rematch_offer_is_seen_later_and_goes_when_called_off(self):
        table = await self.against_bob(options=ONE_ROLL_GAME)
        await self.bob.act(table, "roll")
        offer = (await self.bob.do("rematch", table=table))["table"]
        said = "Bob asks for a rematch, which is unrated."
        self.assertIn(said, (await self.ends(await self.terminal("join", table))).out)
        ada = await self.window("join", table)
        await ada.shows(f"^{said} Press n")
        await self.bob.do("leave", table=offer)
        await ada.shows("The rematch is called off", "^Game over. Press n for a rematch")

    async def test_it_says_when_another_connection_takes_its_place_in_the_queue(self):
        first = await self.terminal("queue")
        await first.prints("Looking for an opponent")
        await self.ada.do("queue")
        self.assertIn("another connection", (await self.ends(first, 1)).err)

    async def test_it_warns_before_a_second_rated_game(self):
        warning = f"You are already in a rated game, at {await self.rated_game()}."
        for flags in ((), ("--plain",)):
            ada = await self.window(*flags, "queue")
            await ada.shows(warning, r"Queue for another\? \(y/n\)")
            await ada.press("y", *(("Enter",) if flags else ()))
            await ada.shows("Looking for an opponent")
        await (await self.terminal("queue")).prints(warning + "\nLooking for an opponent")

    async def test_the_leaderboard_explains_its_order_and_gives_my_rank(self):
        await self.ada.do("leave", table=await self.rated_game())
        shown = (await self.ends(await self.terminal("leaderboard"))).out
        self.assertRegex(shown, r"(?s)Bob \(provisional\).*rating less \+/-.*Your rank is 2")

    async def test_a_table_for_a_friend_is_listed_only_if_that_is_asked_for(self):
        async def is_listed(table):
            return table in [one["table"] for one in (await self.bob.do("list"))["tables"]]

        for flags, listed in (((), False), (("--private",), False), (("--listed",), True)):
            opened = await self.ends(await self.terminal("play", "slop", *flags))
            self.assertEqual(await is_listed(re.match(r"Table (\S+):", opened.out)[1]), listed)
        await self.ends(await self.terminal("play", "slop", "--listed", "--private"), 2)

        for keys, listed in (((), False), (("Down", "Down", "Left"), True)):
            ada = await self.window()
            await ada.shows("not begun", r"\A(?![\s\S]*Go back to my game)")
            while "> Set up a table" not in ada.screen:
                selected = re.search(r"^> .*", ada.screen, re.M)[0]
                await ada.press("Down")
                await ada.shows(rf"^(?!{re.escape(selected)}$)> ")
            await ada.press("Enter", *keys, "Enter")
            table = (await ada.shows(r"^SLOP +(\S+)", "Waiting for players"))[1]
            self.assertEqual(await is_listed(table), listed)

    async def test_it_says_when_a_game_or_a_tournament_that_stands_still_will_close(self):
        # The test may run over midnight.
        days = [datetime.now() + timedelta(days=30, minutes=late) for late in (-70, 0, 70)]
        closes = f"Closes on ({'|'.join(f'{day.day} {day:%B}' for day in days)})"
        table = await self.against_bob()
        code = (await self.bob.do("create_tournament", name="Cup"))["table"]
        for arguments in (["list"], ["join", table], ["tournament", code]):
            shown = await self.ends(await self.terminal(*arguments), typed="quit\n")
            self.assertRegex(shown.out, closes)
            window = await self.window(*(arguments if arguments != ["list"] else []))
            await window.shows(closes.replace(" ", r"\s+"))
        timed = await self.against_bob(turn_seconds=600)
        shown = await self.ends(await self.terminal("join", timed), typed="quit\n")
        self.assertNotIn("Closes", shown.out)
