"""The metrics, as Prometheus's own checker sees them."""

import shutil

from harness import EndToEnd


class Promtool(EndToEnd):
    async def test_it_finds_no_fault(self):
        server = await self.serve()
        ada = await server.player()
        await ada.play(await ada.create("slop", bots=["simple"]))
        _, page = await server.http("/metrics")
        self.assertIn("dicehall_action_seconds_bucket", page)
        await self.ends(await self.spawn(shutil.which("promtool"), "check", "metrics"), typed=page)
