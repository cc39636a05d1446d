"""TEI, as in ELTeC, DraCor and Perseus. Other XML is read by the same rules."""

import re
from collections import defaultdict

from lxml import etree

from auctor.corpus.document import Content
from auctor.corpus.files import File
from auctor.corpus.readers import markup
from auctor.corpus.readers.draft import DELETIONS, NOTES, QUOTATIONS, RUNNING_HEADS, Draft
from auctor.corpus.readers.hyphens import CUT, mended
from auctor.corpus.readers.markup import Element, anywhere, local_name, text_of
from auctor.settings.reading import ReadingSettings

_VARIANTS = "variant readings"
_LEFT_OUT = {
    **dict.fromkeys(("teiHeader", "standOff", "facsimile", "sourceDoc"), "TEI header"),
    **dict.fromkeys(("front", "back", "castList"), "front and back matter"),
    **dict.fromkeys(("note", "noteGrp", "gap", "figDesc", "bibl", "witDetail"), NOTES),
    "speaker": "speaker labels",
    "stage": "stage directions",
    "fw": RUNNING_HEADS,
    "del": DELETIONS,
}
_QUOTED = dict.fromkeys(("quote", "q", "cit", "said", "epigraph"), QUOTATIONS)
# The heading of a scene lists its speakers.
_IN_A_PLAY = {"head": "act and scene headings"}
_PREFERRED = ("lem", "corr", "reg", "expan")
_DIVISIONS = anywhere(["div", *(f"div{level}" for level in range(8))])
_BLOCKS = _DIVISIONS + anywhere(
    [
        *("p", "l", "ab", "s", "w", "u", "head", "item", "cell", "label", "text", "epigraph"),
        *("opener", "closer", "salute", "signed", "dateline", "byline", "trailer"),
    ]
)
_BLOCKS_IF_ASKED_FOR = anywhere(
    ["speaker", "stage", "note", "front", "back", "castItem", "titlePart", "docAuthor"]
)
_IN_WORDS = (*_PREFERRED, "rdg", "sic", "orig", "abbr", "add", "ex", "supplied", "unclear")
_INSIDE_WORDS = (_VARIANTS, DELETIONS, RUNNING_HEADS, *map(markup.element_reason, _IN_WORDS))

_LINE, _PAGE, _NO_BREAK = "\ufdd0", "\ufdd1", "\ufdd2"
# Only a hyphen between letters cuts a word. One pattern for each is far quicker than a class.
_HYPHENS = [
    re.compile(rf"{sign}(?<=[^\s\d-].)\s*[{_LINE}{_PAGE}][\s{_LINE}{_PAGE}]*(?=[^\W\d])")
    for sign in "-¬\u00ad"
]
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read(file: File, settings: ReadingSettings) -> Content:
    return _content(markup.parse_xml(file), settings)


def speeches(file: File, settings: ReadingSettings) -> dict[str, Content]:
    """Each speaker's part in a play. Lines spoken together go to a speaker such as "A + B"."""
    root = markup.parse_xml(file)
    cast = {
        person.get(_XML_ID): " ".join(text_of(person[0] if len(person) else person).split())
        for person in root.iter(*anywhere(["person", "personGrp", "role"]))
    }
    names = list(cast.values())
    cast = {key: name for key, name in cast.items() if name and names.count(name) == 1}
    unwanted = _unwanted(root, settings)
    parts: dict[str, Element] = defaultdict(lambda: etree.Element("part"))
    for speech in list(root.iter("{*}sp")):
        if not any(element in unwanted for element in speech.iterancestors()):
            keys = [key.removeprefix("#") for key in speech.get("who", "").split()]
            label = " ".join(speech.findtext("{*}speaker", "").split()).strip(".:").title()
            speech.tail = "\n"
            parts[" + ".join(cast.get(key, key) for key in keys) or label or "?"].append(speech)
    return {speaker: _content(part, settings) for speaker, part in parts.items()}


def _content(root: Element, settings: ReadingSettings) -> Content:
    draft = Draft()
    divisions = {division: _mark_of(division) for division in root.iter(*_DIVISIONS)}
    markup.set_aside(draft, _unwanted(root, settings), _INSIDE_WORDS)
    if settings.only_elements:
        markup.keep_only(root, settings.only_elements, draft)
    for division in root.iter(*_DIVISIONS):
        division.text = draft.mark(*divisions[division]) + (division.text or "")
    asked = settings.include_elements or settings.only_elements
    markup.separate(root, _BLOCKS + (_BLOCKS_IF_ASKED_FOR if asked else []))
    for tags, sign in ((["{*}lb"], _LINE), (["{*}pb", "{*}cb"], _PAGE)):
        for element in root.iter(*tags):
            element.text = _NO_BREAK if element.get("break") == "no" else sign
    return draft.content(_unbroken(text_of(root)), root.getroottree().docinfo.encoding)


def _unwanted(root: Element, settings: ReadingSettings) -> dict[Element, str]:
    reasons = _LEFT_OUT | (_QUOTED if settings.exclude_quotations else {})
    if next(root.iter("{*}sp"), None) is not None:
        reasons |= _IN_A_PLAY
    unwanted = markup.by_name(root, reasons)
    wanted = (*(settings.include_elements or ()), *_PREFERRED)
    rank = {name: wanted.index(name) for name in wanted}
    rank |= dict.fromkeys(settings.exclude_elements or (), len(wanted) + 1)
    variants: dict[Element, str] = {}
    for choice in root.iter("{*}choice", "{*}app"):
        choice.text = None
        readings = [one for one in choice if one not in unwanted]
        readings.sort(key=lambda one: rank.get(local_name(one), len(wanted)))
        for reading in readings:
            reading.tail = None
        variants |= dict.fromkeys(readings[1:], _VARIANTS)
    # Asking for `rdg` chooses among the variants; it does not add them all.
    return variants | markup.with_choices(root, unwanted, settings)


def _mark_of(division: Element) -> tuple[str, str]:
    kind = division.get("subtype") or division.get("type") or "section"
    if (number := division.get("n")) and not number.startswith("urn:"):
        return kind.lower(), f"{kind.capitalize()} {number}"
    head = next(division.iterchildren("{*}head"), None)
    return kind.lower(), kind.capitalize() if head is None else text_of(head)


def _unbroken(text: str) -> str:
    """Mend the words that the source's lines and pages cut."""
    if _NO_BREAK in text:
        *halves, last = text.split(_NO_BREAK)
        spaces = f" \t\r\n{_LINE}{_PAGE}"
        text = "".join(half.strip(spaces).rstrip("-¬\u00ad") for half in halves)
        text += last.lstrip(spaces)
    if _LINE in text or _PAGE in text:
        for hyphen in _HYPHENS:
            text = hyphen.sub(CUT, text)
        text = mended(text.replace(_LINE, "\n").replace(_PAGE, ""))
    return text
