"""Commands whose output cannot be written."""

from harness import BIN, ROOT, EndToEnd

ARENA = ("arena", "--game", "pig", "--games", 2)


class LostOutput(EndToEnd):
    async def run_with(self, redirection, name, *arguments, status=1):
        shell = ("/bin/sh", "-c", f'exec "$@" {redirection}', "sh")
        return await self.ends(await self.spawn(*shell, BIN / name, *arguments), status)

    async def test_every_kind_of_command_says_so_once_and_fails(self):
        server = await self.serve()
        for command in (
            ("dicehall-server", "--version"),
            ("dicehall-server", "completion"),
            ("dicehall-server", "dice-test", "--raw"),
            ("dicehall-server", "dice-test", "--from", ROOT / "tests/cases/dice-test/even.rolls"),
            (
                "dicehall-server",
                "slop",
                ROOT / "tests/cases/transcripts/seeded.properties",
                "--auto",
            ),
            ("dicehall-server", *ARENA, "--csv"),
            ("dicehall", "--help"),
            ("dicehall", "--server", server.url, "leaderboard", "--json"),
        ):
            with self.subTest(command):
                said = f"{command[0]}: cannot write to standard output: No space left on device\n"
                self.assertEqual((await self.run_with(">/dev/full", *command)).err.count(said), 1)

    async def test_a_closed_output_is_not_replaced_by_a_socket(self):
        server = await self.serve()
        run = await self.run_with(">&-", "dicehall", "--server", server.url, "games")
        self.assertIn("cannot write to standard output: Bad file descriptor", run.err)

    async def test_an_arena_fails_if_it_cannot_save_a_game(self):
        save = (*ARENA, "--strategies", "hold20,hold25", "--save", "logs", "--save-games", 1)
        await self.command(*save)
        [log] = (self.folder / "logs").glob("*")
        log.unlink()
        log.symlink_to("/dev/full")
        self.assertIn("No space left", (await self.command(*save, status=2)).err)
