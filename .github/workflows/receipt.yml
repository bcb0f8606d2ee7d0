name: receipt

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, edited, dismissed]
  merge_group:
  push:
    branches: ["main"]
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the PR to check
        required: false

permissions: {}

# Runs for one commit wait in line, so that an edit finds the evidence of the run before it.
concurrency:
  group: receipt-${{ github.event.pull_request.number || inputs.pull-request }}-${{ github.event.pull_request.head.sha || github.sha }}

jobs:
  # Make this check required. Never give the job an "if": a skipped job counts as a pass.
  receipt:
    runs-on: ubuntu-latest
    # cache-mode: read # on github.com, keeps a PR that is started by hand from writing your other workflows' caches
    permissions:
      contents: read
      pull-requests: read
      actions: read # for the artifacts of earlier runs
      statuses: write # for a manual dispatch, whose own check does not count for the PR
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
          package-manager-cache: false
      - run: npm ci
      - id: gate
        uses: ./
        with:
          pull-request: ${{ inputs.pull-request }}
      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7 # GitHub Enterprise Server needs v3
        continue-on-error: true # a full quota must not fail the check
        with:
          name: receipt
          path: .receipt
          include-hidden-files: true
          overwrite: true
          retention-days: 14
