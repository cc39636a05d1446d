"""Inner products between the rows of sparse matrices."""

import numpy as np
from scipy.sparse import csr_array

from auctor.arrays import Floats, Ints, kernel, mirrored
from auctor.features.base import Matrix
from auctor.runtime import parallel_map

_BLOCK = 256  # fixed, so that rounding does not depend on the number of threads
_DENSE_SHARE = 0.15  # above this share of filled rows, a column is cheaper to multiply densely


class Gram:
    """Multiplies rows with those of one matrix: common columns by BLAS, rare ones by an index."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix = csr_array(matrix, dtype=np.float32)
        filled = np.zeros(matrix.shape[1], np.int64)
        _count_columns(matrix.indices, filled)
        common = filled > _DENSE_SHARE * matrix.shape[0]
        self._places = np.where(common, common.cumsum() - 1, -1).astype(np.int32)
        self._starts = np.concatenate([[0], np.where(common, 0, filled).cumsum()])
        self._rows = np.empty(self._starts[-1], np.int32)
        self._values = np.empty(self._starts[-1], np.float32)
        self._dense = np.zeros((matrix.shape[0], common.sum()), np.float32)
        _separate(
            *(matrix.data, matrix.indices, matrix.indptr),
            *(self._places, self._dense, self._starts[:-1].copy(), self._rows, self._values),
        )

    def own(self) -> Floats:
        """The matrix with itself."""
        size = len(self._dense)
        products = np.zeros((size, size), np.float32)

        def fill(first: int) -> None:
            block, last = slice(first, first + _BLOCK), first + _BLOCK
            self._rare_products(self._matrix, first, products[block], None)
            products[block, :last] += self._dense[block] @ self._dense[:last].T

        parallel_map(fill, range(0, size, _BLOCK)[::-1], "Comparing samples")
        return mirrored(products)

    def against(self, other: Matrix) -> Floats:
        """Each row of another matrix with each row of this one."""
        other = csr_array(other, dtype=np.float32)
        products = np.zeros((other.shape[0], len(self._dense)), np.float32)

        def fill(first: int) -> None:
            block = products[first : first + _BLOCK]
            dense = np.zeros((len(block), self._dense.shape[1]), np.float32)
            self._rare_products(other, first, block, dense)
            block += dense @ self._dense.T

        parallel_map(fill, range(0, len(products), _BLOCK), "Comparing samples")
        return products

    def transposed_times(self, other: Floats) -> Floats:
        """This matrix's transpose times a dense one."""
        other = np.ascontiguousarray(other, np.float32)
        shape = len(self._places), len(other)
        rare = csr_array((self._values, self._rows, self._starts.astype(np.int32)), shape)
        with_rare, with_common = parallel_map(
            lambda part: part @ other, [rare, self._dense.T], "Weighing features"
        )
        with_rare[self._places >= 0] = with_common
        return np.asarray(with_rare)

    def _rare_products(
        self, matrix: Matrix, first: int, block: Floats, dense: Floats | None
    ) -> None:
        _multiply_rare(
            matrix.data,
            matrix.indices,
            matrix.indptr[first:],
            self._places,
            self._starts,
            self._rows,
            self._values,
            block,
            np.zeros((0, 0), np.float32) if dense is None else dense,
        )


@kernel
def _count_columns(columns: Ints, filled: Ints) -> None:
    for column in columns:
        filled[np.uint32(column)] += 1


@kernel
def _separate(
    data: Floats,
    columns: Ints,
    row_starts: Ints,
    places: Ints,
    dense: Floats,
    ends: Ints,
    rows: Ints,
    values: Floats,
) -> None:
    for row in range(len(dense)):
        for i in range(row_starts[row], row_starts[row + 1]):
            column = np.uint32(columns[i])
            if places[column] >= 0:
                dense[row, places[column]] = data[i]
            else:
                rows[ends[column]], values[ends[column]] = row, data[i]
                ends[column] += 1


@kernel
def _multiply_rare(
    data: Floats,
    columns: Ints,
    row_starts: Ints,
    places: Ints,
    starts: Ints,
    rows: Ints,
    values: Floats,
    products: Floats,
    dense: Floats,
) -> None:
    """Add the rare columns' products, and copy the common columns to `dense` if it has rows."""
    for row in range(len(products)):
        sums = products[row]
        for i in range(row_starts[row], row_starts[row + 1]):
            column, value = np.uint32(columns[i]), data[i]
            if places[column] < 0:
                for j in range(starts[column], starts[column + 1]):
                    sums[np.uint32(rows[np.uint64(j)])] += value * values[np.uint64(j)]
            elif len(dense):
                dense[row, places[column]] = value
