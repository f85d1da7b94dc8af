"""Builds the C++ examples against an installed package."""

import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
CMAKE = shutil.which("cmake", path=Path(sys.executable).parent) or "cmake"


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_cpp_examples(folder, cmake_dir):
    """Returns the folder that holds the programs."""
    source, build = shutil.copytree(EXAMPLES / "cpp", folder / "cpp"), folder / "build"
    run(
        CMAKE,
        "-S",
        source,
        "-B",
        build,
        f"-Dpokereval_DIR={cmake_dir}",
        "-DCMAKE_BUILD_TYPE=Release",
    )
    run(CMAKE, "--build", build)
    return build
