# yaml-language-server: $schema=../policy.schema.json
command: npm test -- --reporter=dot --reporter=junit --outputFile.junit=junit.xml
setup: npm ci
