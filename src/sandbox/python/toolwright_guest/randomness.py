"""Every copy of a heap would draw the same numbers, so each run seeds every generator in it."""

import gc
import random
import sys


def generators_of_packages() -> list[random.Random]:
    """Those that packages, such as Faker, made while they were imported."""
    shared = vars(random)["_inst"]
    return [item for item in gc.get_objects() if type(item) is random.Random and item is not shared]


def seed_all(seed: float, others: list[random.Random]) -> None:
    random.seed(seed)
    for index, generator in enumerate(others):
        generator.seed(f"{seed} {index}")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.Random(f"{seed} numpy").getrandbits(32))
