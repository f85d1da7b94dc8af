"""MkDocs hooks that fit pages written as plain Markdown to the site.

A file or folder outside `docs/` that a page links to becomes a page under `repository/`.
"""

import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
FENCE = re.compile(r"^```(?P<language>\w*) ?(?P<name>.*?)\n(?P<code>.*?)^```$", re.M | re.S)
LINK = re.compile(r"(?<=\]\()(?!\w+:)[^)#\s]+")
LANGUAGES = {".py": "python", ".pyx": "cython", ".pxd": "cython", ".cpp": "cpp", ".hpp": "cpp"}


def place_of(source: Path) -> Path:
    """Where a path of the repository stands among the site's pages."""
    if source.is_relative_to(DOCS):
        return source
    place = DOCS / "repository" / source.relative_to(ROOT)
    return place if source.suffix == ".md" else place.with_name(f"{place.name}.md")


def listing(source: Path) -> str:
    """A page that shows a file, or each file of a folder."""
    # A whole file as one search result would bury the others.
    page = f"---\nsearch: {{exclude: true}}\n---\n# {source.relative_to(ROOT).as_posix()}\n"
    for file in sorted(source.iterdir()) if source.is_dir() else [source]:
        if file.is_file():
            language = LANGUAGES.get(file.suffix, "text")
            page += f'\n````{language} title="{file.name}"\n{file.read_text("utf-8")}````\n'
    return page


def fitted_fence(fence: re.Match[str]) -> str:
    language = "pycon" if fence["code"].startswith(">>>") else fence["language"]
    title = f' title="{fence["name"]}"' if fence["name"] else ""
    return f"```{language}{title}\n{fence['code']}```"


def fitted_page(source: Path, linked: list[Path]) -> str:
    """The page's Markdown for the site. What it links to is added to `linked`."""

    def fitted(found: re.Match[str]) -> str:
        if found["code"] is not None:
            return fitted_fence(found)
        target = (source.parent / found[0]).resolve()
        if not (target.exists() and target.is_relative_to(ROOT)):
            raise PluginError(f"{source.name} links to {found[0]}, which is not in the repository")
        linked.append(target)
        return Path(os.path.relpath(place_of(target), place_of(source).parent)).as_posix()

    # One pass finds both, so that code is never taken for a link.
    either = re.compile(f"{FENCE.pattern}|{LINK.pattern}", FENCE.flags)
    return either.sub(fitted, source.read_text("utf-8"))


def on_files(files: Files, config: MkDocsConfig) -> Files:
    linked: list[Path] = []
    for file in files.documentation_pages():
        file.content_string = fitted_page(DOCS / file.src_uri, linked)
    while linked:
        source = linked.pop()
        uri = place_of(source).relative_to(DOCS).as_posix()
        if not source.is_relative_to(DOCS) and uri not in files.src_uris:
            page = fitted_page(source, linked) if source.suffix == ".md" else listing(source)
            files.append(File.generated(config, uri, content=page))
    return files
