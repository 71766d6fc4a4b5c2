"""An authenticator app, by the `cryptography` library's RFC 6238."""

import time
from base64 import b32decode

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor import totp

KEY = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"


def code_now(key=KEY):
    return totp.TOTP(b32decode(key), 6, SHA1(), 30).generate(int(time.time())).decode()


def turn_codes_on(user):
    TOTP.activate(user, KEY)
    RecoveryCodes.activate(user)
