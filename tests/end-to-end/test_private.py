"""What HTTP gives away, and to whom."""

import base64

from harness import SECRET, EndToEnd

PASSWORD = "sésame: ouvre-toi"


def basic(password):
    return {"Authorization": "Basic " + base64.b64encode(f"me:{password}".encode()).decode()}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class PrivateServer(EndToEnd):
    async def test_only_members_get_names_logs_and_metrics(self):
        server = await self.serve("--password", PASSWORD, "--admin-secret", SECRET)
        ada = await server.connect()
        welcome = await ada.do("hello", name="Ada", password=PASSWORD)
        table = await ada.create("slop")
        cup = (await ada.do("create_tournament", name="Cup"))["table"]
        await ada.do("enter", table=cup)
        paths = [f"/v1/tables/{table}/log", f"/v1/tables/{cup}/log", "/v1/leaderboard", "/metrics"]
        paths += [f"/v1/tournaments/{cup}{file}" for file in ("", "/standings.csv", "/games.csv")]
        for path in paths:
            for outsider in ({}, basic("guess"), bearer("guess"), {"Authorization": "Basic ?"}):
                status, body = await server.http(path, headers=outsider)
                self.assertEqual(status, 401, (path, outsider))
                self.assertNotIn("Ada", body)
            for member in (basic(PASSWORD), bearer(welcome["token"]), bearer(SECRET)):
                self.assertEqual((await server.http(path, headers=member))[0], 200, (path, member))
        self.assertEqual((await server.http("/v1/tables/0000-0000/log"))[0], 401)
        for path in ("/", "/healthz", "/readyz", "/v1/games"):
            self.assertEqual((await server.http(path))[0], 200)
        await server.admin("ban", welcome["player"])
        self.assertEqual((await server.http(paths[0], headers=bearer(welcome["token"])))[0], 403)

    async def test_wrong_passwords_over_http_run_out_too(self):
        server = await self.serve("--password", PASSWORD, "--guesses-per-ip", 2)
        tries = [await server.http("/metrics", headers=basic(p)) for p in ("a", "b", PASSWORD)]
        self.assertEqual([status for status, _ in tries], [401, 401, 429])


class OpenServer(EndToEnd):
    async def test_a_neighbours_guesses_keep_no_player_from_a_log(self):
        server = await self.serve("--guesses-per-ip", 2)
        ada = await server.player()
        log = f"/v1/tables/{await ada.create('slop', private=True)}/log"
        for _ in range(2):
            self.assertEqual((await server.http("/v1/tables/0000-0000/log"))[0], 404)
        self.assertEqual((await server.http(log))[0], 429)
        self.assertEqual((await server.http(log, headers=bearer("guess")))[0], 429)
        self.assertEqual((await server.http(log, headers=bearer(ada.token)))[0], 200)
