# Keeps and signs the evidence of each push. The job that runs the tests can neither write nor ask for a signature.
name: attest

on:
  push:
    branches: [main]

permissions: {}

jobs:
  record:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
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
      - if: ${{ !cancelled() && steps.gate.outputs.receipt }}
        uses: actions/upload-artifact@v7 # GitHub Enterprise Server needs v3
        with:
          name: receipt
          path: .receipt
          include-hidden-files: true
          overwrite: true

  # It runs after a failed run too, so that the ledger keeps that. Only a pass is signed.
  attest:
    needs: record
    if: always()
    runs-on: ubuntu-latest
    permissions:
      contents: write # for the ledger
      id-token: write
      attestations: write
      artifact-metadata: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8 # GitHub Enterprise Server needs v3
        with:
          name: receipt
          path: .receipt
      - uses: OWNER/receipt-check@v1
        with:
          mode: verify
          ledger: true
      - uses: actions/attest@v4
        with:
          subject-path: .receipt/receipt.json
          predicate-type: https://in-toto.io/attestation/test-result/v0.1
          predicate-path: .receipt/test-result.json
