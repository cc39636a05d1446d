"""A genetic algorithm over genes from 0 to 1.

The fittest 34% of a generation cross at one point, 60% are mutants of parents drawn in proportion
to their fitness, and 6% are new. The best individual always survives.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from auctor.arrays import Floats

_CROSSED, _NEW = 0.34, 0.06
_MUTATED_GENES = 0.05


@dataclass(frozen=True)
class Evolution:
    """`best` holds the distinct individuals that reached the top fitness, earliest first."""

    best: Floats
    top_fitness: Floats  # in each generation
    mean_fitness: Floats


@dataclass(frozen=True)
class GeneticSearch:
    """Stops after `patience` generations with no gain, or at `generations`.

    >>> found = GeneticSearch().run(lambda genes: genes[:, 0] * (1 - genes[:, 1]), 2)
    >>> found.best[0].round().tolist()
    [1.0, 0.0]
    """

    population: int = 100
    generations: int = 100
    patience: int = 15
    seed: int = 0

    def run(self, fitness_of: Callable[[Floats], Floats], genes: int) -> Evolution:
        """`fitness_of` gives a number of at least 0 for each row of a population."""
        random = np.random.default_rng(self.seed)
        population: Floats = random.random((self.population, genes), np.float32)
        best: dict[bytes, Floats] = {}
        top: list[float] = []
        mean, last_gain = [], 0
        for generation in range(self.generations):
            fitness = fitness_of(population)
            if not top or fitness.max() > top[-1]:
                best, last_gain = {}, generation
            top.append(max([float(fitness.max()), *top[-1:]]))
            mean.append(float(fitness.mean()))
            if len(best) < self.population:
                best |= {one.tobytes(): one for one in population[fitness == top[-1]]}
            if generation - last_gain >= self.patience:
                break
            population = _offspring(population, fitness, random)
        return Evolution(np.array(list(best.values())), np.array(top), np.array(mean))


def _offspring(parents: Floats, fitness: Floats, random: np.random.Generator) -> Floats:
    size, genes = parents.shape
    crossed, new = 2 * round(_CROSSED * size / 2), round(_NEW * size)
    ranking = np.argsort(-fitness, kind="stable")

    mothers, fathers = parents[random.permutation(ranking[:crossed]).reshape(2, -1)]
    before_cut = np.arange(genes) < random.integers(1, max(genes, 2), (crossed // 2, 1))
    children = np.where(before_cut, mothers, fathers), np.where(before_cut, fathers, mothers)

    wheel = np.cumsum(fitness if fitness.any() else np.ones(size))
    mutants = parents[wheel.searchsorted(wheel[-1] * random.random(size - crossed - new), "right")]
    places = random.integers(genes, size=(len(mutants), max(1, round(_MUTATED_GENES * genes))))
    mutants[np.arange(len(mutants))[:, None], places] = random.random(places.shape, np.float32)
    mutants[0] = parents[ranking[0]]
    return np.concatenate([mutants, *children, random.random((new, genes), np.float32)])
