import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as s}from"./chunk-DWFNXXCD.js";function a(n,o,r){let e=o.safeParse(r);if(e.success)return e.data;let t=e.error.issues[0]?.message.replace(/^Invalid \w+: /,"");throw new s(`${n} is ${JSON.stringify(r)}: ${t}.`)}export{a};
