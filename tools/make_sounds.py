"""Synthesises assets/sounds: `python -m tools.make_sounds`."""

import math
import struct
import wave
from collections.abc import Iterable
from pathlib import Path
from random import Random

from game.resources import ASSETS

RATE = 22050
Samples = list[float]


def _envelope(seconds: float, attack: float) -> Samples:
    """A rise, then a decay that ends at nothing."""
    count, rise = int(seconds * RATE), max(1, int(attack * RATE))
    falls = (step / (count - rise) for step in range(count - rise))
    return [(step / rise) ** 2 for step in range(rise)] + [
        math.exp(-4 * t) * (1 - t) for t in falls
    ]


def tone(pitch: float, seconds: float, glide: float = 1, attack: float = 0.002) -> Samples:
    """A sine whose pitch ends `glide` times as high as it began."""
    levels, phase, samples = _envelope(seconds, attack), 0.0, []
    for step, level in enumerate(levels):
        phase += math.tau * pitch * glide ** (step / len(levels)) / RATE
        samples.append(math.sin(phase) * level)
    return samples


def noise(pitch: float, seconds: float, glide: float = 1, attack: float = 0.001) -> Samples:
    """Noise in a band round a pitch."""
    rng, levels = Random(pitch), _envelope(seconds, attack)
    low = band = 0.0
    samples = []
    for step, level in enumerate(levels):
        tuning = min(1.0, math.tau * pitch * glide ** (step / len(levels)) / RATE)
        low += tuning * band
        band += tuning * (rng.uniform(-1, 1) - low - 0.7 * band)
        samples.append(band * level)
    return scaled(samples, 1)


def scaled(samples: Samples, peak: float) -> Samples:
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def mixed(*voices: tuple[float, float, Samples]) -> Samples:
    """Each voice is its start in seconds, its gain and its samples."""
    total = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in voices)
    for start, gain, samples in voices:
        for step, sample in enumerate(samples, int(start * RATE)):
            total[step] += sample * gain
    return total


def struck(
    pitch: float, seconds: float, overtones: Iterable[float], attack: float = 0.002
) -> Samples:
    """Higher overtones are softer, and die sooner."""
    return mixed(
        *(
            (0, 1 / rank, tone(pitch * ratio, seconds / rank**0.4, attack=attack))
            for rank, ratio in enumerate(overtones, 1)
        )
    )


def metal(pitch: float, seconds: float) -> Samples:
    return struck(pitch, seconds, (1, 1.51, 2.32, 2.76, 3.93, 5.4))


def wood(pitch: float) -> Samples:
    return mixed((0, 1, struck(pitch, 0.06, (1, 2.4))), (0, 0.5, noise(pitch * 2, 0.02)))


def thud(pitch: float, seconds: float) -> Samples:
    return mixed((0, 1, tone(pitch, seconds, 0.35)), (0, 0.6, noise(pitch * 3, seconds / 2, 0.4)))


def tune(semitones: Iterable[int], beat: float, ring: float, attack: float = 0.004) -> Samples:
    """Plucked notes, counted from middle C."""
    return mixed(
        *(
            (index * beat, 1, struck(261.63 * 2 ** (note / 12), ring, (1, 2, 3, 4), attack))
            for index, note in enumerate(semitones)
        )
    )


def rattle(pitches: Iterable[float], gap: float) -> Samples:
    """Knocks that come ever softer and further apart."""
    return mixed(*((gap * n**1.25, 0.85**n, wood(pitch)) for n, pitch in enumerate(pitches)))


def creak(pitches: Iterable[float], gap: float) -> Samples:
    """Knocks so close together that they make one voice."""
    return mixed(
        *((gap * n, 1, struck(pitch, 0.03, (1, 2.4, 3.1))) for n, pitch in enumerate(pitches))
    )


