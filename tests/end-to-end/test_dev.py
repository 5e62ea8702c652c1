"""What ./dev asks of the system."""

import shutil

from harness import ROOT, EndToEnd


class Clang(EndToEnd):
    async def bash(self, script, **env):
        return await self.ends(await self.spawn(shutil.which("bash"), "-c", script, env=env))

    async def test_clang_16_is_asked_for_only_where_the_system_has_it(self):
        for codename, offered, suffix in (
            ("bookworm", "", "-16"),
            ("noble", "Package: clang-16", "-16"),
            ("trixie", "", ""),
        ):
            with self.subTest(codename):
                (self.folder / "os-release").write_text(f"VERSION_CODENAME={codename}\n")
                script = f"""apt-cache() {{ echo {offered}; }}
                    source '{ROOT}/scripts/packages.sh'; lint_packages; fuzz_packages"""
                packages = (await self.bash(script, OS_RELEASE="os-release")).out.split()
                wanted = ["clang-format%s", "clang-tidy%s", "clang%s", "libclang-rt%s-dev"]
                self.assertEqual(
                    [name for name in packages if "clang" in name],
                    [name % suffix for name in wanted],
                )
