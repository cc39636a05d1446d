"""OpenDocument text, as it reads with all tracked changes accepted."""

from lxml import etree

from auctor.corpus.document import Content
from auctor.corpus.files import Archive, File, damaged
from auctor.corpus.readers import markup
from auctor.corpus.readers.draft import CONTENTS, DELETIONS, NOTES, QUOTATIONS, Draft
from auctor.settings.reading import ReadingSettings

_KIND = "OpenDocument text"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_LEFT_OUT = {
    "note": NOTES,
    "annotation": "comments",
    "tracked-changes": DELETIONS,
    "table-of-content": CONTENTS,
    "alphabetical-index": CONTENTS,
}
_NO_TEXT = markup.anywhere(["binary-data", "change-info", "creator", "note-citation", "desc"])
_HEADINGS = {"1": "chapter", "2": "chapter", "3": "section"}


def read(file: File, settings: ReadingSettings) -> Content:
    root = markup.parse_xml(Archive(file, _KIND)["content.xml"], _KIND)
    body, draft = root.find("{*}body/{*}text"), Draft()
    if body is None:
        raise damaged(file, _KIND, "it has no body")
    etree.strip_elements(body, *_NO_TEXT, with_tail=False)
    unwanted = markup.by_name(body, _LEFT_OUT)
    if settings.exclude_quotations:
        for paragraph in body.iter(f"{_TEXT}p"):
            if paragraph.get(f"{_TEXT}style-name") == "Quotations":
                unwanted[paragraph] = QUOTATIONS
    markup.set_aside(draft, unwanted, ("comments",))
    for space in body.iter(f"{_TEXT}s", f"{_TEXT}tab"):
        space.text = " "
    markup.separate(body, [f"{_TEXT}{name}" for name in ("p", "h", "line-break")])
    for heading in body.iter(f"{_TEXT}h"):
        if kind := _HEADINGS.get(heading.get(f"{_TEXT}outline-level", "1")):
            heading.text = draft.mark(kind, markup.text_of(heading)) + (heading.text or "")
    return draft.content(markup.text_of(body))
