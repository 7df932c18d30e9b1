"""The words that say what a topic is about (Hazen, section 3.2)."""

from collections.abc import Callable

import numpy as np

SIGNATURE_LENGTH = 10


def word_scores(
    p_w_given_z: np.ndarray,
    p_z: np.ndarray,
    ranking: str,
    columns: list[int] | slice = slice(None),
) -> np.ndarray:
    """(words, columns): P(w|z), P(z|w), or the weighted mutual information of equations 8 and 9."""
    if ranking == "common":
        return p_w_given_z[:, columns]
    p_z = p_z.astype(p_w_given_z.dtype)
    joint = p_w_given_z[:, columns] * p_z[columns]
    p_z_given_w = joint / np.maximum(np.einsum("wz,z->w", p_w_given_z, p_z), 1e-30)[:, None]
    if ranking == "distinctive":
        return p_z_given_w
    return joint * np.log(np.maximum(p_z_given_w, 1e-30) / np.maximum(p_z[columns], 1e-30))


def best_first(scores: np.ndarray, most: int) -> np.ndarray:
    """The places of the highest scores; ties go to the earlier place."""
    top = np.argpartition(-scores, most)[:most] if most < len(scores) else np.arange(len(scores))
    return top[np.lexsort((top, -scores[top]))]


def signature_words(
    scores: np.ndarray, words: list[str], stem: Callable[[str], str]
) -> list[list[str]]:
    """Each column's ten best words, leaving out any with the stem of a better one."""
    signatures = []
    for column in scores.T:
        by_stem: dict[str, str] = {}
        for place in best_first(column, 8 * SIGNATURE_LENGTH):
            if len(by_stem) < SIGNATURE_LENGTH:
                by_stem.setdefault(stem(words[place]), words[place])
        signatures.append(list(by_stem.values()))
    return signatures
