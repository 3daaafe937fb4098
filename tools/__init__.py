"""Scripts that make the shipped art, sounds, maps and screenshots, and the benchmarks."""
