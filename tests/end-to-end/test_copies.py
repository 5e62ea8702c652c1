"""A data directory that is put back with `cp`, which tells the server nothing."""

import contextlib
import sqlite3

import copies
from harness import EndToEnd


class SqliteCopies(copies.Copies, EndToEnd):
    async def serve_the_store(self):
        return await self.serve()

    async def sql(self, statement):
        file = self.folder / "data/dicehall.sqlite3"
        with contextlib.closing(sqlite3.connect(file)) as store, store:
            store.execute(statement)

    async def shell(self, line):
        await self.ends(await self.spawn("/bin/sh", "-ec", line))

    async def test_a_directory_copied_while_serving_and_put_back_after_a_crash(self):
        for put_back in ("rm -r data; cp -a copy data", "cp -a copy/* data/"):
            await self.sit_down()
            await self.server.freeze()
            await self.shell("cp -a data copy")
            self.server.thaw()
            revealed = await self.roll()
            await self.server.kill()
            await self.shell(put_back)
            await self.assert_no_secret_comes_again(revealed)
            await self.server.stop()
            await self.shell("rm -r data copy")

    async def test_the_one_file_written_over_in_place(self):
        await self.sit_down()
        await self.server.stop()
        await self.shell("cp data/dicehall.sqlite3 copy")
        await self.server.start()
        revealed = await self.roll()
        await self.server.stop()
        await self.shell("cp copy data/dicehall.sqlite3")
        await self.assert_no_secret_comes_again(revealed)
