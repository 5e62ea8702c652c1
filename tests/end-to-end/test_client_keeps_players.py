"""The terminal client loses no token and no recovery key."""

import re
import shlex
import signal

from bot_programs import WithBots
from harness import BIN, eventually
from test_client import has_unread_input
from window import Window


class KeptPlayers(WithBots):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(port=self.reserve_port())

    async def ada(self, *arguments, status=0, typed="", name="Ada"):
        client = await self.terminal(self.server.url, name, *arguments)
        return await self.ends(client, status, typed)

    async def in_a_shell(self, template, status=0):
        """`{}` stands for Ada's `dicehall`."""
        command = shlex.join([str(BIN / "dicehall"), "--server", self.server.url, "--name", "Ada"])
        return await self.ends(await self.spawn("/bin/sh", "-c", template.format(command)), status)

    async def seat_ada(self):
        return re.search(r"Table (\S+):", (await self.ada("play", "slop")).out)[1]

    async def new_key(self):
        return re.match(r"Recovery key: (\S+)", (await self.ada("recovery-key")).out)[1]

    async def is_good(self, key):
        return (await (await self.server.connect()).ask("hello", code=key))["type"] == "welcome"

    async def change_store(self, name):
        await self.server.stop()
        self.server.data = self.folder / name
        await self.server.start()

    def token_file(self):
        [file] = (self.folder / "state").rglob("*.token")
        return file

    async def test_a_player_outlasts_the_wrong_store_and_even_signing_up_there(self):
        table = await self.seat_ada()
        await self.change_store("wrong")
        refused = await self.ada("list", status=1)
        self.assertRegex(refused.err, f"(?s)wrong store.*{self.token_file()}.*sign-up")
        await self.ada("sign-up")
        await self.ada("list")
        await self.change_store("data")
        self.assertIn(f"You have a seat at {table}", (await self.ada("list")).out)

    async def test_a_bot_keeps_its_token_and_goes_on_when_the_right_store_is_back(self):
        bot = await self.bot(self.server.url, "--wait")
        player = await self.id_of(bot)
        token = self.token_file().read_text()
        await self.change_store("wrong")
        await self.complains(bot, "Waiting, since .* wrong store|signs up as a new player")
        self.assertEqual(self.token_file().read_text(), token)
        await self.change_store("data")
        await self.complains(bot, "Connected again")
        bot.signal(signal.SIGTERM)
        self.assertEqual(re.findall(r"is player (\S+)", (await self.ends(bot)).out), [player])

        await self.change_store("wrong")
        refused = await self.ends(await self.bot(self.server.url, "--wait"), 1)
        self.assertIn("sign-up --bot", refused.err)
        self.assertEqual(self.token_file().read_text(), token)
        await self.ada("sign-up", "--bot", name="Robo")
        self.assertNotEqual(await self.id_of(await self.bot(self.server.url, "--wait")), player)

    async def test_an_empty_or_garbled_token_file_is_no_newcomer(self):
        table, key, file = await self.seat_ada(), await self.new_key(), self.token_file()
        for held in (b"", b"\n", bytes(65), b"\xff\xfe12", b"not a token"):
            file.write_bytes(held)
            for arguments in (["list"], ["history"], ["sign-up"], ["sign-in", key]):
                refused = await self.ada(*arguments, status=2)
                self.assertRegex(refused.err, f"{file} .* (empty|garbled)")
            self.assertEqual(file.read_bytes(), held)
        await self.ada("sign-in", "--replace", key)
        self.assertIn(table, (await self.ada("list")).out)

    async def test_a_token_file_may_have_been_saved_by_an_editor(self):
        table, file = await self.seat_ada(), self.token_file()
        token = file.read_text().strip()
        for encoding in ("utf-8-sig", "utf-16"):
            file.write_bytes(f"{token}\r\n".encode(encoding))
            self.assertIn(table, (await self.ada("list")).out)

    async def test_a_token_and_its_new_folders_are_synced(self):
        traced = "strace -y -o calls -e trace=fsync,/^rename {} list"
        await self.in_a_shell("ASAN_OPTIONS=detect_leaks=0 " + traced)  # That needs ptrace too.
        calls = (self.folder / "calls").read_text().replace(str(self.folder.resolve()), "")
        self.assertRegex(
            calls,
            r"fsync\(\d+<>\).*\nfsync\(\d+</state>\).*\nfsync\(\d+<\S+\.token\.\w+>\).*\n"
            r"rename.*\nfsync\(\d+</state/dicehall>\)",
        )

    async def test_a_sign_in_overwrites_no_player_who_was_kept_meanwhile(self):
        await self.ada("list")
        key, file = await self.new_key(), self.token_file()
        file.unlink()
        await self.server.freeze()
        try:
            client = await self.terminal(self.server.url, "Ada", "sign-in", key)
            await eventually(lambda: has_unread_input(self.server), "the client to connect")
            file.write_text("another\n")
        finally:
            self.server.thaw()
        self.assertIn("another dicehall", (await self.ends(client, 1)).err)
        self.assertEqual(file.read_text(), "another\n")

    async def test_a_key_that_cannot_be_written_leaves_the_old_one_good(self):
        await self.ada("list")
        old = await self.new_key()
        for redirection in ("> /dev/full", ">&-"):
            failed = await self.in_a_shell("{} recovery-key " + redirection, status=1)
            self.assertIn("earlier key is still good", failed.err)
            self.assertTrue(await self.is_good(old))
        new = await self.new_key()
        self.assertEqual([await self.is_good(old), await self.is_good(new)], [False, True])

    async def test_a_key_is_taken_wrapped_from_standard_input_or_at_a_prompt(self):
        await self.ada("list")
        saved = (await self.ada("recovery-key")).out
        key = saved.split()[2]
        wrapped = f"{key[:14]}\r\n  {key[14:]}\r\n"
        for number, (arguments, typed) in enumerate(
            (([], saved), (["-"], wrapped), ([wrapped], ""), ([], key.replace("-", " ").lower()))
        ):
            signed = await self.ada("sign-in", *arguments, typed=typed, name=f"Device {number}")
            self.assertIn("You are Ada", signed.out)
        refused = await self.ada("sign-in", typed=key[:-1], name="Short", status=2)
        self.assertNotIn(key[:5], refused.err)

        window = await Window(self, "Laptop").open(self.server, "sign-in")
        await window.shows("Link code or recovery key:")
        await window.press(key[:14], "Enter", key[14:], "Enter")
        await window.shows("You are Ada", "status 0")

    async def test_a_key_never_becomes_a_name(self):
        await self.ada("list")
        key = await self.new_key()
        await self.ada("rename", key, status=2)
        await self.ada("play", "slop", "--listed", name=key, status=2)
        self.assertNotIn(key, (await self.ada("list")).out)

    async def test_the_lobby_shows_a_key_before_it_voids_the_old_one(self):
        ada = await Window(self, "Ada").open(self.server)
        await ada.shows("My name and devices")
        await ada.press("Up", "Up", "Enter", "Down", "Enter")
        first = (await ada.shows(r"Recovery key: (\S+)", "Have you saved it"))[1]
        await ada.press("y")
        await ada.shows("The new key is good now", first)
        await ada.press("Escape")
        await ada.shows("> Make a recovery key")
        await ada.press("Enter")
        second = (await ada.shows(r"Recovery key: (\S+)", "Have you saved it"))[1]
        await ada.press("n")
        await ada.shows("not good until", r"\A(?![\s\S]*Have you saved)")
        self.assertEqual([await self.is_good(first), await self.is_good(second)], [True, False])
