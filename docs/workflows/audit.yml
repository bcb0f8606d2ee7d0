# Asks GitHub every hour whether the gate is running and required, and keeps one tracking issue.
# In a public repository, GitHub turns a schedule off after 60 days without activity. Enable it again under Actions.
name: receipt audit

on:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions: {}

# Two audits at once could each open an issue.
concurrency:
  group: receipt-audit

jobs:
  audit:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
      checks: read
      statuses: read
      issues: write
      actions: read # `redispatch: true` needs write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/receipt-check@v1
        with:
          mode: audit
          status-name: receipt
          workflow: receipt.yml
