"""A saved test's clock, seed and recorded responses, which give the values that they give on the page."""

import datetime
import hashlib
import os
import random
import sys
from typing import Any

import time_machine

from . import recorded_network


def answer_requests_from_fixtures() -> None:
    """The page's patches to urllib, requests and httpx all end in one module, which is replaced."""
    sys.modules["toolwright_guest.network"] = recorded_network
    from toolwright_guest.clients import ClientPatcher

    sys.meta_path.insert(0, ClientPatcher())


def use_fixtures(job: dict[str, Any]) -> None:
    if "now" in job:
        epoch = datetime.datetime.fromtimestamp(0, datetime.UTC)
        time_machine.travel(epoch + datetime.timedelta(milliseconds=job["now"]), tick=False).start()
    if job["random"]["isFixed"]:
        _seed_entropy(job["random"]["seed"])


def _seed_entropy(seed: float) -> None:
    stream = hashlib.shake_128(str(seed).encode())
    drawn = 0

    def urandom(size: int, /) -> bytes:
        nonlocal drawn
        drawn += size
        return stream.digest(drawn)[drawn - size :]

    os.urandom = vars(random)["_urandom"] = urandom
