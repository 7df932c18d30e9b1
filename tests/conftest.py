import pytest


@pytest.fixture(scope="session")
def tickets_file(tmp_path_factory):
    """Sixty support tickets on three subjects, which follow one another through 2024."""
    import csv
    import random

    subjects = {
        "North": "refund invoice payment charge receipt billing discount",
        "South": "parcel courier delivery tracking warehouse shipping address",
        "West": "password login account browser security username reset",
    }
    draw = random.Random(0)
    path = tmp_path_factory.mktemp("tickets") / "tickets.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["Ticket ID", "Sales Region", "Message", "Date", "Amount"])
        for row in range(60):
            region = list(subjects)[row // 20]
            sentences = (" ".join(draw.sample(subjects[region].split(), 5)) for _ in range(3))
            text = " ".join(f"The {sentence}." for sentence in sentences)
            writer.writerow([f"T{row}", region, text, f"2024-{row // 5 + 1:02}-15", row * 2.5])
    return path


@pytest.fixture(scope="session")
def tickets(tickets_file):
    import summarizer

    return summarizer.fit(tickets_file, topics=3)


@pytest.fixture
def fit_rows(tmp_path):
    """Fit on these JSON records."""
    import json

    import summarizer

    def fit(rows, **options):
        path = tmp_path / "rows.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return summarizer.fit(path, **{"topics": 2, "text_column": "text"} | options)

    return fit
