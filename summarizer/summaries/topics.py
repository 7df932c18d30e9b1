"""The sentences that tell what a topic is about."""

from dataclasses import replace

from summarizer.summaries.documents import summary
from summarizer.summaries.sentence import Sentence
from summarizer.topics.topic_map import TopicMap


def topic_summary(result: TopicMap, topic: int) -> list[Sentence]:
    settings = replace(result.settings, sentences=1)
    rows = result.documents_of(topic)[:4].tolist()
    return [each for row in rows for each in summary(result, row, topic, settings)]
