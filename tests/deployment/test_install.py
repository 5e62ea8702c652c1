"""The programs as installed from a clone of the last commit, once the clone is gone."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, EndToEnd


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command}:\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    return done.stdout


class Installed(EndToEnd):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="dicehall-install-")
        cls.addClassCleanup(folder.cleanup)
        cls.top = Path(folder.name)
        clone = cls.top / "clone"
        run("git", "clone", "--quiet", ROOT.as_uri(), clone)
        run(clone / "dev", "package")
        run("cmake", "--install", clone / "build", "--prefix", cls.top / "prefix")
        cls.deb = shutil.move(next(clone.glob("build/*.deb")), cls.top)
        run("dpkg-deb", "--extract", cls.deb, cls.top / "unpacked")
        shutil.rmtree(clone)

    async def test_the_page_is_served_and_a_game_is_played(self):
        for name in ("prefix", "unpacked/usr"):
            self.programs = self.top / name / "bin"
            server = await self.serve(data=name)
            self.assertIn("<title>Dicehall</title>", (await server.http("/"))[1])
            self.assertEqual((await server.http("/js/main.js"))[0], 200)
            ada = await self.terminal(server.url, "Ada", "play", "slop", "--bots", "simple")
            self.assertIn("wins", (await self.ends(ada, typed="roll\nkeep\n" * 1000)).out)
            self.assertTrue((self.top / name / "lib/systemd/system/dicehall.service").exists())

    async def test_a_new_script_is_served_and_outlasts_a_kill(self):
        self.programs = self.top / "unpacked/usr/bin"
        await self.command("new-game", "games/trio.lua")
        server = await self.serve("--games", "games")
        ada = await server.player()
        table = await ada.create("trio", bots=["random"], options={"target": 20})
        await server.kill()
        (self.folder / "games/trio.lua").unlink()
        ada = await (await server.start()).player(token=ada.token)
        await ada.do("join", table=table)
        self.assertEqual((await ada.play(table))["outcome"]["reason"], "finished")
        self.assertTrue((self.top / "unpacked/usr/share/doc/dicehall/games/yacht.lua").exists())

    def test_the_package_has_the_programs_version_and_needs_only_libraries(self):
        version = run("dpkg-deb", "--field", self.deb, "Version")
        self.assertEqual(run(self.top / "prefix/bin/dicehall", "--version"), f"dicehall {version}")
        needs = run("dpkg-deb", "--field", self.deb, "Depends")
        self.assertRegex(needs, "libsqlite3-0.*libssl3")
        self.assertNotIn("-dev", needs)

    def test_bash_completes_commands_and_flags(self):
        def offers(line):
            words = line.split(" ")
            script = self.top / "unpacked/usr/share/bash-completion/completions" / words[0]
            ask = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _$1; echo "${COMPREPLY[@]}"'
            return run("bash", "-c", ask, script, *words).split()

        self.assertEqual(offers("dicehall-server ad"), ["admin"])
        self.assertEqual(offers("dicehall-server --data x admin ba"), ["bans", "ban"])
        self.assertEqual(offers("dicehall play slop --cl"), ["--classic"])
        self.assertEqual(offers("dicehall list --cl"), [])
