"""The client of an OpenID Connect provider: the authorization code flow, with PKCE.

The browser that begins a sign-in keeps one secret, which is the PKCE verifier. The state and the
nonce are digests of it. So any replica can finish the sign-in, no cookie is needed, and a code is
worth nothing without the secret, even at a provider that ignores PKCE.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import httpx2
import structlog
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import OAuthError
from authlib.integrations.starlette_client import OAuth

from howcome.bot.channels.web.settings import OpenIdSettings
from howcome.service.phrases import say
from howcome.service.state.invitations import digest_of, member_name
from howcome.store.accounts import Account

GOOGLE = "https://accounts.google.com"
TIMEOUT_SECONDS = 10

logger = structlog.get_logger(__name__)


class SignInError(Exception):
    """The person is not let in. The message is for them."""


class ProviderError(Exception):
    """The provider cannot be reached, or is not the one that the settings name."""


class Provider:
    def __init__(self, settings: OpenIdSettings, web_url: str) -> None:
        self._settings = settings
        self.redirect_uri = f"{web_url}/"
        secret = settings.client_secret
        self._client = OAuth().register(
            "provider",
            client_id=settings.client_id,
            client_secret=secret.get_secret_value() if secret else None,
            server_metadata_url=f"{settings.issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid email",
                "code_challenge_method": "S256",
                "timeout": TIMEOUT_SECONDS,
            },
        )

    async def authorization_url(self, secret: str) -> str:
        """Give the address of the provider's page at which a person signs in."""
        await self.discover()
        request = await self._client.create_authorization_url(
            self.redirect_uri, state=_state(secret), nonce=_nonce(secret), code_verifier=secret
        )
        return str(request["url"])

    async def account(self, secret: str, state: str, code: str) -> Account:
        """Exchange the provider's code for the account of a person who may come in."""
        if state != _state(secret):
            raise SignInError(say("sign_in_failed"))
        issuer = await self.discover()
        with _provider_errors():
            try:
                claims = await self._claims(secret, code)
            except OAuthError as error:
                # Its description may quote the code.
                logger.warning("A sign-in has failed.", cause=error.error)
                raise SignInError(say("sign_in_failed")) from None
        return Account(issuer, str(claims["sub"]), admitted_name(claims, self._settings))

    async def discover(self) -> str:
        """Load the provider's description, once, and return its issuer. Authlib checks that."""
        with _provider_errors():
            return str((await self._client.load_server_metadata())["issuer"])

    async def _claims(self, secret: str, code: str) -> Mapping[str, object]:
        token = await self._client.fetch_access_token(
            self.redirect_uri, code=code, code_verifier=secret
        )
        claims = await self._client.parse_id_token(token, nonce=_nonce(secret))
        if claims is None:
            raise OAuthError("missing_id_token")
        has_address = "email" in claims and "email_verified" in claims
        if has_address or "userinfo_endpoint" not in self._client.server_metadata:
            return dict(claims)
        # Authlib compares the answer's subject with that of `userinfo`.
        more = await self._client.userinfo(token={**token, "userinfo": claims})
        if "email" not in more or more["email"] != claims.get("email", more["email"]):
            return dict(claims)
        return {**more, **claims}


def admitted_name(claims: Mapping[str, object], settings: OpenIdSettings) -> str:
    """Return the address in a provider's claims as a member's name, or raise `SignInError`."""
    address, verified = claims.get("email"), claims.get("email_verified")
    is_verified = verified is True or verified == "true"
    is_trusted = verified is None and settings.trust_email
    if not isinstance(address, str) or not (is_verified or is_trusted):
        raise SignInError(say("sign_in_unverified"))
    # Anyone can keep a private Google account under an address that they once had at work.
    is_private = claims.get("iss") == GOOGLE and not claims.get("hd")
    if not settings.admits(address) or (is_private and not settings.admits_any_domain):
        raise SignInError(say("sign_in_other_domain"))
    return member_name(address)


@contextmanager
def _provider_errors() -> Iterator[None]:
    try:
        yield
    except (httpx2.HTTPError, AuthlibBaseError, ValueError) as error:
        raise ProviderError(f"HOWCOME_OIDC_ISSUER does not work: {error!r}") from error


def _state(secret: str) -> str:
    return digest_of(f"state {secret}")


def _nonce(secret: str) -> str:
    return digest_of(f"nonce {secret}")
