"""PLSA as an estimator: `fit`, `transform` and `resume`."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import column_sums
from summarizer.kernels.pools import Pool
from summarizer.kernels.threads import SERIAL_BLAS, thread_count
from summarizer.memory import require_memory
from summarizer.plsa.em import EMConfig, Mixtures, fold_in, run_em
from summarizer.plsa.initialization import ConsensusStart
from summarizer.plsa.lsa import has_structure
from summarizer.plsa.methods import DEFAULT, METHODS, Method
from summarizer.plsa.model import CountChoice, Model, Start
from summarizer.plsa.passes import ShardedMixtures, among_topics, by_rows, likeliest_topics
from summarizer.plsa.training_data import TrainingData
from summarizer.progress import Progress, Step, silent
from summarizer.settings import Settings

_STRUCTURE_ROWS = 6000  # given to `has_structure`
_ROW_FLOATS = 20  # held for each row, beside its counts and its mixture, which go to disk
_FORMING_AMONG, _FORMING_WORDS = 5000, 8  # during EM, a topic shows so many of the commonest words


@dataclass(frozen=True)
class PLSA:
    """Takes (rows, words) raw counts, less stop words. If EM is stopped, it keeps the model."""

    n_topics: int | None = None
    """None lets the method choose. There is never more than one for each distinct row."""
    method: Method = DEFAULT
    seed: int = 0
    threads: int = 1
    cluster: Pool | None = None

    @classmethod
    def of(cls, settings: Settings, n_topics: int | None = None) -> "PLSA":
        method, threads = METHODS[settings.method], thread_count(settings.threads)
        return cls(n_topics or settings.topics, method, settings.seed, threads)

    def fit(
        self,
        counts: csr_array,
        words: list[str],
        progress: Progress = silent,
        embeddings: np.ndarray | None = None,
    ) -> Model:
        data = self._data(counts, embeddings)
        with SERIAL_BLAS:
            sample = counts[data.order[:_STRUCTURE_ROWS]]
            structured = embeddings is not None or has_structure(sample, self.seed)
            init = self.method.init(data, self.method.em, progress)

            def learn(topics: int, progress: Progress) -> Model:
                topics = min(topics, len(data.order))
                self._require_room(counts, topics)
                return self._learn(data, words, init.start(topics), self.method.em, progress)

            model = learn(self.n_topics, progress) if self.n_topics else init.choose(learn)
        return replace(model, structured=structured)

    def transform(
        self,
        model: Model,
        counts: csr_array,
        embeddings: np.ndarray | None = None,
        length_cap: float | None = None,
    ) -> np.ndarray:
        """(rows, topics) P(z|d) of new rows, by fold-in. `length_cap` is the training rows'."""
        return self._fold_in(model, self.method.weigh(counts, length_cap), embeddings)

    def resume(
        self, model: Model, counts: csr_array, main_topics: np.ndarray, progress: Progress = silent
    ) -> Model:
        """Go on with EM from the model's P(w|z), with each row given a main topic."""
        p_z = topic_sizes(main_topics, model.p_w_given_z.shape[1])
        config = replace(self.method.em, prior_scales=tuple(prior_scales(p_z)))
        data = self._data(counts, model.embeddings)
        start = Start(model.p_w_given_z, p_z, main_topics)
        learned = self._learn(data, model.words, start, config, progress)
        return replace(learned, choice=model.choice, structured=model.structured)

    def count_choice(
        self, counts: csr_array, embeddings: np.ndarray | None, progress: Progress = silent
    ) -> CountChoice:
        """The stability of each number of topics, by the default method."""
        with SERIAL_BLAS:
            data = replace(self._data(counts, embeddings), weigh=DEFAULT.weigh)
            return ConsensusStart(data, DEFAULT.em, progress).count_choice()

    def _data(self, counts: csr_array, embeddings: np.ndarray | None) -> TrainingData:
        weigh = self.method.weigh
        return TrainingData(counts, embeddings, weigh, self.seed, self.threads, self.cluster)

    def _learn(
        self,
        data: TrainingData,
        words: list[str],
        start: Start,
        config: EMConfig,
        progress: Progress,
    ) -> Model:
        mixtures = (
            ShardedMixtures(self.cluster, data.weights, start, config)
            if self.cluster
            else Mixtures(data.weights, start.p_z, start.main_topics, config)
        )

        def watch(p_w_given_z: np.ndarray, likelihoods: tuple[float, ...]) -> bool | None:
            return progress(Step(
                "Learning topics", len(likelihoods), _expected_iterations(likelihoods, config),
                likelihoods, lambda: _forming_words(p_w_given_z, words),
            ))  # fmt: skip

        p_w_given_z, likelihoods, stopped = run_em(
            lambda topics, units: mixtures.step(topics, units, self.threads),
            start.p_w_given_z, column_sums(data.weights), config, watch, self.threads,
        )  # fmt: skip
        model = Model(
            words, p_w_given_z, mixtures.p_z_given_d,
            likelihoods=likelihoods, stopped=stopped, embeddings=data.embeddings,
        )  # fmt: skip
        if not self.method.refolds:
            return model
        return replace(model, p_z_given_d=self._fold_in(model, data.weights, data.embeddings))

    def _fold_in(
        self, model: Model, weights: csr_array, embeddings: np.ndarray | None
    ) -> np.ndarray:
        p_w_given_z, config = model.p_w_given_z, self.method.fold_in
        main_topics = centres = None
        if model.embeddings is not None and embeddings is not None:
            embeddings, centres, is_near = among_topics(model, embeddings)
        if config.main_topic_prior:
            p_z = np.einsum("dz->z", model.p_z_given_d, dtype=float)
            work = partial(likeliest_topics, p_w_given_z=p_w_given_z, p_z=p_z, centres=centres)
            main_topics = by_rows(self.cluster, work, weights, self.threads, embeddings=embeddings)
        work = partial(fold_in, p_w_given_z=p_w_given_z, config=config)
        found = by_rows(self.cluster, work, weights, self.threads, main_topics=main_topics)
        if centres is not None and main_topics is not None:
            wordless = is_near & (np.diff(weights.indptr) == 0)
            found[wordless, main_topics[wordless]] = 1
        return found

    def _require_room(self, counts: csr_array, topics: int) -> None:
        rows, words = counts.shape
        floats = _ROW_FLOATS * rows + topics * (3 + self.threads) * words
        floats += 8 * topics * min(rows, max(30_000, 60 * topics))
        job = f"Learning {topics:,} topics from {rows:,} documents"
        require_memory(4 * floats, job, "Ask for fewer --topics or --threads, or fit a sample.")


