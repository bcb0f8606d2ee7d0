# yaml-language-server: $schema=../policy.schema.json
command: npm test -- --reporter=dot --reporter=junit --outputFile.junit=junit.xml
setup: npm ci

checks:
  lint: npm run lint
  types: npm run typecheck
  bundle: npm run check:bundle

exempt:
  - dependabot[bot]
  - renovate[bot]

rules:
  tests-hollow: error
  tests-weakened: error

mutation:
  budget: 20m
  # The tests of each broken file's feature. `vitest related` would pick nearly all, since most go through a door.
  focus: >-
    npm test -- $(sed -E 's|^src/([a-z-]+)/.*|test/\1/|' <<< "$RECEIPT_FILES")
    --bail=1 --reporter=dot --reporter=junit --outputFile.junit=junit.xml
