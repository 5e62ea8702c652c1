"""A database that an earlier release left, and its data directory moved into a new one."""

import gzip
import shutil

import released
from harness import SECRET, eventually
from services import WithCluster, WithPostgres, installed


async def load_dump(test):
    dump = gzip.decompress(
        (released.STORES / test.release / "postgres.sql.gz").read_bytes()
    ).decode()
    psql = await test.spawn(installed("psql"), "-X", "-v", "ON_ERROR_STOP=1", test.postgres.url)
    await test.ends(psql, typed=dump)
    test.expected = released.expected_of(test.release, "postgres")


async def serve_folded(test):
    flags = ("--database", test.postgres.url, "--admin-secret", SECRET)
    server = await test.serve(*flags, *released.AGELESS)

    async def is_folded():
        rows = "dicehall.updates JOIN dicehall.tables ON id = table_id WHERE ended IS NOT NULL"
        return await test.postgres.sql(f"SELECT count(*) FROM {rows}") == "0"

    await eventually(is_folded, "the finished games to be folded")
    return server


class OnOneServer(released.ReleasedStore, WithPostgres):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        await load_dump(self)
        self.server = await serve_folded(self)


class InACluster(released.ReleasedStore, WithCluster):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        await load_dump(self)
        # The dump's lease is as good as ended, whatever this machine's clock says.
        await self.postgres.sql("UPDATE dicehall.leases SET expires = now()")
        owner = await self.node(*released.AGELESS)

        async def has_taken_over():
            unlisted = "dicehall.tables LEFT JOIN dicehall.listings ON id = table_id"
            unlisted += " WHERE ended IS NULL AND table_id IS NULL"
            return await self.postgres.sql(f"SELECT count(*) FROM {unlisted}") == "0"

        await eventually(has_taken_over, f"the node on port {owner.port} to take the tables")
        self.server = await self.node(*released.AGELESS)


class Migrated(released.ReleasedStore, WithPostgres):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        shutil.unpack_archive(
            released.STORES / self.release / "sqlite.tar.gz", self.folder / "data"
        )
        await self.command("--data", "data", "--database", self.postgres.url, "migrate")
        self.expected = released.expected_of(self.release, "sqlite")
        self.server = await serve_folded(self)


class SecondOnOneServer(released.SecondRelease, OnOneServer):
    pass


class SecondInACluster(released.SecondRelease, InACluster):
    pass


class SecondMigrated(released.SecondRelease, Migrated):
    pass
