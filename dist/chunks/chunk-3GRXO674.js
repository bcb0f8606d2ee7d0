import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t={bodyBytes:262144,claimedFiles:1e3,reportFiles:5e4,tests:2e6,xmlDepth:100,xmlTagBytes:16777216,suiteNameLength:65536,xmlAttributes:1e3,framePixels:1e8,animationPixels:4e9,probeBytes:10485760,loadedArtifactBytes:268435456,globWildcards:3};export{t as a};
