"""The colours of each setting."""

from typing import NamedTuple


class Palette(NamedTuple):
    setting: str
    ground: str
    path: str
    dirt: str
    stone: str
    wall_top: str
    wall_face: str
    cliff: str
    bank: str
    shallows: str
    deeps: str
    leaves: str
    wood: str = "#a9783f"

    @property
    def indoors(self) -> bool:
        return self.setting in ("hall", "tavern")


# fmt: off
PALETTES = (
    Palette(
        "meadow", ground="#7b9852", path="#c0a873", dirt="#7d6644", stone="#a8a596",
        wall_top="#c4bca4", wall_face="#7d766c", cliff="#8d6a48", bank="#c9b981",
        shallows="#62b5b4", deeps="#2c7598", leaves="#35703c",
    ),
    Palette(
        "hall", ground="#8d877f", path="#7a3040", dirt="#59524f", stone="#a9a398",
        wall_top="#444254", wall_face="#736c74", cliff="#68606a", bank="#bcb5a5",
        shallows="#4d9ea3", deeps="#245c7c", leaves="#3f6f45",
    ),
    Palette(
        "tavern", ground="#966c45", path="#35605c", dirt="#5d432e", stone="#a59a88",
        wall_top="#3d2b26", wall_face="#cdb68e", cliff="#5f4634", bank="#6b4a30",
        shallows="#5aa0a0", deeps="#2f6a80", leaves="#4c7a3a", wood="#cf9f5c",
    ),
    Palette(
        "peaks", ground="#c6d2de", path="#b9b4b2", dirt="#8c7e76", stone="#a29c9a",
        wall_top="#717a8e", wall_face="#484d63", cliff="#68708a", bank="#eef4f8",
        shallows="#86cbdc", deeps="#3a7fae", leaves="#2c5c54", wood="#96693f",
    ),
)
# fmt: on
