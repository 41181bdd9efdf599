"""How often one phone may send something."""

import time
from collections import Counter
from threading import Lock

PER_MINUTE = 20
# A new cookie makes a new phone, which has to pick a name first. A router may put many true ones behind one address.
NAMELESS_PER_MINUTE = 40


class Rate:
    def __init__(self) -> None:
        self._lock, self._since, self._sent = Lock(), time.monotonic(), Counter[str]()

    def allows(self, sender: str, per_minute: int) -> bool:
        with self._lock:
            if time.monotonic() - self._since > 60:
                self._since, self._sent = time.monotonic(), Counter()
            self._sent[sender] += 1
            return self._sent[sender] <= per_minute
