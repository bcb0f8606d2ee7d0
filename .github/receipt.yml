# yaml-language-server: $schema=../policy.schema.json
command: npm test -- --project slow --reporter=dot --reporter=junit --outputFile.junit=junit.xml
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
