"""People type one label in several ways."""

import unicodedata
from collections import Counter

from summarizer.corpus.documents import Skipped


def unify_spellings(labels: list[str | None]) -> list[Skipped]:
    """Give `billing`, `BILLING` and `Billing.` the commonest spelling. Returns a note on each."""
    usual: dict[str, str] = {}
    respelled = {}
    for label, _ in Counter(filter(None, labels)).most_common():
        plain = " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        # In codes such as `a` and `A`, the case may be all that tells two apart.
        if len(plain) > 2 and usual.setdefault(plain, label) != label:
            respelled[label] = usual[plain]
    if respelled:
        labels[:] = [label and respelled.get(label, label) for label in labels]
    return [Skipped(old, f"this label is read as {new!r}") for old, new in respelled.items()]
