import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as ne,e as se,g as oe}from"./chunk-KLSOGP6H.js";import{a as X}from"./chunk-KRAONP3K.js";import{b as V}from"./chunk-YDGTNUDR.js";import{i as K}from"./chunk-Y3PIPO4M.js";import{c as Z}from"./chunk-R6RSVKVU.js";import"./chunk-XMV7WGG7.js";import{a as Q,b as k}from"./chunk-BQ4NQH5P.js";import{d as O}from"./chunk-3W27KHJG.js";import{a as J,b as Y}from"./chunk-BZUTAXOW.js";
import"./chunk-PVL2JVJE.js";import{o as q}from"./chunk-EXV7ACHH.js";import"./chunk-RF4OIZQD.js";import{c as te}from"./chunk-XQ2L5BRR.js";import{E as w,F as H,X as T,j as A,p as d,x as P,y as b,z as M}from"./chunk-PRX74HGY.js";import"./chunk-3GRXO674.js";import{a as ee}from"./chunk-N7WKHR3R.js";import{a as f}from"./chunk-DWFNXXCD.js";import{d as L}from"./chunk-55CDFFVJ.js";import{mkdirSync as Ee,writeFileSync as _e}from"node:fs";import{dirname as Ae,join as N}from"node:path";var y=["claude","codex","gemini","copilot"],$=3600,U=e=>t=>({hooks:[{type:"command",command:t,timeout:e}]}),D={claude:{signs:["CLAUDE.md",".claude/*"],settings:".claude/settings.json",event:"Stop",entry:U($)},codex:{signs:[".codex/*"],settings:".codex/hooks.json",event:"Stop",entry:U($)},gemini:{signs:["GEMINI.md",".gemini/*"],settings:".gemini/settings.json",event:"AfterAgent",entry:U($*1e3)},copilot:{
signs:[".github/copilot-instructions.md",".github/hooks/*"],settings:".github/hooks/receipt-check.json",event:"agentStop",entry:e=>({type:"command",bash:e,powershell:e,timeoutSec:$}),blank:{version:1}}},re=w(d(),P());function ae(e,t,n){let s=t?.trim()?k(t,re):{...e.blank},o=re.default({}).safeParse(s?.hooks).data,r=b(P()).default([]).safeParse(o?.[e.event]).data;if(!s||!o||!r)throw new f(`${e.settings}\
 is not JSON of the usual shape, so nothing was written. Repair it, or add a ${e.event} hook for \`${n}\` yourself.`);return t&&JSON.stringify(r).includes("receipt-check hook")?t:Q({...s,hooks:{...o,[e.event]:[...r,e.entry(n)]}})}var I=w(d(),d()).default({}),ce=M({scripts:I,dependencies:I,devDependencies:I,packageManager:d().default("")}),$e=[{name:"pnpm",lock:"pnpm-lock.yaml",exec:"pnpm exec",add:"pnpm add -D",install:"pnpm install --frozen-lockfile"},{name:"yarn",lock:"yarn.lock",exec:"yarn",add:"yarn add -D",install:"yarn install --frozen-lockfile"},{name:"bun",lock:"bun.lock{,b}",exec:"bunx",add:"bun add -d",install:"b\
un install --frozen-lockfile"}],G={name:"npm",lock:"package-lock.json",exec:"npx",add:"npm install -D",install:"npm ci"};function B(e){return k(e.read("package.json")??"",ce)??ce.parse({})}function x(e,t){let{dependencies:n,devDependencies:s}=B(e);return t in n||t in s}var xe="--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=junit.xml",Re=[{
name:"vitest",start:/\bvitest(?: (?:run|watch)\b)?/,command:(e,t,n)=>`${e} vitest run${n} --reporter=default --reporter=junit --outputFile.junit=junit.xml`,hint:"vitest.config.*"},{name:"jest",start:/\bjest\b(?![.-])/,command:(e,t,n)=>`JEST_JUNIT_OUTPUT_FILE=junit.xml ${e} jest${n} --reporters=default --reporters=jest-junit`,reporter:"jest-junit",hint:"jest.config.*"},{name:"mocha",start:/\bmocha\b/,
command:(e,t,n)=>`${e} mocha${n} --reporter xunit --reporter-option output=junit.xml`,hint:".mocharc*"},{name:"node:test",start:/\b(?:node|tsx)(?: \S+){0,8}? --test(?!\S)/,command:(e,t,n)=>`${t.replace(/^tsx/,`${e} tsx`)||"node --test"} ${xe}${n}`}];function pe(e){let[,t=""]=/^(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run) (\S+)$/.exec(e.test??"")??[];return e[t]??e.test??""}function je(e,t,n){let s=pe(
n).replace(/ (?:--(?:test-)?reporters?(?:-destination)?|-R|--watch-files)[= ]\S+| --watch(?:All)?(?:=\S+)?(?!\S)/g,""),o=e.start.exec(s),r=s.slice(0,o?.index).replace(/^(?:cross-env|npx) /,""),i=o&&/^(?:\w+=\S* )*$/.test(r)&&!/[&|;]| -- /.test(s),a=i?r+e.command(t.exec,o[0],s.slice(o.index+o[0].length)):e.command(t.exec,"","");return{command:n.pretest?`${t.name} run pretest && ${a}`:a,isWhole:!!i||
!s||s.includes("no test specified")}}function Se(e,t){let{scripts:n,packageManager:s,dependencies:o,devDependencies:r}=B(t),i=$e.find(({name:_,lock:c})=>s.startsWith(_)||t.has(c))??G,{command:a,isWhole:u}=je(e,i,n),l=t.has(i.lock),g=Object.keys({...o,...r}).length>0,h=l?i.install:`${i.name} install${i===G?" --no-package-lock":""}`,v=t.has(".nvmrc")?{"node-version-file":".nvmrc"}:{"node-version":"2\
4"},E=i.name==="bun"?[{uses:"oven-sh/setup-bun@v2"}]:i===G?[]:[{run:"corepack enable"}];return{command:a,report:"junit.xml",setup:g?h:void 0,toolchain:[{uses:"actions/setup-node@v6",with:v},...g?[...E,{run:h}]:[]],leaves:["junit.xml",...a.includes("--coverage")?["coverage/"]:[],...g||t.has("package.json")?["node_modules/"]:[]],todo:[...e.reporter&&!x(t,e.reporter)?[`Install the reporter: ${i.add} ${e.
reporter}`]:[],...u?[]:[`Your test script does more than start ${e.name}. Add the rest to the policy's command.`]]}}var z=e=>Re.map(t=>({name:t.name,isUsedBy:n=>e(t,n),recipe:n=>Se(t,n)})),ue=[...z(({start:e},t)=>e.test(pe(B(t).scripts))),...z(({name:e,hint:t},n)=>x(n,e)||t!==void 0&&n.has(t))],le=z(({name:e},t)=>e==="node:test"&&t.has("**/*[._-]test.{js,mjs,cjs}","test/**/*.{js,mjs,cjs}","test.{j\
s,mjs,cjs}"));var j=(e,t)=>e?[]:[t],R={uses:"actions/setup-java@v5",with:{distribution:"temurin","java-version":"21"}},Ne={name:"pytest",isUsedBy:e=>e.has("{pytest.ini,conftest.py}")||/pytest/.test(e.read("pyproject.toml")??"")||e.has("**/{test_*,*_test}.py"),async recipe(e){let t=Object.entries({"uv.lock":{prefix:"uv run",tool:"uv",install:"uv sync --locked"},"poetry.lock":{prefix:"poetry run",tool:"poetry",install:"\
poetry install"},"Pipfile.lock":{prefix:"pipenv run",tool:"pipenv",install:"pipenv sync --dev"}}).find(([a])=>e.has(a))?.[1],n=["requirements.txt","requirements-dev.txt","requirements-test.txt"].filter(a=>e.has(a)),s=e.has("setup.py")||/^\[(?:project|build-system)\]/m.test(e.read("pyproject.toml")??""),o=["python -m pip install pytest",...n.map(a=>`-r ${a}`),...s?["-e ."]:[]].join(" "),r=t?`${t.prefix}\
 python -m pytest`:await e.pytest(),i=e.has(".python-version")?{"python-version-file":".python-version"}:{"python-version":"3.x"};return{command:`${r??"python -m pytest"} --junitxml=junit.xml --continue-on-collection-errors`,report:"junit.xml",setup:t?.install,toolchain:[{uses:"actions/setup-python@v6",with:i},{run:t?`pipx install ${t.tool} && ${t.install}`:o}],leaves:["junit.xml","__pycache__/",...s?
["*.egg-info/"]:[],...t?[".venv/"]:[]],todo:[...j(r,"Install pytest: python -m pip install pytest"),...j(t||!/optional-dependencies|dependency-groups/.test(e.read("pyproject.toml")??""),"Add the extras or dependency groups that your tests need to the workflow's pip install.")]}}},de=[{name:"go",isUsedBy:e=>e.has("go.mod"),recipe:()=>({command:"gotestsum --junitfile junit.xml -- -count=1 ./...",report:"\
junit.xml",toolchain:[{uses:"actions/setup-go@v6",with:{"go-version":"stable"}},{run:"go install gotest.tools/gotestsum@latest"}],leaves:["junit.xml"],todo:["Install the reporter, if you have not: go install gotest.tools/gotestsum@latest"]})},{name:"cargo-nextest",isUsedBy:e=>e.has("Cargo.toml"),recipe:e=>({command:"cargo nextest run --workspace --no-fail-fast",report:"target/nextest/default/junit\
.xml",toolchain:[{uses:"taiki-e/install-action@v2",with:{tool:"cargo-nextest"}}],leaves:["target/"],todo:["Install the runner, if you have not: cargo install cargo-nextest --locked",...j(e.read(".config/nextest.toml")?.includes("[profile.default.junit]"),'Turn its report on in .config/nextest.toml: [profile.default.junit] with path = "junit.xml"')]})},{name:"maven",isUsedBy:e=>e.has("pom.xml"),recipe:e=>({
command:`${e.has("mvnw")?"./mvnw":"mvn"} --batch-mode --fail-at-end test`,report:"**/target/surefire-reports/TEST-*.xml",toolchain:[{...R,with:{...R.with,cache:"maven"}}],leaves:["target/"],todo:[]})},{name:"gradle",isUsedBy:e=>e.has("{build,settings}.gradle{,.kts}"),recipe:e=>({command:`${e.has("gradlew")?"./gradlew":"gradle"} cleanTest test --continue --no-build-cache`,report:"**/build/test-resu\
lts/test/TEST-*.xml",toolchain:[{...R,with:{...R.with,cache:"gradle"}}],leaves:["build/",".gradle/"],todo:[]})},{name:"rspec",isUsedBy:e=>e.has(".rspec")||/rspec/.test(e.read("Gemfile")??"")||e.has("spec/**/*_spec.rb"),recipe:e=>({command:`${e.has("Gemfile")?"bundle exec ":""}rspec --format progress --format RspecJunitFormatter --out junit.xml`,report:"junit.xml",setup:e.has("Gemfile")?"bundle ins\
tall":void 0,toolchain:[{uses:"ruby/setup-ruby@v1",with:{"ruby-version":e.has(".ruby-version")?".ruby-version":"ruby"}},{run:e.has("Gemfile")?"bundle install":"gem install rspec rspec_junit_formatter"}],leaves:["junit.xml"],todo:j(e.read("Gemfile")?.includes("rspec_junit_formatter"),"Install the reporter: bundle add rspec_junit_formatter --group test")})},{name:"phpunit",isUsedBy:e=>e.has("phpunit\
{,.dist}.xml{,.dist}")||/phpunit/.test(e.read("composer.json")??""),recipe(e){let t=e.has("composer.json")?"composer install --no-interaction":void 0;return{command:`${t?"vendor/bin/":""}phpunit --log-junit junit.xml${e.has("phpunit{,.dist}.xml{,.dist}")?"":" tests"}`,report:"junit.xml",setup:t,toolchain:[{uses:"shivammathur/setup-php@v2",with:{tools:t?"composer":"phpunit"}},...t?[{run:t}]:[]],leaves:[
"junit.xml",".phpunit.result.cache",".phpunit.cache/",...t?["vendor/"]:[]],todo:[]}}},Ne];var me=L(ee(),1);function he({command:e,report:t,setup:n,strict:s,schemaUrl:o}){let r=a=>(0,me.stringify)(a,{lineWidth:0}),i={"expectation-changed":"error","gate-changed":"error"};return[`${o?`# yaml-language-server: $schema=${o}
`:""}# Authors and CI both run this command.
${r({command:e,report:t})}`,n&&`# Runs after each switch of commit, as when the tests are compared with the base.
${r({setup:n})}`,s&&`# For merging without a person: only a maintainer's review lets a bent test or an edited gate through.
${r({"accept-from":"maintainer",rules:i})}`].filter(Boolean).join(`
`)}var C="## Test receipts";function ge(e){return`${C}

CI runs the tests again and holds the pull request's description against them.

- Before you say that work is done, commit it and run \`${e} run\`. Fix what it reports.
- Then run \`${e} publish\`, or paste the block that it printed into the PR body. Never write or edit that block by hand.
- For a bug fix, add \`--fixes TEST\` with the test that failed before it.
- Do not delete, skip or loosen a test to get a pass. If a test really must go, add \`--accept tests-removed="the reason"\`.
`}var fe=L(ee(),1),p=e=>`\${{ ${e} }}`,S="steps.saved.outputs.cache-matched-key == ''";function ye({action:e,defaultBranch:t,toolchain:n}){let s=(0,fe.stringify)(n.map(a=>({if:S,...a})),{lineWidth:0}),o=`receipt-evidence-${p("github.event.pull_request.head.sha")}-${p("github.event.pull_request.base.sha")}-`,r=`receipt-base-${p("runner.os")}-`,i=`${p("runner.temp")}/receipt-cache`;return`name: receip\
t

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, edited, dismissed]
  merge_group:
  push:
    branches: [${JSON.stringify(t)}]
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the PR to check
        required: false

permissions: {}

# Runs for one PR wait in line, so that an edit finds the evidence of the run before it.
concurrency:
  group: receipt-${p("github.event.pull_request.number || inputs.pull-request || github.sha")}

jobs:
  # Make this check required. Never give the job an "if": a skipped job counts as a pass.
  receipt:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
      statuses: write # for a manual dispatch, whose own check does not count for the PR
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${p("github.event.pull_request.head.sha")}
          persist-credentials: false

      # An edit or a review changes no code, so the saved evidence is judged again. A re-run starts afresh.
      - id: saved
        if: (github.event.action == 'edited' || github.event.review) && github.run_attempt == 1
        uses: actions/cache/restore@v5
        with:
          path: .receipt
          key: ${o}${p("github.run_id")}
          restore-keys: ${o}

${s.replace(/^(?=.)/gm,"      ")}
      # A push leaves its results here, which saves each PR that branches from it a run of the base.
      - if: ${S}
        uses: actions/cache/restore@v5
        with:
          path: ${i}
          key: ${r}${p("github.sha")}
          restore-keys: ${r}

      - id: gate
        uses: ${e}
        with:
          mode: ${p(`${S} && 'check' || 'verify'`)}
          pull-request: ${p("inputs.pull-request")}
          cache: ${i}

      - if: ${p("!cancelled() && github.event_name == 'push' && steps.gate.outputs.receipt")}
        uses: actions/cache/save@v5
        with:
          path: ${i}
          key: ${r}${p("github.sha")}

      - if: ${p(`!cancelled() && github.event.pull_request && steps.gate.outputs.receipt && ${S}`)}
        uses: actions/cache/save@v5
        with:
          path: .receipt
          key: ${o}${p("github.run_id")}-${p("github.run_attempt")}

      - if: ${p("!cancelled() && steps.gate.outputs.receipt")}
        uses: actions/upload-artifact@v7
        with:
          name: receipt
          path: .receipt
          include-hidden-files: true
          overwrite: true
`}var F=".github/workflows/receipt.yml",ve="OWNER/receipt-check@v1",be=[...ue,...de,...le];async function we(e,t,n){let s=Pe(e,t.root),o=Te(s,n.runner),r=await o.recipe(s),i=n.action??ve,a=n.action&&`https://raw.githubusercontent.com/${n.action.replace("@","/")}/policy.schema.json`,u=new Map([[A,he({...r,setup:r.setup,strict:n.strict,schemaUrl:a})],[F,ye({action:i,toolchain:r.toolchain,defaultBranch:await Oe(
t)})]]),l=[...u].filter(([c,m])=>!n.force&&(s.read(c)??m)!==m).map(([c])=>c),g=n.agents&&!n.strict&&!n.action&&!n.runner;if(l.length>0&&!g)throw new f(`Nothing was written, because it would overwrite ${l.join(" and ")}. Add --force to allow that.`);for(let c of l)u.delete(c);let h=c=>O(N(t.root,c))?.toString(),v=await oe(t,r.leaves);if(v.length>0&&u.set(".gitignore",ke(h(".gitignore"),`${v.join(`
`)}
`)),n.agents)for(let[c,m]of Ue(s,n.agents,h))u.set(c,m);let E=[...u].map(([c,m])=>{let W=h(c);return W===m?{path:c,outcome:"kept"}:(Ee(Ae(N(t.root,c)),{recursive:!0}),_e(N(t.root,c),m),{path:c,outcome:W===void 0?"written":"updated"})}),_=[...r.todo,...u.has(F)&&!n.action?[`${ve} in ${F} is a placeholder. Replace it with where the Action lives, or run init again with --action and --force.`]:[],"Com\
mit these files, then run `receipt-check run` and `receipt-check publish`.",'Once it is merged, make the check "receipt" required on the default branch.'];return{runner:o.name,command:r.command,files:[...l.map(c=>({path:c,outcome:"kept"})),...E],todo:_}}function Pe({env:e,signal:t},n){return{read(s){let o=O(N(n,s));return o&&te(o)},has:(...s)=>X(n,".",s).some(o=>!/(?:^|\/)(?:\.?venv|site-packages|vendor)\//.
test(o)),async pytest(){for(let s of["python -m pytest","python3 -m pytest","PYTHONPATH=. pytest"]){let o={cwd:n,env:{...e,PYTHONDONTWRITEBYTECODE:"1"},signal:t};if((await Z(`${s} --version`,o)).exitCode===0)return s}}}}function Te(e,t){let n=be.find(o=>t?o.name===t:o.isUsedBy(e));if(n)return n;let s=[...new Set(be.map(({name:o})=>o))].join(", ");throw new f(`${t?`"${t}" is not a runner that init \
knows`:"No test runner was recognised at the repository root"}. Give --runner one of ${s}.
Any other runner works too: put a \`command:\` that writes junit.xml in ${A}.`)}async function Oe(e){let t=await se(e);if(t)return t;for(let n of["main","master"])if(await V(e,`refs/heads/${n}`,"commit"))return n;return await ne(e)??"main"}function Ue(e,t,n){let s=x(e,"receipt-check")?"npx --no-install receipt-check":"receipt-check",o=y.filter(a=>e.has(...D[a].signs)),r=t===!0?o.length>0?o:y:t,i=n(
"AGENTS.md");return[["AGENTS.md",i?.includes(C)?i:ke(i,ge(s))],...r.map(a=>D[a]).map(a=>[a.settings,ae(a,e.read(a.settings),`${s} hook`)])]}function ke(e,t){if(!e)return t;let n=`${e.endsWith(`
`)?"":`
`}
${t}`;return e+(e.includes(`\r
`)?n.replaceAll(`
`,`\r
`):n)}var De=d().regex(/^[\w.-]+\/[\w.-]+@[\w./-]+$/,"expected OWNER/REPO@REF");async function dt({action:e,runner:t,strict:n=!1,agents:s,force:o=!1}){let r=await we(Y(),await K(process.cwd()),{action:T("--action",De.optional(),e),agents:typeof s=="string"?T("--agents",b(H(y)),s.split(/ *, */)):!!s,runner:t,strict:n,force:o}),i=J(process.stdout),a=[`Found ${i("bold",r.runner)}: ${q(r.command)}`,"",...r.
files.map(({path:u,outcome:l})=>`  ${i(l==="kept"?"dim":"green",l.padEnd(7))}  ${u}`),"",i("bold","Left to do"),...r.todo.map((u,l)=>`  ${l+1}. ${u}`)];return process.stdout.write(`${a.join(`
`)}
`),0}export{dt as initCommand};
