"""AES-GCM, in the form that the Node server uses. The package comes with the SDK."""

import base64
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

NONCE_BYTES = 12


def encrypt(key: str, text: str) -> str:
    nonce = os.urandom(NONCE_BYTES)
    encrypted = AESGCM(bytes.fromhex(key)).encrypt(nonce, text.encode(), None)
    return base64.urlsafe_b64encode(nonce + encrypted).decode().rstrip("=")


def decrypt(key: str, token: str) -> str | None:
    try:
        data = base64.urlsafe_b64decode(f"{token}==")
        plain: bytes = AESGCM(bytes.fromhex(key)).decrypt(data[:NONCE_BYTES], data[NONCE_BYTES:], None)
    except (InvalidTag, ValueError):
        return None
    return plain.decode()
