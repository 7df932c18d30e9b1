"""Cutting timed text into cues, at the lines that give a time."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median, mode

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
_CUE_ID = re.compile(r"\s*+(?:(?:[\w/-]{0,90}[/_-])?\d+|[\da-f-]{32,40})\s*")  # 7, a1/2-0 or a UUID
_MOST_HEADING_LINES = 15  # a title, a date and who was there
_LATEST_START = 300  # seconds: a later first time may be the time of day
_SLOWEST, _FASTEST = 0.7, 15  # words a second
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
    if _WEBVTT.search(text, 0, 4096):
        text = _VTT_NOT_SAID.sub("\n\n", f"\n\n{text}")
    lines = [*filter(str.strip, _SPELLED_TIME.sub(_without_spelling, text).split("\n"))]
    arrows = _matches(_ARROW, lines, "->")
    if not (stamps := arrows or _stamps(lines)):
        return lines, [], False
    edges = [-1, *stamps, len(lines)]
    header, *bodies = (lines[above + 1 : below] for above, below in pairwise(edges))
    with_ids = [above for above in (header, *bodies[:-1]) if above and _CUE_ID.fullmatch(above[-1])]
    if arrows and 2 * len(with_ids) > len(stamps):  # Here and there, a number is what was said.
        for above in with_ids:
            above.pop()
    # Whisper prints spaces before every segment. One more is the segment's own.
    indent = min(len(stamp["rest"]) - len(stamp["rest"].lstrip()) for stamp in stamps.values())
    cues = []
    for stamp, body in zip(stamps.values(), bodies, strict=True):
        name = (stamp["name"] or "").strip(" \t[]-–|") or None
        said = [stamp["rest"][indent:], *body] if stamp["rest"].strip() else body
        cues.append(Cue(seconds(stamp["start"]), seconds(stamp["end"]), name, said))
    if not any(cue.speaker for cue in cues):
        _take_name_lines(header, cues)
    return header, cues, bool(arrows)


def is_recording(header: list[str], cues: list[Cue], captions: bool) -> bool:
    """Agendas, chapter lists and prose have times too, but not at the pace of speech."""
    outside = len(header) + len(cues[-1].lines) if cues else 0
    if not cues or outside > max(_MOST_HEADING_LINES, sum(len(cue.lines) for cue in cues[:-1])):
        return False
    if captions:
        return True
    texts = [" ".join(cue.lines) for cue in cues]
    sizes = [len(text.encode()) / 5.5 for text in texts]  # in words, in any script
    gaps = [(after.start or 0) - (cue.start or 0) for cue, after in pairwise(cues)]
    is_log = 2 * sum(bool(_LOG_LEVEL.match(text)) for text in texts) > len(cues)
    if is_log or 5 * sum(gap < 0 for gap in gaps) > len(gaps) or not median(sizes):
        return False
    labels = (cue.speaker or "".join(_LABEL.findall("".join(cue.lines))) for cue in cues)
    names = list(filter(is_name, labels))
    early = (cues[0].start or 0) < _LATEST_START
    if 3 * len(names) >= len(cues) and (early or len(set(names)) < len(names)):
        return True
    # A typist may give a time only now and then, but a list of chapters has few words to each.
    slowest = 0 if early and median(sizes) >= 5 else _SLOWEST
    paces = [size / max(gap, 1) for size, gap in zip(sizes, gaps, strict=False)]
    return bool(paces) and slowest < median(paces) < _FASTEST


def _without_spelling(time: re.Match[str]) -> str:
    spelled = seconds(":".join(time.groups("0")[1:]))
    return f"{time[1]}\n" if time.lastindex != 1 and spelled == seconds(time[1]) else time[0]


def _matches(form: re.Pattern[str], lines: list[str], sign: str) -> dict[int, re.Match[str]]:
    """By line. Most lines are quickly seen to lack the `sign`."""
    return {at: m for at, line in enumerate(lines) if sign in line and (m := form.match(line))}


def _stamps(lines: list[str]) -> dict[int, re.Match[str]]:
    """Speech may mention a time as well, so only stamps of the file's usual form count."""
    found = _matches(_STAMP, lines, ":")
    opening = {stamp["name"] for stamp in found.values() if not stamp["rest"][:1].islower()}
    forms = {at: form for at, stamp in found.items() if (form := _form(stamp, opening))}
    if not forms:
        return {}
    usual = mode(forms.values())
    stamps = {at: found[at] for at, form in forms.items() if form == usual}
    first = stamps[min(stamps)]
    # `Acts 1:18 Now this man` is a verse. A recording in that form starts at the beginning.
    is_late = (seconds(first["start"]) or 0) >= 60
    is_citation = is_late and first["rest"] and (first["name"] or len(stamps) < 5)
    return stamps if first["open"] or (len(stamps) > 1 and not is_citation) else {}


def _form(stamp: re.Match[str], opening: set[str]) -> str | None:
    """None if what stands before the time is no name, as in `At 10:30 we left`.

    `opening` has the names after which a sentence begins somewhere.
    """
    name, rest = stamp["name"], "" if stamp["open"] else stamp["rest"]
    if name and rest:
        is_speaker = is_name(name) and not name.islower() and (" " in name or name in opening)
        return "name, time, words" if is_speaker else None
    # Teams and Otter set a name, whatever it is, off by several spaces.
    if name and not is_name(name) and f"{name}  " not in stamp[0]:
        return None
    return stamp["open"] or ("time, words" if rest else "time")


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
