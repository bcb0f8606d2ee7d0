import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-6NSYNX2Y.js";import"./chunk-55CDFFVJ.js";export default a();
