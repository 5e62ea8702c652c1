"""Logins from the operator's site, and what that site's pages may do."""

import shlex
import sys

from harness import ROOT, SECRET, EndToEnd, eventually
from logins import SITES, assert_only_good_tokens_get_in, flags_for, log_in
from test_page_files import Visit

BY_SECRET, BY_RSA, BY_CURVE = SITES


class Logins(EndToEnd):
    async def test_only_good_tokens_get_in_by_each_kind_of_key(self):
        players = set()
        for site in SITES:
            server = await self.serve(*flags_for(self, site))
            players.add((await assert_only_good_tokens_get_in(self, server, site))["player"])
            self.assertNotIn("eyJ", server.program.err)
            await server.kill()
        self.assertEqual(len(players), 1, "a new key changes nobody's player")

    async def test_a_server_without_a_key_takes_none(self):
        client = await (await self.serve()).connect()
        for jwt in (BY_SECRET["good"], BY_SECRET["bad"]["none"]):
            self.assertIn("takes no logins", (await client.ask("hello", jwt=jwt))["message"])

    async def test_a_key_is_read_as_editors_save_it(self):
        for encoding, newline in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("ascii", "\n")):
            (self.folder / "key").write_text("\n" + BY_CURVE["key"], encoding, newline=newline)
            server = await self.serve("--jwt-key", "key")
            await log_in(server, BY_CURVE["good"])
            await server.stop()

    async def test_unsafe_or_idle_flags_are_refused(self):
        (self.folder / "public").write_text(BY_RSA["key"])
        (self.folder / "text").write_text(BY_SECRET["key"])
        secret = ("--jwt-secret", BY_SECRET["key"])
        for flags, cause in (
            (("--jwt-secret", "short"), "32 characters"),
            (("--jwt-secret=" + BY_RSA["key"],), "give it as --jwt-key"),
            (("--jwt-secret", f'"{BY_SECRET["key"]}"'), "in quotes"),
            (("--jwt-key", "text"), "no public key"),
            (("--jwt-key", "missing"), "missing"),
            (("--jwt-key", "public", "--jwt-algorithm", "HS256"), "is for RS256, RS384, RS512"),
            ((*secret, "--jwt-algorithm", "none"), "is for HS256"),
            ((*secret, "--jwt-key", "public"), "not both"),
            ((*secret, "--guests", "some"), "all, casual or none"),
            ((*secret, "--login-url", "javascript:alert(1)"), "not an address"),
            (("--guests", "none"), "need --jwt-secret"),
            (("--allow-origin", "example.org"), "not an origin"),
            (("--allow-origin", "https://example.org/dice"), "not an origin"),
            (("--allow-origin", "https://a;script-src"), "not an origin"),
        ):
            with self.subTest(flags):
                self.assertIn(cause, (await self.command(*flags, status=2)).err)

    async def test_the_terminal_takes_a_token_from_the_environment_and_keeps_none(self):
        flags = (*flags_for(self, BY_RSA), "--guests", "none", "--admin-secret", SECRET)
        server = await self.serve(*flags, "--password", "sesame", port=self.reserve_port())

        def terminal(jwt, *arguments):
            return self.spawn(
                "dicehall", "--server", server.url, *arguments, env={"DICEHALL_JWT": jwt}
            )

        refused = await self.ends(await terminal("", "list"), 1)
        self.assertRegex(refused.err, "takes no guests.*DICEHALL_JWT")
        refused = await self.ends(await terminal(BY_RSA["bad"]["expired"], "list"), 1)
        self.assertIn("the JWT has expired", refused.err)

        ada = await terminal(BY_RSA["good"] + "\n", "play", "pig", "--bots", "hold20")
        await ada.prints("Your turn")
        await server.kill()
        await server.start()
        ada.type("roll\n")
        await ada.prints("Ada rolls")
        self.assertIn("Login: user-7", (await server.admin("player", "--sub", "user-7")).out)
        for command in (("rename", "Eve"), ("link",), ("recovery-key",), ("sign-up",)):
            refused = await (await terminal(BY_RSA["good"], *command)).finish()
            self.assertEqual((bool(refused.status), refused.out), (True, ""))
            self.assertRegex(refused.err, "login|DICEHALL_JWT")

        program = shlex.join([sys.executable, str(ROOT / "bots/programs/simple.py")])
        flags = ("bot", "--program", program, "--house-seconds", 0, "--games", 1)
        self.assertIn(
            "a login of its own", (await self.ends(await terminal(BY_RSA["good"], *flags), 2)).err
        )
        self.assertIn(
            "Bob is player", (await self.ends(await terminal(BY_RSA["other"], *flags))).out
        )
        await server.admin("delete", (await log_in(server, BY_RSA["good"])).welcome["player"])
        await eventually(lambda: ada.status, "the deleted player's terminal to end")
        await server.admin("player", "--sub", "user-7", status=1)
        self.assertEqual(list((self.folder / "state").rglob("*.token")), [])

    async def test_the_terminal_gives_its_token_to_no_server_that_a_link_names(self):
        server = await self.serve(*flags_for(self, BY_SECRET), "--guests", "none")
        link = f"http://127.0.0.1:{server.port}/#/table/K7QM-2XWD"
        joining = await self.spawn(
            "dicehall", "join", link, env={"DICEHALL_JWT": BY_SECRET["good"]}
        )
        self.assertRegex((await self.ends(joining, 1)).err, "(?s)is not sent.*takes no guests")


