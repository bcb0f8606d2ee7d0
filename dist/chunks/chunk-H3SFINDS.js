import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e={base:"The base as it is","base-tests":"The base's test files on the PR's code","base-code":"The PR's test files on the base's code"};export{e as a};
