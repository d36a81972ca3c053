import json
import os
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def main(repository: str) -> dict[str, object]:
    request = Request(f"https://api.github.com/repos/{repository}")
    if token := os.environ.get("GITHUB_TOKEN"):
        request.add_header("Authorization", f"Bearer {token}")
    try:
        with urlopen(request) as response:
            found = json.load(response)
    except HTTPError as error:
        if error.code == 404:
            raise ValueError(f"{repository} was not found.") from error
        raise
    return {
        "description": found["description"],
        "stars": found["stargazers_count"],
        "archived": found["archived"],
    }
