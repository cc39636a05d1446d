"""Each job as a user of other libraries would write it, with no checks and no calibration.

Imports stand inside the functions, so that a peer pays only for what it uses.
"""


def read(folder):
    """The texts of a folder, with the author from each file's name."""
    paths = sorted(folder.iterdir())
    return [path.read_text("utf-8") for path in paths], [path.stem.split("_")[0] for path in paths]


def stream(folder):
    return (path.read_text("utf-8") for path in sorted(folder.iterdir()))


def cut(text, size, step=None):
    """Runs of `size` words, or the whole of a shorter text."""
    words = text.split()
    starts = range(0, max(1, len(words) - size + 1), step or size)
    return [" ".join(words[start : start + size]) for start in starts]


def samples(folder, size, most=None):
    """Runs of words from the known texts, about `most` of each, with their author and work."""
    rows = []
    for work, (text, author) in enumerate(zip(*read(folder / "known"), strict=True)):
        own = cut(text, size)
        rows += [(one, author, work) for one in own[:: max(1, len(own) // (most or len(own)))]]
    return zip(*rows, strict=True)
