"""The IDX format of MNIST and its relatives."""

import gzip
import math
import struct
import zlib
from pathlib import Path

import numpy as np

from claimtest.errors import InputError, file_error

MAX_BYTES = 4 << 30
_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def read_idx(path: Path) -> np.ndarray:
    """Read an IDX file, gzipped or not, into a writable array in this machine's byte order."""

    def refuse(cause: str) -> InputError:
        return file_error(str(path), f"not a whole IDX file: {cause}")

    with path.open("rb") as peek:
        zipped = peek.read(2) == b"\x1f\x8b"
    try:
        with gzip.open(path) if zipped else path.open("rb") as stream:
            magic = stream.read(4)
            if len(magic) < 4 or magic[:2] != b"\0\0" or magic[2] not in _TYPES:
                raise refuse("its first four bytes are no IDX header")
            shape = list(struct.unpack(f">{magic[3]}I", stream.read(4 * magic[3])))
            dtype = np.dtype(_TYPES[magic[2]])
            size = math.prod(shape) * dtype.itemsize
            if size > MAX_BYTES:
                raise refuse(f"its header announces more than the limit of {MAX_BYTES >> 30} GB")
            data = stream.read(size + 1)
    except struct.error:
        raise refuse("its header is cut short") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise refuse(str(error)) from None
    if len(data) != size:
        found = "more" if len(data) > size else "fewer"
        raise refuse(f"shape {shape} needs {size:,} bytes, and it has {found}")
    return np.frombuffer(data, dtype).reshape(shape).astype(dtype.newbyteorder("="))
