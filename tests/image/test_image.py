"""The image that scripts/build-image made, run by buildah on this machine's network."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

from game_folder import EDITED, TWENTY, folder_with
from harness import EndToEnd, eventually
from wire import Client

IMAGE = "localhost/dicehall"
USER = 10001


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


def descendants(pid):
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, children.read_text().split()):
            yield child
            yield from descendants(child)


class Image(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.config = json.loads(buildah("inspect", "--type=image", IMAGE))["Docker"]["config"]
        self.container = buildah("from", "--pull-never", IMAGE)
        self.addCleanup(buildah, "rm", self.container)
        # buildah would mount a volume of its own over ours.
        buildah("config", "--volume", "/data-", self.container)
        self.volume = self.folder / "volume"
        self.volume.mkdir()
        os.chown(self.volume, USER, USER)
        self.games = folder_with(self, twenty=TWENTY)
        self.listen = f"127.0.0.1:{self.reserve_port()}"

    async def run_inside(self, *command):
        options = ["--isolation=chroot", f"--volume={self.volume}:/data"]
        options += [f"--volume={self.games}:/games:ro"]
        options += [f"--env=DICEHALL_LISTEN={self.listen}", "--env=DICEHALL_BOT_DELAY_MS=0"]
        return await self.spawn(shutil.which("buildah"), "run", *options, self.container, *command)

    async def start(self):
        self.running = await self.run_inside(*self.config["Entrypoint"])
        url = (await self.running.prints(r"listening on (\S+)"))[1]
        *_, self.pid = descendants(self.running.process.pid)
        client = await Client.connect(url)
        self.addAsyncCleanup(client.drop)
        return client

    async def stop(self):
        os.kill(self.pid, signal.SIGTERM)
        await self.ends(self.running)

    async def check_health(self, status):
        await self.ends(await self.run_inside(*self.config["Healthcheck"]["Test"][1:]), status)

    async def test_a_game_outlives_the_container(self):
        ada = await (await self.start()).hello("Ada")
        self.assertEqual(os.stat(f"/proc/{self.pid}").st_uid, USER)
        await self.check_health(0)
        table = await ada.create("slop", bots=["simple"])
        await ada.act(table, "roll")
        await self.stop()
        self.assertEqual(await ada.close_code(), 1001)
        await self.check_health(1)

        again = await (await self.start()).hello(None, ada.token)
        await again.do("join", table=table, since=0)
        await again.play(table)
        self.assertEqual(again.updates[table][1], ada.updates[table][1])
        await self.stop()

        root = Path(buildah("mount", self.container))
        written = [path for path in root.rglob("*") if path.lstat().st_uid == USER]
        self.assertEqual(written, [root / "data"], "the root file system could not be read-only")

    async def test_a_script_in_the_games_folder_outlasts_an_edit_and_a_kill(self):
        ada = await (await self.start()).hello("Ada")
        table = await ada.create("twenty", bots=["random"])
        await ada.act(table, "roll")
        (self.games / "twenty.lua").write_text(EDITED)

        async def has_the_edit():
            return (await ada.do("games"))["games"][-1]["title"] == "Twenty again"

        await eventually(has_the_edit, "the edit")
        os.kill(self.pid, signal.SIGKILL)
        await self.running.finish()
        ada = await (await self.start()).hello(None, ada.token)
        await ada.do("join", table=table)
        self.assertEqual((await ada.play(table))["seq"], 6)
        await self.stop()

    async def test_it_has_a_volume_and_no_compiler_or_source(self):
        self.assertEqual(list(self.config["Volumes"]), ["/data"])
        root = Path(buildah("mount", self.container))
        for path in ("src", "usr/bin/g++", "usr/bin/cmake", "usr/include/boost"):
            self.assertFalse((root / path).exists(), path)
