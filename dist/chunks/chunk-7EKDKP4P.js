import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function g(e,s){let t=new Map;for(let n of e){let o=s(n),r=t.get(o)??[];r.push(n),t.set(o,r)}return t}export{g as a};
