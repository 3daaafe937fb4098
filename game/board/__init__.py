"""Pure geometry: lines, sight, reach, dashes and the paths of what is hurled."""
