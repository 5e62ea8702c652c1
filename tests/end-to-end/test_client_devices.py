"""One player on several devices, in the terminal client."""

import hashlib

from harness import SECRET, EndToEnd, eventually
from window import Window


class Devices(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--admin-secret", SECRET)

    async def start(self, device, name, *arguments, host="127.0.0.1"):
        flags = ("--server", f"{host}:{self.server.port}", "--name", name)
        env = {"XDG_STATE_HOME": str(self.folder / device)}
        return await self.spawn("dicehall", *flags, *arguments, env=env)

    async def on(self, device, name, *arguments, status=0, **options):
        return await self.ends(await self.start(device, name, *arguments, **options), status)

    async def seat_ada(self):
        opened = await self.on("desk", "Ada", "play", "slop", "--private")
        return (await opened.prints(r"Table (\S+):"))[1]

    async def code(self, command="link"):
        return (await (await self.on("desk", "Ada", command)).prints(r"\A[\w ]+: (\S+)"))[1]

    async def assert_seated(self, table, device, name, **options):
        listing = await self.on(device, name, "list", **options)
        self.assertIn(f"You have a seat at {table}.", listing.out)

    async def test_a_link_code_signs_in_once_and_a_recovery_key_again(self):
        table, code = await self.seat_ada(), await self.code()
        self.assertIn("You are Ada", (await self.on("laptop", "login", "sign-in", code)).out)
        for name in ("login", "Ada"):
            await self.assert_seated(table, "laptop", name)
        await self.on("third", "Ada", "sign-in", code, status=1)
        key = await self.code("recovery-key")
        for device in ("third", "fourth"):
            await self.on(device, "Ada", "sign-in", key)
            await self.assert_seated(table, device, "Ada")

    async def test_signing_in_discards_no_player_unasked(self):
        table, code = await self.seat_ada(), await self.code()
        await self.on("laptop", "Ada", "list")
        self.assertIn("--replace", (await self.on("laptop", "Ada", "sign-in", code, status=2)).err)
        await self.on("laptop", "Ada", "sign-in", code, "--replace")
        await self.assert_seated(table, "laptop", "Ada")

    async def test_either_name_finds_a_renamed_player_and_no_other_is_lost(self):
        table = await self.seat_ada()
        await self.on("desk", "Ada", "rename", "Countess")
        for name in ("Ada", "Countess"):
            await self.assert_seated(table, "desk", name)
        await self.on("desk", "Bob", "list")
        self.assertIn("another player", (await self.on("desk", "Bob", "rename", "Ada")).out)
        await self.assert_seated(table, "desk", "Ada")

    async def test_a_refused_name_is_explained_without_the_protocols_words(self):
        await self.seat_ada()
        refused = await self.on("desk", "Ada", "rename", "A" * 500, status=2)
        self.assertRegex(refused.err, r": the name [^`]*\Z")

    async def test_a_device_that_was_signed_out_says_so_and_is_no_new_player_unasked(self):
        table = await self.seat_ada()
        await self.on("laptop", "Ada", "sign-in", await self.code())
        playing = await self.start("laptop", "Ada", "join", table)
        await playing.prints("Type `help`")
        await self.on("desk", "Ada", "sign-out-others")
        await eventually(lambda: playing.status == 1, "the terminal to stop")
        for client in (await playing.finish(), await self.on("laptop", "Ada", "list", status=1)):
            self.assertRegex(
                client.err, "(?s)signed out.*sign-up.*deleted one cannot.*sign-in CODE"
            )
        await self.on("laptop", "Ada", "sign-up")
        self.assertNotIn(table, (await self.on("laptop", "Ada", "list")).out)

    async def test_localhost_is_the_same_player_as_its_address(self):
        await self.assert_seated(await self.seat_ada(), "desk", "Ada", host="localhost")

    async def test_a_token_that_an_earlier_release_kept_for_localhost_is_found(self):
        ada = await self.server.player("Ada")
        table = await ada.create("slop")
        key = f"ws://localhost:{self.server.port}/v1/ws\nAda".encode()
        folder = self.folder / "old/dicehall"
        folder.mkdir(parents=True)
        (folder / f"{hashlib.sha256(key).hexdigest()[:32]}.token").write_text(ada.token + "\n")
        for host in ("localhost", "127.0.0.1"):
            await self.assert_seated(table, "old", "Ada", host=host)

    async def test_a_history_or_a_mistyped_name_signs_nobody_up(self):
        self.assertIn("no game yet", (await self.on("desk", "Ada", "history")).out)
        await self.on("desk", "Ada", "link", status=2)
        self.assertNotIn("Ada", (await self.server.admin("players")).out)

    async def test_the_lobby_links_a_device_and_renames(self):
        ada = await Window(self, "Ada").open(self.server)
        await ada.shows("My name and devices")
        await ada.press("Up", "Up", "Enter", "Enter")
        code = (await ada.shows(r"Link code: (\S+)"))[1]
        self.assertEqual(
            (await (await self.server.connect()).do("hello", code=code))["name"], "Ada"
        )
        await ada.press("Escape")
        await ada.shows("> Link another device")
        await ada.press("Down", "Down", "Enter", "Countess", "Enter")
        await ada.shows("You are Countess", "DICEHALL +Countess at")
