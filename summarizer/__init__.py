"""Find the topics in a pile of documents, and summarize each document.

Public names load on first use, so that a command can start before numpy does.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from summarizer.corpus.corpus import Corpus as Corpus
    from summarizer.corpus.languages.detection import language_name as language_name
    from summarizer.demo import DEMO as DEMO
    from summarizer.demo import DEMO_MANDARIN as DEMO_MANDARIN
    from summarizer.errors import GistmapError as GistmapError
    from summarizer.evaluation.figures import MEANINGS as MEANINGS
    from summarizer.evaluation.figures import Figure as Figure
    from summarizer.evaluation.labelled import LabelEvaluation as LabelEvaluation
    from summarizer.evaluation.references import SummaryEvaluation as SummaryEvaluation
    from summarizer.evaluation.references import SummaryScore as SummaryScore
    from summarizer.evaluation.sweep import Sweep as Sweep
    from summarizer.evaluation.unlabelled import ModelEvaluation as ModelEvaluation
    from summarizer.explore.breakdown import Breakdown as Breakdown
    from summarizer.explore.conditions import condition as condition
    from summarizer.explore.search import Hit as Hit
    from summarizer.explore.search import match_spans as match_spans
    from summarizer.export.formats import check_output as check_output
    from summarizer.pipeline import fit as fit
    from summarizer.pipeline import read as read
    from summarizer.plsa.model import CountChoice as CountChoice
    from summarizer.progress import Step as Step
    from summarizer.recovery.keeping import Pending as Pending
    from summarizer.recovery.keeping import Recovery as Recovery
    from summarizer.result import Result as Result
    from summarizer.result import load as load
    from summarizer.settings import Settings as Settings
    from summarizer.summaries.explanation import Explanation as Explanation
    from summarizer.summaries.sentence import Sentence as Sentence
    from summarizer.topics.stability import REFITS as REFITS
    from summarizer.topics.topic_map import Topic as Topic

_HOMES = {
    "Corpus": "corpus.corpus",
    "CountChoice": "plsa.model",
    "DEMO": "demo",
    "DEMO_MANDARIN": "demo",
    "GistmapError": "errors",
    "Figure": "evaluation.figures",
    "LabelEvaluation": "evaluation.labelled",
    "MEANINGS": "evaluation.figures",
    "ModelEvaluation": "evaluation.unlabelled",
    "Sweep": "evaluation.sweep",
    "REFITS": "topics.stability",
    "Result": "result",
    "Explanation": "summaries.explanation",
    "Sentence": "summaries.sentence",
    "SummaryEvaluation": "evaluation.references",
    "SummaryScore": "evaluation.references",
    "Settings": "settings",
    "Step": "progress",
    "Topic": "topics.topic_map",
    "Breakdown": "explore.breakdown",
    "Hit": "explore.search",
    "match_spans": "explore.search",
    "check_output": "export.formats",
    "Pending": "recovery.keeping",
    "Recovery": "recovery.keeping",
    "load": "result",
    "condition": "explore.conditions",
    "fit": "pipeline",
    "language_name": "corpus.languages.detection",
    "read": "pipeline",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'summarizer' has no attribute {name!r}")
    return getattr(import_module(f"summarizer.{_HOMES[name]}"), name)
