"""Print: the book and the sheets as PDFs."""
