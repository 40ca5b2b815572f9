name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # The CPU build of torch, which is a fraction of the size of the default one.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      # Any older cache is safe to restore: an entry is served only while its code and data are unchanged.
      - uses: actions/cache@v4
        with:
          path: .claimtest/cache
          key: trials-${{ github.sha }}
          restore-keys: trials-
      - run: make verify
      - name: Drop trials that no run uses any more
        run: .venv/bin/claimtest cache prune
      - name: Summarise each paper
        if: always()
        run: find reports -name summary.md -exec cat {} + >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: reports/
