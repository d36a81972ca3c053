"""The two functions of `hashlib` that need OpenSSL, which Pyodide leaves out."""

import hashlib
from collections.abc import Buffer, Callable
from typing import Any

from pyodide.ffi import JsException, to_js

from . import host


def install() -> None:
    vars(hashlib).update(pbkdf2_hmac=pbkdf2_hmac, scrypt=scrypt)


def pbkdf2_hmac(
    hash_name: str, password: Buffer, salt: Buffer, iterations: int, dklen: int | None = None
) -> bytes:
    digest = hashlib.new(hash_name)
    name = {"blake2b": "blake2b512", "blake2s": "blake2s256"}.get(digest.name, digest.name.replace("_", "-"))
    length = digest.digest_size if dklen is None else dklen
    return _derive(host.current.pbkdf2, name, _sent(password), _sent(salt), iterations, length)


def scrypt(
    password: Buffer, *, salt: Buffer, n: int, r: int, p: int, maxmem: int = 0, dklen: int = 64
) -> bytes:
    return _derive(host.current.scrypt, _sent(password), _sent(salt), dklen, n, r, p)


def _sent(data: Buffer) -> object:
    return to_js(memoryview(data).tobytes())


def _derive(function: Callable[..., Any], *values: object) -> bytes:
    try:
        return bytes(function(*values).to_bytes())
    except JsException as error:
        raise ValueError(error.message) from None
