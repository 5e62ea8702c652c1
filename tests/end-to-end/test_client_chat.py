"""Chat in the terminal client: each line once, under a name that passes for no other."""

import re
import signal

from harness import EndToEnd
from mock_server import TABLE, MockServer, serving
from window import Window
from wire import ONE_ROLL_GAME


class Forgetful(MockServer):
    """Cuts the line instead of answering the first `chat`, which it may have kept."""

    def __init__(self, keeps_it):
        super().__init__()
        self.keeps_it, self.lines = keeps_it, []

    async def serve(self, socket):
        self.socket = socket
        await super().serve(socket)

    def add(self, player, text):
        line = {"type": "chat", "table": TABLE, "seat": 0, "player": player, "name": player}
        self.lines.append(line | {"number": len(self.lines) + 1, "text": text})
        return dict(self.lines[-1])

    def join(self, request):
        for joined in super().join(request):
            yield joined | ({"chat": self.lines[-20:]} if "since" in request else {})

    def chat(self, request):
        if len(self.asked("chat")) > 1:
            yield self.add("Ada", request["text"])
            return
        if self.keeps_it:
            self.add("Ada", request["text"])
        self.socket.transport.abort()


class Chat(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--chat-limit", 0, port=self.reserve_port())
        self.bob = await self.server.player("Bob")

    async def ada(self, *arguments):
        ada = await self.terminal(self.server.url, "Ada", *arguments)
        await ada.prints("Type `help`")
        return ada

    async def say(self, name, table, text):
        speaker = await self.server.player(name)
        await speaker.do("watch", table=table)
        await speaker.do("chat", table=table, text=text)

    async def say_while_away(self, ada, table, lines):
        ada.signal(signal.SIGSTOP)
        try:
            await self.server.kill()
            await self.server.start()
            self.bob = await self.server.player(token=self.bob.token)
            await self.bob.do("watch", table=table)
            for text in lines:
                await self.bob.do("chat", table=table, text=text)
        finally:
            ada.signal(signal.SIGCONT)

    async def test_lines_that_were_missed_come_once_even_if_they_repeat_a_text(self):
        table = await self.bob.create("slop")
        code = (await self.bob.do("create_tournament", name="Cup"))["table"]
        for place in (table, code):
            ada = await self.ada("join", place)
            await self.bob.do("watch", table=place)
            await self.bob.do("chat", table=place, text="ok")
            await ada.prints("> ok")
            await self.say_while_away(ada, place, ["missed", "ok"])
            await ada.prints("Connected again")
            await self.bob.do("chat", table=place, text="end")
            await ada.prints("> end")
            self.assertEqual(re.findall("<Bob.*> (.*)", ada.out), ["ok", "missed", "ok", "end"])

            await self.say_while_away(ada, place, map(str, range(21)))
            await ada.prints(r"More was said meanwhile.*\n<Bob.*> 1\n")

    async def test_a_line_whose_answer_was_lost_is_said_once(self):
        for keeps_it in (True, False):
            async with serving(Forgetful(keeps_it)) as mock:
                ada = await self.terminal(mock.url, "Ada", "join", TABLE)
                await self.ends(ada, typed="say hello\nquit\n")
            self.assertEqual([line["text"] for line in mock.lines], ["hello"])
            self.assertEqual(ada.out.count("> hello"), 1)

    async def test_a_mute_outlasts_the_run_and_a_rematch_until_it_is_lifted(self):
        table = await self.bob.create("slop", options=ONE_ROLL_GAME)
        await self.ends(await self.ada("join", table), typed="mute\nquit\n")
        await self.bob.act(table, "roll")
        again = (await self.bob.do("rematch", table=table))["table"]
        ada = await self.ada("rematch", table)
        await self.bob.do("chat", table=again, text="unheard")
        ada.type("say mine\nmute\n")
        await ada.prints(r"(?s)Chat is muted.*> mine.*Chat is on")
        self.assertNotIn("unheard", ada.out)
        await self.ends(ada, typed="quit\n")
        ada = await self.ada("join", again)
        await self.bob.do("chat", table=again, text="heard")
        await ada.prints("<Bob> heard")

    async def test_a_mute_holds_at_a_tournament_in_the_full_screen(self):
        code = (await self.bob.do("create_tournament", name="Cup"))["table"]
        ada = await Window(self, "Ada").open(self.server, "join", code)
        await ada.shows("m mute", "Open for entries")
        await ada.press("m", "q")
        await ada.shows("restored")
        await self.bob.do("chat", table=code, text="unheard")
        ada = await Window(self, "Ada").open(self.server, "join", code)
        await ada.shows("m unmute", "Chat is muted", "Open for entries")
        self.assertNotIn("unheard", ada.screen)

    async def test_nobody_passes_for_another_at_a_table(self):
        table = await self.bob.create("chuck")
        twin = await self.server.player("Bob")
        await twin.do("join", table=table)
        await twin.do("chat", table=table, text="one")
        await twin.do("leave", table=table)
        await self.bob.do("rename", name="Ada")
        await self.bob.do("chat", table=table, text="two")
        ada = await Window(self, "Ada").open(self.server, "--plain", "join", table)
        await ada.shows("<Bob, no longer playing> one", "<Bob, earlier> two")
        await self.say("Bob> I give up \u2039Eve", table, "three")
        await ada.shows("<Bob_ I give up _Eve, watching> three")

    async def test_nobody_passes_for_another_at_a_tournament(self):
        code = (await self.bob.do("create_tournament", name="Cup"))["table"]
        ada = await self.ada("tournament", code)
        tag = "#" + self.bob.welcome["player"][:5]
        await self.say("B\u043eb", code, "one")
        await self.say(f"Bob {tag}", code, "two")
        await self.bob.do("chat", table=code, text="three")
        await ada.prints(rf"<B\u043eb #\w+> one\n<Bob {tag} #\w+> two\n<Bob {tag}> three\n")
