"""Undoing hard wraps without moving a character."""

import re

_NEW_ITEM = re.compile(
    r"""\s*+(?:
        [-*+•◦▪‣–—>|#]+\s | [>|] | [-=_*~]{3}                 # bullets, quotations, rules
      | \(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]\s              # numbered items
      | \d\d?(?:\.\d\d?)+\.?\s+[A-Z][a-zA-Z]+                # numbered headings
      | \[?\d{4}-\d\d-\d\d[\ T]\d\d:                         # a log's entries
      | [\[(]?\d{1,2}:\d\d[\d:.,]*[\])]?\s+[^a-z]             # time stamps
      | (?:[^\W\d_a-z]\S{0,24}\ +){0,4}[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?:?\s*$
      | [^\W\d_a-z][\w.'’-]{0,24}(?:\ [^\Wa-z][\w.'’-]{0,24}){0,3}
        (?:\ [\[(][\d:]{4,8}[\])])?(?::\s|：)                  # speaker turns
      | \[?(?i:speaker|spk)[\ _]?\w{1,3}\]?:\s
    )""",
    re.VERBOSE,
)
_ENDS = ".!?…。！？؟।:"
_CLOSERS = "\"'”’»)]」』 \t\r"
_NARROWEST, _WIDEST = 30, 135
"""The margins at which people and programs wrap."""
_SLACK = 0.85
"""In proportional type, full lines differ in their number of characters."""
WORD_JOINER = "\u2060"
_HYPHEN_AT_MARGIN = re.compile(r"[-\xad](?<=[^\n]{20}[^\W\d_]{2}.) ?\r?\n[ \t]*+(?=([^\W\d_]+))")
_BETWEEN_MENDS = re.compile(f"[^{WORD_JOINER}]+")
_PADDED = re.compile(rf"{WORD_JOINER}\S*")
_LAST_HYPHEN = re.compile(r"-(?<=\w-) ?\r?\n")  # A quick look, since every text comes by.
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_LAST_LETTERS = re.compile(r"[^\W\d_]+\Z")
_AFTER_OPEN_HYPHEN = frozenset(["and", "or", "und", "oder"])  # pre- and post-war
_COMPOUND = re.compile(
    r"(?:well|self|non|long|short|high|low|full|half|cross|first|second|third|one|two|three|four"
    r"|five|so|cost|large|small|open|real|old|twenty|thirty|forty|fifty)-.{4,}"
    r"|.*-(?:based|related|free|friendly|term|known|like|specific|driven|owned|up|off|in|of|old)"
)


def mend_hyphens(text: str) -> str:
    """Join each word that a margin broke in two. Invisible characters keep the offsets."""
    if "\n" not in text or not (_LAST_HYPHEN.search(text) or "\xad" in text):
        return text
    words: set[str] = set()

    def mend(hyphen: re.Match[str]) -> str:
        before = _LAST_LETTERS.search(text, max(0, hyphen.start() - 40), hyphen.start())
        first, second = before[0].lower() if before else "", hyphen[1]
        if not second.islower() or second in _AFTER_OPEN_HYPHEN or second.startswith(first):
            return hyphen[0]
        if not words:  # A letter stands in for each break, so that no half passes for a word.
            words.update(_WORD.findall(_HYPHEN_AT_MARGIN.sub("q", text).lower()))
        # The hyphen is the word's own if the text writes it so, or has both halves as words.
        apart = min(len(first), len(second)) > 3 and {first, second} <= words
        compound = f"{first}-{second}"
        keeps = first + second not in words and (
            apart or compound in words or _COMPOUND.fullmatch(compound)
        )
        return ("-" if keeps else "").ljust(len(hyphen[0]), WORD_JOINER)

    return _HYPHEN_AT_MARGIN.sub(mend, text)


def unwrap(text: str) -> str:
    """`reflow` for a text that is kept and shown: a mended word's padding follows it, as spaces."""
    text = reflow(text)
    return _PADDED.sub(lambda end: end[0].replace(WORD_JOINER, "").ljust(len(end[0])), text)


def reflow(text: str) -> str:
    """The text with a space for each newline that only a right margin put there.

    A text is wrapped if many of its lines stop in mid-sentence just where the next word would
    have passed one margin. Lists, speaker turns and whole sentences keep their lines.
    """
    if "\n" not in text:
        return text
    # Each step must see the lines as they were. Neither moves a character, so they can be merged.
    unwrapped = _without_wraps(text)
    return _BETWEEN_MENDS.sub(lambda part: unwrapped[part.start() : part.end()], mend_hyphens(text))


def _without_wraps(text: str) -> str:
    lines = text.split("\n")
    open_ended = [
        number
        for number in range(len(lines) - 1)
        if _NARROWEST * _SLACK <= len(line := lines[number]) <= _WIDEST
        and line.rstrip(_CLOSERS)[-1:] not in _ENDS
        and continues(lines[number + 1])
    ]
    if not open_ended:
        return text
    # A few long lines, such as addresses, may pass the margin.
    widths = sorted(len(lines[number]) for number in open_ended)
    margin = widths[len(widths) * 4 // 5]
    full = [
        number
        for number in range(len(lines) - 1)
        if _is_full(lines[number], lines[number + 1], margin) and continues(lines[number + 1])
    ]
    broken = set(full).intersection(open_ended)
    # Headlines, and sentences without full stops, are followed by capitals.
    running_on = sum(not lines[number + 1].lstrip()[0].isupper() for number in broken)
    too_long = sum(len(line) > margin / _SLACK for line in lines)
    if len(broken) < 0.7 * len(open_ended) or running_on * 3 < len(full) or too_long > len(full):
        return text
    breaks = ["\n"] * (len(lines) - 1) + [""]
    widest = max(len(lines[number]) for number in broken)
    for number in full:
        # After a full stop, only a word that surely did not fit shows that the paragraph goes on.
        if number not in broken and _with_next_word(lines[number], lines[number + 1]) <= widest:
            continue
        breaks[number] = " "
        if lines[number].endswith("\r"):
            lines[number] = lines[number][:-1] + " "
    return "".join(map(str.__add__, lines, breaks))


def continues(line: str) -> bool:
    """Whether a line could carry on the one before: it starts no turn, item or paragraph."""
    return bool(line) and not line.isspace() and not _NEW_ITEM.match(line)


def _is_full(line: str, following: str, margin: int) -> bool:
    """Whether the next line's first word would not have fitted."""
    if not margin / 2 <= len(line) <= margin / _SLACK:
        return False
    return _with_next_word(line, following) > margin * _SLACK


def _with_next_word(line: str, following: str) -> int:
    word = following.lstrip().partition(" ")[0]
    return len(line) + 1 + min(len(word), 20)
