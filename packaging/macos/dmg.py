"""Packs Lanescope.app as a disk image."""

import platform
from pathlib import Path

from places import ASSETS, DIST, FROZEN


def _opens(name: str, rank: str, **types: list[str]) -> dict[str, object]:
    return {"CFBundleTypeName": name, "CFBundleTypeRole": "Viewer", "LSHandlerRank": rank, **types}


# "Alternate" is listed under Open With, and leaves the default to others.
INFO = {
    "CFBundleDocumentTypes": [
        _opens("Lanescope view", "Owner", CFBundleTypeExtensions=["lanescope"]),
        _opens("Model graph", "Default", CFBundleTypeExtensions=["onnx", "mindir"]),
        _opens("Profile", "Alternate", CFBundleTypeExtensions=["json", "gz", "db", "bin", "pb"]),
        _opens("Profile folder", "Alternate", LSItemContentTypes=["public.folder"]),
        # Training logs have no extension of their own. "None" takes them when dropped on the icon.
        _opens("Training log", "None", LSItemContentTypes=["public.data"]),
    ],
    "CFBundleLocalizations": ["en", "zh-Hans"],
    "LSApplicationCategoryType": "public.app-category.developer-tools",
    "LSMinimumSystemVersion": "14.0",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
}


def pack(version: str) -> Path:
    import dmgbuild

    image = DIST / f"lanescope-{version}-{platform.machine()}.dmg"
    settings = {
        "files": [str(FROZEN / "Lanescope.app")],
        "symlinks": {"Applications": "/Applications"},
        "icon": str(ASSETS / "lanescope.icns"),
        "icon_locations": {"Lanescope.app": (140, 120), "Applications": (500, 120)},
        "background": "builtin-arrow",
    }
    dmgbuild.build_dmg(str(image), "Lanescope", settings=settings)
    return image
