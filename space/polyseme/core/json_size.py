"""Judging JSON before it is decoded. An object takes as little as three bytes there, and some hundreds in memory."""

import numpy as np

_BYTES_FOR_A_CONTAINER = 32
_ALWAYS_ALLOWED = 2**20


def most_containers(most_bytes: int) -> int:
    """How many objects and lists a limit on bytes allows."""
    return max(most_bytes // _BYTES_FOR_A_CONTAINER, _ALWAYS_ALLOWED)


def has_more_containers(json: bytes, most: int) -> bool:
    """Whether it has over `most` objects and lists.

    >>> json = b'{"text": "a [bank]", "words": [[], "{"]}'
    >>> has_more_containers(json, 2), has_more_containers(json, 3)
    (True, False)
    """
    if len(json) <= most or json.count(b"{") + json.count(b"[") <= most:
        return False
    # With the escapes gone, each quotation mark opens or closes a string.
    codes = np.frombuffer(json.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    in_string = np.logical_xor.accumulate(codes == ord('"'))
    return bool(np.count_nonzero(((codes == ord("{")) | (codes == ord("["))) & ~in_string) > most)
