# Each shard records, with no write token. One job verifies them together against the author's unsharded claim.
name: receipt

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the PR to check
        required: false

permissions: {}

jobs:
  record:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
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
      - run: npm ci
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/receipt-cache
          key: receipt-base-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: receipt-base-${{ matrix.shard }}-
      - id: gate
        uses: OWNER/receipt-check@v1
        with:
          mode: record
          shard: ${{ matrix.shard }}/3
          command: npx vitest run --shard=${{ matrix.shard }}/3 --reporter=default --reporter=junit --outputFile.junit=junit.xml
          pull-request: ${{ inputs.pull-request }}
          cache: ${{ runner.temp }}/receipt-cache
      - if: ${{ !cancelled() && github.event_name == 'push' && steps.gate.outputs.receipt }}
        uses: actions/cache/save@v5
        with:
          path: ${{ runner.temp }}/receipt-cache
          key: receipt-base-${{ matrix.shard }}-${{ github.sha }}
      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          pattern: receipt-*
          path: ${{ runner.temp }}/evidence
      - uses: OWNER/receipt-check@v1
        with:
          mode: verify
          evidence: ${{ runner.temp }}/evidence
          pull-request: ${{ inputs.pull-request }}
          comment: true