class OtherSites(EndToEnd):
    FRIEND = "https://friend.example"

    async def test_an_allowed_origin_reads_every_route_but_the_operators(self):
        flags = ("--allow-origin", "HTTPS://Friend.example:443/, http://localhost:5173")
        server = await self.serve(*flags, "--admin-secret", SECRET, "--password", "sesame")
        asks = {
            "Access-Control-Request-Method": "GET",
            "Access-Control-Request-Headers": "authorization",
        }
        for path, status in (
            ("/v1/games", 200),
            ("/js/dicehall.js", 200),
            ("/v1/leaderboard", 401),
        ):
            for origin, allowed in ((self.FRIEND, self.FRIEND), (self.FRIEND + ".evil", None)):
                answer = Visit(server).get(path, {"Origin": origin})
                self.assertEqual(
                    (answer.status, answer.headers["Access-Control-Allow-Origin"]),
                    (status, allowed),
                )
                self.assertIn("Origin", answer.headers.get_all("Vary"))
                self.assertIsNone(answer.headers["Access-Control-Allow-Credentials"])
            preflight = Visit(server).get(path, {"Origin": self.FRIEND} | asks, "OPTIONS")
            self.assertEqual(preflight.status, 200)
            self.assertIn("Authorization", preflight.headers["Access-Control-Allow-Headers"])

        operator = {"Origin": self.FRIEND, "Authorization": f"Bearer {SECRET}"}
        for path, method in (("/v1/admin", "OPTIONS"), ("/v1/admin", "POST"), ("/metrics", "GET")):
            answer = Visit(server).get(path, operator | asks, method)
            self.assertIsNone(answer.headers["Access-Control-Allow-Origin"])
        self.assertEqual(
            (await server.http("/v1/admin", "POST", operator, '{"type":"orders"}'))[0], 403
        )

    async def test_only_allowed_origins_may_frame_the_page(self):
        for flags, framers in (
            (("--public-url", "https://dice.example.org"), "'none'"),
            (("--allow-origin", self.FRIEND, "--allow-origin", "null"), self.FRIEND),
            (("--allow-origin", "*"), "*"),
        ):
            server = await self.serve(*flags)
            policy = Visit(server).get("/").headers["Content-Security-Policy"]
            self.assertEqual(policy.partition("; frame-ancestors ")[2], framers)
            await server.stop()
