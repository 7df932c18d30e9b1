"""The default start of EM: the consensus of clusterings of a sample, as topics."""

from dataclasses import replace
from functools import partial

from summarizer.kernels.matrices import column_sums
from summarizer.plsa.clustering import descending
from summarizer.plsa.count_choice import choose_count, counts_to_try
from summarizer.plsa.em import EMConfig, word_distributions
from summarizer.plsa.ensemble import Ensemble
from summarizer.plsa.model import CountChoice, Learn, Model, Start
from summarizer.plsa.passes import by_rows, centres_of, likeliest_topics
from summarizer.plsa.training_data import TrainingData
from summarizer.progress import Progress

_SPARE_CLUSTERS = 12  # beyond half as many again: a wrong split is easier undone than a wrong merge
_STEP = 0.8  # from one count of clusters to the next
_USUAL_TOPICS = 48  # the sample is sized for this many while the count is unknown


class ConsensusStart:
    def __init__(self, data: TrainingData, config: EMConfig, progress: Progress) -> None:
        self._data, self._config, self._progress = data, config, progress
        self._ensemble: Ensemble | None = None

    def count_choice(self) -> CountChoice:
        path, stage = counts_to_try(len(self._data.order)), "Choosing the number of topics"
        self._ensemble = Ensemble(
            self._data, min(_USUAL_TOPICS, path[0]), path, stage, self._progress
        )
        return choose_count(self._ensemble)

    def choose(self, learn: Learn) -> Model:
        choice = self.count_choice()
        return replace(learn(choice.chosen, self._progress), choice=choice)

    def start(self, topics: int) -> Start:
        data, config, ensemble = self._data, self._config, self._ensemble
        if not ensemble:
            most = min(len(data.order) // 2, topics * 3 // 2 + _SPARE_CLUSTERS)
            path = descending(max(topics, most), topics, _STEP)
            ensemble = Ensemble(data, topics, path, "Grouping documents", self._progress)
        members = ensemble.consensus(topics)
        sample, points = data.weights[ensemble.rows], data.points(ensemble.rows)
        totals, p_z = column_sums(data.weights), members.mean(0)
        totals *= sample.data.sum() / totals.sum()
        # With no discount, since a sample has seen most words only once or twice.
        undiscounted = word_distributions(members, sample, totals, replace(config, discount=0))
        centres = None if points is None else centres_of(members, points)
        assign = partial(likeliest_topics, p_w_given_z=undiscounted, p_z=p_z, centres=centres)
        weights, threads = data.weights, data.threads
        main_topics = by_rows(data.cluster, assign, weights, threads, embeddings=data.whitened)
        return Start(word_distributions(members, sample, totals, config), p_z, main_topics)
