"""Importing the numeric libraries sooner, for the commands and the app alike."""

import lazy_loader


def defer_unused_numpy() -> None:
    """SciPy touches every name in NumPy, and so would import its Fortran and testing tools."""
    import numpy

    for name in ("f2py", "testing"):
        if name not in vars(numpy):
            setattr(numpy, name, lazy_loader.load(f"numpy.{name}", suppress_warning=True))
