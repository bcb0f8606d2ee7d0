import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-NVXYDBDC.js";import"./chunk-L5NKPKG4.js";import"./chunk-YDGTNUDR.js";import"./chunk-Y3PIPO4M.js";import"./chunk-XMV7WGG7.js";import"./chunk-3W27KHJG.js";import"./chunk-DWFNXXCD.js";import"./chunk-55CDFFVJ.js";export{b as baseNamed,a as describeBase};
