"""The terminal client in a real pseudo-terminal, whose screen tmux reads back."""

import asyncio
import re
import shlex

from harness import BIN, eventually

# The shell around the client reports its status, and whether it left the terminal as it found it.
WRAPPER = """
before=$(stty -g); trap : INT; "$@"; status=$?
[ "$before" = "$(stty -g)" ] && echo "restored, status $status"; read -r _
"""


class Window:
    def __init__(self, test, name):
        self.test, self.name = test, name
        self.screen = ""

    async def open(self, server, *arguments, **environment):
        variables = {"LC_ALL": "C.UTF-8", "XDG_STATE_HOME": self.test.folder, "NO_COLOR": ""}
        command = ["env", *(f"{k}={v}" for k, v in (variables | environment).items())]
        command += ["sh", "-c", WRAPPER, "sh", str(BIN / "dicehall"), "--server", server.url]
        command += [*(["--name", self.name] if self.name else []), *arguments]
        await self.tmux("new-session", "-d", "-x", "80", "-y", "24", shlex.join(command))
        self.test.addAsyncCleanup(self.tmux, "kill-server")
        return self

    async def tmux(self, *arguments):
        process = await asyncio.create_subprocess_exec(
            *("tmux", "-u", "-f", "/dev/null", "-S", self.test.folder / str(id(self)), *arguments),
            stdout=asyncio.subprocess.PIPE,
        )
        output, _ = await process.communicate()
        assert process.returncode == 0, f"tmux {arguments} failed"
        return output.decode()

    async def press(self, *keys):
        await self.tmux("send-keys", *keys)

    async def shows(self, *patterns):
        """Waits until the screen matches them all, and gives the match of the first."""

        async def matches():
            self.screen = await self.tmux("capture-pane", "-p")
            return all(re.search(pattern, self.screen, re.M) for pattern in patterns)

        try:
            await eventually(matches, patterns)
        except AssertionError as error:
            raise AssertionError(f"{error}; the screen is:\n{self.screen}") from None
        return re.search(patterns[0], self.screen, re.M)

    async def with_styles(self):
        return await self.tmux("capture-pane", "-p", "-e")
