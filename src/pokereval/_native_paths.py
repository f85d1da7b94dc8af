"""Where the installed C++ interface is."""

from pathlib import Path


def get_include() -> str:
    """Return the folder that holds the C++ headers, as `pokereval/ranking.hpp` and so on."""
    return str(Path(__file__).parent / "include")


def get_cmake_dir() -> str:
    """Return the folder to give CMake as `pokereval_DIR`, for `find_package(pokereval)`."""
    return str(Path(__file__).parent / "cmake")
