"""The zip that holds a project: uncompressed members, so that text can be read in place."""

import json
import math
import os
import struct
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.texts import read_at
from summarizer.errors import ProjectError
from summarizer.kernels.storage import Growing, shards
from summarizer.project.atomic import replacing

VERSION = 2
ROOT = "result"
_READ_BYTES = 1 << 20
_DTYPES = ("<f2", "<f4", "<f8", "<i4", "<i8", "<u4", "|b1")
_LOCAL_HEADER = struct.Struct("<4s22xHH")


class DamageError(ValueError):
    """What is wrong with a file, before the file's name is known."""


def require(holds: Any, otherwise: str) -> None:
    if not holds:
        raise DamageError(otherwise)


@contextmanager
def refusing(path: str | Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading a project into a message about that file."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise ProjectError(f"{path}: cannot be read ({cause}). Check the path.") from error
    except (ValueError, RecursionError) as error:
        cause = str(error) if isinstance(error, DamageError) else "a part of it makes no sense"
        raise ProjectError(
            f"{path}: damaged, or not a gistmap project ({cause}). "
            "Copy it again, or fit its sources anew."
        ) from error


class MemberWriter:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def blocks(self, name: str, blocks: Iterable[Any]) -> None:
        member = zipfile.ZipInfo(name)
        member.external_attr = 0o644 << 16
        with self._archive.open(member, "w", force_zip64=True) as stream:
            for block in blocks:
                stream.write(block)

    def json(self, name: str, data: Any) -> None:
        # Not orjson: metadata may hold NaN, huge integers and undecodable file names.
        text = json.dumps(data, separators=(",", ":"), default=_plain)
        self.blocks(name, [text.encode()])

    def array(self, name: str, array: np.ndarray) -> dict[str, Any]:
        kind = array.dtype.newbyteorder("<")
        if kind.str not in _DTYPES:
            raise TypeError(f"{name}: the project format has no {array.dtype} arrays")
        self.blocks(
            name, (array[rows].astype(kind, copy=False).tobytes() for rows in shards(array))
        )
        return {"dtype": kind.str, "shape": array.shape}

    def sparse(self, name: str, matrix: csr_array) -> dict[str, Any]:
        parts = {key: getattr(matrix, key) for key in ("data", "indices", "indptr")}
        tree = {key: self.array(f"{name}/{key}", part) for key, part in parts.items()}
        return tree | {"columns": matrix.shape[1]}


def write_archive(
    path: str | os.PathLike[str], write: Callable[[MemberWriter, str], Any], mode: int = 0o666
) -> None:
    """`write` adds the members under a path, and returns the JSON tree."""
    with replacing(path, mode) as stream, zipfile.ZipFile(stream, "w") as archive:
        writer = MemberWriter(archive)
        writer.json("format.json", {"format": "gistmap", "version": VERSION})
        writer.json("result.json", write(writer, ROOT))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else str(value)


class MemberReader:
    """Keeps the file open, so that it can still be read after it is replaced or deleted."""

    def __init__(self, path: Path) -> None:
        require(path.is_file() or not path.exists(), "it is a folder or a device")
        self.path = path
        self._file: BinaryIO = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._size = os.fstat(self._file.fileno()).st_size
        try:
            with zipfile.ZipFile(self._file) as archive:
                self._members = {member.filename: member for member in archive.infolist()}
        except (zipfile.BadZipFile, NotImplementedError, OSError, struct.error) as error:
            raise DamageError("it is cut short, or is some other kind of file") from error
        self._claimed = sum(member.file_size for member in self._members.values())

    def place(self, name: str) -> tuple[int, int]:
        """Where a member's bytes start, and how many there are."""
        require(name in self._members, f"it has no {name}")
        member = self._members[name]
        require(member.compress_type == zipfile.ZIP_STORED, "it was unpacked and zipped again")
        # Members that overlap could fill the memory from a small file.
        require(self._claimed <= self._size, "it is cut short")
        require(0 <= member.header_offset < self._size, "it is cut short")
        header = self.read(member.header_offset, _LOCAL_HEADER.size)
        mark, name_size, extra_size = _LOCAL_HEADER.unpack(header)
        require(mark == b"PK\3\4", f"{name} is not where it should be")
        return member.header_offset + len(header) + name_size + extra_size, member.file_size

    def read(self, start: int, size: int) -> bytes:
        data = read_at(self._file, start, start + size)
        require(len(data) == size, "it is cut short")
        return data

    def whole(self, name: str, dtype: Any = np.uint8) -> np.ndarray:
        """A copy, even where it is mapped: the file itself could change after it was checked."""
        (start, size), values, checksum = self.place(name), Growing(np.uint8), 0
        for at in range(0, size, _READ_BYTES):
            block = self.read(start + at, min(_READ_BYTES, size - at))
            checksum = zlib.crc32(block, checksum)
            values.extend(np.frombuffer(block, np.uint8))
        require(checksum == self._members[name].CRC, f"{name} fails its checksum")
        return values.finish().view(dtype)

    def json(self, name: str) -> Any:
        return json.loads(str(self.whole(name).data, "utf-8"))

    def array(self, name: str, form: Any) -> np.ndarray:
        require(isinstance(form, dict) and form.get("dtype") in _DTYPES, f"{name} has no type")
        shape, values = form.get("shape"), self.whole(name, form["dtype"])
        require(
            isinstance(shape, list)
            and all(type(size) is int and 0 <= size < 1 << 40 for size in shape)
            and math.prod(shape) == len(values),
            f"{name} has the wrong size",
        )
        return values.reshape(shape)
