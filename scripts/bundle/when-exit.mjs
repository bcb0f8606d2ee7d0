// Stands in for the package with which `atomically` clears up after unfinished writes. Ours are synchronous, so a signal
// never finds one. The package would send each signal a second time, and cut short the putting back of the checkout.
export default function whenExit() {}
