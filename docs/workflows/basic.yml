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

# Runs for one PR wait in line, so that an edit finds the evidence of the run before it.
concurrency:
  group: receipt-${{ github.event.pull_request.number || inputs.pull-request || github.sha }}

jobs:
  # Make this check required. Never give the job an "if": a skipped job counts as a pass.
  receipt:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
      statuses: write # for a manual dispatch, whose own check does not count for the PR
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false

      # An edit or a review changes no code, so the saved evidence is judged again. A re-run starts afresh.
      - id: saved
        if: (github.event.action == 'edited' || github.event.review) && github.run_attempt == 1
        uses: actions/cache/restore@v5
        with:
          path: .receipt
          key: receipt-evidence-${{ github.event.pull_request.head.sha }}-${{ github.event.pull_request.base.sha }}-${{ github.run_id }}
          restore-keys: receipt-evidence-${{ github.event.pull_request.head.sha }}-${{ github.event.pull_request.base.sha }}-

      - if: steps.saved.outputs.cache-matched-key == ''
        uses: actions/setup-node@v6
        with:
          node-version: "24"
      - if: steps.saved.outputs.cache-matched-key == ''
        run: npm ci

      # A push leaves its results here, which saves each PR that branches from it a run of the base.
      - if: steps.saved.outputs.cache-matched-key == ''
        uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/receipt-cache
          key: receipt-base-${{ runner.os }}-${{ github.sha }}
          restore-keys: receipt-base-${{ runner.os }}-

      - id: gate
        uses: OWNER/receipt-check@v1
        with:
          mode: ${{ steps.saved.outputs.cache-matched-key == '' && 'check' || 'verify' }}
          pull-request: ${{ inputs.pull-request }}
          cache: ${{ runner.temp }}/receipt-cache

      - if: ${{ !cancelled() && github.event_name == 'push' && steps.gate.outputs.receipt }}
        uses: actions/cache/save@v5
        with:
          path: ${{ runner.temp }}/receipt-cache
          key: receipt-base-${{ runner.os }}-${{ github.sha }}

      - if: ${{ !cancelled() && github.event.pull_request && steps.gate.outputs.receipt && steps.saved.outputs.cache-matched-key == '' }}
        uses: actions/cache/save@v5
        with:
          path: .receipt
          key: receipt-evidence-${{ github.event.pull_request.head.sha }}-${{ github.event.pull_request.base.sha }}-${{ github.run_id }}-${{ github.run_attempt }}

      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7
        with:
          name: receipt
          path: .receipt
          include-hidden-files: true
          overwrite: true
