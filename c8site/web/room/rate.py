"""How often one phone may send something."""

import time
from collections import Counter
from threading import Lock

PER_MINUTE = 20


class Rate:
    def __init__(self) -> None:
        self._lock, self._since, self._sent = Lock(), time.monotonic(), Counter[str]()

    def allows(self, phone: str) -> bool:
        with self._lock:
            if time.monotonic() - self._since > 60:
                self._since, self._sent = time.monotonic(), Counter()
            self._sent[phone] += 1
            return self._sent[phone] <= PER_MINUTE
