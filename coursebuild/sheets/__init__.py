"""Exercise sheets: one source, and from it a page, hand-outs, solutions and nbgrader's notebook."""
