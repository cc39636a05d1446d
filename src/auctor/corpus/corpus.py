"""A collection of documents, and selections from it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from auctor.corpus.document import Document
from auctor.errors import InputError
from auctor.wording import listed


def label_key(label: str) -> str:
    """What is left of a label when case, spacing and Unicode form are ignored."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


class Corpus:
    """Documents in order of name. Authors that differ only in case are one author.

    >>> texts = [Document.from_text("", a + "_1", author=a) for a in ("plain", "Plain", "Wry")]
    >>> Corpus(texts).authors, len(Corpus(texts).by("PLAIN"))
    (('Plain', 'Wry'), 2)
    """

    def __init__(self, documents: Iterable[Document], warnings: Iterable[str] = ()) -> None:
        ordered = sorted(documents, key=lambda document: (document.name, document.author or ""))
        used = Counter(document.author for document in ordered if document.author)
        spelling: dict[str, str] = {}
        for author in sorted(used, key=lambda author: (-used[author], author)):
            spelling.setdefault(label_key(author), author)
        self.authors = tuple(sorted(spelling.values()))
        self.documents = tuple(
            replace(document, author=spelling[label_key(document.author)])
            if document.author and document.author not in self.authors
            else document
            for document in ordered
        )
        self.warnings = tuple(dict.fromkeys(warnings))

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __getitem__(self, key: int | str) -> Document:
        """A document by position or by name."""
        if not isinstance(key, str):
            return self.documents[key]
        return {document.name: document for document in self}[key]

    def __add__(self, other: "Corpus") -> "Corpus":
        return Corpus([*self, *other], [*self.warnings, *other.warnings])

    def __repr__(self) -> str:
        return f"<Corpus of {len(self)} texts by {len(self.authors)} authors>"

    def by(self, *authors: str) -> "Corpus":
        """The documents of these authors."""
        wanted = self._spelled(authors)
        return Corpus((text for text in self if text.author in wanted), self.warnings)

    def without(self, *authors: str) -> "Corpus":
        """The documents of all but these authors."""
        unwanted = self._spelled(authors)
        return Corpus((text for text in self if text.author not in unwanted), self.warnings)

    def _spelled(self, authors: Iterable[str]) -> set[str]:
        spelling = {label_key(author): author for author in self.authors}
        if missing := [repr(author) for author in authors if label_key(author) not in spelling]:
            raise InputError(
                f"No text is labelled {listed(missing)}. "
                f"The labels are: {listed(self.authors, most=60) or 'none'}."
            )
        return {spelling[label_key(author)] for author in authors}
