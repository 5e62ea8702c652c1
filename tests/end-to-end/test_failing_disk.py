"""Writes that really fail, because the server's limit on file size is set to zero."""

import resource

from harness import EndToEnd
from wire import check_proofs, message


class FailingDisk(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada, self.bob = await self.server.player("Ada"), await self.server.player("Bob")
        self.table = await self.ada.create("chuck")
        self.joined = await self.bob.do("watch", table=self.table)

        self.limits = resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (0, self.limits[1]))
        self.roll = message("act", table=self.table, action="roll", step=0)
        self.assert_refused(await self.ada.exchange(self.roll), "unavailable")

    async def test_requests_are_refused_and_the_server_is_healthy_but_not_ready(self):
        for kind in ("watch", "stats"):
            self.assert_refused(await self.bob.ask(kind, table=self.table), "unavailable")
        stranger = await self.server.connect()
        self.assert_refused(await stranger.ask("hello", name="Cy"), "unavailable")
        for path, status in (
            ("/healthz", 200),
            ("/readyz", 503),
            (f"/v1/tables/{self.table}/log", 503),
        ):
            self.assertEqual((await self.server.http(path))[0], status, path)
        self.assertEqual((await self.server.http("/readyz", "OPTIONS"))[0], 503)
        await self.server.kill()

    async def test_what_was_not_written_was_never_announced(self):
        await self.server.kill()
        for client in (self.ada, self.bob):
            await client.close_code()
            self.assertEqual(client.updates[self.table], {})
        await self.server.start()
        ada = await self.server.player(token=self.ada.token)
        joined = await ada.do("join", table=self.table)
        self.assertEqual((joined["seq"], joined["commit"]), (0, self.joined["commit"]))
        self.assertEqual((await ada.exchange(self.roll))["seq"], 1)

    async def test_play_goes_on_when_it_is_writable_and_a_retry_is_applied_once(self):
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, self.limits)
        await self.server.answers("/readyz", 200)
        self.assertEqual((await self.ada.exchange(self.roll))["seq"], 1)
        self.assertEqual((await self.ada.act(self.table, "roll", step=1))["seq"], 2)
        await self.bob.update(self.table, 2)
        self.assertEqual([m["seq"] for m in self.bob.heard if m["type"] == "update"], [1, 2])

        await self.server.kill()
        await self.server.start()
        log = await self.server.log(self.table)
        self.assertEqual(log[1:], list(self.bob.updates[self.table].values()))
        self.assertEqual(check_proofs(log), 2)
