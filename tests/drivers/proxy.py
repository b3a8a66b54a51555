"""A real nginx with TLS, configured as docs/serving.md says, on a free loopback port."""

import re
import ssl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx

from drivers.databases import free_port
from howcome.bot.runtime.process import Child

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
NGINX_FOLDERS = [Path("/usr/sbin")]
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
_MAIN = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"


class Proxy:
    def __init__(self, nginx, openssl, gateway, folder):
        address = f"127.0.0.1:{free_port()}"
        self.url = f"https://{address}"
        self.trust = _self_signed(openssl, folder)
        [server] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
        server = server.replace("listen 443", f"listen {address}")
        server = server.replace("http://127.0.0.1:8000", gateway)
        server = server.replace("/etc/howcome", str(folder))
        buffers = "".join(f"{name}_temp_path {name};" for name in _BUFFERS)
        (folder / "nginx.conf").write_text(f"{_MAIN} http {{ access_log off; {buffers} {server}}}")
        self._command = [nginx, "-p", folder, "-c", "nginx.conf"]
        self._log = folder / "nginx.log"
        self.start()

    def start(self):
        self._nginx = Child(self._command, log=self._log)
        while self._nginx.running:
            with suppress(httpx.ConnectError):
                return httpx.get(self.url, verify=self.trust)
            time.sleep(0.05)
        raise RuntimeError(f"nginx did not start: {self._log.read_text()}")

    def stop(self):
        self._nginx.stop()


def _self_signed(openssl, folder):
    command = [openssl, "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=howcome"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "certificate.pem")
