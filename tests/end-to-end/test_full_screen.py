"""The full-screen client, as its user sees it."""

import unicodedata

from harness import EndToEnd
from mock_server import TABLE, MockServer, serving
from window import Window

COLOUR = r"\x1b\[(\d+;)*3[1-6]m"
SHORT_GAME = {"board": {"snakes": [[30, 7]], "ladders": [[5, 100]]}}


def columns(text):
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in text)


class FullScreen(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(port=self.reserve_port())

    async def window(self, *arguments, name="Ada", **environment):
        return await Window(self, name).open(self.server, *arguments, **environment)

    async def hosted(self, game="slop", host="Bob", **fields):
        self.host = await self.server.player(host)
        self.table = await self.host.create(game, **fields)
        return self.table

    async def test_the_board_shows_tokens_both_ends_of_each_path_and_the_direction(self):
        table = await self.hosted(options=SHORT_GAME, practice={"dice": [[1, 1], [2, 3]]})
        ada = await self.window("join", table)
        await ada.shows("Waiting for Bob", "Paths: normal", r"S↓7", r"\(30\)", "L↑100", "practice")
        await self.host.act(table, "roll")
        await self.host.act(table, "keep")
        await ada.shows("Your turn: Space rolls", r"^1A +2 ")
        await ada.press("Space")
        await ada.shows("t toggles the paths", "rolled by Ada")
        await ada.press("t")
        await ada.shows("Paths: REVERSED", "S↑30", r"^1A +2B ", r"Dice \[2\]")
        await self.host.act(table, "roll")
        await self.host.act(table, "toggle")
        await ada.shows("Your turn: Space rolls", "knocks Ada back")
        await ada.press("L")
        await ada.shows("> Play the house at SLOP")

    async def test_the_end_shows_the_statistics_and_offers_a_rematch(self):
        table = await self.hosted(options=SHORT_GAME, practice={"dice": [[5]]})
        ada = await self.window("join", table)
        await ada.shows("Waiting for Bob")
        await self.host.act(table, "roll")
        await ada.shows("Bob wins!", "Bob traversed: up-1, down-0", "Press n for a rematch")
        second = (await self.host.do("rematch", table=table))["table"]
        await ada.shows("Bob asks for a rematch")
        await ada.press("n")
        await ada.shows(second, "Your turn")

    async def test_the_lobby_leads_to_the_house_and_back_to_my_game(self):
        listed = await self.hosted()
        ada = await self.window()
        await ada.shows("> Play the house at SLOP", f"Join +{listed} .* Bob")
        await ada.press("Enter")
        table = (await ada.shows(r"^SLOP +(\S+)", "Your turn: Space rolls"))[1]
        await ada.press("r")
        await ada.shows(r"Dice \[\d\]", "dice verified")
        await ada.press("l")
        await ada.shows(f"> {table} +your turn +SLOP against House")
        await ada.press("Enter")
        await ada.shows("t toggles the paths")
        await ada.press("q")
        await ada.shows("restored, status 0", "Your seat is kept")

    async def test_the_host_fills_the_seats_with_bots_and_sees_the_clock(self):
        ada = await self.window("play", "slop", "--seats", "3", "--turn-seconds", "3600")
        await ada.shows("Waiting for players", "free seat")
        await ada.press("b")
        await ada.shows(r"Your turn: Space rolls +\(3\d\d\d s\)", "C House")

    async def test_chuck_a_luck_is_played_with_the_number_keys(self):
        table = await self.hosted("chuck", practice={"dice": [[1, 2, 5]]})
        ada = await self.window("join", table)
        await ada.shows(r"7 \[ \] field +2 +15\.74%", r"\[ , , \]", "Bob +10 cr")
        await ada.press("1", "9", "8", "9", "Space")
        await ada.shows(r"1 \[x\] ones", r"8 \[x\] small", r"9 \[ \] large", "Waiting for Bob")
        await self.host.act(table, "roll")
        await ada.shows(r"\[1,2,5\]", "Net \\+2", "you 12 cr")

    async def test_chat_goes_both_ways_and_can_be_muted(self):
        table = await self.hosted()
        ada = await self.window("join", table)
        await ada.shows("Waiting for Bob")
        await ada.press("c", "Hi quick!", "BSpace", "Enter")
        heard = await self.host.until(lambda message: message["type"] == "chat")
        self.assertEqual(heard["text"], "Hi quick")
        await ada.press("m")
        await ada.shows("Chat is muted")
        await self.host.do("chat", table=table, text="unheard")
        await self.host.act(table, "roll")
        await ada.shows("Bob rolls")
        await ada.press("m")
        await ada.shows("Chat is on")
        await self.host.do("chat", table=table, text="heard now")
        await ada.shows("<Bob> heard now")
        self.assertNotIn("unheard", ada.screen)

    async def test_wide_characters_stay_aligned(self):
        ada = await self.window("join", await self.hosted(host="李小龍" * 10))
        await ada.shows(r"A 李小龍.* 0$", r"B Ada .* 0$", "Waiting for")
        self.assertEqual([columns(line) for line in ada.screen.split("\n")[1:3]], [80, 80])

    async def test_it_is_plain_ascii_outside_utf8_and_has_no_colour_if_asked(self):
        table = await self.hosted(host="Zoë")
        plain = await self.window("watch", table, LC_ALL="C", NO_COLOR="1")
        await plain.shows(r"Zo\?", "Sv8", r"L\^14", "q quit")
        self.assertTrue(plain.screen.isascii())
        self.assertNotRegex(await plain.with_styles(), COLOUR)
        await (await self.server.player("Bob")).do("join", table=table)
        coloured = await self.window("watch", table)
        await coloured.shows("Zoë", "S↓8")
        self.assertRegex(await coloured.with_styles(), COLOUR)

    async def test_it_follows_a_resize(self):
        ada = await self.window("watch", await self.hosted())
        await ada.shows("q quit")
        await ada.tmux("resize-window", "-x", "60", "-y", "20")
        await ada.shows("80x24 or larger")
        await ada.tmux("resize-window", "-x", "120", "-y", "40")
        await ada.shows(r"\A(.*\n){39}c chat")

    async def test_it_shows_when_it_is_offline_and_plays_on_afterwards(self):
        ada = await self.window("play", "slop", "--bots", "simple")
        await ada.shows("Your turn: Space rolls")
        await self.server.kill()
        await ada.shows("Offline")
        await ada.press("Space")
        await self.server.start()
        await ada.shows("t toggles the paths", "dice verified")

    async def test_the_terminal_is_restored_after_an_interrupt_and_after_an_error(self):
        ada = await self.window()
        await ada.shows("New game")
        await ada.press("C-c")
        await ada.shows("restored, status 0")
        self.assertEqual(await ada.tmux("display", "-p", "#{alternate_on}#{cursor_flag}"), "01\n")
        lost = await self.window("join", "AAAA-AAAA")
        await lost.shows("restored, status 1", "there is no table AAAA-AAAA")

    async def test_a_failed_proof_stays_on_the_screen_and_text_sends_no_escape_sequence(self):
        async with serving(MockServer("changed die", "\x1b]2;taken\x07")) as self.server:
            ada = await self.window("join", TABLE)
            await ada.shows("Eve.\\]2;taken", "Your turn")
            await ada.press("r")
            await ada.shows("^ PROOF FAILED ")
            self.assertNotIn("taken", await ada.tmux("display", "-p", "#{pane_title}"))
            await ada.press("q")
            await ada.shows("restored, status 1", "PROOFS FAILED")
