"""python-dotenv, which has nothing to do: a tool's variables are in `os.environ` already."""

from types import SimpleNamespace


def load_dotenv(*_: object, **__: object) -> bool:
    return True


def find_dotenv(*_: object, **__: object) -> str:
    return ""


dotenv = SimpleNamespace(load_dotenv=load_dotenv, find_dotenv=find_dotenv)
