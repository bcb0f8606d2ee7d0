# Two gates. .github/receipt-api.yml has "name: api" and "directory: api", and .github/receipt-web.yml likewise.
# Authors add --policy to run and publish, once for each. Make each leg's check required.
# There are no path filters: a required check whose workflow is filtered out stays pending for ever.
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
  receipt:
    name: receipt-${{ matrix.gate }}-${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    permissions:
      contents: read
      pull-requests: read
      actions: read # for the artifacts of earlier runs
      statuses: write # for a manual dispatch
    strategy:
      fail-fast: false
      matrix:
        include:
          - { gate: api, os: ubuntu-latest, claim: true }
          - { gate: web, os: ubuntu-latest, claim: true }
          # A second system runs the same gate, and leaves the claim to the first.
          - { gate: web, os: windows-latest, claim: false }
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
        working-directory: ${{ matrix.gate }}
      - id: gate
        uses: OWNER/receipt-check@v1
        with:
          policy: .github/receipt-${{ matrix.gate }}.yml
          claim: ${{ matrix.claim }}
          pull-request: ${{ inputs.pull-request }}
          status-name: receipt-${{ matrix.gate }}-${{ matrix.os }}
      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7 # GitHub Enterprise Server needs v3
        continue-on-error: true # a full quota must not fail the check
        with:
          name: receipt-${{ matrix.gate }}-${{ matrix.os }}
          path: .receipt-${{ matrix.gate }}
          include-hidden-files: true
          overwrite: true
          retention-days: 14
