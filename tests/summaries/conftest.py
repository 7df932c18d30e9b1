import pytest

import summarizer


@pytest.fixture(scope="session")
def calls():
    return summarizer.fit(summarizer.DEMO, topics=10)
