"""A lattice is one utterance. A mapping file joins utterances into recordings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from summarizer.corpus.documents import Cues, Document, Skipped
from summarizer.corpus.readers.speech.pieces import lines_of, number
from summarizer.corpus.sources import Source
from summarizer.errors import InputError, SettingsError

KALDI_MAPPINGS = ("segments", "utt2reco", "utt2spk")


@dataclass(slots=True)
class Utterance(Document):
    key: str = ""
    """Its name in the mapping."""
    mapping: Source | None = None


def find_mapping(source: Source, usual_places: Iterable[str] = KALDI_MAPPINGS) -> Source | None:
    """The file that the `recordings` setting names, or else one in a usual place."""
    if source.settings.recordings is None:
        return next(filter(None, map(source.beside, usual_places)), None)
    path = Path(source.settings.recordings).expanduser()
    if not path.is_file():
        raise SettingsError(f"recordings: {path} is not a file. Check the path.")
    return replace(source, name=str(path), open=lambda: path.open("rb"))


def join_recordings(items: Iterable[Any]) -> Iterator[Any]:
    """Utterances with a mapping come out last, joined, as one recording may span many files."""
    held: dict[str, tuple[Source, dict[str, Utterance]]] = {}
    for item in items:
        if isinstance(item, Utterance) and item.mapping:
            _, by_key = held.setdefault(item.mapping.name, (item.mapping, {}))
            if by_key.setdefault(item.key, item) is not item:
                yield Skipped(item.key, "a second lattice of this utterance; the first is kept")
        else:
            yield item
    for name, (mapping, by_key) in held.items():
        utterances = list(by_key.values())
        try:
            rows = [line.split() for line in lines_of(mapping)]
        except (InputError, OSError) as error:
            yield Skipped(name, f"not used to join utterances: {error}")
            yield from utterances
            continue
        places = {row[0]: (row[1], number("".join(row[2:3]))) for row in rows if len(row) > 1}
        yield from group(utterances, places)
        if unnamed := [utterance.key for utterance in utterances if utterance.key not in places]:
            yield Skipped(
                name,
                f"names no recording for {len(unnamed)} of {len(utterances)} utterances, "
                f"such as {unnamed[0]}; each is a document of its own",
            )


def group(
    utterances: Iterable[Utterance], places: Mapping[str, tuple[str, float | None]]
) -> Iterator[Document]:
    """A document for each recording. `places` gives each utterance's recording and start."""
    recordings: dict[str, list[tuple[float | None, Utterance]]] = {}
    for utterance in utterances:
        recording, start = places.get(utterance.key, (utterance.id, None))
        recordings.setdefault(recording, []).append((start, utterance))
    for recording, parts in recordings.items():
        parts.sort(key=lambda part: part[0] or 0)
        timed = any(start is not None for start, _ in parts)
        lines, cues, length = [], Cues(), 0
        counts: Counter[str] = Counter()
        for start, utterance in parts:
            counts.update(utterance.expected_counts)
            if utterance.text and utterance.cues:
                cues.offsets += [length + offset for offset in utterance.cues.offsets]
                cues.confidences += utterance.cues.confidences
                cues.seconds += [start] * len(utterance.cues.offsets) if timed else []
                lines.append(utterance.text)
                length += len(utterance.text) + 1
        first, text = parts[0][1], "\n".join(lines)
        yield Document(recording, text, first.metadata, cues, dict(counts), origin=first.origin)
