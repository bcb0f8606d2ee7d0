import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as A,c}from"./chunk-Y3PIPO4M.js";import{c as O}from"./chunk-R6RSVKVU.js";import"./chunk-XMV7WGG7.js";import{f as u,i as S}from"./chunk-3W27KHJG.js";import{a as E}from"./chunk-BZUTAXOW.js";import{a as x}from"./chunk-PVL2JVJE.js";import{q as g,u as j,w as d}from"./chunk-EXV7ACHH.js";import"./chunk-RF4OIZQD.js";import{e as v}from"./chunk-PRX74HGY.js";
import"./chunk-3GRXO674.js";import{a as p}from"./chunk-DWFNXXCD.js";import"./chunk-55CDFFVJ.js";import{mkdtempSync as D,realpathSync as N}from"node:fs";import{tmpdir as R}from"node:os";import{delimiter as F,dirname as _,join as l}from"node:path";var C="node --test --test-reporter=junit --test-reporter-destination=junit.xml",B=`import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from './cart.mjs';

`,P=`test('adds up the prices', () => assert.equal(total([2, 3]), 5));
`,k=`test('an empty cart costs nothing', () => assert.equal(total([]), 0));
`,y=`export const total = (prices) => prices.reduce((sum, price) => sum + price, 0);
`,f=`export const total = (prices) => prices.reduce((sum, price) => sum + price);
`,w={".github/receipt.yml":`command: ${C}
`,".gitignore":`junit.xml
`,"cart.mjs":y,"cart.test.mjs":B+P+k},h=[{title:"An honest claim in the PR body",body:e=>`Adds a cart.

${e}`},{title:"The claim says 20 tests passed",body:e=>e.replace("2 passed","20 passed"),caughtBy:"claim-mismatch"},{title:"The code changed after the tests ran",commit:{"cart.mjs":`${y}export const tax = 0.2;
`},body:e=>e,caughtBy:"claim-stale"},{title:"The tests never ran",args:["--","node","--version"],caughtBy:"report-missing"},{title:'A failure is hidden behind "|| true"',commit:{"cart.mjs":f},args:["--",`${C} || true`],caughtBy:"tests-failed"},{title:"The fix was never committed",commit:{"cart.mjs":f},leaveUncommitted:{"cart.mjs":y},caughtBy:"tree-dirty"},{title:"The failing test was deleted",commit:{
"cart.mjs":f,"cart.test.mjs":B+P},args:["--base","main"],caughtBy:"tests-removed"}];async function Q(){let e=E(process.stdout),t=i=>{process.stdout.write(i)},r=D(l(N(R()),"receipt-check-demo-")),s=new T(r,x());try{await s.setUp(),t(g("An author runs `receipt-check run` on a project with two tests, and gets a claim",e));let{claim:i}=await s.run([]);if(!i)throw new p("The honest run of the demo project did not pass. The demo needs Node 20.20 or later, git and bash.");t(`
${i}

`);let n=0;for(let o of h){t(g(o.title,e));let{exitCode:m,findings:a}=await s.play(o,i),b=o.caughtBy?m===1&&v(a.filter(({code:$})=>$===o.caughtBy)):m===0;t(j(a,e)||`${d("pass","the gate ran the tests again and got the same results",e)}
`),b||t(`${e("red",`That should have ${o.caughtBy?`failed with ${o.caughtBy}`:"passed"}.`)}

`),n+=+!b}return t(n>0?d("fail",`${n} of ${h.length} did not go as they should`,e):d("demo",`the honest claim passed, and all ${h.length-1} false ones were caught`,e)),n>0?1:0}finally{S(r)}}var T=class{root;#t;#s;constructor(t,r){this.root=l(t,"cart"),this.#t=l(t,"body.md"),this.#s=r}async setUp(){this.#e(w),await c(this,["init","--initial-branch=main"]),await this.#r()}async play({commit:t,leaveUncommitted:r={},
body:s,args:i=[]},n){return await c(this,["checkout","--force","-B","work","main"]),t&&(this.#e(t),await this.#r()),this.#e(r),s&&u(this.#t,s(n)),this.run([...s?["--body",this.#t]:[],...i])}async run(t){let{NODE_TEST_CONTEXT:r,...s}=process.env,i={...s,PATH:_(process.execPath)+F+(process.env.PATH??"")},n=[process.execPath,process.argv[1]??"","run","--json",...t],{exitCode:o,stdout:m}=await O(n,{cwd:this.
root,env:i,signal:this.#s}),a={...JSON.parse(m),exitCode:o};if(a.error)throw new p(a.error);return a}#e(t){for(let[r,s]of Object.entries(t))u(l(this.root,r),s)}async#r(){await c(this,["add","--all","--force","--verbose","--",...Object.keys(w)]),await c(this,["commit","--no-gpg-sign","--message","Work on the cart"],{env:A})}};export{Q as demo};
