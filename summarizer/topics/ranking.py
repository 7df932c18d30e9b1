"""How much each topic matters (Hazen, section 3.1)."""

import numpy as np

_BLOCK = 8192  # rows


def shares(p_z_given_d: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """P(z), equation 5, over the documents that have a mixture."""
    weighted = np.einsum("d,dz->z", lengths, p_z_given_d, dtype=float)
    return weighted / max(weighted.sum(), 1e-30)


def purities(p_z_given_d: np.ndarray) -> np.ndarray:
    """Equation 6: 1 for a topic that has its documents to itself, near 0 for one spread thin."""
    purity = np.zeros(p_z_given_d.shape[1])
    for start in range(0, len(p_z_given_d), _BLOCK):
        block = p_z_given_d[start : start + _BLOCK]
        purity += (block * np.log(np.maximum(block, 1e-30))).sum(0, dtype=float)
    return np.exp(purity / np.maximum(p_z_given_d.sum(0, dtype=float), 1e-30))


def scores(share: np.ndarray, purity: np.ndarray) -> np.ndarray:
    """Q(z), equation 7."""
    return 100 * share * purity
