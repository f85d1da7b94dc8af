"""An MkDocs hook that makes the search work when the site is opened from its files.

A browser lets such a page run scripts, but neither fetch the index nor start a worker from a file.
So both are written out as scripts. The theme's `offline` plugin needs the network for the worker.
"""

import json
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority

WORKER = """\
if (location.protocol === "file:") {{
  const source = URL.createObjectURL(new Blob([{source}]));
  Worker = class extends Worker {{ constructor() {{ super(source); }} }};
}}
"""


def on_config(config: MkDocsConfig) -> None:
    config.extra["polyfills"] = ["search/worker_from_files.js"]


@event_priority(-100)  # after the index is written
def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    index = (site / "search/search_index.json").read_text("utf-8")
    (site / "search/search_index.js").write_text(f"var __index = {index}", "utf-8")
    [worker] = site.glob("assets/javascripts/workers/search.*.min.js")
    script = WORKER.format(source=json.dumps(worker.read_text("utf-8")))
    (site / "search/worker_from_files.js").write_text(script, "utf-8")
