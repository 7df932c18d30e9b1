"""Knowing gistmap's own exports, so that one left among the documents is not read back."""

import re

_HEAD_BYTES = 1 << 13
_OPENINGS = {
    ending: re.compile(opening.encode())
    for endings, opening in {
        (".html", ".htm"): r'<!doctype html>\n[^\n]*<meta name="generator" content="gistmap">',
        (".md",): r"# Topics[^\n]*\n\n[\d,]+ topics? · [\d,]+ documents? · ",
        (".csv",): '\ufeff[^\n]*"(gistmap_)*topic","(gistmap_)*topic_name","(gistmap_)*weight",',
        (".json",): r'{\s*"topics": ?\[\s*{\s*"id": ?\d+,\s*"rank": ?1,\s*"score":',
    }.items()
    for ending in endings
}


def is_export(path: str) -> bool:
    if not (opening := _OPENINGS.get(path[path.rfind(".") :].lower())):
        return False
    try:
        with open(path, "rb", buffering=0) as file:
            return bool(opening.match(file.read(_HEAD_BYTES)))
    except OSError:  # whoever reads it will say why not
        return False
