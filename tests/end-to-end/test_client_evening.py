"""An evening in the terminal, and what a newcomer meets there."""

import re
from functools import partial

from harness import EndToEnd, eventually
from window import Window
from wire import ONE_ROLL_GAME

LONG_URL = "https://games.example.org/friday-night/dicehall"
QR_ON_BLACK = r"\x1b\[37m\x1b\[40m[^\x1b]*█{20}"


class Evening(EndToEnd):
    async def test_two_screens_go_from_game_to_game_and_a_latecomer_follows(self):
        server = await self.serve("--public-url", LONG_URL)
        flags = ["play", "slop", "--dice", "10", "--turn-days", "3"]
        ada = await Window(self, "Ada").open(server, *flags)
        first = (await ada.shows(rf"^{LONG_URL}/#/table/(\S{{9}})$", "^█ ▄▄▄▄▄ █|^██ ▄▄▄▄▄ █"))[1]
        await ada.shows("You have 3 days for each")
        self.assertRegex(await ada.with_styles(), QR_ON_BLACK)
        await ada.press("I")
        await ada.shows("^Others can join", f"^  {LONG_URL}/#/table/{first}$", "^█{20}")
        self.assertRegex(await ada.with_styles(), QR_ON_BLACK)
        await ada.press("Space")
        bob = await Window(self, "Bob").open(server, "join", first)
        await ada.shows(r"Your turn.*\(3 d 0 h\)", "^0AB ")
        await ada.press("P")
        for window in (ada, bob):
            await window.shows(r"^Paused\.")
        await ada.press("P")
        await bob.shows("^Waiting for Ada")

        await ada.press("N", "pig target=10", "Enter")
        await ada.shows("This calls the present game off")
        await ada.press("y")
        await bob.shows("^Pig ", "Ada, the host, starts the")
        await ada.shows("A Bob", "B Ada")
        await ada.press("R", "bob", "Enter")
        await ada.shows("Take Bob out of this game")
        await ada.press("y")
        await bob.shows("The host takes Bob out")

        cy = await Window(self, "Cy").open(server, "join", first)
        await cy.shows("^Pig ", "Cy +you")

    async def test_lines_of_text_are_carried_on_and_end_with_names_and_scores(self):
        server = await self.serve()
        host = await server.player("Ada")
        first = await host.create("slop", options=ONE_ROLL_GAME)
        bob = await Window(self, "Bob").open(server, "--plain", "join", first)
        await host.update(first, 1)
        await host.act(first, "roll")
        await bob.shows(
            r"^ 1\. Ada  square 100\n 2\. Bob  square 0$", "^Ada rolled: ", "^Stay, to be"
        )
        second = await host.do("rematch", table=first, game="slop", seats=2, options=ONE_ROLL_GAME)
        await bob.shows(f"^Table {second['table']}", "^Your turn")
        await bob.press("Enter")
        await bob.shows(r"^The evening, after 2 games:\n 1\. Ada  1 win\n 1\. Bob  1 win$")
        await bob.press("quit", "Enter")
        await bob.shows("restored, status 0")

        late = await self.ends(await self.terminal(server.url, "Cy", "join", first))
        self.assertIn(f"Table {second['table']}", late.out)

    async def test_the_result_stays_in_the_terminal(self):
        server = await self.serve()
        flags = ["play", "pig", "--against-house", "--target", "10", "--script", "1"]
        flags += ["--script", "6,6,6,6"]
        ada = await Window(self, "Ada").open(server, *flags)
        await ada.shows("Your turn")
        await ada.press("r")
        await ada.shows("Game over")
        await ada.press("q")
        await ada.shows("restored", r"^ 1\. House \(hold20\) +\d\d\n 2\. Ada +0$")

    async def test_a_newcomer_is_asked_for_a_name_once(self):
        server = await self.serve()
        window = await Window(self, None).open(server, USER="")
        await window.shows("What shall the others call you")
        await window.press("Ada L", "Enter")
        await window.shows("DICEHALL +Ada L at")
        await (await Window(self, None).open(server, USER="")).shows("DICEHALL +Ada L at")

    async def test_the_help_is_grouped_and_is_a_command_too(self):
        flag = await self.ends(await self.spawn("dicehall", "--help"))
        command = await self.ends(await self.spawn("dicehall", "help"))
        self.assertEqual(command.out, flag.out)
        self.assertRegex(flag.out, r"(?s)\nPlaying:\n  play .*\nRecords:\n  leaderboard ")
        self.assertNotIn("Subcommands:", flag.out)
        play = await self.ends(await self.spawn("dicehall", "help", "play"))
        self.assertRegex(play.out, r"(?s)Usage: dicehall play .*--turn-days")
        await self.ends(await self.spawn("dicehall", "help", "nonsense"), status=2)

    async def test_wide_names_keep_the_cross_table_in_its_columns(self):
        server = await self.serve()
        olga, wide = await server.player("Olga"), await server.player("山田太郎" * 3)
        code = (await olga.do("create_tournament", name="Cup", wait_seconds=0))["table"]
        for player in (olga, wide):
            await player.do("enter", table=code)
        await olga.do("start", table=code)
        watcher = await self.terminal(server.url, "Eve", "tournament", code)
        watcher.type("cross\n")
        await watcher.prints("Each row has")
        rows = re.findall(
            r"^  \d  (?:Olga {12}|(?:山田太郎){2}) {4}[x.] {4}[x.]$", watcher.out, re.M
        )
        self.assertEqual(len(rows), 2, watcher.out)

    async def test_an_entrant_is_told_what_a_third_miss_does_and_the_organiser_keeps_it(self):
        server = await self.serve()
        olga = await server.player("Olga")
        terms = {"name": "Cup", "wait_seconds": 0, "games_per_pair": 4, "house": ["simple"]}
        code = (await olga.do("create_tournament", starts_with=1, **terms))["table"]
        ada = await Window(self, "Ada").open(server, "tournament", code)
        await ada.shows("You have not entered")
        await ada.press("e")
        await ada.shows("You play House")
        await ada.press("q")
        await ada.shows("restored")
        (kept,) = self.folder.glob("dicehall/*.token")
        phone = await server.player(token=kept.read_text().strip())

        async def game_under_way():
            return (await phone.do("tournament", table=code))["playing"]

        async def has_missed(count):
            standings = (await phone.do("tournament", table=code))["standings"]
            return any(row["missed"] == count for row in standings)

        for missed in (1, 2):
            (game,) = await eventually(game_under_way, "a game")
            await phone.do("leave", table=game["table"])
            await eventually(partial(has_missed, missed), "its result")
        ada = await Window(self, "Ada").open(server, "tournament", code)
        await ada.shows("You missed your last two games", "Missing a third in a row")
        await ada.shows("^SLOP ", "You missed your last two")

    async def test_a_finished_tournament_stays_in_its_organisers_list(self):
        server = await self.serve()
        flags = ["--title", "Cup", "--house", "simple,random", "--games", "1"]
        held = await self.ends(
            await self.terminal(server.url, "Olga", "tournament", *flags), typed="start\n"
        )
        self.assertIn("The tournament is over", held.out)
        listed = await self.ends(await self.terminal(server.url, "Olga", "list"))
        self.assertRegex(listed.out, r"You organised \S{9}  Cup")

    async def test_the_one_who_stays_in_a_rated_game_is_told_that_waiting_wins(self):
        server = await self.serve("--turn-seconds", 600)
        ada = await Window(self, "Ada").open(server, "--plain", "queue")
        bob = await server.player("Bob")
        await bob.do("queue")
        await ada.shows("This game is rated")
        await bob.drop()
        await ada.shows("^Bob is away. Stay and play on: you win if")

    async def test_the_preview_tells_of_a_knockback(self):
        server = await self.serve()
        flags = ["play", "slop", "--bots", "simple", "--script", "5"]
        ada = await self.ends(
            await self.terminal(server.url, "Ada", *flags), typed="roll\npreview\n"
        )
        self.assertIn(
            "A roll of 5 can knock you back: you end on 14 if kept, 4 if toggled.", ada.out
        )
