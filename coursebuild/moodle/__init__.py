"""A question bank in Moodle's XML: the concept questions, and many versions of the problems."""
