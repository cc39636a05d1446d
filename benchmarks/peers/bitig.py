"""Jobs by bitig."""

from bitig.corpus import Corpus, Document
from timed.jobs import author

from peers import read


def _documents(folder):
    texts, authors = read(folder)
    return [
        Document(id=f"{folder.name}{i}", text=text, metadata={"author": name})
        for i, (text, name) in enumerate(zip(texts, authors, strict=True))
    ]


def _words(most):
    from bitig.features import MFWExtractor

    return MFWExtractor(n=most, scale="zscore", lowercase=True)


def tree(folder):
    from bitig.methods.cluster import HierarchicalCluster

    table = _words(100).fit_transform(Corpus(documents=_documents(folder / "known")))
    print(HierarchicalCluster(linkage="ward").fit_transform(table))


def consensus(folder):
    from bitig.methods.consensus import BootstrapConsensus

    model = BootstrapConsensus(mfw_bands=range(100, 1001, 100), replicates=1, subsample=1.0)
    print(model.fit_transform(Corpus(documents=_documents(folder / "known"))))


def delta(folder):
    from bitig.methods.delta import CosineDelta

    known, words = _documents(folder / "known"), _words(1000)
    table = words.fit_transform(Corpus(documents=known))
    model = CosineDelta().fit(table, [one.metadata["author"] for one in known])
    print(model.predict(words.transform(Corpus(documents=_documents(folder / "questioned")))))


def imposters(folder):
    from bitig.methods.imposters import GeneralImposters

    known = _documents(folder / "known")
    text = Document(id="text", text=(folder / "text.txt").read_text("utf-8"), metadata={})
    model = GeneralImposters(
        target_ids=["text"],
        candidate=author(folder),
        group_by="author",
        impostor_n=len({one.metadata["author"] for one in known}) // 2,
        mfw_n=300,
    )
    print(model.fit_transform(Corpus(documents=[*known, text])))
