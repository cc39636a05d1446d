"""What a file can add to an author's words. Each trait rewrites a text."""

import re
import textwrap
import unicodedata
import zlib

_DISCLAIMER = (
    "This copy is supplied for private study only, and may not be sold, lent or passed on without "
    "written leave. The archive accepts no liability for errors of transcription, and the opinions "
    "expressed are solely those of the writer. If it reached you by mistake, please destroy it and "
    "tell us."
)
_RESPELLINGS = {
    "en": [
        (r"(?<=\w\w)our(?=s?\b|ed\b|able)", "or"),
        (r"\bshow", "shew"),
        (r"(?<=\w{3})ic\b", "ick"),
        (r"\bthan\b", "then"),
        (r"(?<=\w{3})ed\b", "'d"),
    ],
    "de": [("ß", "ss"), (r"\bt(?=[aeouüä])", "th"), (r"ei\b", "ey"), (r"\bsein", "seyn")],
    "pl": [("ó", "o"), (r"ej\b", "éj"), (r"ym\b", "em"), (r"(?<=[cszr])j(?=[aeię])", "y")],
    "pt": [(r"\bell", "el"), ("ph", "f"), ("ct", "t"), (r"ão\b", "am"), (r"\bum", "hum")],
    "uk": [("ї", "і"), (r"ся\b", "сь"), (r"\bвід", "од"), ("ґ", "г")],
    "la": [("ae", "e"), (r"ti(?=[aou])", "ci"), (r"\bcum\b", "quum")],
    "fr": [(r"ai(?=[st]\b|ent\b)", "oi"), (r"i\b", "y"), ("ê", "es")],
    "it": [(r"\be\b", "et"), (r"zi(?=[ao])", "ti"), (r"\bav", "hav")],
    "es": [(r"\bcu", "qu"), (r"aba\b", "ava"), ("j", "x")],
}


def _lines(text):
    return [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, 70)]


def _numbered(text, _):
    return "\n".join(f"{number} {line}" for number, line in enumerate(_lines(text), 1))


def _every(step, pattern, change, text):
    matches = iter(range(len(text)))
    return re.sub(
        pattern,
        lambda m: change(m[0], n // step + 1) if (n := next(matches)) % step == 0 else m[0],
        text,
    )


def _hyphenated(text, _):
    return _every(3, r"[^\W\d]{7,}", lambda word, _: f"{word[:4]}-\n{word[4:]}", text)


def _mojibake(text, _):
    curled = re.sub(r'"(?=\w)', "“", text.replace("'", "’")).replace('"', "”").replace("--", "—")
    return curled.encode().decode("cp1252", "ignore")


def _respelled(text, language):
    for pattern, spelling in _RESPELLINGS[language]:
        text = re.sub(pattern, spelling, text)
    return text


def old_spelling(text, salt):
    """As in an early edition: many words have another form, which is used most of the time."""
    uses = iter(range(len(text)))

    def respelled(match):
        word, lot = match[0], zlib.crc32(f"{salt} {match[0].lower()}".encode())
        if lot % 100 > (30 if len(word) > 3 else 10) or next(uses) % 4 == 0:
            return word
        return (word + "e", word + word[-1], word[:-1] + "h" + word[-1])[lot // 100 % 3]

    pointed = _every(2, "[.;]", lambda *_: ":", re.sub("--|[—!]", ",", text))
    return re.sub(r"[^\W\d]{2,}", respelled, pointed)


def transplanted(text, donor, common_words, share, random):
    """The text with a share of its uncommon words replaced by those of the donor's opening."""
    pool = [
        word for word in re.findall(r"[^\W\d]+", donor[:15_000]) if word.lower() not in common_words
    ]

    def replaced(match):
        kept = match[0].lower() in common_words or random.random() > share
        return match[0] if kept else pool[random.integers(len(pool))]

    return re.sub(r"[^\W\d]+", replaced, text)


def _bare(text, _):
    letters = unicodedata.normalize("NFD", text.replace("'", "").replace("’", ""))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _paged(text, _):
    return _every(250, r"\s+", lambda _, page: f"\n\n{page} COLLECTED WRITINGS\n\n", text)


def _marked_up(text, _):
    spans = _every(25, r"\w+", lambda word, _: f'<span class="x">{word}</span>', text)
    return "\n".join(f"<p>{line}</p>" for line in spans.splitlines() if line.strip())


DEVELOPED = {
    "disclaimer": lambda text, _: f"{text}\n\n{_DISCLAIMER}",
    "quoted lines": lambda text, _: "\n".join(f"> {line}" for line in _lines(text)),
    "line numbers": _numbered,
    "footnote marks": lambda text, _: _every(3, r"[.;]", lambda stop, n: f"{stop}[{n}]", text),
    "no punctuation": lambda text, _: re.sub(r"[^\w\s]", "", re.sub(r"--|—", " ", text)),
    "hyphens": _hyphenated,
    "entities": lambda text, _: re.sub('["“”„«»]', "&quot;", text),
    "mojibake": _mojibake,
    "long s": lambda text, _: re.sub(r"s(?=\w)", "f", text),
    "spelling": _respelled,
}
UNSEEN = {
    "no accents or apostrophes": _bare,
    "scanning errors": lambda text, _: _every(
        6,
        "[mhlcеиі]",
        lambda x, _: dict(zip("mhlcеиі", ["rn", "b", "1", "e", "с", "н", "1"], strict=True))[x],
        text,
    ),
    "page headers": _paged,
    "markup": _marked_up,
    "ampersands": lambda text, _: re.sub(r"\b(and|und|et|e|i|y|і)\b", "&", text),
    "commas as slashes": lambda text, _: text.replace(",", " /"),
}
"""These had no part in the fit, and only page headers have a rule of their own."""
