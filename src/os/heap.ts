import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/**
 * Reading a large report or log allocates much and keeps a little. V8 would answer that by growing its heap, which saves
 * no time and adds a quarter to the peak memory of a run with 100,000 tests.
 */
export function withTightHeap<T>(work: () => T): T {
  // This one stays, because the garbage is collected later. V8's own limit is up to four times what is alive.
  setFlagsFromString('--heap-growing-percent=25');
  setFlagsFromString('--semi-space-growth-factor=1');
  try {
    return work();
  } finally {
    setFlagsFromString('--semi-space-growth-factor=2');
  }
}

/** How much of the heap's limit is in use, from 0 to 1. */
export function heapUse(): number {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  return used / limit;
}
