"""The terminal client against the real server."""

import re
from pathlib import Path

from harness import ROOT, EndToEnd, eventually
from wire import check_proofs


def has_unread_input(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return any(
        local.endswith(f":{server.port:04X}") and int(queues.split(":")[1], 16) > 0
        for _, local, _, _, queues, *_ in rows
    )


def statistics(program):
    return re.findall(r" (?:rolled|traversed): \w+-.*", program.out, re.M)


class TerminalClient(EndToEnd):
    async def test_a_private_token_is_kept_for_each_server_and_name(self):
        first, second = await self.serve(), await self.serve(data="second")
        opened = await self.ends(await self.terminal(first.url, "Ada", "play", "slop"))
        table = (await opened.prints(r"Table (\S+):"))[1]
        for server, name, seated in (
            (first, "Bob", False),
            (second, "Ada", False),
            (first, "Ada", True),
        ):
            listing = await self.ends(await self.terminal(server.url, name, "list"))
            self.assertEqual(f"You have a seat at {table}" in listing.out, seated, listing.out)
        tokens = list((self.folder / "state/dicehall").iterdir())
        self.assertEqual([token.stat().st_mode & 0o777 for token in tokens], [0o600] * 3)

    async def test_without_a_server_it_says_how_to_start_one(self):
        url = f"ws://127.0.0.1:{self.reserve_port()}"
        client = await self.ends(await self.terminal(url, "Ada", "play", "slop"), status=1)
        self.assertIn(url, client.err)
        self.assertRegex(client.err, "Start one with .*dicehall-server")

    async def test_bad_usage_exits_2_and_an_unknown_table_exits_1(self):
        server = await self.serve()
        for arguments, status, said in (
            (["--no-such-flag"], 2, "--no-such-flag"),
            (["play", "poker"], 2, "slop"),
            (["play", "slop", "--dice", "11"], 2, "--dice"),
            (["play", "slop", "--properties", "absent.properties"], 2, "absent.properties"),
            (["join", "K7QM-2XWD"], 1, "no table K7QM-2XWD"),
        ):
            with self.subTest(arguments):
                client = await self.terminal(server.url, "Ada", *arguments)
                self.assertIn(said, (await self.ends(client, status)).err)

    async def test_it_outlives_a_killed_server_and_resends_what_was_unanswered(self):
        server = await self.serve(port=self.reserve_port())
        client = await self.terminal(server.url, "Ada", "play", "slop", "--bots", "simple")
        table = (await client.prints(r"Table (\S+):"))[1]
        client.type("roll\n")
        await client.prints("Your turn: toggle")

        await server.freeze()
        try:
            client.type("toggle\n")
            await eventually(lambda: has_unread_input(server), "the toggle to be sent")
        finally:
            await server.kill()
        await client.prints("Reconnecting")
        await server.start()
        await client.prints("Ada reverses the paths")

        await self.ends(client, typed="\n" * 10_000)
        self.assertEqual(client.out.count("Ada reverses the paths"), 1)
        self.assertEqual(
            len(re.findall(r" rolls (a )?\d", client.out)), check_proofs(await server.log(table))
        )
        self.assertEqual(len(statistics(client)), 4)

    async def test_a_property_file_gives_the_same_game_online_as_offline(self):
        server = await self.serve()
        manual = self.folder / "manual.properties"
        manual.write_text((ROOT / "examples/classroom.properties").read_text() + "seed=30006\n")
        for file in (ROOT / "examples/scripted.properties", manual):
            with self.subTest(file.name):
                enters = "\n" * 2000
                offline = await self.command("slop", file, typed=enters)
                online = await self.terminal(
                    server.url, "Ada", "play", "slop", "--properties", file
                )
                await self.ends(online, typed=enters)
                self.assertIn("This is a practice table", online.out)
                self.assertEqual(len(statistics(online)), 4)
                self.assertEqual(statistics(online), statistics(offline))

    async def test_a_property_file_without_seed_or_dice_gets_fair_dice(self):
        server, file = await self.serve(), ROOT / "examples/classroom.properties"
        client = await self.terminal(server.url, "Ada", "play", "slop", "--properties", file)
        await self.ends(client, typed="roll\n")
        self.assertNotIn("practice", client.out)
        self.assertRegex(client.out, r"Ada rolls \d and \d\. \(verified\)")
