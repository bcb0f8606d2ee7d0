import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function t(n){return`${JSON.stringify(n,null,2)}
`}function e(n,r){try{return r.parse(JSON.parse(n))}catch{return}}export{t as a,e as b};
