import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var n=class extends Error{},t={ENOSPC:"The disk is full. Free some space and try again.",EDQUOT:"The disk quota is used up. Free some space and try again.",EROFS:"The file system is read-only. Use a checkout that can be written to.",EACCES:"Permission was denied. Check the owner and mode of that path.",EPERM:"Permission was denied. Check the owner and mode of that path."};function s(e){return e instanceof
Error&&"code"in e&&typeof e.code=="string"?e.code:void 0}function i(e){return e instanceof Error?e.message:String(e)}function o(e){return e instanceof n?e.message:e instanceof Error&&"syscall"in e?`${e.message}
${t[s(e)??""]??"Check that path and try again."}`:`${process.env.RECEIPT_CHECK_DEBUG&&e instanceof Error?e.stack:i(e)}
This is a bug in receipt-check. Please report it, with the output under RECEIPT_CHECK_DEBUG=1.`}export{n as a,s as b,i as c,o as d};
