import { LANGUAGES } from './all.ts';

const WITHOUT_GRAMMAR =
  'kt scala groovy swift m mm dart ex exs erl hs ml fs vb clj cljs cljc lua pl pm r R jl zig nim cr sol vue svelte astro coffee elm pyx';
const ENDINGS = [...LANGUAGES.flatMap(({ endings }) => endings), ...WITHOUT_GRAMMAR.split(' ')];

/** Code in any language, whether or not we can parse it. */
export const SOURCE_FILE = new RegExp(`\\.(?:${ENDINGS.join('|')})$`);

/** Source files and shell scripts. A script is no source file, because it more often runs the tests than is tested. */
export const isCode = (path: string): boolean => SOURCE_FILE.test(path) || /\.(?:sh|bash|ps1)$/.test(path);
