"""Earlier congealing methods. Each builds an update rule, which `pyramid.descend` runs on a stack."""
