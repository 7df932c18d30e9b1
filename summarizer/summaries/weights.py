"""The weight of every signal, from weights.json.

- "terms", "sentences": one for each style, from benchmarks/fit_summary_weights.py.
- "boundaries": of the signs of a new chapter, from benchmarks/fit_chapter_weights.py.
- Set by hand: "penalties" everywhere, "documents" in a document's summary, "quotes" for a sentence
  that is shown alone, and "chapters" for those of a chapter.
"""

import json
from pathlib import Path
from typing import Any

Weights = dict[str, dict[str, Any]]
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: Weights = json.loads(WEIGHTS_FILE.read_text("utf-8"))
