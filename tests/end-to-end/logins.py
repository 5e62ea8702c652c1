"""A site's tokens, as npm's `jose` made them."""

import json

from harness import ROOT

SITES = json.loads((ROOT / "tests/logins.json").read_text())
CAUSES = {
    "forged": "not signed with this server's key",
    "altered": "not signed with this server's key",
    "unsigned": "not signed with this server's key",
    "none": "has the algorithm .none.",
    "keyed as a secret": "has the algorithm .HS",
    "expired": "has expired",
    "endless": "`exp` is missing",
    "from elsewhere": "`iss` is not",
    "for another": "`aud` is not",
}


def flags_for(test, site):
    (test.folder / "site.pem").write_text(site["key"])
    key = (
        ("--jwt-secret", site["key"]) if site["algorithm"] == "HS256" else ("--jwt-key", "site.pem")
    )
    return (*key, "--jwt-issuer", "https://example.org", "--jwt-audience", "dice")


async def log_in(server, jwt):
    client = await server.connect()
    client.welcome = await client.do("hello", jwt=jwt)
    return client


async def assert_only_good_tokens_get_in(test, server, site):
    client = await server.connect()
    for kind, cause in CAUSES.items():
        refusal = await client.ask("hello", jwt=site["bad"][kind])
        test.assert_refused(refusal, "bad_jwt")
        test.assertRegex(refusal["message"], cause, kind)
    for junk in ("", "..", "a.b.c", site["good"] + "\0", site["good"] + ".", "é" * 9, "a" * 9000):
        test.assert_refused(await client.ask("hello", jwt=junk), "bad_jwt")
    welcome = await client.do("hello", jwt=site["good"])
    test.assertEqual(welcome["name"], "Ada")
    return welcome
