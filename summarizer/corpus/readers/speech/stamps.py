"""Cutting timed text into cues, at the lines that give a time."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from summarizer.corpus.readers.speech.pieces import seconds
from summarizer.corpus.speakers import is_name

TIME = r"\d{1,4}(?::\d{1,2}){1,3}(?:[.,]\d{1,9})?"
_EITHER = rf"{TIME}|\d{{1,6}}\.\d{{1,3}}s"
_CLOCK = r"\d{1,3}(?::[0-5]\d){1,2}(?:[.,]\d{1,3})?"
# Subtitles, Teams' classic layout and Whisper's printed output.
_ARROW = re.compile(
    rf"(?P<name>)\s*+(?P<open>\[)?(?P<start>{_EITHER})\s*-{{1,3}}>\s*(?P<end>{_EITHER})"
    r"(?(open)\]?|(?:\s++[A-Za-z]\w*:\S++)*+)(?P<rest>.*)"  # less settings such as align:start
)
# `0:03`, `[00:00:03] words`, `Ann Lee  0:03`, `Ann (00:03): words`, `0:00:01.000,0:00:04.000`.
_STAMP = re.compile(
    r"\s*+(?:(?P<name>[^\s\d(][^:]{0,59}?):?(?:[ \t]++|(?=[\[(])))??(?P<open>[\[(])?"
    rf"(?P<start>{_CLOCK})(?: ?[-–,] ?(?P<end>{_CLOCK}))?(?(open)[\])]|(?=:?(?:\s|$)))"
    r"(?! ?[AaPp]\.?[Mm]\b):?\s*(?:[-–|] )?(?P<rest>.*)"
)
_LABEL = re.compile(r"^\[?([^:\]]{1,40})[:\]]")
_NAME_LINE = re.compile(r"[\w+][^:!?。<]{0,58}[\w)]")
_LOG_LEVEL = re.compile(r"\W*(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|Error:|Warning:)")
_WEBVTT = re.compile(r"^ *WEBVTT\b", re.MULTILINE)
_UNSAID_LINE = r"(?!.*(?:-->|<|[.!?]$)).++"
# After a blank line: the header, the id above a cue's times, or a block that is no cue.
_VTT_NOT_SAID = re.compile(
    rf"\n[ \t]*+\n *+(?:WEBVTT.*(?:\n{_UNSAID_LINE})*+|{_UNSAID_LINE}(?=\n.*-->)"
    r"|(?:NOTE|STYLE|REGION)(?!\S).*(?:\n(?!.*-->).+)*+)",
    re.MULTILINE,
)
# Copied from YouTube's panel, each time is followed by itself in words.
_SPELLED_TIME = re.compile(
    r"^(\d{1,3}(?::\d\d){1,2})\n?(?=\d)(?:(\d+) hours?(?:, )?)?(?:(\d+) minutes?(?:, )?)?"
    r"(?:(\d+) seconds?)?\n?",
    re.MULTILINE,
)


@dataclass(slots=True)
class Cue:
    start: float | None
    end: float | None = None
    speaker: str | None = None
    lines: list[str] = field(default_factory=list)


def cut_into_cues(text: str) -> tuple[list[str], list[Cue], bool]:
    """The lines above the first time, the cues, and whether they are captions with an arrow."""
    if is_vtt := bool(_WEBVTT.search(text, 0, 4096)):
        text = _VTT_NOT_SAID.sub("\n\n", f"\n\n{text}")
    lines = _SPELLED_TIME.sub(_without_spelling, text).split("\n")
    arrows = {at: stamp for at, line in enumerate(lines) if (stamp := _ARROW.match(line))}
    stamps = arrows or _stamps(lines)
    if not stamps:
        return lines, [], False
    header = lines[: min(stamps)]
    words = " ".join(header).split()
    # In SRT, blank lines may stray between a number and its times.
    numbered = bool(arrows and words) and not is_vtt and words[-1].isdigit()
    # Whisper prints spaces before every segment. One more is the segment's own.
    indent = min(len(stamp["rest"]) - len(stamp["rest"].lstrip()) for stamp in stamps.values())
    cues = []
    for (at, stamp), end in zip(stamps.items(), [*stamps, None][1:], strict=True):
        body = lines[at + 1 : end]
        if end is not None and arrows and not stamp["open"]:
            _drop_next_id(body, numbered)
        name = (stamp["name"] or "").strip(" \t[]-–|") or None
        said = [*filter(str.strip, [stamp["rest"][indent:], *body])]
        cues.append(Cue(seconds(stamp["start"]), seconds(stamp["end"]), name, said))
    header = [*filter(str.strip, header)][: -1 if numbered else None]
    if not is_vtt and not any(cue.speaker for cue in cues):
        _take_name_lines(header, cues)
    return header, cues, bool(arrows)


def is_recording(header: list[str], cues: list[Cue], captions: bool) -> bool:
    """Agendas, chapter lists and prose have times too, but not at the pace of speech."""
    outside = len(header) + len(cues[-1].lines) if cues else 0
    if not cues or outside > max(15, sum(len(cue.lines) for cue in cues[:-1])):
        return False
    sizes = [len(" ".join(cue.lines).encode()) / 5.5 for cue in cues]  # in words, in any script
    gaps = [(after.start or 0) - (cue.start or 0) for cue, after in pairwise(cues)]
    labels = [cue.speaker or "".join(_LABEL.findall("".join(cue.lines))) for cue in cues]
    logged = sum(bool(_LOG_LEVEL.match("".join(cue.lines))) for cue in cues) * 2 > len(cues)
    if captions or logged or sum(gap < 0 for gap in gaps) * 5 > len(gaps) or not median(sizes):
        return captions
    names = [label for label in labels if is_name(label)]
    paces = [size / max(gap, 1) for size, gap in zip(sizes, gaps, strict=False)]
    early = (cues[0].start or 0) < 300
    named = 3 * len(names) >= len(cues) and (early or len(set(names)) < len(names))
    slowest = 0 if early and median(sizes) >= 5 else 0.7
    return named or (bool(paces) and slowest < median(paces) < 15)


def _without_spelling(time: re.Match[str]) -> str:
    spelled = seconds(":".join(time.groups("0")[1:]))
    return f"{time[1]}\n" if time.lastindex != 1 and spelled == seconds(time[1]) else time[0]


def _stamps(lines: list[str]) -> dict[int, re.Match[str]]:
    """Speech may mention a time as well, so only stamps of the file's usual form count."""
    found = {at: stamp for at, line in enumerate(lines) if (stamp := _STAMP.match(line))}
    opening = {stamp["name"] for stamp in found.values() if not stamp["rest"][:1].islower()}

    def form(stamp: re.Match[str]) -> object:
        name, runs_on = stamp["name"], bool(stamp["rest"]) and not stamp["open"]
        if name and runs_on and (name.islower() or not (" " in name or name in opening)):
            return None
        # Teams and Otter set a name, whatever it is, off by several spaces.
        if name and not is_name(name) and (runs_on or f"{name}  " not in stamp[0]):
            return None
        return stamp["open"] or (runs_on, runs_on and bool(name))

    forms = {at: form(stamp) for at, stamp in found.items()}
    usual = Counter(filter(None, forms.values())).most_common(1)
    stamps = {at: found[at] for at in found if usual and forms[at] == usual[0][0]}
    for first in list(stamps.values())[:1]:
        # `Acts 1:18 Now this man` is a verse. A recording in that form starts at the beginning.
        cited = first["rest"] and (first["name"] or len(stamps) < 5)
        if not first["open"] and (
            len(stamps) < 2 or (cited and (seconds(first["start"]) or 0) >= 60)
        ):
            return {}
    return stamps


