"""Telling what was written about a subject from what merely surrounds it."""

import re
from collections import Counter

_ADDRESS = re.compile(r"(?<!\S)[^\s@/]*(?:@|://|www\.)\S*")
_ATTRIBUTIONS = ("writes:", "wrote:", "says:", "schrieb:", "écrit :", "escribió:")
_SHORT_LINE = 120


def separate_boilerplate(texts: list[str]) -> tuple[list[str], str]:
    """The distinct texts without their boilerplate, and that boilerplate.

    It is addresses, the short lines that hold one, the lines that introduce a quoted reply, and
    lines that several texts have, as signatures and notices do.
    """
    lined = [[line.strip(" \t\r>|") for line in text.split("\n")] for text in dict.fromkeys(texts)]
    holders = Counter(line for lines in lined for line in set(lines))
    bodies, trimmings = [], []
    for lines in lined:
        body = []
        for line in lines:
            addressed = "@" in line or "://" in line or "www." in line
            framing = len(line) < _SHORT_LINE and (addressed or line.endswith(_ATTRIBUTIONS))
            if len(lines) > 1 and (framing or holders[line] > 1):
                trimmings.append(line)
            elif addressed:
                trimmings += _ADDRESS.findall(line)
                body.append(_ADDRESS.sub(".", line))
            else:
                body.append(line)
        bodies.append("\n".join(body))
    return bodies, "\n".join(trimmings)
