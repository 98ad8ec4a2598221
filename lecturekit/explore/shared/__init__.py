"""What several explorers have in common: panels, sets of priors, and numbers as words."""
