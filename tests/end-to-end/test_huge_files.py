"""`replay` and `dice-test` read a file of any size in little memory."""

import resource

from harness import SANITIZED, EndToEnd


def cap_memory():
    if not SANITIZED:  # A sanitizer reserves terabytes of addresses.
        resource.setrlimit(resource.RLIMIT_AS, (1_000_000 * 1024,) * 2)


class HugeFiles(EndToEnd):
    async def read(self, command, text, status):
        (self.folder / "huge").write_text(text)
        program = await self.spawn("dicehall-server", *command, "huge", preexec_fn=cap_memory)
        return await self.ends(program, status)

    async def test_blank_lines_are_counted_and_not_kept(self):
        for command in (["replay"], ["dice-test", "--from"]):
            with self.subTest(command):
                refused = await self.read(command, "\n" * 50_000_000 + "2.5\n", status=2)
                self.assertIn("huge:50000001: ", refused.err)

    async def test_an_endless_line_is_refused_with_the_limit(self):
        for command, text in (
            (["replay"], "[" + "0," * 20_000_000),
            (["dice-test", "--from"], "1" * 40_000_000),
        ):
            with self.subTest(command):
                refused = await self.read(command, text, status=2)
                self.assertIn("huge:1: the line is longer than 4 MiB", refused.err)
