"""Running EM from a start, and placing new rows, in the way of each method."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.stop_list import column_sums
from summarizer.kernels import in_parallel, thread_count
from summarizer.plsa.em import Mixtures, Recipe, fold_in, run_em
from summarizer.plsa.grouping import POINT_WEIGHT, SIZE_WEIGHT, WORD_WEIGHT
from summarizer.plsa.model import Model
from summarizer.plsa.products import normalized, product, row_sums, unit_rows, with_data
from summarizer.progress import Progress, Step
from summarizer.settings import Settings

RECIPES = {
    "paper": Recipe(),
    "default": Recipe(smoothing=0.2, home_words=8, home_share=0.05, iterations=40, tolerance=1e-3),
}
_BLOCK = 1 << 14


def weighed(counts: csr_array, settings: Settings) -> csr_array:
    """By default a repeated word says less each time: 1, 3 and 7 count as 1, 2 and 3."""
    if settings.method == "paper":
        return counts
    damped = counts.data + np.float32(1)
    return with_data(counts, np.log2(damped, out=damped))


def topics_of(members: np.ndarray, counts: csr_array, background: np.ndarray) -> np.ndarray:
    """P(w|z) of groups of rows, with `background` counts added to each."""
    n_wz = product(counts.T.tocsr(), members)
    return normalized(n_wz + background.astype(np.float32)[:, None], 0)


def centres_of(members: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
    return unit_rows(members.T @ embeddings.astype(np.float32))


def home_topics(
    counts: csr_array,
    p_w_given_z: np.ndarray,
    p_z: np.ndarray,
    threads: int,
    embeddings: np.ndarray | None = None,
    centres: np.ndarray | None = None,
) -> np.ndarray:
    """The one topic that best explains each row."""
    logs = np.log(np.maximum(p_w_given_z, 1e-30))
    sizes = SIZE_WEIGHT * np.log(np.maximum(p_z, 1e-30)).astype(np.float32)

    def best(start: int) -> np.ndarray:
        block = counts[start : start + _BLOCK]
        scores = product(block, logs) * (WORD_WEIGHT / np.maximum(row_sums(block), 1e-9))[:, None]
        if embeddings is not None and centres is not None:
            scores += 4 * POINT_WEIGHT * (embeddings[start : start + _BLOCK] @ centres.T)
        return (scores + sizes).argmax(1)

    return np.concatenate(list(in_parallel(best, range(0, counts.shape[0], _BLOCK), threads)))


def learn(
    counts: csr_array,
    start: Model,
    p_z: np.ndarray,
    homes: np.ndarray | None,
    settings: Settings,
    progress: Progress,
) -> Model:
    """EM on weighed counts from the start's P(w|z). A stop keeps what has been learned."""
    recipe, threads = RECIPES[settings.method], thread_count(settings.threads)
    mixtures = Mixtures(counts, p_z, homes, recipe)

    def watch(p_w_given_z: np.ndarray, likelihoods: tuple[float, ...]) -> bool | None:
        return progress(Step(
            "Learning topics", len(likelihoods), _expected_iterations(likelihoods, recipe),
            likelihoods, lambda: _forming_words(p_w_given_z, start.words),
        ))  # fmt: skip

    p_w_given_z, likelihoods, stopped = run_em(
        lambda topics, units: mixtures.step(topics, units, threads),
        start.p_w_given_z, column_sums(counts), recipe, watch,
    )  # fmt: skip
    return replace(
        start,
        p_w_given_z=p_w_given_z,
        p_z_given_d=mixtures.p_z_given_d,
        likelihoods=likelihoods,
        stopped=stopped,
    )


def _expected_iterations(likelihoods: tuple[float, ...], recipe: Recipe) -> int:
    """Gains fall roughly with the square of the iteration."""
    done = len(likelihoods)
    if done < 3:
        return recipe.iterations // 2
    gain = max(likelihoods[-1] - likelihoods[-2], recipe.tolerance)
    return min(recipe.iterations, round(done * (gain / recipe.tolerance) ** 0.4))


def _forming_words(p_w_given_z: np.ndarray, words: list[str]) -> list[list[str]]:
    common = p_w_given_z[:5000] + np.float32(1e-30)
    telling = common * np.log(common / common.mean(1, keepdims=True))
    return [[words[w] for w in np.argsort(-column)[:8]] for column in telling.T]


def place(
    counts: csr_array, model: Model, settings: Settings, embeddings: np.ndarray | None = None
) -> np.ndarray:
    """P(z|d) of new rows of raw counts: fold-in, with the priors of training."""
    counts, threads = weighed(counts, settings), thread_count(settings.threads)
    homes = None
    if settings.method != "paper":
        p_z = model.p_z_given_d.mean(0, dtype=float)
        known = model.embeddings
        centres = None if known is None else centres_of(model.p_z_given_d, known)
        homes = home_topics(counts, model.p_w_given_z, p_z, threads, embeddings, centres)
    recipe = replace(RECIPES[settings.method], iterations=100 if homes is None else 15)
    return fold_in(counts, model.p_w_given_z, threads, homes, recipe)
