"""An OpenID provider on loopback, with one client. It checks the client's secret and PKCE."""

import hashlib
import json
import secrets
import time
from base64 import urlsafe_b64encode
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT_ID, CLIENT_SECRET = "tiltyard", "known to the two of them"


@cache
def _key():
    return ec.generate_private_key(ec.SECP256R1())


class OpenIDProvider(HTTPServer):
    """`person` holds the claims of whoever is signed in there. With None, they cancel."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.person, self.audience = None, CLIENT_ID
        self.codes, self.tokens = {}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, url = urlsplit(self.path), self.server.url
        match address.path:
            case "/.well-known/openid-configuration":
                names = ("authorization", "token", "userinfo")
                endpoints = {f"{name}_endpoint": f"{url}/{name}" for name in names}
                self._answer(200, endpoints | {"issuer": url, "jwks_uri": f"{url}/keys"})
            case "/keys":
                key = jwt.algorithms.ECAlgorithm.to_jwk(_key().public_key(), as_dict=True)
                self._answer(200, {"keys": [key | {"kid": "1", "alg": "ES256"}]})
            case "/authorization":
                self._authorize(dict(parse_qsl(address.query)))
            case "/userinfo":
                self._answer(200, self.server.tokens[self.headers["Authorization"].split()[1]])
            case _:
                self._answer(404, {})

    def _authorize(self, asked):
        answer = {"error": "access_denied"}
        if self.server.person:
            answer = {"code": secrets.token_hex()}
            self.server.codes[answer["code"]] = asked, self.server.person
        query = urlencode(answer | {"state": asked["state"]})
        self._answer(302, {}, Location=f"{asked['redirect_uri']}?{query}")

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked, person = self.server.codes.pop(sent["code"])
        digest = hashlib.sha256(sent["code_verifier"].encode()).digest()
        if (
            (sent["client_id"], sent["client_secret"]) != (CLIENT_ID, CLIENT_SECRET)
            or sent["redirect_uri"] != asked["redirect_uri"]
            or urlsafe_b64encode(digest).decode().rstrip("=") != asked["code_challenge"]
        ):
            return self._answer(401, {"error": "invalid_client", "sent": sent})
        self.server.tokens[token := secrets.token_hex()] = person
        claims = {"iss": self.server.url, "aud": self.server.audience, "exp": int(time.time()) + 60}
        signed = jwt.encode(person | claims, _key(), "ES256", {"kid": "1"})
        return self._answer(200, {"access_token": token, "id_token": signed})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
