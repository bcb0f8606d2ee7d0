# Each shard records, with no write token. One job verifies them together against the author's unsharded claim.
name: receipt

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, edited, dismissed]
  merge_group:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the PR to check
        required: false

permissions: {}

concurrency:
  group: receipt-${{ github.event.pull_request.number || inputs.pull-request }}-${{ github.event.pull_request.head.sha || github.sha }}

jobs:
  record:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
      actions: read # for the artifacts of earlier runs
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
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
        uses: OWNER/receipt-check@v1
        with:
          mode: record
          shard: ${{ matrix.shard }}/3
          command: npx vitest run --shard=${{ matrix.shard }}/3 --reporter=default --reporter=junit --outputFile.junit=junit.xml
          pull-request: ${{ inputs.pull-request }}
      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7 # GitHub Enterprise Server needs v3
        with:
          name: receipt-${{ matrix.shard }}
          path: .receipt
          include-hidden-files: true
          overwrite: true

  # Make this check required. It runs even when a shard has failed, because a skipped job counts as a pass.
  receipt:
    needs: record
    if: always()
    runs-on: ubuntu-latest
    permissions:
      contents: read # write, if you set ledger: true
      pull-requests: write # for the comment
      statuses: write # for a manual dispatch
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8 # GitHub Enterprise Server needs v3
        with:
          pattern: receipt-*
          path: ${{ runner.temp }}/evidence
      - uses: OWNER/receipt-check@v1
        with:
          mode: verify
          evidence: ${{ runner.temp }}/evidence
          pull-request: ${{ inputs.pull-request }}
          comment: true
