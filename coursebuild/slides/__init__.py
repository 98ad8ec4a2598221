"""Slides: a deck in ``slides/`` and the built book become a reveal.js page and a PDF."""
