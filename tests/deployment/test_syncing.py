"""What the server asks of the disk, as strace sees it."""

import re
import shutil

from harness import BIN, EndToEnd


class Syncing(EndToEnd):
    async def test_every_new_folder_above_a_new_store_is_synced(self):
        await self.serve()
        await self.command("--data", "data", "backup", "copy")
        strace = (shutil.which("strace"), "-y", "-e", "trace=fsync", BIN / "dicehall-server")
        taken = f"127.0.0.1:{(await self.serve(data='other')).port}"
        for top, status, *arguments in (("a", 0, "restore", "copy"), ("b", 1, "--listen", taken)):
            traced = await self.spawn(*strace, "--data", f"{top}/new/data", *arguments)
            synced = re.findall(r"fsync\(\d+<(.*)>\) += 0", (await self.ends(traced, status)).err)
            for folder in (".", top, f"{top}/new", f"{top}/new/data"):
                self.assertIn(str((self.folder / folder).resolve()), synced)
