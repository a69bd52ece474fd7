/* Generated from rooms/frontend by `make build`. */
function n(t){let e=document.getElementById(t);if(!e)throw new Error(`The page has no #${t}`);return e}var o=n("print-winners");o.hidden=!1;o.addEventListener("click",()=>window.print());
