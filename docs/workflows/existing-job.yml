# A project's own CI, with the Action in the place of `run: npm test`.
# Its events stay as they were: a new one would reach every job and step, those that deploy too.
name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        node: [22, 24]
    services:
      postgres:
        image: postgres:17
        env:
          POSTGRES_HOST_AUTH_METHOD: trust
        ports: ["5432:5432"]
    env:
      DATABASE_URL: postgres://postgres@localhost/postgres
    permissions:
      contents: read
      pull-requests: read
      actions: read
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - id: gate
        uses: OWNER/receipt-check@v1
        with:
          claim: ${{ matrix.node == 24 }}
      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7
        continue-on-error: true # a full quota must not fail the check
        with:
          name: receipt-${{ strategy.job-index }}
          path: .receipt
          include-hidden-files: true
          overwrite: true
          retention-days: 14
