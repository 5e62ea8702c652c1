"""The events in the server's log, and what the store remembers of an address."""

import asyncio
import fcntl
import json
import os

from harness import BIN, SECRET, EndToEnd, eventually
from wire import ONE_ROLL_GAME, Client


class EventLog(EndToEnd):
    async def test_json_events_have_fields_and_no_secret(self):
        server = await self.serve("--log-format", "json", "--password", "open-sesame")
        ada = await server.connect()
        await ada.ask("hello", name="Ada", password="open-sesamy")
        welcome = await ada.do("hello", name='A"da', password="open-sesame")
        code = (await ada.do("link"))["code"]
        await (await server.connect()).do("hello", code=code)
        table = await ada.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
        secret = (await ada.act(table, "roll"))["proof"]["secret"]
        program = server.program
        await server.stop()
        lines = map(json.loads, program.err.splitlines())
        logged = {line["event"]: line for line in lines if "event" in line}
        self.assertEqual(logged["hello_refused"]["code"], "bad_password")
        self.assertEqual(logged["hello_refused"]["address"], "127.0.0.1")
        self.assertEqual(logged["player_signed_up"]["name"], 'A"da')
        self.assertEqual(logged["player_added_device"]["player"], welcome["player"])
        self.assertEqual(logged["table_ended"]["winners"], [welcome["player"]])
        for hidden in ("sesam", welcome["token"], code, secret):
            self.assertNotIn(hidden, program.err)

    async def test_a_name_cannot_forge_a_field_of_a_text_line(self):
        server = await self.serve()
        player = (await server.player('x" bot=true')).welcome["player"]
        line = f' info player_signed_up player={player} name="x\\" bot=true" bot=false\n'
        await eventually(lambda: line in server.program.err, line)

    async def test_a_log_that_nobody_reads_stops_no_game_and_says_what_it_lost(self):
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
        flags = ("--listen", "127.0.0.1:0", "--data", self.folder / "data")
        server = await asyncio.create_subprocess_exec(
            BIN / "dicehall-server", *flags, stdout=asyncio.subprocess.PIPE, stderr=writing
        )
        os.close(writing)
        self.addAsyncCleanup(server.wait)
        self.addCleanup(server.kill)
        ada = await Client.connect((await server.stdout.readline()).split()[-1].decode())
        self.addAsyncCleanup(ada.drop)
        await ada.hello("Ada")
        for _ in range(60):
            await ada.create("slop")
        os.read(reading, 4096)
        await ada.create("slop")
        self.assertIn(b"lines of this log were lost", os.read(reading, 4096))

    async def test_a_deleted_players_address_is_gone_and_a_restore_reminds_of_them(self):
        server = await self.serve("--admin-secret", SECRET, "--trusted-proxy", "127.0.0.1")
        ada = await server.connect(headers={"X-Forwarded-For": "192.0.2.77"})
        player = (await ada.hello("Ada")).welcome["player"]
        await self.command("--data", "data", "backup", "copy")
        self.assertTrue(b"192.0.2.77" in (self.folder / "copy").read_bytes())
        await server.admin("delete", player)
        program = server.program
        await server.stop()
        self.assertIn(f"player_deleted player={player}\n", program.err)
        self.assertNotIn("192.0.2.77", program.err)
        self.assertFalse(any(b"192.0.2.77" in file.read_bytes() for file in server.data.iterdir()))
        restored = await self.command("--data", "restored", "restore", "copy")
        self.assertIn("`admin delete` again for each `player_deleted`", restored.err)
