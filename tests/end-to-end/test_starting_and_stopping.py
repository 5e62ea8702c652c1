"""Flags, environment variables, health checks and signals."""

import re
import signal
import socket

from harness import ROOT, EndToEnd


class StartingAndStopping(EndToEnd):
    async def test_variables_set_the_server_up_and_flags_override_them(self):
        env = {"DICEHALL_LISTEN": "127.0.0.1:0", "DICEHALL_DATA": "kept"}
        env |= {"DICEHALL_TURN_SECONDS": "7000", "DICEHALL_MAX_NAME_LENGTH": "1"}
        server = await self.spawn("dicehall-server", "--max-name-length", 3, env=env)
        url = (await server.prints(r"listening on (\S+)\n"))[1]
        self.assertTrue((self.folder / "kept").is_dir())
        for name, status, said in (("Ada", 0, "You are Ada"), ("Adam", 2, "can have 3 char")):
            env = {"DICEHALL_SERVER": url, "DICEHALL_NAME": name}
            client = await self.ends(await self.spawn("dicehall", "play", "slop", env=env), status)
            self.assertIn(said, client.out + client.err)
        server.signal(signal.SIGTERM)
        await self.ends(server)
        self.assertEqual(server.out, f"listening on {url}\n")

    async def test_every_serving_flag_has_a_variable_named_after_it_and_is_in_the_manual(self):
        usage = (await self.command("--help")).out
        flags = set(re.findall(r"^ +--([a-z-]+)", usage, re.M)) - {"version"}
        self.assertIn("turn-seconds", flags)
        manual = (ROOT / "docs/operating.md").read_text()
        for flag in flags:
            self.assertIn("Env:DICEHALL_" + flag.upper().replace("-", "_"), usage)
            self.assertIn(f"`--{flag}", manual)

    async def test_a_bad_flag_is_named_and_exits_2(self):
        for flag, value in (
            ("--no-such-flag", "1"),
            ("--turn-seconds", "soon"),
            ("--trusted-proxy", "10.0.0.0/33"),
            ("--public-url", "dice.example.org"),
            ("--log-format", "xml"),
            ("--rate-limit", "-1"),
            ("--max-tables", "9" * 30),
            ("--keep-days", "nan"),
            ("--log-level", "loud"),
            ("--listen", "127.0.0.1:70000"),
        ):
            with self.subTest(flag):
                env = {"DICEHALL_LISTEN": "127.0.0.1:0"}
                self.assertIn(flag, (await self.command(flag, value, status=2, env=env)).err)

    async def test_a_bad_variable_exits_2(self):
        env = {"DICEHALL_TURN_SECONDS": "soon"}
        refused = await self.command("--listen", "127.0.0.1:0", status=2, env=env)
        self.assertRegex(refused.err, "(?i)turn.seconds")

    async def test_a_port_in_use_exits_1(self):
        address = f"127.0.0.1:{(await self.serve()).port}"
        refused = await self.command("--listen", address, "--data", "other", status=1)
        self.assertIn(f"cannot listen on {address}", refused.err)

    async def test_a_running_server_is_healthy_and_ready(self):
        server = await self.serve()
        self.assertEqual(await server.http("/healthz"), (200, "ok\n"))
        self.assertEqual(await server.http("/readyz"), (200, "ok\n"))

    async def test_sigterm_and_sigint_close_with_1001_exit_0_and_keep_the_game(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            with self.subTest(number.name):
                server = await self.serve(data=number.name)
                ada, stranger = await server.player(), await server.connect()
                table = await ada.create("chuck")
                update = await ada.act(table, "roll")
                await server.stop(number)
                self.assertEqual([await ada.close_code(), await stranger.close_code()], [1001] * 2)
                await server.start()
                back = await server.player(token=ada.token)
                self.assertEqual((await back.do("join", table=table))["state"], update["state"])

    async def test_the_log_says_when_a_store_is_made_and_whether_the_server_is_private(self):
        logs = []
        for flags in ((), ("--password", "pa$$word")):
            server = await self.spawn("dicehall-server", "--listen", "127.0.0.1:0", *flags)
            await server.prints("listening")
            server.signal(signal.SIGTERM)
            logs.append((await self.ends(server)).err)
        store = self.folder.resolve() / "dicehall-data/dicehall.sqlite3"
        self.assertRegex(logs[0], f"warning made a new, empty store.* {re.escape(str(store))}\n")
        self.assertIn("is public", logs[0])
        self.assertIn("is private", logs[1])
        self.assertNotRegex(logs[1], r"warning|pa\$")

    async def test_a_secret_that_was_lost_or_quoted_on_its_way_is_refused(self):
        for flags, env, cause in (
            (["--password", ""], {}, "empty"),
            ([], {"DICEHALL_PASSWORD": ""}, "empty"),
            ([], {"DICEHALL_PASSWORD": "'hunter$2'"}, "quotes"),
            ([], {"DICEHALL_ADMIN_SECRET": '"hunter2-hunter2-hunter2"'}, "quotes"),
        ):
            # So that a server that took the secret would exit too.
            flags += ["--listen", f"127.0.0.1:{self.taken_port()}"]
            refused = await self.command(*flags, env=env, status=2)
            self.assertIn(cause, refused.err)
            self.assertNotIn("hunter", refused.err)

    def taken_port(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        return listener.getsockname()[1]

    async def test_only_serving_and_restoring_make_a_store(self):
        for command in (["check"], ["backup", "copy"]):
            self.assertIn("no store here", (await self.command(*command, status=1)).err)
        self.assertEqual(list(self.folder.iterdir()), [])
