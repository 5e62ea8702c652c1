"""Runs the real programs, which are in the directory that DICEHALL_BIN names."""

import asyncio
import contextlib
import http.client
import inspect
import os
import re
import signal
import socket
import tempfile
import time
import unittest
from pathlib import Path

from wire import PATIENCE, Client

BIN = Path(os.environ["DICEHALL_BIN"]).resolve()
SANITIZED = os.environ.get("DICEHALL_SANITIZED") == "1"
ROOT = Path(__file__).resolve().parents[2]
SECRET = "known-only-to-the-operator"
SANITIZER_REPORT = re.compile(r"\w+Sanitizer|runtime error:")


async def eventually(condition, what):
    """Polls a plain or async function until it returns something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while True:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        await asyncio.sleep(0.01)


def accepts_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    """A child process, with what it has printed so far."""

    def __init__(self, process):
        self.process = process
        self.signalled = False
        self._out, self._err = bytearray(), bytearray()
        self._done = asyncio.gather(
            self._collect(process.stdout, self._out),
            self._collect(process.stderr, self._err),
            process.wait(),
        )

    @staticmethod
    async def _collect(stream, collected):
        while chunk := await stream.read(65536):
            collected += chunk

    @property
    def out(self):
        return self._out.decode(errors="surrogateescape")

    @property
    def err(self):
        return self._err.decode(errors="surrogateescape")

    @property
    def status(self):
        return self.process.returncode

    def __str__(self):
        return f"status {self.status}\nstdout: {self.out[-2000:]}\nstderr: {self.err[-8000:]}"

    def type(self, text):
        self.process.stdin.write(text.encode())

    def signal(self, number):
        self.signalled = True
        os.kill(self.process.pid, number)

    async def prints(self, pattern):
        await eventually(lambda: self._done.done() or re.search(pattern, self.out), pattern)
        found = re.search(pattern, self.out)
        assert found, f"it ended without printing {pattern}: {self}"
        return found

    async def finish(self, text=""):
        """Types the last of the input and waits for the end."""
        if text:
            self.type(text)
        self.process.stdin.close()
        await asyncio.wait([self._done], timeout=PATIENCE)
        assert self._done.done(), f"it did not end: {self}"
        return self

    async def clean_up(self):
        if self.status is None:
            with contextlib.suppress(ProcessLookupError):
                self.signal(signal.SIGKILL)
        await self.finish()
        assert not SANITIZER_REPORT.search(self.err), f"a sanitizer reported: {self}"
        assert self.status >= 0 or self.signalled, f"it crashed: {self}"


class Server:
    """A server on loopback that can be stopped and started again on the same data."""

    def __init__(self, test, flags, data, port):
        self.test, self.flags, self.data = test, flags, data
        self.listen = f"127.0.0.1:{port}"
        self.program, self.env = None, {}

    async def start(self, *more_flags):
        # Given as variables, these defaults yield to a test's flags.
        defaults = {"DICEHALL_BOT_DELAY_MS": "0", "DICEHALL_TURN_SECONDS": "0"}
        defaults |= {"DICEHALL_RATE_LIMIT": "0", "DICEHALL_HELLO_SECONDS": "0"}
        flags = ["--listen", self.listen, "--data", self.data, *self.flags, *more_flags]
        self.program = await self.test.spawn("dicehall-server", *flags, env=defaults | self.env)
        self.test.addAsyncCleanup(self._stop_if_current, self.program)
        ready = await self.program.prints(r"\Alistening on (ws://127\.0\.0\.1:(\d+)/v1/ws)\n")
        self.url, self.port, self.pid = ready[1], int(ready[2]), self.program.process.pid
        return self

    async def _stop_if_current(self, program):
        if program is self.program:
            await self.stop()

    async def stop(self, number=signal.SIGTERM):
        program, self.program = self.program, None
        assert program.status is None, f"the server died: {program}"
        program.signal(number)
        await program.finish()
        expected = -number if number == signal.SIGKILL else 0
        assert program.status == expected, f"the server ended badly: {program}"

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def freeze(self):
        def is_frozen():
            threads = Path(f"/proc/{self.pid}/task").glob("*/status")
            return all("\nState:\tT" in status.read_text() for status in threads)

        self.program.signal(signal.SIGSTOP)
        await eventually(is_frozen, "the server to freeze")

    def thaw(self):
        self.program.signal(signal.SIGCONT)

    async def connect(self, **options):
        client = await Client.connect(self.url, **options)
        self.test.addAsyncCleanup(client.drop)
        return client

    async def player(self, name="Ada", token=None):
        return await (await self.connect()).hello(name, token)

    async def http(self, path, method="GET", headers=None, body=None, port=None):
        """Returns the status and the body."""

        def fetch():
            link = http.client.HTTPConnection("127.0.0.1", port or self.port, timeout=PATIENCE)
            with contextlib.closing(link):
                link.request(method, path, body, headers=headers or {})
                response = link.getresponse()
                return response.status, response.read().decode()

        return await asyncio.to_thread(fetch)

    async def answers(self, path, status):
        async def matches():
            return (await self.http(path, "HEAD"))[0] == status

        await eventually(matches, f"{status} from {path}")

    async def log(self, table):
        """A table's log as lines: the description first, so that update N is line N."""
        status, body = await self.http(f"/v1/tables/{table}/log")
        assert status == 200, f"no log of {table}: {status} {body}"
        return body.removesuffix("\n").split("\n")

    async def metrics(self, port=None):
        """Each sample's value, by its name and labels."""
        status, page = await self.http("/metrics", port=port)
        assert status == 200, page
        samples = (line.split() for line in page.splitlines() if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    async def admin(self, *arguments, status=0, secret=SECRET):
        """Runs `dicehall-server admin` against a server that was given SECRET."""
        env = {"DICEHALL_LISTEN": f"127.0.0.1:{self.port}", "DICEHALL_ADMIN_SECRET": secret}
        return await self.test.command("admin", *arguments, status=status, env=env)

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.pid}/fd"))


class EndToEnd(unittest.IsolatedAsyncioTestCase):
    """Fails a test if a program crashes, a sanitizer reports, or a server does not stop cleanly."""

    programs = BIN

    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)  # It would slow the load several times over.
        folder = tempfile.TemporaryDirectory(prefix="dicehall-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    async def spawn(self, name, *arguments, env=None, **options):
        """Starts one of the two programs, or another by its whole path."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DICEHALL_")}
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            self.programs / name,
            *map(str, arguments),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=self.folder,
            env=inherited | {"XDG_STATE_HOME": str(self.folder / "state")} | (env or {}),
            **options,
        )
        program = Program(process)
        self.addAsyncCleanup(program.clean_up)
        return program

    async def serve(self, *flags, data="data", port=0):
        return await Server(self, flags, self.folder / data, port).start()

    async def command(self, *arguments, status=0, typed="", env=None):
        """Runs `dicehall-server` to its end."""
        program = await self.spawn("dicehall-server", *arguments, env=env)
        return await self.ends(program, status, typed)

    async def terminal(self, url, name, *arguments):
        """Starts `dicehall` in a pipe."""
        return await self.spawn("dicehall", "--server", url, "--name", name, *arguments)

    async def ends(self, program, status=0, typed=""):
        await program.finish(typed)
        self.assertEqual(program.status, status, str(program))
        return program

    def reserve_port(self):
        """A port that refuses connections, and that only a server told to use it will take."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def assert_refused(self, answer, code):
        self.assertEqual((answer["type"], answer.get("code")), ("error", code), answer)
        self.assertTrue(answer["message"])
