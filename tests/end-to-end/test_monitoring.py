"""The metrics, the log and the health check."""

import collections
import json
import re

from harness import SECRET, EndToEnd
from wire import events


class Monitoring(EndToEnd):
    async def test_the_metrics_count_what_a_game_did(self):
        server = await self.serve()
        names = set(await server.metrics())
        ada = await server.player()
        table = await ada.create("slop", bots=["simple"])
        await ada.play(table)
        await ada.act(await ada.create("chuck", practice={"seed": 1}), "roll")
        await ada.ask("act", table=table, action="roll")
        await ada.ask("no-such-request")

        metrics = await server.metrics()
        updates = [json.loads(line) for line in (await server.log(table))[1:]]
        faces = collections.Counter(
            die for update in updates for roll in events(update, "rolled") for die in roll["dice"]
        )
        expected = {f'dicehall_die_faces_total{{face="{n}"}}': faces[n] for n in range(1, 7)} | {
            "dicehall_actions_total": len(updates) + 1,
            "dicehall_action_seconds_count": len(updates) + 1,
            'dicehall_refusals_total{code="illegal_action"}': 1,
            'dicehall_refusals_total{code="bad_request"}': 1,
            "dicehall_tables": 1,
            "dicehall_ready": 1,
        }
        self.assertEqual({name: metrics[name] for name in expected}, expected)
        self.assertGreaterEqual(metrics["dicehall_connections"], 2)
        self.assertGreater(metrics["dicehall_commit_seconds_sum"], 0)
        self.assertEqual(set(metrics), names, "play must add no series")

    async def test_a_private_port_takes_the_metrics_and_administration_away(self):
        flags = ("--private-listen", "127.0.0.1:0", "--admin-secret", SECRET)
        server = await self.serve(*flags)
        port = int((await server.program.prints(r"metrics on http://127.0.0.1:(\d+)/metrics"))[1])
        self.assertIn("dicehall_tables", await server.metrics(port))
        self.assertEqual((await server.http("/metrics"))[0], 404)
        self.assertEqual((await server.http("/", port=port))[0], 404)
        await server.admin("tables", status=1)
        await server.admin("tables", "--private-listen", f"127.0.0.1:{port}")

    async def test_a_json_log_is_one_object_a_line_and_holds_no_secret(self):
        flags = ("--log-format", "json", "--log-level", "debug", "--password", "open-sesame")
        server = await self.serve(*flags, "--admin-secret", SECRET)
        ada = await server.connect()
        await ada.do("hello", name="Ada", password="open-sesame")
        await ada.play(await ada.create("slop", bots=["simple"]))
        headers = {"Authorization": f"Bearer {SECRET}"}
        status, _ = await server.http("/v1/admin", "POST", headers, b'"\n\xff\x1b')
        self.assertEqual(status, 400)
        program = server.program
        await server.stop()
        entries = [json.loads(line) for line in program.err.splitlines()]
        self.assertEqual({tuple(entry)[:3] for entry in entries}, {("time", "level", "message")})
        self.assertTrue(any("admin request" in entry["message"] for entry in entries))
        self.assertIsNone(re.search(f"[0-9a-f]{{64}}|open-sesame|{SECRET}", program.err))

    async def test_a_failure_to_start_is_logged_in_the_same_format(self):
        await self.serve()
        refused = await self.command("--data", "data", "--log-format", "json", status=1)
        self.assertIn("in use", json.loads(refused.err)["message"])

    async def test_health_exits_0_only_while_a_server_is_ready(self):
        server = await self.serve(port=self.reserve_port())
        self.assertEqual((await self.command("health", "--listen", server.listen)).out, "ok\n")
        await server.stop()
        gone = await self.command("health", "--listen", server.listen, status=1)
        self.assertIn(server.listen, gone.err)
