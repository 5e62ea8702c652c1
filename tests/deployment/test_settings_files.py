"""What Compose makes of the compose files, the manual's recipes, and the unit's check of its
settings. It needs neither a Docker engine nor systemd."""

import json
import os
import re
import shlex
import shutil
import subprocess
import unittest

from harness import BIN, ROOT, EndToEnd

SERVERS = {"compose.yaml": "dicehall", "compose.cluster.yaml": "node2"}
MANUAL = (ROOT / "docs/operating.md").read_text()


def find_compose():
    """Debian 12's is too old."""
    if not shutil.which("micromamba"):
        raise unittest.SkipTest("Compose is taken from conda-forge, with micromamba")
    prefix = ROOT / "build/compose"
    if not (prefix / "bin/docker-compose").exists():
        create = ("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge")
        subprocess.run([*create, "docker-compose>=2.30"], check=True, stdout=subprocess.DEVNULL)
    return prefix / "bin/docker-compose"


class Compose(EndToEnd):
    @classmethod
    def setUpClass(cls):
        cls.compose = find_compose()

    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.docker = self.folder / "docker"
        shutil.copytree(ROOT / "docker", self.docker, ignore=shutil.ignore_patterns(".env"))

    async def services(self, file, *lines, env=None):
        (self.docker / ".env").write_text("\n".join(("POSTGRES_PASSWORD=x", *lines, "")))
        flags = ("-f", self.docker / file, "--profile", "https", "config", "--format", "json")
        config = await self.ends(await self.spawn(self.compose, *flags, env=env))
        # It prints what could be read again, and so doubles each $.
        return json.loads(config.out.replace("$$", "$"))["services"]

    async def test_secrets_reach_the_server_whole(self):
        names = ("DICEHALL_PASSWORD", "DICEHALL_ADMIN_SECRET", "DICEHALL_DATABASE", "DICEHALL_NATS")
        for file, server in SERVERS.items():
            for secret in ("$ecret", "pa$word", "pa$$word", "a${b}c", "a #b\\n"):
                services = await self.services(file, *(f"{name}={secret}" for name in names))
                given = services[server]["environment"]
                self.assertEqual([given[name] for name in names], [secret] * len(names))

    async def test_a_password_may_come_from_the_shell_and_none_is_not_an_empty_one(self):
        for file, server in SERVERS.items():
            for env in ({}, {"DICEHALL_PASSWORD": "pa$word"}):
                given = (await self.services(file, env=env))[server]["environment"]
                self.assertEqual(given.get("DICEHALL_PASSWORD"), env.get("DICEHALL_PASSWORD"))

    async def test_the_databases_password_is_whole_on_both_sides_or_refused(self):
        image = self.folder / "docker-entrypoint.sh"
        image.write_text('#!/bin/sh\nprintf %s "$POSTGRES_PASSWORD"')
        image.chmod(0o755)
        for written, password in (("p@s/s%", "p@s/s%"), ("'pa$word'", "pa$word"), ("pa$word", "")):
            services = await self.services("compose.cluster.yaml", f"POSTGRES_PASSWORD={written}")
            shell, *arguments = services["postgres"]["entrypoint"]
            env = services["postgres"]["environment"] | {"PATH": str(self.folder)}
            started = await self.spawn(shutil.which(shell), *arguments, env=env)
            self.assertEqual((await self.ends(started, 0 if password else 1)).out, password)
            if password:
                self.assertEqual(services["node1"]["environment"]["PGPASSWORD"], password)

    async def test_a_proxy_in_front_is_trusted_as_well_as_the_files_own(self):
        for (file, server), own in zip(SERVERS.items(), ("caddy", "haproxy"), strict=True):
            for lines, others in (
                ([], []),
                (["DICEHALL_TRUSTED_PROXY=10.0.0.0/8"], ["10.0.0.0/8"]),
            ):
                services = await self.services(file, *lines)
                trusted = services[server]["environment"]["DICEHALL_TRUSTED_PROXY"]
                address = services[own]["networks"]["default"]["ipv4_address"]
                self.assertEqual(trusted.split(","), [address, *others])

    async def test_every_log_is_rotated(self):
        for file in SERVERS:
            for name, service in (await self.services(file)).items():
                self.assertIn("max-size", service.get("logging", {}).get("options", {}), name)


class Recipes(EndToEnd):
    async def test_restoring_keeps_the_container_with_its_log_and_the_store_that_it_replaces(self):
        self.assertNotRegex(MANUAL, "compose down|volume rm")
        script = re.search(r"--entrypoint sh dicehall -ec '(.*?)' <", MANUAL, re.S)[1]
        server = await self.serve()
        ada = await server.player("Ada")
        await self.command("--data", "data", "backup", "monday")
        bob = await server.player("Bob")
        await server.kill()
        (self.folder / "junk").write_text("junk")
        env = {"DICEHALL_DATA": str(server.data), "PATH": f"{BIN}:{os.environ['PATH']}"}
        for backup, status, bobs_answer in (("junk", 1, "welcome"), ("monday", 0, "error")):
            shell = (shutil.which("sh"), "-c", f'sh -ec "$0" < {backup}', script)
            await self.ends(await self.spawn(*shell, env=env), status)
            await (await server.start()).player(token=ada.token)
            answer = await (await server.connect()).ask("hello", token=bob.token)
            self.assertEqual(answer["type"], bobs_answer)
            await server.kill()
        (replaced,) = server.data.glob("replaced.*/dicehall.sqlite3")
        server.data = replaced.parent
        await (await server.start()).player(token=bob.token)

    async def test_the_unit_refuses_settings_that_systemd_would_skip_or_shorten(self):
        unit = (ROOT / "packaging/dicehall.service").read_text().replace("\\\n", " ")
        command = re.search(r"^ExecStartPre=\+(.*)", unit, re.M)[1].replace("$$", "$")
        shell, *arguments = shlex.split(command.replace("/etc/default/dicehall", "settings"))
        await self.ends(await self.spawn(shutil.which(shell), *arguments))
        for line, status in (
            ("DICEHALL_PASSWORD=hunter$2", 0),
            (r"DICEHALL_PASSWORD='hunter\2'", 0),
            (r"# export DICEHALL_PASSWORD=hunter\2", 0),
            (r"DICEHALL_PASSWORD=hunter\2", 1),
            (r"DICEHALL_PASSWORD=\hunter2", 1),
            ("export DICEHALL_PASSWORD=hunter2", 1),
        ):
            (self.folder / "settings").write_text(f"DICEHALL_LOG_FORMAT=json\n{line}\n")
            checked = await self.ends(await self.spawn(shutil.which(shell), *arguments), status)
            self.assertNotIn("hunter", checked.out + checked.err)
