"""Numbers and lists as they are written in messages and reports."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 8, joiner: str = "and") -> str:
    """Join names into a phrase.

    >>> listed("ABC"), listed("ABCD", most=2)
    ('A, B and C', 'A, B and 2 more')
    """
    items = list(names)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "word"), counted(1200, "word")
    ('1 word', '1,200 words')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def chance(probability: float) -> str:
    """A probability that never rounds to certainty.

    >>> chance(0.9991), chance(0.874), chance(0.001)
    ('over 99%', '87%', 'under 1%')
    """
    if probability > 0.99:
        return "over 99%"
    return "under 1%" if probability < 0.01 else f"{probability:.0%}"


def with_works(candidates: Iterable[tuple[str, int]]) -> str:
    """Authors, each with their number of known works.

    >>> with_works([("Jay", 5), ("Yates", 1)])
    'Jay (5 works) and Yates (1 work)'
    """
    return listed((f"{author} ({counted(works, 'work')})" for author, works in candidates), most=20)