def _drop_next_id(body: list[str], numbered: bool) -> None:
    """Take away the number or name that stands above the next cue's times."""
    while numbered and body and not body[-1].strip():
        body.pop()
    after_blank = len(body) > 1 and (not body[-2] or (len(body) > 2 and body[-2].isspace()))
    last = body[-1].strip() if body else ""
    is_id = not numbered and re.fullmatch(r"[\w/-]*\d[\w/-]*", last[:99])
    if (numbered and last.isdigit()) or (after_blank and is_id):
        body.pop()


def _take_name_lines(header: list[str], cues: list[Cue]) -> None:
    """Teams gives the speaker a line of its own, below the time or above it."""
    bodies = [cue.lines for cue in cues]
    for holders, place in ((bodies, 0), ([header, *bodies[:-1]], -1)):
        rows = {
            at: line
            for at, lines in enumerate(holders)
            if len(lines) > (lines is not header)
            and _NAME_LINE.fullmatch(line := lines[place].strip())
        }
        names = [line for line in rows.values() if is_name(line) and not line.islower()]
        others = [line.strip() for lines in holders for line in lines[place + 1 :][: place or None]]
        recur = 2 * len(set(names)) <= len(names)
        # Names that do not recur must stand out from the sentences that they head.
        headed = 2 * sum(line[0].islower() for line in others) < len(others)
        stand_out = (
            headed and any(name[0].isupper() for name in names) and not any(map(str.isupper, names))
        )
        if 5 * len(names) >= 3 * len(cues) and (recur or stand_out) and {*names}.isdisjoint(others):
            for at, name in rows.items():
                cues[at].speaker = name
                del holders[at][place]
            return
