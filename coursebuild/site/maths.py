"""Formulas: macros are expanded, and what only MathJax could resolve is refused."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from coursebuild.course import BuildError
from coursebuild.macros import expand, read_macros

logger = logging.getLogger(__name__)
TEX_REFERENCE = re.compile(r"\\(?:label|eqref|ref)\s*\{[^}]*\}")


def load_macros(app: Sphinx, config: Config) -> None:
    config.lecturekit_macros = read_macros(Path(app.srcdir))


class PlainTeX(SphinxTransform):
    default_priority = 200  # before titles are copied into the contents

    def apply(self, **kwargs: Any) -> None:
        macros = dict(self.config.lecturekit_macros)
        for formula in list(self.document.findall(nodes.Element)):
            if not isinstance(formula, nodes.math | nodes.math_block):
                continue
            try:
                tex = expand(formula.astext(), macros)
            except BuildError as error:
                logger.warning("%s", error, location=formula)
                continue
            if reference := TEX_REFERENCE.search(tex):
                advice = "label a formula as $$ ... $$ (eq-name), and refer to it by {eq}`eq-name`"
                logger.warning("%s gives no number: %s", reference[0], advice, location=formula)
            if tex.strip():
                formula[:] = [nodes.Text(tex)]
            else:  # it only defined macros
                formula.parent.remove(formula)


def setup(app: Sphinx) -> None:
    app.add_config_value("lecturekit_macros", {}, "env")
    app.connect("config-inited", load_macros)
    app.add_transform(PlainTeX)
