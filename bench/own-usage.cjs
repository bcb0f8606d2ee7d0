// Preloaded into the CLI. GNU time would count the tests too, and this counts only the process itself.
process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, mib: maxRSS / 1024 };
  require('node:fs').writeFileSync('.git/own-usage.json', JSON.stringify(usage));
});
