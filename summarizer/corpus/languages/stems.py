"""nltk's Snowball stemmers, without the cost of `import nltk`.

That import runs all of nltk and much of scipy. The stemmers need only a few small files, which
are run here as private modules: `sys.modules` is untouched, so anyone may import nltk as usual.
"""

import builtins
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from summarizer.corpus.languages.names import SNOWBALL


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a lower-case word to its stem; to itself if the language has no stemmer."""
    if language not in SNOWBALL:
        return str

    @lru_cache(maxsize=1 << 18)
    def stem(word: str) -> str:
        # A new stemmer each time, as the Arabic one carries state from word to word.
        snowball = getattr(_nltk_module("nltk.stem.snowball"), f"{SNOWBALL[language]}Stemmer")()
        try:
            return snowball.stem(word) or word
        except IndexError:  # Some stemmers read past the start of a very short word.
            return word

    return stem


def porter_stemmer() -> Callable[[str], str]:
    """The older stemmer for English, by which ROUGE is defined."""
    return _nltk_module("nltk.stem.porter").PorterStemmer().stem


@cache
def _nltk_module(name: str) -> ModuleType:
    spec = spec_from_file_location(name, _nltk_path(name).with_suffix(".py"))
    assert spec and spec.loader
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_privately}
    spec.loader.exec_module(module)
    return module


def _nltk_path(name: str) -> Path:
    package = find_spec("nltk")
    assert package and package.origin
    return Path(package.origin).parent.joinpath(*name.split(".")[1:])


def _import_privately(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if name.partition(".")[0] != "nltk":
        return __import__(name, globals, locals, fromlist, level)
    if name == "nltk.corpus":  # Only for the stemmers' `ignore_stopwords`, which is not used.
        return SimpleNamespace(stopwords=None)
    if _nltk_path(name).is_dir():
        return SimpleNamespace(**{child: _nltk_module(f"{name}.{child}") for child in fromlist})
    return _nltk_module(name)
