"""Public keys on loopback, and JWTs of any shape: those that a real provider would not issue too."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from jwt.utils import base64url_encode

from tests.support.accounts import Account
from tests.support.client import Client

AUDIENCE = "cards"


def signed_in(client: Client, token: str) -> Account:
    account = Account(client, "", token)
    account.id = account.get("/v1/me").ok["id"]
    return account


def compact(header: Any, claims: Any, algorithm: str, key: Any) -> str:
    """Signs whatever it is given, which PyJWT's `encode` would not. Bytes are taken as JSON text."""
    parts = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in (header, claims))
    signed = b".".join(map(base64url_encode, parts))
    return b".".join(
        (signed, base64url_encode(jwt.get_algorithm_by_name(algorithm).sign(signed, key)))
    ).decode()


class KeyServer:
    """It serves `documents`, by path: at first a discovery document, and a key of each type."""

    def __init__(self) -> None:
        self.private_keys = {
            "rsa": rsa.generate_private_key(65537, 2048),
            "p256": ec.generate_private_key(ec.SECP256R1()),
            "p384": ec.generate_private_key(ec.SECP384R1()),
            "p521": ec.generate_private_key(ec.SECP521R1()),
            "ed": ed25519.Ed25519PrivateKey.generate(),
        }
        self.asked: list[str] = []  # paths
        key_server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                key_server.asked.append(self.path)
                body = json.dumps(key_server.documents.get(self.path)).encode()
                self.send_response(200 if self.path in key_server.documents else 404)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *args: Any) -> None:
                pass

        self._listener = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self._listener.server_port}"
        self.reset()
        threading.Thread(target=self._listener.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self) -> "KeyServer":
        return self

    def __exit__(self, *error: object) -> None:
        self._listener.shutdown()
        self._listener.server_close()

    @property
    def settings(self) -> dict[str, str]:
        """For `Server`."""
        return {"oidc_issuer": self.issuer, "oidc_audience": AUDIENCE}

    def settings_as(self, name: str) -> dict[str, str]:
        return {f"oidc_{name}_issuer": self.issuer, f"oidc_{name}_audience": AUDIENCE}

    def reset(self) -> None:
        self.documents: dict[str, Any] = {
            "/.well-known/openid-configuration": {"issuer": self.issuer, "jwks_uri": f"{self.issuer}/keys"},
            "/keys": {"keys": [self.public_jwk(key_id) for key_id in self.private_keys]},
        }

    def public_jwk(self, key_id: str) -> dict[str, Any]:
        kind = jwt.get_algorithm_by_name({"rsa": "RS256", "ed": "EdDSA"}.get(key_id, "ES256"))
        return kind.to_jwk(self.private_keys[key_id].public_key(), as_dict=True) | {"kid": key_id}

    def claims(self, subject: Any, **changes: Any) -> dict[str, Any]:
        now = time.time()
        return {"iss": self.issuer, "aud": AUDIENCE, "sub": subject, "iat": now, "exp": now + 3600} | changes

    def sign(self, claims: Any, algorithm: str = "ES256", key_id: str = "p256", **header: Any) -> str:
        header = {"alg": algorithm, "kid": key_id} | header
        return compact(header, claims, algorithm, self.private_keys[key_id])

    def token(self, subject: Any, **changes: Any) -> str:
        return self.sign(self.claims(subject, **changes))
