# yaml-language-server: $schema=../policy.schema.json
command: npm test -- --reporter=dot --reporter=junit --outputFile.junit=junit.xml
setup: npm ci
# The tests hold these pages against the code, so an edit of them is a change like any other.
docs: ["**/*.md", "!docs/reference.md", "!docs/findings.md"]
