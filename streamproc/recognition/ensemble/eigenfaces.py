"""One view's eigenspace (section 3)."""

from typing import NamedTuple

import numpy as np

from streamproc.vision.face import Floats


class Eigenfaces(NamedTuple):
    mean: Floats
    """(d,)"""
    basis: Floats
    """(eigenfaces, d), orthonormal, by descending eigenvalue."""

    @classmethod
    def fit(cls, faces: Floats, weights: Floats, count: int) -> "Eigenfaces":
        """From (n, d) faces. Past the faces' rank, the eigenfaces are zero."""
        shares = (weights / weights.sum()).astype(np.float32)
        mean = shares @ faces
        spread = (faces - mean) * np.sqrt(shares)[:, None]
        # Turk and Pentland's way, through the (n, n) products: d can be 60,000.
        values, vectors = np.linalg.eigh((spread @ spread.T).astype(np.float64))
        values, vectors = values[::-1][:count], vectors[:, ::-1][:, :count]
        rank = int((values > 1e-6 * values[0]).sum())
        basis = np.zeros((count, len(mean)), np.float32)
        basis[:rank] = (vectors[:, :rank] / np.sqrt(values[:rank])).T.astype(np.float32) @ spread
        return cls(mean, basis)

    def coefficients(self, faces: Floats) -> Floats:
        """(n, d) to (n, eigenfaces)."""
        return faces @ self.basis.T - self.basis @ self.mean
