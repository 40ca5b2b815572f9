"""The checks that come with claimtest, a package for each."""
