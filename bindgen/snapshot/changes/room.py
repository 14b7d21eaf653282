"""A set of bits in a record, such as those of its reserved fields."""

from bisect import bisect_right


class Room:
    def __init__(self, spans: list[range]) -> None:
        self._spans: list[range] = []  # In order, and no two touch.
        for span in sorted(filter(None, spans), key=lambda span: span.start):
            if self._spans and span.start <= self._spans[-1].stop:
                last = self._spans.pop()
                span = range(last.start, max(last.stop, span.stop))
            self._spans.append(span)

    def overlaps(self, bits: range) -> bool:
        return self._first_that_ends_after(bits).start < bits.stop

    def holds(self, bits: range) -> bool:
        span = self._first_that_ends_after(bits)
        return span.start <= bits.start and bits.stop <= span.stop

    def _first_that_ends_after(self, bits: range) -> range:
        """After the start of `bits`. If none does, an empty one at their end."""
        index = bisect_right(self._spans, bits.start, key=lambda span: span.stop)
        return self._spans[index] if index < len(self._spans) else range(bits.stop, bits.stop)
