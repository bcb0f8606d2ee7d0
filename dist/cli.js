#!/usr/bin/env node
import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
process.exitCode=2;for(let r of[process.stdout,process.stderr])r.on("error",()=>{});var s=process.argv.slice(2);s.join()==="--version"?(process.stdout.write(`1.0.0
`),process.exitCode=0):await(await import("./chunks/program-4DHSUO5E.js")).runProgram(s,"1.0.0");
