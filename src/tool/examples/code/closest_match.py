from difflib import SequenceMatcher


def main(text: str, choices: list[str], limit: int) -> list[dict[str, object]]:
    scores = {choice: similarity(text, choice) for choice in choices}
    best = sorted(scores, key=lambda choice: -scores[choice])[:limit]
    return [{"choice": choice, "score": round(scores[choice], 2)} for choice in best]


def similarity(first: str, second: str) -> float:
    return SequenceMatcher(None, first.casefold(), second.casefold()).ratio()
