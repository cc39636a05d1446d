"""Each reader beside its library alone: python benchmarks/readers.py

"Parse" is the library's work from the bytes to its own objects. "Parse and text" adds the
library's usual way to get the text out of those. Times are CPU time, the best of several runs.
"""

import csv
import io
import json
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import chardet
import docx
import lxml.html
import pypdfium2
from common import CORPORA
from lxml import etree
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

import auctor

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import sample_files


def decoded(data):
    return data.decode(chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"])


def web_page(data):
    return lxml.html.document_fromstring(decoded(data).encode())


def members(path, wanted):
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name) for name in archive.namelist() if name.endswith(wanted)]


def tree_text(*trees):
    return ["".join(tree.itertext()) for tree in trees]


# For each format: the parse, and the way from its result to the text.
LIBRARIES = {
    ".txt": (lambda path: decoded(path.read_bytes()), None),
    ".xml": (lambda path: etree.fromstring(path.read_bytes()), tree_text),
    ".htm": (lambda path: web_page(path.read_bytes()), tree_text),
    ".epub": (lambda path: list(map(web_page, members(path, "html"))), lambda x: tree_text(*x)),
    ".odt": (lambda path: etree.fromstring(members(path, "content.xml")[0]), tree_text),
    ".docx": (docx.Document, lambda document: [one.text for one in document.paragraphs]),
    ".md": (lambda path: MarkdownIt().render(decoded(path.read_bytes())), None),
    ".pdf": (
        lambda path: [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)],
        None,
    ),
    ".csv": (lambda path: list(csv.DictReader(io.StringIO(decoded(path.read_bytes())))), None),
    ".jsonl": (lambda path: list(map(json.loads, decoded(path.read_bytes()).splitlines())), None),
    ".xlsx": (
        lambda path: (
            CalamineWorkbook.from_path(path)
            .get_sheet_by_index(0, load_merged_cells=True)
            .to_python()
        ),
        None,
    ),
    ".zip": (lambda path: list(map(decoded, members(path, ".txt"))), None),
}


def samples(folder):
    """The real samples, and the Federalist in each format, whole or an essay to a row."""
    real = (
        "1404.txt ENG18872_Lyall.xml terence-eunuchus.xml 1952-h.htm pg11.epub alice.docx alice.pdf"
    )
    yield from (CORPORA / "formats" / name for name in real.split())
    essays = auctor.load(CORPORA / "federalist")
    paragraphs = [paragraph for essay in essays for paragraph in essay.text.split("\n\n")]
    rows = [["author", "text"], *([essay.author, essay.text] for essay in essays)]
    files = {
        **{
            kind: sample_files.BUILDERS[kind](paragraphs)
            for kind in ("xml", "md", "docx", "odt", "pdf")
        },
        "csv": sample_files.delimited(rows),
        "jsonl": sample_files.json_lines(rows),
        "xlsx": sample_files.workbook(rows),
        "zip": sample_files.zipped({essay.file_name: essay.text for essay in essays}),
    }
    for kind, data in files.items():
        (path := folder / f"federalist.{kind}").write_bytes(data)
        yield path


def best(function):
    function()
    times = []
    while len(times) < 2 or sum(times) < 0.2:
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)


def compare(path):
    parse, text = LIBRARIES[path.suffix]
    ours = best(lambda: [document.text for document in auctor.load(path)])
    bare = best(lambda: parse(path))
    whole = best(lambda: text(parse(path))) if text else bare
    print(f"{path.name:24}{1000 * ours:8.1f} ms{ours / bare:8.2f}{ours / whole:16.2f}")


if __name__ == "__main__":
    print(f"{'auctor takes, over':35}{'parse':>8}{'parse and text':>16}")
    with tempfile.TemporaryDirectory() as folder:
        for path in samples(Path(folder)):
            compare(path)
    print(f"Listing 5,000 files: {best(lambda: auctor.load(CORPORA / 'c50')):.3f} s")
