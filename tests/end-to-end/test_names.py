"""Names and chat that are not what they seem, in the terminal."""

import contextlib
import hashlib
import sqlite3

from harness import EndToEnd


class Names(EndToEnd):
    async def test_look_alikes_are_told_apart_in_chat_and_piled_accents_are_cut_down(self):
        server = await self.serve()
        ada = await self.terminal(server.url, "Ada", "play", "slop")
        table = (await ada.prints(r"Table (\S+):"))[1]
        twin = await server.player("Ada\u200b")
        await twin.do("join", table=table)
        await twin.do("chat", table=table, text="hi" + "\u030d" * 50)
        await ada.prints("<Ada\u200b #2> hi\u030d\u030d\n")

    async def test_a_stored_name_that_draws_nothing_still_plays(self):
        server = await self.serve(port=self.reserve_port())
        await self.ends(await self.terminal(server.url, "Ada", "list"))
        await server.stop()
        with contextlib.closing(sqlite3.connect(server.data / "dicehall.sqlite3")) as store, store:
            store.execute("UPDATE players SET name = ?", ["\u3164"])
        (token,) = (self.folder / "state/dicehall").iterdir()
        key = hashlib.sha256(f"{server.url}\n\u3164".encode()).hexdigest()
        token.rename(token.with_stem(key[:32]))

        await server.start()
        client = await self.terminal(server.url, "\u3164", "play", "slop", "--bots", "simple")
        client.type("roll\n")
        await client.prints("Player 1 rolls")
