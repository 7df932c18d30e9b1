"""The aspect HMM (Blei and Moreno, 2001): each sentence is on one topic, which tends to last."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.compiling import kernel
from summarizer.kernels.matrices import product, transposed_product
from summarizer.kernels.threads import in_parallel
from summarizer.progress import Progress, Step

FOLDS = 12  # of documents, each scored by the topics of the others
_ITERATIONS = 6  # of Baum-Welch
_SMOOTHING = 0.55  # Jelinek-Mercer: a sentence has too few words to trust a rare one
_SHARPNESS = 1.8  # makes up for the weights, which are well under one a word


@kernel
def _forward_backward(
    emissions: np.ndarray,
    edges: np.ndarray,
    switches: np.ndarray,
    p_z: np.ndarray,
    message: np.ndarray,
    posteriors: np.ndarray,
) -> None:
    """Before sentence s the topic stays or, with probability `switches[s]`, is drawn from P(z)."""
    for d in range(len(edges) - 1):
        for z in range(len(p_z)):  # forward
            message[z] = p_z[z]
        for s in range(edges[d], edges[d + 1]):
            total = 0.0
            for z in range(len(p_z)):
                message[z] += switches[s] * (p_z[z] - message[z])
                message[z] *= emissions[s, z]
                total += message[z]
            for z in range(len(p_z)):
                message[z] /= total
                posteriors[s, z] = message[z]
        for z in range(len(p_z)):  # backward
            message[z] = 1
        for s in range(edges[d + 1] - 1, edges[d] - 1, -1):
            total = drawn = 0.0
            for z in range(len(p_z)):
                posteriors[s, z] *= message[z]
                total += posteriors[s, z]
                message[z] *= emissions[s, z]
                drawn += message[z] * p_z[z]
            for z in range(len(p_z)):
                posteriors[s, z] /= total
                message[z] = (1 - switches[s]) * message[z] / drawn + switches[s]


@dataclass(frozen=True, eq=False)
class Chains:
    """Some documents as chains of sentences."""

    weights: csr_array
    """(sentences, words)"""
    edges: np.ndarray
    """Document d has the sentences from `edges[d]` to `edges[d + 1]`."""
    switches: np.ndarray
    """The probability that the topic is drawn afresh before each sentence."""

    def expected_counts(self, posteriors: np.ndarray) -> np.ndarray:
        """n_wz, (words, topics)"""
        return transposed_product(self.weights, posteriors)

    def posteriors(self, n_wz: np.ndarray, n_w: np.ndarray) -> np.ndarray:
        """(sentences, topics) P(z | the whole document), under topics with these counts."""
        sizes = np.einsum("wz->z", n_wz, dtype=float) + 1e-9
        p_w_given_z = n_wz * ((1 - _SMOOTHING) / sizes).astype(np.float32)
        p_w_given_z += (_SMOOTHING * n_w / (n_w.sum() + 1e-9))[:, None] + np.float32(1e-12)
        logs = product(self.weights, np.log(p_w_given_z, out=p_w_given_z))
        logs = np.maximum(_SHARPNESS * (logs - logs.max(1, keepdims=True)), -30)
        emissions, found = np.exp(logs, out=logs), np.empty(logs.shape, np.float32)
        p_z = (sizes / sizes.sum()).clip(1e-6)
        _forward_backward(emissions, self.edges, self.switches, p_z, np.empty_like(p_z), found)
        return found


def baum_welch(
    folds: list[Chains], posteriors: list[np.ndarray], threads: int, progress: Progress
) -> tuple[list[np.ndarray], np.ndarray]:
    """EM from each fold's first posteriors. Returns the last ones, and n_wz.

    A fold is scored with its own counts left out, so that a topic has to recur in other documents.
    The fewer the documents, the less can be asked to recur.
    """
    documents = sum(len(fold.edges) - 1 for fold in folds)
    left_out = np.float32((documents - 1) / (documents + 9))
    counts = list(map(Chains.expected_counts, folds, posteriors))
    n_wz = np.sum(counts, 0)
    n_w = np.einsum("wz->w", n_wz)

    def improve(place: int) -> tuple[np.ndarray, np.ndarray]:
        found = folds[place].posteriors(n_wz - left_out * counts[place], n_w)
        return found, folds[place].expected_counts(found)

    for done in range(_ITERATIONS):
        if progress(Step("Finding passages", done, _ITERATIONS)) and done:
            break
        both = list(in_parallel(improve, range(len(folds)), threads))
        posteriors, counts = [each for each, _ in both], [each for _, each in both]
        n_wz = np.sum(counts, 0)
    return posteriors, n_wz
