"""The eleven network measures by igraph and numpy, as an independent check and a peer."""

from itertools import pairwise

import igraph
import numpy as np


def igraph_measures(words):
    numbers = {}
    walk = [numbers.setdefault(word, len(numbers)) for word in words]
    graph = igraph.Graph(len(numbers), list(pairwise(walk)), directed=True).simplify()
    plain = graph.as_undirected()
    # The first word reaches every node, so those that reach it are the ones that reach all.
    reaching_all = graph.subcomponent(0, mode="in")
    return np.nan_to_num(
        [
            graph.vcount(),
            graph.ecount(),
            np.mean(graph.degree()),
            graph.average_path_length(),
            graph.diameter(),
            min(graph.eccentricity(reaching_all, mode="out")),
            np.mean(graph.betweenness()),
            graph.assortativity_degree(),
            plain.transitivity_avglocal_undirected(),
            len(plain.maximal_cliques()),
            np.linalg.eigvalsh(_laplacian(plain))[1],
        ]
    )


def _laplacian(graph):
    tails, heads = np.array(graph.get_edgelist()).T
    matrix = np.diag(np.array(graph.degree(), float))
    matrix[tails, heads] = matrix[heads, tails] = -1
    return matrix
