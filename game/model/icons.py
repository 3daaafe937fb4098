"""The icons that a technique or a status may name: those of Material Design Icons."""


def is_icon(name: str) -> bool:
    from fonticon_mdi7 import MDI7  # lazy, for start-up

    return not name.startswith("_") and isinstance(getattr(MDI7, name.replace("-", "_"), 0), str)
