"""CoNLL-U."""

from auctor.corpus.conllu import read_conllu
from auctor.corpus.document import Content
from auctor.corpus.files import File
from auctor.settings.reading import ReadingSettings


def read(file: File, settings: ReadingSettings) -> Content:
    return read_conllu(file)
