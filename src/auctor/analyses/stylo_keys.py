"""The keys of stylo's configuration files, and the values that each may have."""

import re
from difflib import get_close_matches
from typing import Any

from auctor.errors import InputError
from auctor.settings.tables import DISTANCE_ALIASES, DISTANCES
from auctor.text.stylo import MODES

VIEWS = {"CA": "tree", "BCT": "consensus", "MDS": "mds", "PCV": "pca", "PCR": "pca", "tSNE": "tsne"}
METHODS = {"delta": "delta", "knn": "knn", "svm": "svm", "nsc": "nsc", "naivebayes": "bayes"}
SAMPLING = {"no.sampling": "none", "normal.sampling": "normal", "random.sampling": "random"}
ZETAS = {
    "craig.zeta": "craig",
    "eder.zeta": "eder",
    "chisquare.zeta": "chi-square",
    "mann.whitney": "mann-whitney",
}

_CHOICES: dict[str, Any] = {
    "analysis.type": VIEWS,
    "analyzed.features": ("w", "c"),
    "classification.method": METHODS,
    "corpus.format": ("plain", "xml", "xml.drama", "xml.notitles", "html"),
    "corpus.lang": MODES,
    "distance.measure": (*DISTANCE_ALIASES, *DISTANCES),
    "oppose.method": ZETAS,
    "sampling": SAMPLING,
    "svm.kernel": ("linear", "polynomial", "radial"),
}
_KINDS = {
    int: """ngram.size mfw.min mfw.max mfw.incr start.at mfw.list.cutoff sample.size sample.overlap
        number.of.samples k.value l.value svm.degree text.slice.length text.slice.stepsize
        text.slice.overlap slice.size slice.overlap rare.occurrences.threshold cv.folds""",
    float: """culling culling.min culling.max culling.incr consensus.strength svm.coef0 svm.cost
        zeta.filter.threshold""",
    bool: """preserve.case delete.pronouns use.existing.freq.tables use.existing.wordlist
        use.custom.list.of.files sampling.with.replacement culling.of.all.samples
        z.scores.of.all.samples reference.wordlist.of.all.samples""",
    str: "linkage splitting.rule",
}
_KIND_OF = {key: kind for kind, keys in _KINDS.items() for key in keys.split()}
_KIND_NAMES = {int: "a whole number", float: "a number", bool: "TRUE or FALSE", str: "quoted text"}
# These only say how R should read bytes, draw, or what it should save.
_NO_BEARING = re.compile(
    r"(write|plot|save|display|dendrogram)\..+|.+\.on\.graphs|encoding|label\.offset"
    r"|add\.to\.margins|pca\.visual\.flavour|dump\.samples|final\.ranking\.of\.candidates"
    r"|how\.many\.correct\.attributions|number\.of\.candidates|use\.color\.graphs|identify\.points"
    r"|polygons\.on\.graph|titles\.on\.graph|visualization|classification"
)
_ASSIGNMENT = re.compile(r"([\w.]+)\s*(?:=|<-)(.*)")
_LITERAL = re.compile(
    r"""\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|(TRUE|FALSE|T|F)|(-?[\d.]{1,15}(?:e[+-]?\d\d?)?)L?)"""
    r"\s*(?:#.*)?"
)


def parse_config(text: str) -> dict[str, Any]:
    """The values that bear on the result. Nothing is evaluated, and every fault is named.

    >>> parse_config('mfw.max = 300 # words\\ncorpus.lang <- "Latin"\\nwrite.png.file = TRUE')
    {'mfw.max': 300, 'corpus.lang': 'Latin'}
    """
    values, faults = {}, []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        if not (assignment := _ASSIGNMENT.fullmatch(line)):
            faults.append(f"Line {number} is not of the form key = value.")
            continue
        try:
            key, value = assignment[1], _literal(*assignment.groups())
            if not _NO_BEARING.fullmatch(key):
                values[key] = _checked(key, value)
        except InputError as error:
            faults.append(f"Line {number}: {error}")
    if faults or not values:
        raise InputError(" ".join(faults[:10]) or "It sets none of stylo's keys.")
    return values


def _literal(key: str, written: str) -> Any:
    if match := _LITERAL.fullmatch(written):
        double, single, truth, number = match.groups()
        if truth:
            return truth.startswith("T")
        if not number:
            return single if double is None else re.sub(r'\\([\\"])', r"\1", double)
        if number.count(".") < 2 and re.search(r"^-?\.?\d", number):
            return int(float(number)) if float(number).is_integer() else float(number)
    raise InputError(
        f"{key} = {written.strip()[:80]} is not one number, one quoted text, TRUE or FALSE."
    )


def _checked(key: str, value: Any) -> Any:
    if key in _CHOICES:
        if value in _CHOICES[key]:
            return value
        # stylo also accepts the names of its distance functions.
        if key == "distance.measure" and str(value).removeprefix("dist.") in _CHOICES[key]:
            return value.removeprefix("dist.")
        raise InputError(f"{key} cannot be {value!r}. Choose from: {', '.join(_CHOICES[key])}.")
    if key not in _KIND_OF:
        near = get_close_matches(key, [*_CHOICES, *_KIND_OF], 3, 0.4)
        raise InputError(f"Unknown key {key}." + (f" Similar: {', '.join(near)}." if near else ""))
    kind = _KIND_OF[key]
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise InputError(f"{key} must be {_KIND_NAMES[kind]}, not {value!r}.")
    return value
