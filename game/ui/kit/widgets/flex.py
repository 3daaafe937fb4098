"""Dividing a length among siblings, as flexbox does."""

from collections.abc import Callable, Sequence


def distribute(
    available: int,
    wanted: Sequence[int],
    weights: Sequence[float],
    min_size: Callable[[int], int],
    max_size: Callable[[int], int],
) -> list[int]:
    """Those without weight get what they want and the weighted split the rest.

    When that leaves too little, the largest shrink first, none below its `min_size`.
    """
    sizes = list(wanted)
    growing = [index for index, weight in enumerate(weights) if weight]
    rest = available - sum(sizes) + sum(sizes[index] for index in growing)
    if len(growing) == 1 and wanted[growing[0]] <= rest:
        sizes[growing[0]] = min(rest, max_size(growing[0]))
        return sizes
    while growing:
        unit = max(0, rest) / sum(weights[index] for index in growing)
        for index in growing:
            sizes[index] = int(unit * weights[index])
        clamped = {i: max_size(i) for i in growing if sizes[i] > max_size(i)} or {
            i: floor for i in growing if sizes[i] < wanted[i] and sizes[i] < (floor := min_size(i))
        }
        if not clamped:
            sizes[growing[-1]] += max(0, rest - sum(sizes[index] for index in growing))
            break
        for index, size in clamped.items():
            sizes[index] = size
            rest -= size
            growing.remove(index)
    if sum(sizes) <= available:
        return sizes
    return _shrunk(available, sizes, [min(size, min_size(i)) for i, size in enumerate(sizes)])


def _shrunk(available: int, sizes: list[int], floors: list[int]) -> list[int]:
    def capped(cap: int) -> list[int]:
        return [max(floor, min(size, cap)) for size, floor in zip(sizes, floors, strict=True)]

    low, high = 0, max(sizes, default=0)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if sum(capped(middle)) <= available else (low, middle - 1)
    return capped(low)
