import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{o as f,u as p,w as a}from"./chunk-EXV7ACHH.js";import{N as c,O as d,S as l}from"./chunk-PRX74HGY.js";var w=400;function $(n,t){let e={"<":"&lt;",">":"&gt;","&":"&amp;"};return n.replace(t,r=>e[r]??`&#${r.charCodeAt(0)};`)}function o(n){let e=l(n,1e3).replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu," ").replace(/@(?=\w)|#(?=\d)|:(?=\/\/)|www(?=\.)/gi,"$&\u200B");return $(e,/[&<>\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu)}function m(n){return`<code>${o(n)}</code>`}function E(n,t){if(n.length===
0)return"";let e=n.slice(0,t).map(i=>$(l(i,w).replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu," "),/[&<>`[\]|@*]/g)||"&#32;"),r=n.length-e.length;return u(e.length>0&&`<pre>${e.join(`
`)}</pre>`,r>0&&`\u2026 and ${c(r)} more, left out here.`)}function C(n,t){return t.length===0?"":[n,n.map(()=>"---"),...t].map(e=>`| ${e.join(" | ")} |`).join(`
`)}function M(n,t){return t&&`<details><summary>${n}</summary>

${t}

</details>`}function u(...n){return n.filter(Boolean).join(`

`)}function h(n,t){let e=n.slice(0,Math.max(t,10)).map(({code:i,severity:g,message:R,facts:A={},tests:k=[],items:L=[],accepted:s,fix:S})=>u(`${g==="error"?"\u274C":"\u26A0\uFE0F"} **${i}** ${o(R)}`,Object.entries(A).map(([_,j])=>`- ${_}: ${m(j)}`).join(`
`),E(k.concat(L),t),s?`Accepted by ${s.by?m(s.by):"the author"}: ${o(s.reason)}`:S)),r=n.length-e.length;return u(...e,r>0&&`\u2026 and ${c(r)} more findings, left out here.`)}function b(n,t){for(let r of[200,50,10,3]){let i=t(r);if(Buffer.byteLength(i)<=n)return i}return`${Buffer.from(t(0)).toString("utf8",0,n).split(`
`).slice(0,-1).join(`
`)}
`}var N=1e6,O=6e4;function x(n){return n&&`[See the run](${encodeURI(n).replace(/[()]/g,t=>t==="("?"%28":"%29")})`}function y({checked:{open:n,merged:t,pushes:e},branch:r}){let i=e===null?"the ledger is not in use":`${d(e,"push","pushes")} held against the ledger`;return`${d(n,"open PR")}, ${d(t,"PR")} lately merged into ${r}; ${i}`}function I(n,t){return`
${p(n.findings,t)}${a(n.outcome,f(y(n)),t)}`}function U(n,t,e){let r=n.outcome==="fail"?"## \u274C The receipt gate needs attention":"## \u2705 The receipt gate is working",i=n.redispatched!==void 0&&`Started the gate by hand for #${n.redispatched}.`;return b(e,g=>`${u(r,`Checked: ${o(y(n))}.`,h(n.findings,g),i,x(t))}
`)}export{o as a,m as b,E as c,C as d,M as e,u as f,h as g,b as h,N as i,O as j,x as k,I as l,U as m};