def sounds() -> dict[str, Samples]:
    """Each sound, at its own loudness."""
    wingbeat = noise(330, 0.2, 0.5, 0.06)
    blow = mixed((0, 1, thud(190, 0.2)), (0, 0.6, noise(1900, 0.07)), (0, 0.15, metal(820, 0.16)))
    recipes = {
        "click": (0.25, wood(880)),
        "dice": (0.45, rattle((1250, 1600, 1100, 1750, 1350, 1500, 1200), 0.034)),
        "step": (0.22, mixed((0, 1, thud(150, 0.07)), (0.01, 0.3, noise(1300, 0.06)))),
        "swing": (0.4, noise(520, 0.22, 4, 0.09)),
        "miss": (0.35, noise(2100, 0.28, 0.25, 0.06)),
        "hit": (0.75, blow),
        "decisive": (
            0.92,
            mixed(
                (0, 0.4, noise(800, 0.12, 4, 0.09)),
                (0.08, 1, blow),
                (0.08, 1, thud(120, 0.6)),
                (0.08, 0.35, metal(587, 0.8)),
            ),
        ),
        "crash": (
            0.8,
            mixed(
                (0, 1, thud(130, 0.5)),
                (0, 0.5, noise(3000, 0.4, 0.3)),
                (0.03, 0.3, tune((30, 25, 21, 18, 12), 0.055, 0.35)),
            ),
        ),
        "out": (
            0.75,
            mixed(
                (0, 1, thud(130, 0.3)), (0.15, 0.6, thud(100, 0.25)), (0.05, 0.4, metal(147, 1.1))
            ),
        ),
        "clash": (
            0.75,
            mixed(
                (0, 1, metal(930, 0.75)),
                (0.012, 0.8, metal(1245, 0.6)),
                (0, 1.4, noise(3200, 0.06)),
                (0, 0.8, thud(220, 0.1)),
            ),
        ),
        "shove": (0.65, mixed((0, 1, thud(160, 0.18)), (0.05, 0.45, noise(900, 0.34, 0.45, 0.04)))),
        "fall": (
            0.7,
            mixed(
                (0, 0.25, tone(880, 0.5, 0.3, 0.1)),
                (0, 0.25, noise(1500, 0.5, 0.3, 0.2)),
                (0.38, 1, thud(130, 0.35)),
            ),
        ),
        "shoot": (
            0.5,
            mixed(
                (0, 1, struck(196, 0.18, (1, 2, 3, 5))), (0.02, 0.7, noise(3000, 0.22, 0.5, 0.03))
            ),
        ),
        "magic": (
            0.45,
            mixed((0, 1, tune((19, 24, 26, 31, 36), 0.04, 0.4)), (0, 0.9, tone(300, 0.45, 4, 0.1))),
        ),
        "throw": (
            0.42,
            mixed((0, 1, noise(420, 0.2, 2.5, 0.08)), (0.14, 0.5, noise(800, 0.2, 0.6, 0.07))),
        ),
        "break": (
            0.75,
            mixed(
                (0, 1, noise(2400, 0.16, 0.5)),
                (0, 0.7, rattle((420, 690, 530, 880, 610), 0.035)),
                (0, 0.25, metal(1480, 0.3)),
            ),
        ),
        "grab": (
            0.5,
            mixed(
                (0, 0.6, noise(1100, 0.12, 0.6, 0.03)),
                (0.06, 1, thud(170, 0.12)),
                (0.14, 0.6, thud(140, 0.12)),
            ),
        ),
        "burn": (
            0.5,
            mixed(
                (0, 1, noise(300, 0.65, 2.5, 0.1)),
                *((0.05 + 0.045 * n**1.2, 0.5, noise(2600 + 170 * n, 0.014)) for n in range(7)),
            ),
        ),
        "wings": (0.45, mixed((0, 1, wingbeat), (0.17, 0.85, wingbeat), (0.34, 0.55, wingbeat))),
        "jump": (
            0.4,
            mixed((0, 1, thud(170, 0.07)), (0.02, 0.6, noise(500, 0.28, 3, 0.1))),
        ),
        "door_opened": (
            0.4,
            mixed((0, 1, metal(1400, 0.05)), (0.05, 0.8, creak(range(300, 520, 14), 0.017))),
        ),
        "door_closed": (
            0.55,
            mixed(
                (0, 0.4, creak(range(480, 320, -14), 0.017)),
                (0.24, 1, thud(140, 0.16)),
                (0.24, 0.6, wood(260)),
                (0.3, 0.2, metal(1400, 0.05)),
            ),
        ),
        "door_burst": (
            0.85,
            mixed(
                (0, 1, thud(120, 0.35)),
                (0, 0.8, noise(1700, 0.2, 0.4)),
                (0.04, 0.6, rattle((240, 380, 290, 520, 340, 450), 0.04)),
            ),
        ),
        "turn": (0.3, tune((7, 14), 0.09, 0.45)),
        "victory": (
            0.6,
            mixed(
                (0, 1, tune((-5, 0, 4, 7), 0.13, 0.5, 0.015)),
                (0.58, 0.8, tune((-12, 0, 7, 12, 16), 0.02, 1.4, 0.02)),
            ),
        ),
        "defeat": (
            0.5,
            mixed(
                (0, 1, tune((4, 2, 0, -1), 0.22, 0.7, 0.02)),
                (0.92, 0.8, tune((-15, -8, -3), 0.04, 1.3, 0.03)),
            ),
        ),
    }
    return {name: scaled(samples, peak) for name, (peak, samples) in recipes.items()}


def write_wav(samples: Samples, file: Path) -> None:
    with wave.open(str(file), "wb") as out:
        out.setnchannels(1)
        out.setsampwidth(2)
        out.setframerate(RATE)
        out.writeframes(struct.pack(f"<{len(samples)}h", *(round(s * 32767) for s in samples)))


def main() -> None:
    for name, samples in sounds().items():
        write_wav(samples, ASSETS / "sounds" / f"{name}.wav")


if __name__ == "__main__":
    main()
