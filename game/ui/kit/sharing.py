"""Dividing a length among neighbours."""

from collections.abc import Callable, Sequence


def share(
    room: int,
    wanted: Sequence[int],
    weights: Sequence[float],
    least: Callable[[int], int],
    most: Callable[[int], int],
) -> list[int]:
    """Those without weight get what they want and the weighted split the rest.

    When that leaves too little, the largest give way first, none below its `least`.
    """
    sizes = list(wanted)
    growing = [index for index, weight in enumerate(weights) if weight]
    rest = room - sum(sizes) + sum(sizes[index] for index in growing)
    if len(growing) == 1 and wanted[growing[0]] <= rest:
        sizes[growing[0]] = min(rest, most(growing[0]))
        return sizes
    while growing:
        unit = max(0, rest) / sum(weights[index] for index in growing)
        for index in growing:
            sizes[index] = int(unit * weights[index])
        held = {i: most(i) for i in growing if sizes[i] > most(i)} or {
            i: floor for i in growing if sizes[i] < wanted[i] and sizes[i] < (floor := least(i))
        }
        if not held:
            sizes[growing[-1]] += max(0, rest - sum(sizes[index] for index in growing))
            break
        for index, size in held.items():
            sizes[index] = size
            rest -= size
            growing.remove(index)
    if sum(sizes) <= room:
        return sizes
    return _squeezed(room, sizes, [min(size, least(i)) for i, size in enumerate(sizes)])


def _squeezed(room: int, sizes: list[int], floors: list[int]) -> list[int]:
    def capped(cap: int) -> list[int]:
        return [max(floor, min(size, cap)) for size, floor in zip(sizes, floors, strict=True)]

    low, high = 0, max(sizes, default=0)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if sum(capped(middle)) <= room else (low, middle - 1)
    return capped(low)
