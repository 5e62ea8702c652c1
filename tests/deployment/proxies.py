"""A real nginx and a real Caddy on loopback."""

import shutil

from harness import accepts_connections, eventually

NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;
    scgi_temp_path t;
    {servers}
}}
"""

# Kept to loopback and out of this machine's trust store.
CADDY = """
{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    https_port {port}
    skip_install_trust
}}
{sites}
"""


async def start_nginx(test, port, servers):
    file = test.folder / f"nginx-{port}.conf"
    file.write_text(NGINX.format(servers=servers))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    await test.spawn(program, "-p", test.folder, "-c", file, "-e", "stderr")
    await eventually(lambda: accepts_connections(port), "nginx")


async def start_caddy(test, https_port, sites, **env):
    (test.folder / "Caddyfile").write_text(CADDY.format(port=https_port, sites=sites))
    env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(test.folder))
    return await test.spawn(shutil.which("caddy"), "run", "--config", "Caddyfile", env=env)