def topic_sizes(main_topics: np.ndarray, count: int) -> np.ndarray:
    """Each topic's share of the rows, never quite zero."""
    sizes = np.bincount(main_topics, minlength=count) + 0.1
    return sizes / sizes.sum()


def prior_scales(p_z: np.ndarray) -> np.ndarray:
    """A topic of under average size gets that much less of the word prior.

    An equal part would be most of what it holds. It would then explain rare words better than any
    other topic does, and gather the short texts that have them.
    """
    return np.minimum(1, p_z * len(p_z))


def _expected_iterations(likelihoods: tuple[float, ...], config: EMConfig) -> int:
    """Gains fall roughly with the square of the iteration."""
    done = len(likelihoods)
    if done < 3:
        return config.iterations // 2
    gain = max(likelihoods[-1] - likelihoods[-2], config.tolerance)
    return min(config.iterations, round(done * (gain / config.tolerance) ** 0.4))


def _forming_words(p_w_given_z: np.ndarray, words: list[str]) -> list[list[str]]:
    common = p_w_given_z[:_FORMING_AMONG] + np.float32(1e-30)  # the commonest words come first
    information = common * np.log(common / common.mean(1, keepdims=True))
    return [[words[w] for w in np.argsort(-column)[:_FORMING_WORDS]] for column in information.T]
