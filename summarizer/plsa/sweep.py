"""The topic counts that the paper tries (Hazen, section 2.5)."""


def paper_counts(rows: int) -> list[int]:
    """5 to 125 by fives; for a small corpus, up to half its rows."""
    if rows >= 60:
        return list(range(5, min(125, rows // 2) + 1, 5))
    return list(range(min(2, rows), max(min(2, rows), rows // 2) + 1))
