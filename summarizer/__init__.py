"""Find the topics in a pile of documents, and summarize each document.

The public names are listed in `__init__.pyi`. They load on first use, so that a command can start
before numpy does.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
