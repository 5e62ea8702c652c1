"""A data directory that an earlier release left."""

import shutil

import released
from harness import EndToEnd


class ReleasedSqlite(released.ReleasedStore, EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        shutil.unpack_archive(released.STORES / "sqlite.tar.gz", self.folder / "data")
        self.expected = released.expected_of("sqlite")
        self.server = await self.serve(*released.AGELESS)
