"""The second-smallest eigenvalue of a connected graph's Laplacian L.

It is the inverse of the largest eigenvalue of L's pseudo-inverse, which Lanczos iteration finds in
a few steps. A block's graph is nearly a tree, so L factorises with little fill. A novel's has a
dense core that would fill up, but is so well connected that conjugate gradients converge quickly.
"""

from typing import Any

import numpy as np

from auctor.arrays import Floats, Ints, kernel

LARGEST_FACTORISED = 1500

_MOST_STEPS, _STEPS_BETWEEN_CHECKS = 300, 4
_TOLERANCE = 1e-12


def fiedler_value(starts: Ints, neighbours: Ints) -> float:
    """Node i has the neighbours `neighbours[starts[i] : starts[i + 1]]`."""
    if len(starts) - 1 > LARGEST_FACTORISED:
        return _without_factors(starts, neighbours)
    return 1 / _largest_inverse_eigenvalue(*_factorise(starts, neighbours))


@kernel
def _factorise(starts: Ints, neighbours: Ints) -> tuple[Ints, Floats, Ints, Ints, Floats]:
    """Eliminate all nodes but one, least degree first, joining the neighbours of each."""
    nodes = len(starts) - 1
    weights, degrees = np.zeros((nodes, nodes)), np.empty(nodes, np.int64)
    lists, lengths = np.empty((nodes, nodes), np.int16), np.empty(nodes, np.int64)
    for node in range(nodes):
        degrees[node] = lengths[node] = starts[node + 1] - starts[node]
        for i in range(lengths[node]):
            lists[node, i] = neighbours[starts[node] + i]
            weights[node, lists[node, i]] = 1
    order, pivots = np.empty(nodes - 1, np.int64), np.empty(nodes - 1)
    ends, room = np.zeros(nodes, np.int64), nodes * nodes // 2
    others, shares = np.empty(room, np.int16), np.empty(room)
    step, allowed, node = 0, 1, -1
    while step < nodes - 1:
        node += 1
        if node == nodes:
            node, allowed = 0, allowed + 1
        if not 0 < degrees[node] <= allowed:
            continue
        first, last, pivot = ends[step], ends[step], 0.0
        for i in range(lengths[node]):
            if degrees[lists[node, i]]:
                others[last] = lists[node, i]
                pivot += weights[node, lists[node, i]]
                last += 1
        for i in range(first, last):
            one = others[i]
            shares[i] = weights[node, one] / pivot
            for j in range(first, last):
                if i != j:
                    if not weights[one, others[j]]:
                        lists[one, lengths[one]] = others[j]
                        lengths[one] += 1
                        degrees[one] += 1
                    weights[one, others[j]] += shares[i] * weights[node, others[j]]
            degrees[one] -= 1
        degrees[node], order[step], pivots[step], ends[step + 1] = 0, node, pivot, last
        step += 1
    return order, pivots, ends, others, shares


@kernel
def _largest_inverse_eigenvalue(
    order: Ints, pivots: Floats, ends: Ints, others: Ints, shares: Floats
) -> float:
    nodes = len(ends)
    most = min(nodes - 1, _MOST_STEPS)
    basis, diagonal, beside = np.empty((most + 1, nodes)), np.empty(most), np.zeros(most + 1)
    vector, largest = np.empty(nodes), 0.0
    for node in range(nodes):
        basis[0, node] = 1 / np.sqrt(nodes)  # the null vector, which all the others must avoid
        vector[node] = (node + 1) ** 2 * 0.6180339887498949 % 1
    norm = _orthogonalise(vector, basis, 1)
    for step in range(most):
        load = np.empty(nodes)
        for node in range(nodes):
            basis[step + 1, node] = load[node] = vector[node] / norm
            vector[node] = 0
        for k in range(nodes - 1):
            for i in range(ends[k], ends[k + 1]):
                load[others[i]] += shares[i] * load[order[k]]
        diagonal[step] = 0
        for k in range(nodes - 2, -1, -1):
            value = load[order[k]] / pivots[k]
            for i in range(ends[k], ends[k + 1]):
                value += shares[i] * vector[others[i]]
            vector[order[k]] = value
            diagonal[step] += value * basis[step + 1, order[k]]
        beside[step + 1] = norm = _orthogonalise(vector, basis, step + 2)
        exhausted = step == most - 1 or norm < 1e-10 * diagonal[0]
        if exhausted or (step + 1) % _STEPS_BETWEEN_CHECKS == 0:
            before, largest = largest, _top_of_tridiagonal(diagonal, beside, step + 1)
            if exhausted or largest - before < _TOLERANCE * largest:
                break
    return largest


@kernel
def _orthogonalise(vector: Floats, basis: Floats, count: int) -> float:
    """Remove the first rows of the basis from the vector, and give the length that is left."""
    # The last two rows hold nearly all there is to remove; the sweep over all clears the rounding.
    for turn in range(-min(count, 2), count + 1):
        row, overlap = turn % count, 0.0
        for node in range(len(vector)):
            overlap += vector[node] * basis[row, node]
        for node in range(len(vector)):
            vector[node] -= overlap * basis[row, node]
    square = 0.0
    for node in range(len(vector)):
        square += vector[node] * vector[node]
    return float(np.sqrt(square))


@kernel
def _top_of_tridiagonal(diagonal: Floats, beside: Floats, size: int) -> float:
    """By bisection: x lies above every eigenvalue if xI - T has only positive pivots."""
    low = high = 0.0
    for i in range(size):
        high = max(high, diagonal[i] + beside[i] + beside[i + 1])
    for _ in range(50):
        middle, pivot = (low + high) / 2, 1.0
        for i in range(size):
            pivot = middle - diagonal[i] - beside[i] * beside[i] / pivot
            if pivot <= 0:
                break
        low, high = (low, middle) if pivot > 0 else (middle, high)
    return high


def _without_factors(starts: Ints, neighbours: Ints) -> float:
    from scipy.sparse import csr_array, diags_array
    from scipy.sparse.linalg import LinearOperator, cg, eigsh

    degrees = np.diff(starts).astype(np.float64)
    laplacian = diags_array(degrees) - csr_array((np.ones(len(neighbours)), neighbours, starts))
    scaling = diags_array(1 / degrees)

    def solve(load: Floats) -> Any:
        solution = cg(laplacian, load - load.mean(), rtol=1e-10, M=scaling)[0]
        return solution - solution.mean()

    inverse = LinearOperator(laplacian.shape, solve, dtype=np.float64)
    start = np.random.default_rng(0).normal(size=len(degrees))
    return float(1 / eigsh(inverse, 1, v0=start, tol=1e-7, return_eigenvectors=False)[0])
