"""A real OpenID Connect provider on loopback: oidc-provider-mock, which `.ci/run` installs."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx

from drivers.databases import free_port

PROVIDER_FOLDERS = [Path(__file__).parents[2] / ".ci" / "provider" / "bin"]
START_SECONDS = 60


class IdentityProvider:
    def __init__(self, url):
        self.url = url

    def register(self, redirect_uri):
        """Return the variables of a client whose secret and address the provider checks."""
        answer = httpx.post(f"{self.url}/oauth2/clients", json={"redirect_uris": [redirect_uri]})
        return {
            "HOWCOME_OIDC_ISSUER": self.url,
            "HOWCOME_OIDC_CLIENT_ID": answer.json()["client_id"],
            "HOWCOME_OIDC_CLIENT_SECRET": answer.json()["client_secret"],
        }

    def add_user(self, subject, email, is_verified=True):
        claims = {"email": email, "email_verified": is_verified}
        httpx.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def authorize(self, url, subject):
        """Return the code and the state with which the provider sends a user back."""
        return query_of(httpx.post(url, data={"sub": subject}).headers["location"])

    def keep_offline(self, page):
        """Take the style sheet, which is on another host, out of the provider's form."""

        def serve(route):
            if route.request.method != "GET":
                return route.continue_()
            html = httpx.get(route.request.url).text.replace('rel="stylesheet"', "")
            return route.fulfill(body=html, content_type="text/html")

        page.route(lambda url: url.startswith(self.url), serve)

    def is_up(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/jwks").is_success
        return False


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


@contextmanager
def identity_provider(program):
    port, deadline = free_port(), time.monotonic() + START_SECONDS
    command = [program, f"--port={port}", "--require-registration=1", "--require-nonce=1"]
    provider = IdentityProvider(f"http://127.0.0.1:{port}")
    environment = os.environ | {"AUTHLIB_INSECURE_TRANSPORT": "1"}
    with subprocess.Popen(command, env=environment) as process:
        try:
            while not provider.is_up():
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.1)
            yield provider
        finally:
            process.kill()
