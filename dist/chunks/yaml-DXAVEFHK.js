import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as i}from"./chunk-N7WKHR3R.js";import{d as t}from"./chunk-Z62MIIPD.js";import{d as c}from"./chunk-55CDFFVJ.js";var o=c(i(),1);function u(e){let r=[];for(let n of(0,o.parseAllDocuments)(e)){let[s]=n.errors;if(s)throw new t(s.message.split(`:
`)[0]);(0,o.visit)(n,{Scalar:(m,{value:a})=>{r.push(a)}})}return r}export{u as yamlScalars};
