"""Every public class, function and method has a docstring that the reference can render."""

import inspect
import re

import pytest
from docutils.core import publish_doctree
from sphinx.ext.napoleon import Config, GoogleDocstring

import lecturekit as lk


def documented(name):
    """The object of this name and, for a class, its public members."""
    thing = getattr(lk, name)
    yield name, thing
    if inspect.isclass(thing):
        for member, value in inspect.getmembers(thing):
            function = value.fget if isinstance(value, property) else value
            ours = str(getattr(function, "__module__", "")).startswith("lecturekit")
            if ours and inspect.isroutine(function) and not member.startswith("_"):
                yield f"{name}.{member}", function


@pytest.mark.parametrize("name", lk.__all__)
def test_docstrings_exist_and_parse(name):
    for label, thing in documented(name):
        assert thing.__doc__, f"{label} has no docstring"
        text = str(GoogleDocstring(inspect.cleandoc(thing.__doc__), Config(napoleon_use_ivar=True)))
        assert not re.search(r"[\a\b\f\t\r\v]", thing.__doc__), f"{label} needs a raw string"
        publish_doctree(text, source_path=label, settings_overrides={"halt_level": 2})
