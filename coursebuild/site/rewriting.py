"""Which pages are written again. Writing runs no code, and is where references are checked.

Sphinx alone misses a theorem that was renumbered in another chapter. So a whole build writes every
page. An update writes the edited ones first, and then those in which something reads differently.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from coursebuild.fingerprints import fingerprint
from coursebuild.outputs import write_whole


def menu_digest(env: BuildEnvironment) -> str:
    """A fingerprint of what every page shows of the others."""
    titles = sorted((page, title.astext()) for page, title in env.titles.items())
    return fingerprint(titles, [env.toc_secnumbers.get(page, {}).get("") for page, _ in titles])


def targets_digest(env: BuildEnvironment) -> str:
    """A fingerprint of all that a page can refer to."""
    std, cited = env.domaindata["std"], env.domaindata["cite"]["citation_refs"]
    tables: list[dict[Any, Any]] = [env.toc_secnumbers, env.toc_fignumbers]
    tables += [std["labels"], std["anonlabels"], std["objects"], env.config.lecturekit_omitted]
    tables += [env.domaindata["math"]["objects"], getattr(env, "proof_list", {})]
    works = sorted({target.key for citation in cited for target in citation.targets})
    return fingerprint(menu_digest(env), works, *(sorted(table.items()) for table in tables))


class Pages:
    """What each page showed when it was written. The file is gone while a build is under way."""

    def __init__(self, app: Sphinx) -> None:
        self.file = Path(app.doctreedir) / "written.json"
        saved: Any = json.loads(self.file.read_bytes()) if self.file.is_file() else ["", {}]
        self.file.unlink(missing_ok=True)
        self.targets: str = saved[0]
        self.before: dict[str, str] = saved[1]
        self.menu, self.in_doubt = "", False
        self.now: dict[str, str] = {}
        self.listener = app.connect("doctree-resolved", self.note, priority=900)

    def first(self, app: Sphinx, env: BuildEnvironment) -> Iterable[str]:
        """Those to write besides the ones that Sphinx has read."""
        before, self.targets, self.menu = self.targets, targets_digest(env), menu_digest(env)
        self.in_doubt = before != self.targets
        if not (app.config.lecturekit_update and self.before):
            return env.found_docs
        return [app.config.root_doc] if self.in_doubt else []  # or Sphinx might not start writing

    def note(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        numbers = app.env.toc_secnumbers.get(page), app.env.toc_fignumbers.get(page)
        links = [
            (node["ids"], node.get("refuri"), node.get("refid"), node.get("reftitle"))
            for node in doctree.findall(nodes.Element)
        ]
        self.now[page] = fingerprint(self.menu, numbers, links, doctree.astext())

    def write_the_rest(self, app: Sphinx, error: Exception | None) -> None:
        for page in sorted(app.env.found_docs - self.now.keys()):
            if self.in_doubt and not error:
                doctree = app.env.get_and_resolve_doctree(page, app.builder)
                if self.now[page] == self.before.get(page):
                    del self.now[page]
                else:
                    app.builder.write_doc_serialized(page, doctree)
                    app.builder.write_doc(page, doctree)
        app.disconnect(self.listener)

    def save(self, app: Sphinx, error: Exception | None) -> None:
        if app.statuscode:  # so that the next build comes upon the same warnings
            self.targets, self.now = "", dict.fromkeys(self.now, "")
        if not error:
            write_whole(self.file, json.dumps([self.targets, self.before | self.now]).encode())


def setup(app: Sphinx) -> None:
    app.add_config_value("lecturekit_update", False, "")
    pages = Pages(app)
    app.connect("env-get-updated", pages.first, priority=900)  # once all is numbered
    app.connect("build-finished", pages.write_the_rest, priority=50)
    app.connect("build-finished", pages.save, priority=950)  # once warnings have set the status
